"""The small sheets that stand beside the games: aliases, zines, variants and blocks."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Generic, TypeVar

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.cells import Cells
from dipstats.ingest.context import Context
from dipstats.ingest.game_sheet import names_games
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.sheet import ROW, Sheet, heading_key
from dipstats.registry.entries import Alias, Aliases, Blocks, Publisher, Publishers, VariantList
from dipstats.registry.intake import Entry
from dipstats.registry.issuing import Block, parse_block
from dipstats.registry.names import PERSON, ZINE, Forgotten
from dipstats.registry.numbers import BOARDMAN, MILLER, full_year
from dipstats.registry.values import whole_number, yes_or_no
from dipstats.registry.variants import Variant, new_variant

Row = Mapping[str, Any]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Register(Generic[Item]):
    """A sheet whose rows stand alone. It needs its first column, and one of those after it."""

    columns: Sequence[str]
    items: Callable[[Row], list[Item]]
    entry: Callable[[list[Item]], Entry]

    def fits(self, headings: list[str]) -> bool:
        keys = set(map(heading_key, headings))
        first, *others = map(heading_key, self.columns)
        return first in keys and bool(keys & {*others[:2]}) and not names_games(headings)

    def read(self, sheet: Sheet, context: Context) -> Reading:
        used = sheet.columns(dict.fromkeys((*self.columns, "source", "note"), ()))
        problems, items = Cells(sheet).problems(), []
        spilled, scrub = set(sheet.spilled), Forgotten(context.archive).scrub
        for cells in sheet.frame.iter_rows(named=True):
            row = dict.fromkeys(self.columns) | {name: cells[used[name]] for name in used}
            row["source"] = row.get("source") or PurePosixPath(sheet.file).name
            row = {name: text and scrub(text) for name, text in row.items()}
            try:
                if not row[self.columns[0]]:
                    raise BadInput(f"the row has no {self.columns[0]}")
                items += [] if cells[ROW] in spilled else self.items(row)
            except BadInput as error:
                problems.append(Problem(sheet.file, cells[ROW], str(error)))
        bad = sheet.frame.filter(pl.col(ROW).is_in([problem.row for problem in problems]))
        return Reading(
            entries=[self.entry(items)],
            problems=problems,
            rejected_rows=bad.drop(ROW) if problems else None,
            notes=sheet.ignored(list(used.values())),
        )


def _aliases(row: Row) -> list[Alias]:
    kind = (row["kind"] or PERSON).lower()
    if kind not in (PERSON, ZINE):
        raise BadInput(f"'{row['kind']}' is not a kind of name: use person or zine")
    others = [(row["same as"], True), (row["distinct from"], False)]
    if not any(other for other, _ in others):
        raise BadInput("the row says neither 'same as' nor 'distinct from'")
    return [Alias(kind, row["name"], other, same, row["source"]) for other, same in others if other]


def _publishers(row: Row) -> list[Publisher]:
    names = re.split(r" ?; ?| & ", row["publisher"] or "")
    return [Publisher(row["zine"], name or None, row["part of"], row["source"]) for name in names]


def _variants(row: Row) -> list[Variant]:
    anonymous = bool(row["anonymous"] and yes_or_no(row["anonymous"]))
    facts = row["designator"], row["powers"], anonymous, row["map"], row["source"]
    return [new_variant(row["variant"], *facts)]


def _blocks(row: Row) -> list[Block]:
    kind = (row["kind"] or BOARDMAN).lower()
    if kind not in (BOARDMAN, MILLER) or not (row["year"] and row["custodian"]):
        raise BadInput("a block needs a year and a custodian, and its kind is boardman or miller")
    return [parse_block(kind, full_year(whole_number(row["year"])), row["block"], row["custodian"])]


BLOCKS = Register(("block", "year", "custodian", "kind"), _blocks, Blocks)
ALIASES = Register(("name", "same as", "distinct from", "kind"), _aliases, Aliases)
ZINES = Register(("zine", "publisher", "part of"), _publishers, Publishers)
VARIANTS = Register(("variant", "designator", "powers", "anonymous", "map"), _variants, VariantList)
