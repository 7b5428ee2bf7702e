"""The wide sheet: a row a game, a column a power."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.context import Context
from dipstats.ingest.game_sheet import GameSheet, names_games
from dipstats.ingest.reading import Reading
from dipstats.ingest.sheet import ROW, Sheet, heading_key
from dipstats.registry.chains import parse_chain
from dipstats.registry.powers import STANDARD, power_named
from dipstats.registry.records import Tenure
from dipstats.registry.results import parse_result
from dipstats.registry.values import game_year, whole_number

_RESULT_COLUMNS = {"result": ("outcome", "winner", "winners")}
_OF_POWER = re.compile(
    r"(?i)(?:(cent(?:re|er)s|scs?)[ _:]*)?(.+?)(?:[ _]*(cent(?:re|er)s|scs?|player|(?<=[ _])out))?"
)
_FATE = re.compile(r"(?i)(.*?) ?\((out|elim|eliminated|won|drew|draw)\b\.? ?([^()]*)\)")
_MARKS = {"won": "won", "drew": "draw", "draw": "draw"}
_OUTCOME = r"^[0-9]{1,2}([.,]0+)?$"
_RESULT = pl.Struct({"victors": pl.List(pl.String), "conceded": pl.Boolean, "status": pl.String})
_SEAT = ["game_id", "power"]


def fits(headings: list[str]) -> bool:
    keys = set(map(heading_key, headings))
    sure_signs = {"result", "winner", *map(str.lower, STANDARD)}  # An initial could be anything.
    by_power = len(_power_columns(headings, STANDARD)) > 2 or bool(keys & sure_signs)
    return (
        names_games(headings) and by_power and not keys & {"power", "country", "nation", "player"}
    )


def read(sheet: Sheet, context: Context) -> Reading:
    known = [power for variant in context.variants().all for power in variant.powers or ()]
    columns = _power_columns(sheet.headings, list(dict.fromkeys([*STANDARD, *known])))
    own = {" ".join(meaning): (heading,) for meaning, heading in columns.items()}
    games = GameSheet(sheet, context, _RESULT_COLUMNS | own)
    rows = _one_row_a_game(games, list(own))

    cells = {part: _cells(games, rows, columns, part) for part in ("player", "centres", "out")}
    is_outcome = pl.col("player").str.contains(_OUTCOME).all().over("game_id")
    outcomes, players = cells["player"].filter(is_outcome), cells["player"].filter(~is_outcome)
    fates = players.select(ROW, *_SEAT, out="player").filter(pl.col("out").str.ends_with(")"))
    players = games.cells.chains(players, "player", _players)
    outs = [
        games.cells.parsed(cells["out"], "out", game_year, pl.Int32).select(*_SEAT, "out"),
        games.cells.parsed(fates, "out", _year_out, pl.Int32).select(*_SEAT, "out"),
    ]
    victors = _victors(games, rows, outcomes)
    facts = [
        pl.concat([_outcomes(games, rows, outcomes), _with_marks(games, victors, fates)]),
        games.cells.parsed(cells["centres"], "centres", whole_number, pl.Int32).drop(ROW),
        pl.concat(outs).drop_nulls().unique(_SEAT),
    ]
    seats = pl.concat([frame.select(_SEAT) for frame in (players, *facts)]).unique().sort(_SEAT)
    for fact in facts:
        seats = seats.join(fact, on=_SEAT, how="left", maintain_order="left")
    seats = seats.with_columns(pl.col("game_id").alias(ROW))
    return games.reading(seats, players, pl.DataFrame())


def _power_columns(headings: Sequence[str], powers: Sequence[str]) -> dict[tuple[str, str], str]:
    """The heading for each (power, part), where the part is player, centres or out."""
    columns: dict[tuple[str, str], str] = {}
    for heading in headings:
        match = _OF_POWER.fullmatch(heading)
        if match and (power := power_named(match[2]) or _in_full(match[2], powers)):
            part = (match[1] or match[3] or "player").lower()
            columns.setdefault((power, part if part in ("player", "out") else "centres"), heading)
    return columns


def _in_full(text: str, powers: Sequence[str]) -> str | None:
    return next((power for power in powers if heading_key(power) == heading_key(text)), None)


def _one_row_a_game(games: GameSheet, columns: list[str]) -> pl.DataFrame:
    rows = games.rows.unique(["game_id", "result", *columns], keep="first", maintain_order=True)
    rows = rows.cast({pl.Categorical: pl.String})
    if repeats := len(games.rows) - len(rows):
        games.notes.append(f"{games.sheet.file}: {repeats} rows repeat a game, which counts once.")
    is_first = pl.col(ROW) == pl.col("game_id")
    cause = pl.format("{} is also in row {}, which says otherwise", "name", "game_id")
    games.cells.flag(rows.filter(~is_first), cause)
    return rows.filter(is_first)


def _cells(
    games: GameSheet, rows: pl.DataFrame, columns: dict[tuple[str, str], str], part: str
) -> pl.DataFrame:
    """The filled cells of one part, a row for each power."""
    nothing = rows.clear().select(ROW, "game_id", "variant", power="name", **{part: "name"})
    filled = [
        rows.select(ROW, "game_id", "variant", power=pl.lit(power), **{part: f"{power} {part}"})
        for power, its_part in columns
        if its_part == part
    ]
    cells = pl.concat([nothing, *filled]).drop_nulls(part).sort(ROW, maintain_order=True)
    cells = games.cells.parsed(cells, ["variant", "power"], games.variants.power)
    return cells.drop("variant").drop_nulls("power")


def _players(text: str) -> list[Tenure]:
    fate = _FATE.fullmatch(text)
    return parse_chain(fate[1] if fate else text)


def _year_out(text: str) -> int | None:
    fate = _FATE.fullmatch(text)
    return game_year(fate[3]) if fate and fate[2].lower() not in _MARKS and fate[3] else None


def _mark(text: str) -> str | None:
    fate = _FATE.fullmatch(text)
    return _MARKS.get(fate[2].lower()) if fate else None


def _with_marks(games: GameSheet, victors: pl.DataFrame, fates: pl.DataFrame) -> pl.DataFrame:
    """`(won)` or `(drew)` after a player gives the result, or must agree with the one given."""
    marks = games.cells.parsed(fates, "out", _mark).drop_nulls("out").rename({"out": "result"})
    stated = pl.col("game_id").is_in(victors["game_id"].implode())
    cause = pl.format("{} is marked '{}', and the result says otherwise", "power", "result")
    games.cells.flag(marks.filter(stated).join(victors, on=victors.columns, how="anti"), cause)
    return pl.concat([victors, marks.filter(~stated).select(victors.columns)])


def _outcomes(games: GameSheet, rows: pl.DataFrame, cells: pl.DataFrame) -> pl.DataFrame:
    """In a sheet of outcomes, a power's cell is 0 for a loss and else the size of the result."""
    cells = games.cells.parsed(cells, "player", whole_number, pl.Int32).rename({"player": "size"})
    stated = rows.filter(pl.col("result").str.contains(_OUTCOME)).select(ROW, "result")
    stated = games.cells.parsed(stated, "result", whole_number, pl.Int32)
    sizes = pl.col("size").filter(pl.col("size") > 0)
    counts = (
        cells.group_by(ROW)
        .agg(marked=sizes.len(), least=sizes.min(), most=sizes.max())
        .join(stated, on=ROW, how="left")
        .with_columns(result=pl.coalesce("result", "most", 0))
    )
    wrong = pl.any_horizontal(pl.col("result", "least", "most") != pl.col("marked"))
    cause = "the marked powers ({}) do not add up to the stated result ({})"
    games.cells.flag(counts.filter(wrong), pl.format(cause, "marked", "result"))
    result = pl.col("size").replace_strict({0: "lost", 1: "won"}, default="draw")
    return cells.filter((pl.col("size") > 0).any().over(ROW)).select(*_SEAT, result=result)


def _victors(games: GameSheet, rows: pl.DataFrame, outcomes: pl.DataFrame) -> pl.DataFrame:
    """Read the result column, which may also give the game's status and a concession."""
    worded = rows.join(outcomes, on="game_id", how="anti").select(
        ROW, "game_id", "variant", "result"
    )
    results = games.cells.parsed(worded, ["variant", "result"], partial(_result, games), _RESULT)
    results = results.drop_nulls("result").unnest("result")
    news = results.select("game_id", "status", conceded=pl.when("conceded").then(True))
    games.games = games.games.update(
        news.update(games.games.select(news.columns), on="game_id"), on="game_id"
    )
    result = (
        pl.when(pl.col("victors").list.len() == 1).then(pl.lit("won")).otherwise(pl.lit("draw"))
    )
    victors = results.select("game_id", power="victors", result=result)
    return victors.explode("power").drop_nulls("power")


def _result(games: GameSheet, variant: str | None, text: str) -> dict[str, Any]:
    try:
        return asdict(parse_result(text, games.variants.powers(variant) or STANDARD))
    except BadInput as error:
        if games.variants.powers(variant):
            raise
        raise BadInput(
            f"{error}; give the powers of {variant} with `dipstats variant add`"
        ) from None
