"""The archive as the frames that rating lists are computed from. Row order means nothing."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.invented import is_invented

Part = Literal["players", "zines", "seasons", "centres"]

_GAMES = """
    SELECT game_id, name AS game, variant, status, irregular, disputed,
        final_day(started) AS started,
        coalesce(final_day(finished), CASE status WHEN 'finished' THEN cited END) AS finished,
        last_season, conceded, issue, start_issue
    FROM registry LEFT JOIN result_dates USING (game_id)
"""
_ZINES = {"game_id": pl.Int32, "seq": pl.Int32, "zine": pl.String}
_SPELLINGS = {"spelling": pl.String, "zine": pl.String}


@dataclass(frozen=True)
class History:
    """Every game, with replayed facts filled in and the players of secret games left out.

    games: game_id, game, variant (null for the regular game), status, irregular (the reason),
        disputed, started and finished (dates: the last day of a year or month; a result with no
        date has that of its earliest source), last_season, conceded, issue, start_issue
    seats: game_id, power, result, centres, out. A game with a result has a row for each of its
        powers, unless it is a variant whose powers are unknown.
    tenures: game_id, power, seq, person_id (null for civil disorder), since, until, reason (null
        for whoever held the seat to the end), standby, shared. An unknown player has no row.
        `seq` counts from 0 in each seat.
    people: person_id, player
    zines: game_id, seq, zine (its main spelling)
    zine_spellings: spelling, zine
    """

    games: pl.DataFrame
    seats: pl.DataFrame
    tenures: pl.DataFrame
    people: pl.DataFrame
    zines: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=_ZINES))
    zine_spellings: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=_SPELLINGS))
    invented: bool = False


def load_history(archive: Archive, without: Collection[Part] = ()) -> History:
    """Loading is most of a simple list's time, so a caller may go `without` some parts:
    the rows of `players` or `zines`, or the columns of `seasons` (since, until) or `centres`
    (centres, out)."""
    seat_columns = "game_id, power, result" if "centres" in without else "*"
    unread = "name, since, until" if "seasons" in without else "name"
    players, zines = ("false" if part in without else "true" for part in ("players", "zines"))
    return History(
        games=archive.frame(_GAMES),
        seats=archive.frame(f"SELECT {seat_columns} FROM results"),
        tenures=archive.frame(f"SELECT * EXCLUDE ({unread}) FROM rosters WHERE {players}"),
        people=archive.frame(
            "SELECT name_id AS person_id, name AS player FROM names"
            f" WHERE kind = 'person' AND {players}"
        ),
        zines=archive.frame(
            "SELECT game_id, seq, names.name AS zine FROM hostings JOIN names USING (name_id)"
            f" WHERE role = 'zine' AND {zines}"
        ),
        zine_spellings=archive.frame(
            "SELECT spelling, name AS zine FROM spellings JOIN names USING (name_id, kind)"
            f" WHERE kind = 'zine' AND {zines}"
        ),
        invented=is_invented(archive),
    )


def load_charts(archive: Archive) -> pl.DataFrame:
    """game_id, power, year, centres."""
    return archive.frame("FROM charts")


def load_openings(archive: Archive) -> pl.DataFrame:
    """game_id, power, opening: the Spring 1901 orders of games with moves."""
    return archive.frame(
        "SELECT game_id, power, opening FROM cache.seats WHERE opening IS NOT NULL"
    )
