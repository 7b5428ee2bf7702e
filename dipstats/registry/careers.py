"""The games that one person has played or run. Secret games are left out."""

from dataclasses import dataclass

import polars as pl

from dipstats.errors import WrongCall
from dipstats.registry.archive import Archive
from dipstats.registry.calendar import first_day, last_day, typed_date
from dipstats.registry.games import among, game_order
from dipstats.registry.lookups import last_host
from dipstats.registry.names import spellings_of
from dipstats.registry.powers import STANDARD, power_named

# Someone who left a seat and came back has one row for it.
_SEATS_HELD = """
    SELECT game_id, power, bool_and(standby) AS standby,
        arg_min_null(since, seq) AS since,
        arg_max_null(until, seq) AS until,
        arg_max_null(reason, seq) AS reason
    FROM tenures WHERE name IN (SELECT unnest(?)) GROUP BY ALL
"""


@dataclass(frozen=True)
class CareerFilter:
    power: str | None = None
    start: str | None = None
    end: str | None = None

    def applied(self, career: pl.DataFrame) -> pl.DataFrame:
        if self.power:
            powers = list({*STANDARD, *career["power"]})
            if not (power := power_named(self.power) or power_named(self.power, powers)):
                raise WrongCall(f"'{self.power}' is not one of {', '.join(sorted(powers))}.")
            career = career.filter(power=power)
        if self.start:
            career = career.filter(pl.col("day") >= first_day(typed_date(self.start)))
        if self.end:
            career = career.filter(pl.col("day") <= last_day(typed_date(self.end)))
        return career.drop("day")


def career(archive: Archive, person_id: int, wanted: CareerFilter) -> pl.DataFrame:
    """A row for each seat that a person has held. One who left has that as the result."""
    held = archive.frame(_SEATS_HELD, spellings_of(archive, person_id))
    theirs = among(held["game_id"].unique())
    with archive.lend("held", held):
        frame = archive.frame(f"""
            SELECT game_id, name AS game, power,
                coalesce(reason, if(disputed, 'disputed', result)) AS result,
                if(standby, 'standby', 'original') AS role, since, until,
                if(reason IS NULL, centres, NULL) AS centres,
                status, started, finished, variant, zine, irregular,
                coalesce(
                    final_day(finished), if(status = 'finished', cited, NULL), final_day(started)
                ) AS day
            FROM held
            JOIN (FROM registry WHERE {theirs} AND NOT secret) USING (game_id)
            LEFT JOIN (FROM results WHERE {theirs}) USING (game_id, power)
            LEFT JOIN ({last_host("zine", theirs)}) USING (game_id)
            LEFT JOIN (FROM result_dates WHERE {theirs}) USING (game_id)
            ORDER BY power
        """)
    return game_order(archive, wanted.applied(frame))


def games_run(archive: Archive, person_id: int) -> int:
    query = "SELECT count(DISTINCT game_id) FROM hostings WHERE role = 'gm' AND name_id = ?"
    return int(archive.value(query, person_id))
