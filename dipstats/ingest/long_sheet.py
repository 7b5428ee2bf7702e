"""The long sheet: a row for each player's time in a seat, in order."""

import re

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.context import Context
from dipstats.ingest.game_sheet import GameSheet, names_games
from dipstats.ingest.reading import Reading
from dipstats.ingest.sheet import ROW, Sheet
from dipstats.registry.batch import TENURE
from dipstats.registry.calendar import season
from dipstats.registry.chains import CIVIL_DISORDER, NO_NAME, NOBODY, REASONS
from dipstats.registry.results import parse_seat_result
from dipstats.registry.values import NO, game_year, whole_number, yes_or_no

SEAT_COLUMNS: dict[str, tuple[str, ...]] = {
    "power": ("country", "great power", "nation"),
    "player": ("player name", "name"),
    "from": ("since", "from season"),
    "to": ("until", "to season"),
    "left": ("reason",),
    "standby": ("replacement",),
    "shared": (),
    "result": ("outcome",),
    "centres": ("supply centres", "final centres", "sc", "scs", "dots"),
    "out": ("year out", "year eliminated", "elimination year", "eliminated"),
}
_NO_NAME = (
    "'{}' is not one person's name: give each player a row, with the columns 'left' and 'to',"
    " or put a name that is right in double quotes"
)
_SEAT = ["game_id", "power"]
_FATE = ["result", "centres", "out"]

fits = names_games


def read(sheet: Sheet, context: Context) -> Reading:
    years = {heading: () for heading in sheet.headings if re.fullmatch(r"\d{4}", heading, re.ASCII)}
    games = GameSheet(sheet, context, SEAT_COLUMNS | years)
    cells = games.cells
    rows = games.rows.select(ROW, "game_id", "variant", *SEAT_COLUMNS, *years)
    says_something = pl.any_horizontal(pl.col(*SEAT_COLUMNS, *years).is_not_null())
    cells.flag(rows.filter(pl.col("power").is_null() & says_something), "the row names no power")
    rows = cells.parsed(rows, ["variant", "power"], games.variants.power).drop_nulls("power")
    for column, parse, dtype in (
        ("from", season, pl.String),
        ("to", season, pl.String),
        ("left", _reason, pl.String),
        ("standby", yes_or_no, pl.Boolean),
        ("shared", yes_or_no, pl.Boolean),
        ("result", parse_seat_result, pl.String),
        ("centres", whole_number, pl.Int32),
        ("out", game_year, pl.Int32),
    ):
        rows = cells.parsed(rows, column, parse, dtype)
    names = rows.select(pl.col("player").unique())["player"].cast(pl.String)
    if len(odd := names.filter(names.str.contains(NO_NAME) & ~names.str.contains('^[* ]*".*"$'))):
        cells.flag(
            rows.filter(pl.col("player").is_in(odd.to_list())), pl.format(_NO_NAME, "player")
        )
    charted = rows.select(ROW, *_SEAT, *years)
    rows = rows.drop("variant", *years).with_columns(seat=pl.col(ROW).first().over(_SEAT))
    seats, tenures = _seats(games, rows), _tenures(_without_repeats(rows))
    del rows  # The charts are by far the largest frame, so the others make room.
    return games.reading(seats, tenures, _charts(games, charted, list(years)))


def _seats(games: GameSheet, rows: pl.DataFrame) -> pl.DataFrame:
    """A power's fate may be given on any of its rows."""
    rows = rows.select(ROW, "seat", *_SEAT, *_FATE)
    is_first = pl.col(ROW) == pl.col("seat")
    changed_hands = pl.col("seat").is_in(rows.filter(~is_first)["seat"].implode())
    chained = rows.filter(changed_hands)
    seats = chained.filter(is_first).drop(_FATE)
    for column in _FATE:
        stated = games.cells.agreed(chained, ["seat"], column, "the power's")
        seats = seats.join(stated, on="seat", how="left")
    return pl.concat([rows.filter(~changed_hands), seats]).sort("seat")


def _reason(text: str) -> str | None:
    if text.lower() in REASONS or text.lower() in NO:
        return REASONS.get(text.lower())
    raise BadInput(f"'{text}' is not a way of leaving: use dropped or resigned")


def _without_repeats(rows: pl.DataFrame) -> pl.DataFrame:
    """A row typed twice running, or a seat pasted twice over, is not a change of player."""
    named_twice = rows["seat"].filter(rows.select("seat", "player").is_duplicated())
    doubtful = rows.filter(pl.col("seat").is_in(named_twice.implode()))
    content = pl.struct("seat", *SEAT_COLUMNS)
    kept = doubtful.sort("seat", ROW).filter(content.ne_missing(content.shift()))
    kept = kept.with_columns(times=pl.len().over(content))
    pasted_again = pl.col("times").min().over("seat") == pl.col("times").max().over("seat")
    kept = kept.filter(content.is_first_distinct() | ~pasted_again)
    repeats = doubtful.join(kept, on=ROW, how="anti")[ROW]
    return rows.filter(~pl.col(ROW).is_in(repeats.implode()))


def _tenures(rows: pl.DataFrame) -> pl.DataFrame:
    """As `chains.settled`, for a whole sheet at once."""
    rows = rows.cast({"player": pl.String})
    rows = rows.filter(pl.any_horizontal(pl.col("player", "from", "to", "left").is_not_null()))
    rows = rows.select(*_SEAT, "seat", "player", "from", "to", "left", "standby", "shared")
    name = pl.col("player").str.strip_chars("* ")
    spellings = (
        rows.select(pl.col("player").unique())
        .with_columns(
            starred=pl.col("player").str.contains(r"^\*|\*$"),
            name=pl.when(name.str.contains('^".*"$'))
            .then(pl.concat_list(name))
            .otherwise(name.fill_null("").str.split(" & ")),
        )
        .with_columns(partner=pl.int_ranges(pl.col("name").list.len()))
        .explode("name", "partner")
        .with_columns(
            unknown=pl.col("name").str.contains(NOBODY),
            name=pl.when(~pl.col("name").str.to_lowercase().is_in(CIVIL_DISORDER)).then(
                pl.col("name").str.replace('^"(.+)"$', "$1")
            ),
        )
    )
    rows = rows.join(spellings, on="player", nulls_equal=True, maintain_order="left_right")
    rows = rows.sort("seat", maintain_order=True)
    opens = pl.col("seat").ne_missing(pl.col("seat").shift())
    closes = pl.col("seat").ne_missing(pl.col("seat").shift(-1))
    shared = (pl.col("shared").fill_null(False) | (pl.col("partner") > 0)) & ~opens
    rows = rows.with_columns(shared=shared, turn=(~shared).cum_sum())
    turn = pl.col("turn")
    rows = rows.with_columns(
        standby=pl.any_horizontal(
            pl.col("standby", "starred").fill_null(False),
            turn > pl.when(opens).then(turn).forward_fill(),
        ),
        reason=pl.coalesce(
            "left",
            pl.when(turn < pl.when(closes).then(turn).backward_fill()).then(pl.lit("replaced")),
        ),
    )
    rows = rows.filter(~pl.col("unknown")).with_row_index("place")
    seq = pl.col("place") - pl.when(opens).then("place").forward_fill()
    return rows.with_columns(seq=seq, since="from", until="to").select(*_SEAT, *TENURE)


def _charts(games: GameSheet, rows: pl.DataFrame, years: list[str]) -> pl.DataFrame:
    charts = []
    for year in years:
        counts = rows.select(ROW, *_SEAT, year).drop_nulls(year)
        counts = games.cells.parsed(counts, year, whole_number, pl.Int32)
        counts = games.cells.agreed(counts, _SEAT, year, "the power's count for")
        charts.append(counts.select(*_SEAT, year=pl.lit(int(year), pl.Int32), centres=year))
    return pl.concat(charts, rechunk=False) if charts else pl.DataFrame()
