"""What `check` finds."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.checking import findings
from dipstats.registry.games import game_order
from dipstats.reports.printed import audit_findings


def problems(archive: Archive) -> pl.DataFrame:
    """Those of the games, then those of the printed tables."""
    of_games = game_order(archive, findings(archive)).drop("game_id")
    return pl.concat([of_games, audit_findings(archive)])
