"""Each person's seats and totals, for their page and for the directory."""

import polars as pl

from dipstats.ratings.credit import SEAT
from dipstats.registry.records import IN_PLAY
from dipstats.registry.site import PublicRecord
from dipstats.reports.groups import Groups

_PEOPLE_AT_ONCE = 4000  # The joins take several times the memory of their result.


class Careers:
    """`seats[person_id]`: each seat that they held, the latest first.

    `totals[person_id]`: games, wins and draws, the last two None if no result is known.
    """

    def __init__(self, record: PublicRecord) -> None:
        games, person = _games(record), pl.col("person_id")
        part = person // _PEOPLE_AT_ONCE
        last_part = record.rosters.select(part.max()).item() or 0
        seats = pl.concat(
            _seats(record.rosters.filter(part == n), record.seats, games)
            for n in range(last_part + 1)
        )
        self.seats = Groups(seats, "person_id")
        own = pl.col("own")
        totals = seats.group_by("person_id").agg(
            pl.col("game_id").n_unique(),
            wins=pl.when(own.count() > 0).then((own == "won").sum()),
            draws=pl.when(own.count() > 0).then((own == "draw").sum()),
        )
        self.totals = {row[0]: row[1:] for row in totals.iter_rows()}


def _games(record: PublicRecord) -> pl.DataFrame:
    known = record.rosters.group_by("game_id").agg(named=pl.col("power").n_unique())
    sizes = record.seats.group_by("game_id").agg(powers=pl.len())
    when = pl.coalesce(pl.col("finish").dt.year(), "year")
    return (
        record.games.with_row_index("place")
        .join(known, on="game_id")
        .join(sizes, on="game_id", how="left")
        .sort(when, "finish", "place", nulls_last=False)
        .select(
            *("game_id", "disputed"),
            order=pl.row_index(),
            partial=(pl.col("named") < pl.col("powers")).fill_null(False),
            in_play=pl.col("status").is_in(IN_PLAY),
            first="year",
            last=pl.col("finished").str.head(4).cast(pl.Int32),
        )
    )


def _seats(rosters: pl.DataFrame, results: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    stayed = pl.col("reason").is_null()
    return (
        rosters.group_by("person_id", *SEAT)
        .agg(pl.col("standby").first(), pl.col("until", "reason").last())
        .join(results, on=SEAT, how="left")
        .join(games, on="game_id")
        .sort("person_id", "order", "power", descending=[False, True, True])
        .select(
            *("person_id", *SEAT, "standby", "until", "reason", "centres", "out", "result"),
            own=pl.when(~stayed).then(pl.lit("left")).when(~pl.col("disputed")).then("result"),
            partial="partial",
            playing=pl.col("in_play") & stayed & pl.col("result").is_null(),
            first="first",
            last=pl.when(stayed).then("last"),
        )
    )
