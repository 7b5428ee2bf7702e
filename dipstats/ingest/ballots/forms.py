"""The columns of a web form: what each one asks, and the votes in its cells."""

import re
from dataclasses import dataclass

import polars as pl

from dipstats.ingest.ballots.cells import TICKS, UNTICKED, abstains, is_figure, place_in
from dipstats.ingest.sheet import ROW

_LONGEST_QUESTION = 30  # words
_LONGEST_ENTRY = 8  # words
_CONTACT = re.compile(r"\S@[\w-]+\.\w|[0-9][0-9 ()-]{6,}[0-9]")


@dataclass(frozen=True)
class Question:
    """Its cells give whichever of the entry and the place it does not. With both, they tick."""

    category: str | None
    entry: str | None = None
    place: int | None = None


def questions(frame: pl.DataFrame, headings: list[str], single_vote: bool) -> dict[str, Question]:
    """Those of the columns that hold votes."""
    found = {}
    for heading in headings:
        cells = [cell for cell in set(frame[heading].to_list()) if cell and not abstains(cell)]
        if cells and (asked := _question(unnumbered(heading, headings), cells, single_vote)):
            found[heading] = asked
    # Beside a grid or a run of choices, a lone column of figures is a side question, such as age.
    lone = {h for h, q in found.items() if q.entry and not q.category and "[" not in h}
    if 2 * len(lone) <= len(found):
        return {heading: asked for heading, asked in found.items() if heading not in lone}
    return found


def unnumbered(heading: str, headings: list[str]) -> str:
    """A sheet numbers a heading that it has twice."""
    first = heading.rpartition(" #")[0]
    return (first if first in headings else heading).strip()


def votes_in(frame: pl.DataFrame, asked: dict[str, Question]) -> pl.DataFrame:
    """A row for each vote: ROW, entry, place, mark, and the category if there are several."""
    columns = pl.DataFrame(
        [
            (str(n), q.category, q.entry, q.place and str(q.place))
            for n, q in enumerate(asked.values())
        ],
        dict.fromkeys(("column", "category", "entry", "place"), pl.String),
        orient="row",
    )
    # Columns go by number, because to Polars a heading such as * is a pattern.
    numbered = (frame[heading].alias(str(n)) for n, heading in enumerate(asked))
    cells = pl.DataFrame([frame[ROW], *numbered]).unpivot(index=ROW, variable_name="column")
    cell = pl.col("value").cast(pl.String)
    is_tick = pl.col("entry").is_not_null() & pl.col("place").is_not_null()
    votes = (
        cells.drop_nulls("value")
        .join(columns, on="column", maintain_order="left")
        .filter(~is_tick | cell.str.to_lowercase().is_in(TICKS))
        .select(
            ROW,
            "category",
            entry=pl.coalesce("entry", cell),
            place=pl.coalesce("place", cell),
            mark=pl.when(pl.col("place").is_null()).then(cell),
        )
        .sort(ROW, maintain_order=True)
    )
    return votes if columns["category"].n_unique() > 1 else votes.drop("category")


def _question(heading: str, cells: list[str], single_vote: bool) -> Question | None:
    # A grid of questions is headed `Rate the zines [Alpha]`.
    before, bracket, inside = heading.partition("[")
    in_grid = bool(bracket and inside.endswith("]") and inside[:-1].strip())
    category, item = (before.strip() or None, inside[:-1].strip()) if in_grid else (None, heading)
    if single_vote and {cell.lower() for cell in cells} <= {*TICKS, *UNTICKED}:
        return Question(category, entry=item, place=1)
    figures = sum(map(is_figure, cells))
    if figures * 2 <= len(cells):
        if choice := _choice(item):
            return Question(category or choice.category, place=choice.place)
        if single_vote:
            return None if _are_remarks(cells) else Question(heading, place=1)
    return Question(category, entry=item) if figures or in_grid else None


def _are_remarks(cells: list[str]) -> bool:
    """Counted as write-ins, sentences and addresses would be published, and give a voter away."""
    telling = sum(len(c.split()) > _LONGEST_ENTRY or bool(_CONTACT.search(c)) for c in cells)
    return 2 * telling > len(cells)


def _choice(heading: str) -> Question | None:
    """`2nd choice`, `Best zine: 2nd` or `Second choice (zine)`."""
    words = re.findall(r"[^\s:()_\u2013\u2014-]+", heading)[:_LONGEST_QUESTION]
    for length in (2, 1):
        for start in reversed(range(len(words) - length + 1)):
            if place := place_in(" ".join(words[start : start + length])):
                rest = " ".join(words[:start] + words[start + length :])
                return Question(rest or None, place=place)
    return None
