"""From a sheet of ballots to polls, with every problem and its row."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from dipstats.errors import BadInput, DipstatsError, WrongCall
from dipstats.ingest.ballots.cells import mapped
from dipstats.ingest.ballots.checks import check
from dipstats.ingest.ballots.layouts import (
    POLL_COLUMNS,
    has_entry_rows,
    has_voters,
    lay_out,
    may_have_voters,
)
from dipstats.ingest.ballots.spellings import split_votes
from dipstats.ingest.cells import Cells
from dipstats.ingest.context import Context
from dipstats.ingest.files import File, decode, read_file
from dipstats.ingest.printed import kind_named
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.sheet import ROW, Fits, Sheet, text_sheet, workbook_sheets
from dipstats.registry.calendar import parse_date
from dipstats.registry.likeness import name_key
from dipstats.registry.poll_methods import BUILT_IN, Method, method_named, parse_recipe
from dipstats.registry.polls import KINDS, Poll

_LAYOUTS = (
    "Ballots need the columns voter, entry, and place or mark; or a row for each voter, with a"
    " column headed voter and one for each entry; or a row for each entry, with a first column"
    " headed entry and one for each voter"
)
_FACTS = ("method", "kind")  # A category that does not state one takes it from the one before.
_KIND_BY_WORD = {
    "person": ("player", "gm", "gamesmaster", "gamemaster", "writer", "publisher", "editor"),
    "zine": ("zine", "subzine"),
}


@dataclass(frozen=True)
class Choices:
    """What the pollster says. Each takes the place of the sheet's own column."""

    method: Method | None = None
    name: str | None = None
    year: int | None = None
    kind: str | None = None
    category: str | None = None  # the only one to read
    joins: Mapping[str, str] = field(default_factory=dict)  # a spelling -> the entry meant


@dataclass
class Ballots:
    polls: list[Poll] = field(default_factory=list)  # without the ballots that have problems
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def fits(headings: list[str]) -> bool:
    return has_voters(headings)


def read(sheet: Sheet, context: Context) -> Reading:
    if not sheet.columns(POLL_COLUMNS).keys() >= {"poll", "year", "method"}:
        raise BadInput(
            "these ballots do not say which poll they are for. Add the columns poll, year and"
            " method, or store them with `dipstats poll add FILE --name NAME --year YEAR"
            " --method METHOD`"
        )
    ballots = read_ballots(sheet, Choices())
    if any(poll.year is None for poll in ballots.polls):
        raise BadInput("the column year is empty: give the poll's year in the first row")
    notes = [f"{sheet.file}: {note}" for note in ballots.notes] + [
        f"{poll.title}: '{rarer}' may be '{commoner}' ({evidence}), but is counted apart."
        for poll in ballots.polls
        for rarer, commoner, evidence in split_votes(poll.votes)
    ]
    if ballots.problems:  # Part of a poll would be a wrong result.
        rejected = sheet.frame.drop(ROW)
        return Reading(problems=ballots.problems, rejected_rows=rejected, notes=notes)
    return Reading(entries=list(ballots.polls), notes=notes)


def load_method(text: str) -> Method:
    """A built-in method, or the recipe in a file."""
    if text.lower() in BUILT_IN:
        return method_named(text)
    if not Path(text).is_file():
        raise WrongCall(f"'{text}' is neither a recipe file nor a method: {', '.join(BUILT_IN)}.")
    file = read_file(Path(text))
    try:
        return parse_recipe(decode(file.data))
    except BadInput as error:
        cause = str(file.fault or error)
        raise DipstatsError(f"{file.path}: {cause}{'.' * (not cause.endswith('?'))}") from error


def open_ballots(path: Path, choices: Choices) -> Ballots:
    file = read_file(path)
    try:
        if file.fault:
            raise BadInput(file.fault)
        # The looser test comes second, because a title row could pass it.
        sheets = _sheets(file, has_voters) or _sheets(file, may_have_voters)
        sheets = sheets or _sheets(file, has_entry_rows)
        if not sheets:
            raise BadInput(f"no row has the headings of ballots. {_LAYOUTS}")
        if len(sheets) > 1:
            raise BadInput(
                f"{len(sheets)} of its tabs hold ballots. Save each as a file of its own, or put"
                " them on one tab with a column headed category"
            )
        return read_ballots(sheets[0], choices)
    except BadInput as error:
        raise DipstatsError(f"{Problem(file.path, error.row, str(error))}.") from error


def _sheets(file: File, fits: Fits) -> list[Sheet]:
    if file.is_workbook:
        return [tab for tab in workbook_sheets(file, fits) if isinstance(tab, Sheet)]
    return list(filter(None, [text_sheet(decode(file.data), file.path, fits)]))


def read_ballots(sheet: Sheet, choices: Choices) -> Ballots:
    layout = lay_out(sheet, single_vote=len(_first_method(sheet, choices).points) == 1)
    if layout.votes.is_empty():
        raise BadInput(f"there are no votes in it. {_LAYOUTS}")
    joins = _joins(choices.joins, layout.votes["entry"])
    ballots = Ballots(notes=layout.notes)
    ballots.problems += Cells(sheet).problems()
    misread = layout.votes.filter(pl.col(ROW).is_in(sheet.spilled))["voter"].drop_nulls().to_list()
    sound = ~(pl.col(ROW).is_in(sheet.spilled) | pl.col("voter").is_in(misread).fill_null(False))
    votes = _chosen(layout.votes.filter(sound), choices, ballots, sheet.file)
    for poll, cast in _categories(votes, choices, Path(sheet.file).stem):
        checked = check(cast, poll.method, layout.wide, joins)
        within = f" (in {poll.category})" if poll.category else ""
        ballots.problems += [Problem(sheet.file, r, why + within) for r, _, why in checked.faults]
        ballots.notes += [note + within for note in checked.notes]
        if len(checked.votes):
            ballots.polls.append(replace(poll, votes=checked.votes))
    ballots.problems.sort(key=lambda problem: problem.row or 0)
    return ballots


def _first_method(sheet: Sheet, choices: Choices) -> Method:
    if choices.method:
        return choices.method
    heading = sheet.columns(POLL_COLUMNS).get("method")
    if not heading or not sheet.frame[heading].count():
        raise BadInput("the poll's method is not given: use --method, or a column headed method")
    return method_named(sheet.frame[heading].drop_nulls()[0])


def _joins(wanted: Mapping[str, str], entries: pl.Series) -> dict[str, str]:
    known = set(map(name_key, entries.drop_nulls().unique()))
    joins: dict[str, str] = {}
    for spelling, meant in wanted.items():
        if name_key(spelling) not in known:
            raise WrongCall(f"--join: no ballot names '{spelling}'.")
        final = joins.get(name_key(meant), meant)
        moved = [key for key, entry in joins.items() if name_key(entry) == name_key(spelling)]
        joins |= dict.fromkeys([name_key(spelling), name_key(final), *moved], final)
    return joins


def _chosen(votes: pl.DataFrame, choices: Choices, ballots: Ballots, file: str) -> pl.DataFrame:
    named = votes["category"].drop_nulls().unique(maintain_order=True)
    if not len(named):
        return votes.with_columns(category=pl.lit(choices.category, pl.String))
    if votes["category"].count() == 1 and votes["category"][0]:
        votes = votes.with_columns(pl.col("category").forward_fill())
    for row in votes.filter(pl.col("category").is_null())[ROW].unique():
        ballots.problems.append(Problem(file, row, "a vote has no category, though others have"))
    votes = votes.drop_nulls("category")
    if choices.category is None:
        return votes
    keys = mapped(votes["category"], name_key, pl.String)
    if name_key(choices.category) not in keys:
        raise WrongCall(f"{file} has no category '{choices.category}'. It has: {'; '.join(named)}.")
    return votes.filter(keys == name_key(choices.category))


def _categories(
    votes: pl.DataFrame, choices: Choices, unnamed: str
) -> Iterator[tuple[Poll, pl.DataFrame]]:
    """Each category of each poll, as yet without votes, and the rows cast in it."""
    votes = votes.with_columns(pl.col("poll", "year").forward_fill().backward_fill())
    if choices.name and votes.n_unique(["poll", "year"]) > 1:
        raise BadInput("it holds more than one poll or year: store them with `dipstats import`")
    names = (
        votes["poll"] if choices.name is None else pl.repeat(choices.name, len(votes), eager=True)
    )
    years = mapped(votes["year"], lambda text: int(parse_date(text)[:4]), pl.Int64)
    votes = votes.with_columns(
        poll=names,
        poll_key=mapped(names, name_key, pl.String),
        category_key=mapped(votes["category"], name_key, pl.String),
        year=years if choices.year is None else choices.year,
    )
    facts = {fact: votes[fact].drop_nulls().first() for fact in _FACTS}
    for cast in votes.partition_by("poll_key", "year", "category_key"):
        facts |= {fact: stated for fact in _FACTS if (stated := _stated(cast, fact))}
        name, year, category = cast.select("poll", "year", "category").row(0)
        if not choices.method and not facts["method"]:
            raise BadInput("the poll's method is not given: fill in the column method")
        method = choices.method or method_named(str(facts["method"]))
        kind = choices.kind or _kind(facts["kind"], category or name or "")
        yield Poll(name or unnamed, year, category, kind, method, cast.clear()), cast


def _stated(cast: pl.DataFrame, fact: str) -> str | None:
    stated = cast.drop_nulls(fact).filter(pl.col(fact).str.to_lowercase().is_first_distinct())
    if len(stated) > 1:
        first, second, *_ = stated[fact]
        raise BadInput(f"one category has both '{first}' and '{second}' as {fact}", stated[ROW][1])
    return stated[fact][0] if len(stated) else None


def _kind(stated: object, title: str) -> str:
    """What the entries are: as stated, or else as the title says."""
    if stated:
        return kind_named(str(stated), KINDS)
    words = {name_key(word).strip("':").removesuffix("s") for word in title.split()}
    return next((kind for kind, signs in _KIND_BY_WORD.items() if words & set(signs)), "other")
