"""What long and wide sheets share: the game's own columns, and the checks on a whole game."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import polars as pl

from dipstats.engine.rules import rules_named
from dipstats.errors import BadInput, DipstatsError
from dipstats.ingest.cells import Cells
from dipstats.ingest.context import Context
from dipstats.ingest.reading import Reading
from dipstats.ingest.sheet import ROW, Sheet, heading_key
from dipstats.registry.batch import NUMBER, Batch
from dipstats.registry.calendar import AmbiguousDate, parse_date, season, shows_day_first
from dipstats.registry.chains import UNKNOWN, Holders, parse_chain
from dipstats.registry.facts import NO_REASON
from dipstats.registry.numbers import MILLER, game_name
from dipstats.registry.records import SCORING
from dipstats.registry.results import parse_status
from dipstats.registry.values import NO, YES, whole_number, yes_or_no
from dipstats.registry.variants import REGULAR
from dipstats.wording import plural

GAME_COLUMNS: dict[str, tuple[str, ...]] = {
    "game": (
        *("boardman number", "boardman no", "boardman", "bn", "game number", "game no", "number"),
        *("miller number", "miller no", "miller", "mn", "game id", "id", "game name"),
    ),
    "also": ("other number", "miller number", "miller no", "miller", "mn"),
    "label": ("local label", "game name", "designation"),
    "zine": ("zines", "magazine"),
    "gm": ("gms", "gamesmaster", "gamemaster", "games master", "master"),
    "started": ("start", "start date", "date started", "began"),
    "finished": ("finish", "finish date", "date finished", "ended", "end", "end date"),
    "last season": ("final season", "last year", "final year", "game year"),
    "issue": ("bulletin", "bulletin issue"),
    "start issue": (),
    "variant": (),
    "status": (),
    "irregular": (),
    "anonymous": (),
    "conceded": ("concession",),
    "rules": ("rule set", "rulebook"),
    "source": (),
    "source date": (),
    "note": ("notes", "comment", "comments", "remarks"),
}
_HOSTS: dict[str, Holders] = {"zine": "zines", "gm": "gms"}
_DATES = ("started", "finished", "source date")
_TOTALS = r"(?i)^(?:(?:grand |sub-?)?totals?|sum|average|mean):?$"
_REMARK = r"^\W*$|^[#*(`]|:( |$)|^(\S+ ){4}|(?i)^(\d+ games|games of|exported|updated|page \d)"
_ROUNDED = r"^\d([.,]\d+)?[Ee]\+\d+$"  # Several games may now share it.
_ROUNDED_CAUSE = "a spreadsheet has rounded the game's number: format the column as text"
_NEARLY_A_NUMBER = re.compile(r"(19|20)\d\d([ -]?[A-Z]{1,3}\W|[./_][A-Z]{1,3}$)")
_MOST_NOTES = 20
_LONGEST_CELL = 5000
_STACKED = "'{}' is typed on two lines: part two people by a comma, or put one name on one line"


def names_games(headings: Sequence[str]) -> bool:
    return bool(
        {*map(heading_key, headings)} & {*map(heading_key, ("game", *GAME_COLUMNS["game"]))}
    )


class GameSheet:
    """`rows` has ROW, game_id, name, variant and the reader's `own` columns, still coded."""

    def __init__(self, sheet: Sheet, context: Context, own: Mapping[str, Sequence[str]]) -> None:
        self.sheet, self.context = sheet, context
        self.variants = context.variants()
        self.cells = Cells(sheet)
        self.used = sheet.columns({**GAME_COLUMNS, **own})
        self.notes: list[str] = []
        blank = pl.lit(None, pl.Categorical)
        rows = sheet.coded.select(
            ROW, **{name: self.used.get(name, blank) for name in {**GAME_COLUMNS, **own}}
        )
        too_long = pl.any_horizontal(pl.col(list(self.used)).cat.len_chars() > _LONGEST_CELL)
        if len(long := rows.filter(too_long)):
            raise BadInput(f"a cell is longer than {_LONGEST_CELL:,} characters", long[ROW][0])
        if sheet.stacked:
            for people in (name for name in self.used if name.endswith(("player", "gm"))):
                stacked = rows.filter(pl.col(people).is_in(list(sheet.stacked)))
                self.cells.flag(stacked, pl.format(_STACKED, people))
        self.rows = self._identified(self._without_footers(rows))
        self.games = self._games()
        variant = _beside(self.rows.select("game_id"), self.games.select("game_id", "played as"))
        self.rows = self.rows.select(ROW, "game_id", "name", *own, variant=variant["played as"])

    def reading(self, seats: pl.DataFrame, tenures: pl.DataFrame, centres: pl.DataFrame) -> Reading:
        """The sound games, and the others as a sheet to mend."""
        self._check_results(seats)
        games = self.games.rename(lambda name: name.replace(" ", "_"))
        hosts = [
            self.cells.chains(
                games.select(ROW, "game_id", role), role, partial(parse_chain, holders=holders)
            )
            .drop(role)
            .with_columns(role=pl.lit(role))
            for role, holders in _HOSTS.items()
        ]
        also = games.select("game_id", name="also").explode("name").drop_nulls()
        file = PurePosixPath(self.sheet.file).name
        batch = Batch(
            {
                "games": games,
                "numbers": pl.concat([games.select("game_id", "name"), also]).unique(
                    maintain_order=True
                ),
                **{"seats": seats, "tenures": tenures, "centres": centres},
                "hosts": pl.concat(hosts),
                "citations": games.select(
                    "game_id", seq=0, source=pl.col("source").fill_null(file), dated="source_date"
                ),
            }
        )
        notes = [*self.sheet.ignored(list(self.used.values())), *self.notes]
        reading = Reading(batch=batch, problems=self.cells.problems(), notes=notes)
        if reading.problems:
            bad_rows = self.cells.bad_rows()
            bad = self.rows.filter(pl.col(ROW).is_in(bad_rows))["game_id"].implode()
            reading.batch = batch.only(games.filter(~pl.col("game_id").is_in(bad))["game_id"])
            bad_rows += self.rows.filter(pl.col("game_id").is_in(bad))[ROW].to_list()
            reading.rejected_rows = (
                self.sheet.coded.filter(pl.col(ROW).is_in(bad_rows)).drop(ROW).cast(pl.String)
            )
        return reading

    def _without_footers(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A line of totals, or a remark alone in its row, would pass for a game's label."""
        label = pl.col("game").cast(pl.String)
        alone = pl.all_horizontal(pl.exclude(ROW, "game").is_null())
        is_footer = label.str.contains(_TOTALS) | (alone & label.str.contains(_REMARK))
        footers = rows.select(ROW, label, is_footer=is_footer).filter("is_footer")
        for row, text, _ in footers.rows():
            self.notes.append(f"{self.sheet.file}, row {row}: '{text}' was not taken for a game.")
        return rows.filter(~pl.col(ROW).is_in(footers[ROW].implode())) if len(footers) else rows

    def _identified(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A game's id is the number of its first row."""
        rows = rows.with_columns(game=pl.coalesce("game", "also").cast(pl.String))
        if "power" in self.used and rows["game"].has_nulls():
            rows = self._filled_down(rows)
        self.cells.flag(rows.filter(pl.col("game").is_null()), "the row names no game")
        self.cells.flag(rows.filter(pl.col("game").str.contains(_ROUNDED)), _ROUNDED_CAUSE)
        rows = rows.drop_nulls("game")
        typed = rows["game"].unique()
        tidied = {text: _name(text) for text in typed.filter(~typed.str.contains(NUMBER))}
        for label in sorted(filter(_NEARLY_A_NUMBER.match, tidied.values()))[:_MOST_NOTES]:
            self.notes.append(f"{self.sheet.file}: '{label}' was taken for a label, not a number.")
        rows = rows.with_columns(name=pl.col("game").replace(tidied) if tidied else "game")
        is_number = pl.col("name").str.contains(NUMBER)
        key = pl.when(is_number).then("name").otherwise(pl.col("name").str.to_lowercase())
        rows = rows.with_columns(key=key if tidied else "name")
        return rows.with_columns(game_id=pl.col(ROW).first().over("key").cast(pl.Int32))

    def _filled_down(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A sheet may name each game on its first row only, as merged cells do.

        A power that comes round again shows a game that lacks its name, so that block is left.
        """
        game, power = pl.col("game"), pl.col("power").cast(pl.String).str.to_lowercase()
        if rows["game"].drop_nulls().is_duplicated().any():
            return rows
        rows = rows.with_columns(block=game.forward_fill())
        returns = power.ne_missing(power.shift()) & ~power.is_first_distinct()
        belongs = power.is_not_null() & ~returns.any().over("block")
        filled = rows.with_columns(game=pl.coalesce(game, pl.when(belongs).then("block")))
        if count := rows["game"].null_count() - filled["game"].null_count():
            taken = f"the game above was assumed for {plural(count, 'row')} with none"
            self.notes.append(f"{self.sheet.file}: {taken}.")
        return filled.drop("block")

    def _games(self) -> pl.DataFrame:
        games = self.rows.select(ROW, "game_id", "game", "name", "key")
        games = games.filter(pl.col(ROW) == pl.col("game_id"))
        parse_day = partial(self._date, self._day_first())
        parsers: dict[str, tuple[Callable[[str], Any] | None, Any]] = {
            **dict.fromkeys(_DATES, (parse_day, pl.String)),
            **dict.fromkeys(("issue", "start issue"), (whole_number, pl.Int32)),
            **dict.fromkeys(("anonymous", "conceded"), (yes_or_no, pl.Boolean)),
            **dict.fromkeys(("label", "source"), (_known, pl.String)),
            "last season": (season, pl.String),
            "status": (parse_status, pl.String),
            "variant": (self._variant, pl.String),
            "irregular": (_irregular, pl.String),
            "rules": (_rules, pl.String),
            **dict.fromkeys(("also", *_HOSTS), (None, pl.String)),
        }
        for column, (parse, dtype) in parsers.items():
            stated = self._stated(column)
            stated = self.cells.parsed(stated, column, parse, dtype) if parse else stated
            games = _beside(games, self.cells.agreed(stated, ["game_id"], column, "the game's"))
        games = self.cells.parsed(games, "also", _other_names, pl.List(pl.String))
        notes = self._stated("note").drop(ROW).unique(maintain_order=True)
        games = _beside(games, notes.group_by("game_id").agg(pl.col("note").str.join(" | ")))
        return self._with_held_variants(games)

    def _stated(self, column: str) -> pl.DataFrame:
        return self.rows.select(ROW, "game_id", column).drop_nulls().cast({column: pl.String})

    def _with_held_variants(self, games: pl.DataFrame) -> pl.DataFrame:
        """`played as` is the variant, from the sheet, the archive or a Miller number."""
        held = self.context.held()
        self._check_case(games, held)
        designator = pl.concat_list("name", pl.col("also").fill_null([])).list.eval(
            pl.element().str.extract(NUMBER, 3).drop_nulls()
        )
        games = games.join(
            held.select("key", held="variant"), on="key", how="left", maintain_order="left"
        )
        return games.with_columns(
            pl.coalesce("variant", "held", designator.list.first()).alias("played as")
        )

    def _check_case(self, games: pl.DataFrame, held: pl.DataFrame) -> None:
        """In a sheet typed all in one case, 1966CF might be the archive's 1966Cf."""
        millers = held.filter(kind=MILLER).select(
            miller="key", key=pl.col("key").str.to_uppercase()
        )
        doubtful = games.join(millers, on="key").join(held, on="key", how="anti")
        keeps_case = games["game"].str.contains(r"^\d+[ -]*[A-Z]+ ?[a-z]").any()
        if not keeps_case and "boardman" not in self.used["game"].lower():
            cause = (
                "'{}' could be the Miller number {}: write it so, or head the column"
                " 'boardman number'"
            )
            self.cells.flag(doubtful, pl.format(cause, "game", "miller"))

    def _day_first(self) -> bool | None:
        """What the user says, or else what the file's other dates prove."""
        if self.context.day_first is not None:
            return self.context.day_first
        texts = pl.concat([self._stated(column)[column] for column in _DATES]).unique()
        shown = set(map(shows_day_first, texts.filter(~texts.str.contains(r"^\d{4}")))) - {None}
        return shown.pop() if len(shown) == 1 else None

    @staticmethod
    def _date(day_first: bool | None, text: str) -> str:
        try:
            return parse_date(text, day_first)
        except AmbiguousDate as error:
            advice = "say which comes first with --day-first or --month-first"
            raise BadInput(
                f"{error}, and the file's other dates do not settle it: {advice}"
            ) from None

    def _variant(self, text: str) -> str | None:
        return None if text.lower() in REGULAR or not _known(text) else self.variants.name(text)

    def _check_results(self, seats: pl.DataFrame) -> None:
        counts = (
            seats.filter(pl.col("result").is_in(SCORING))
            .group_by("game_id")
            .agg(pl.col(ROW).max(), won=(pl.col("result") == "won").sum(), victors=pl.len())
            .join(self.games.select("game_id", "name", "status"), on="game_id")
            .filter(~pl.col("game_id").is_in(self._doubted()))
        )
        won, victors = pl.col("won"), pl.col("victors")
        for wrong, cause in (
            (won > 1, "{} has more than one winner: mark a shared result as a draw"),
            ((won == 1) & (victors > 1), "{} has both a winner and a draw"),
            ((won == 0) & (victors == 1), "{} has a draw of only one power: give the others too"),
            (pl.col("status") != "finished", "{} has a result, so its status must be finished"),
        ):
            self.cells.flag(counts.filter(wrong), pl.format(cause, "name"))

    def _doubted(self) -> pl.Series:
        """Games with a bad cell, of which more complaints would only mislead."""
        return self.rows.filter(pl.col(ROW).is_in(self.cells.bad_rows()))["game_id"].implode()


def _beside(games: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    return games.join(facts, on="game_id", how="left", maintain_order="left")


def _name(text: str) -> str:
    """A spreadsheet may save the id 101 as `101.0`."""
    return game_name(re.sub(r"^([0-9]+)\.0$", r"\1", text))


def _known(text: str) -> str | None:
    return None if UNKNOWN.fullmatch(text.strip()) else text


def _other_names(text: str) -> list[str]:
    return [game_name(name) for name in text.split(";") if _known(name)]


def _irregular(text: str) -> str | None:
    if text.lower() in (*NO, "regular", "none") or not _known(text):
        return None
    return NO_REASON if text.lower() in (*YES, "irregular") else text


def _rules(text: str) -> str:
    try:
        return rules_named(re.sub(r"\.0$", "", text)).name
    except DipstatsError as error:
        raise BadInput(str(error)) from None
