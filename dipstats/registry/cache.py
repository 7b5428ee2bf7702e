"""Keeping the replays in the schema `cache` in step with the games and the engine."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from dipstats.engine.fingerprint import fingerprint
from dipstats.registry import storage
from dipstats.registry.archive import Archive
from dipstats.registry.games import among

if TYPE_CHECKING:
    from dipstats.engine.replay import Replay

Progress = Callable[[int, int], None]

# Each game that has moves and a map, with a digest of all that its replay rests on.
REPLAYABLE = """
    SELECT *, md5([digest, rules, zine, year::TEXT, map, last_season]::TEXT) AS inputs FROM (
        SELECT game_id, digest, g.rules, g.last_season, maps.definition AS map, zine,
            coalesce(left(g.started, 4)::INTEGER, numbered, cited) AS year
        FROM moves JOIN games g USING (game_id) JOIN registry r USING (game_id)
        LEFT JOIN maps ON maps.name = r.map
        LEFT JOIN (
            SELECT game_id, arg_max(names.name, seq) AS zine
            FROM hostings JOIN names USING (name_id)
            SEMI JOIN moves USING (game_id) WHERE role = 'zine' GROUP BY ALL
        ) USING (game_id)
        LEFT JOIN (
            SELECT game_id, min(year) AS numbered FROM numbers SEMI JOIN moves USING (game_id)
            GROUP BY ALL
        ) USING (game_id)
        LEFT JOIN (
            SELECT game_id, min(left(dated, 4)::INTEGER) AS cited FROM citations
            SEMI JOIN moves USING (game_id) WHERE seq = 0 OR fact = 'moves' GROUP BY ALL
        ) USING (game_id)
        WHERE r.map = 'standard' OR maps.name IS NOT NULL
    )
"""
_GAMES_AT_ONCE = 500


@contextmanager
def up_to_date(path: Path, progress: Progress | None = None) -> Iterator[Archive]:
    """Open an archive to read, after replaying whatever another release of the engine replayed."""
    with storage.reading(path) as archive:
        if not archive.rows("SELECT 1 FROM cache.replays WHERE engine <> ? LIMIT 1", fingerprint()):
            yield archive
            return
    writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    with storage.writing(path) if writable else storage.in_memory(copy_of=path) as archive:
        with archive.transaction():
            refresh(archive, progress)
        yield archive


def refresh(archive: Archive, progress: Progress | None = None) -> None:
    """Replay each game whose cached replay is missing or stale. Every write ends with this.

    With `progress`, which commands give, a long run uses all cores.
    """
    if not archive.rows("(SELECT 1 FROM moves UNION ALL SELECT 1 FROM cache.replays) LIMIT 1"):
        return
    stale = archive.rows(
        "SELECT game_id, g.inputs, g.last_season, g.rules, zine, year, map"
        f" FROM ({REPLAYABLE}) g FULL JOIN cache.replays c USING (game_id)"
        " WHERE g.inputs IS DISTINCT FROM c.inputs OR engine <> ? ORDER BY game_id",
        fingerprint(),
    )
    if not stale:
        return
    for table in ("replays", "seats", "centres"):
        archive.rows(f"DELETE FROM cache.{table} WHERE {among(row[0] for row in stale)}")
    if due := [row for row in stale if row[1]]:
        _replay(archive, due, progress)


def _replay(archive: Archive, due: list[tuple[Any, ...]], progress: Progress | None) -> None:
    from dipstats.registry.replaying import Record, replayer  # The engine takes time to load.

    with replayer(parallel=bool(progress), games=len(due)) as replay_all:
        for start in range(0, len(due), _GAMES_AT_ONCE):
            some = due[start : start + _GAMES_AT_ONCE]
            query = f"SELECT game_id, notation FROM moves WHERE {among(row[0] for row in some)}"
            notations = dict(archive.rows(query))
            records = [Record(notations[row[0]], *row[3:]) for row in some]
            tables: dict[str, list[tuple[Any, ...]]] = {"replays": [], "seats": [], "centres": []}
            for row, (rules, replay) in zip(some, replay_all(records), strict=True):
                _add_rows(tables, row[0], row[1], row[2], rules, replay)
                if progress:
                    progress(start + len(tables["replays"]), len(due))
            for table, rows in tables.items():
                schema = archive.frame(f"FROM cache.{table} LIMIT 0").schema
                archive.insert(f"cache.{table}", pl.DataFrame(rows, schema, orient="row"))


def _add_rows(
    tables: dict[str, list[tuple[Any, ...]]],
    game_id: int,
    inputs: str,
    stated_end: str | None,
    rules: str,
    replay: Replay,
) -> None:
    last_season = replay.last_phase and replay.last_phase[:-1]
    tables["replays"].append(
        (game_id, inputs, fingerprint(), rules, replay.winner, last_season, replay.to_json())
    )
    ends_here = bool(stated_end and last_season and last_season.endswith(stated_end))
    tables["seats"] += [(game_id, *seat) for seat in _seats(replay, ends_here)]
    for power, chart in replay.chart.items():
        tables["centres"] += [(game_id, power, year, count) for year, count in chart.items()]


def _seats(replay: Replay, ends_here: bool) -> Iterator[tuple[Any, ...]]:
    """A record that merely stops shows neither a result nor anyone's final centres."""
    for power in sorted({*replay.chart, *replay.eliminated, *replay.openings}):
        result = replay.winner and ("won" if power == replay.winner else "lost")
        chart = replay.chart.get(power)
        centres = chart[max(chart)] if chart and (replay.winner or ends_here) else None
        yield power, result, centres, replay.eliminated.get(power), replay.openings.get(power)
