"""Polls as people see them, and as sheets that `import` reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from dipstats.ratings.polls.analysis import FEWEST_SHOWN
from dipstats.ratings.polls.tally import Tally, tally
from dipstats.ratings.ranking import printed
from dipstats.registry.archive import Archive
from dipstats.registry.likeness import name_key
from dipstats.registry.poll_methods import BUILT_IN, Method, method_named
from dipstats.registry.polls import Poll, load_ballots, load_polls, poll_index, polls_naming
from dipstats.registry.printed import PrintedRow, PrintedTable
from dipstats.reports.printed import as_sheet
from dipstats.reports.tables import Table
from dipstats.wording import plural

_PARTS = ("mean", "grid", "contests")
_PLACES = pl.Schema(
    {"name_id": pl.Int64, "poll_id": pl.Int64, "title": pl.String, "poll": pl.String}
    | {"year": pl.Int64, "category": pl.String, "rank": pl.Int64, "of": pl.Int64}
    | {"score": pl.Float64, "votes": pl.Int64}
)


@dataclass(frozen=True)
class PollReport:
    """`tally` holds the ballots, for the charts to sum up. Only `table` is fit to show."""

    poll_id: int | None
    title: str
    poll: str
    year: int | None
    category: str | None
    kind: str
    table: Table
    tally: Tally


def poll_report(poll: Poll, public: bool, last_year: PollReport | None = None) -> PollReport:
    """A `public` report leaves out what rests on so few ballots that it all but quotes them."""
    counted = tally(poll.votes, poll.method)
    frame, notes = counted.table, _notes(counted)
    if public:
        frame, withheld = _without_small_counts(counted)
        notes += withheld
    if last_year:
        ranks = {name_key(e): r for e, r in last_year.table.frame.select("entry", "rank").rows()}
        earlier = [ranks.get(name_key(entry)) for entry in frame["entry"]]
        frame = frame.with_columns(last_year=pl.Series(earlier, dtype=pl.Int64))
    shown = _shown(frame, poll.method)
    if "name_id" in poll.votes.columns:
        ids = poll.votes.select("entry", "name_id").unique("entry")
        frame = frame.join(ids, on="entry", how="left", maintain_order="left")
    caveat = " (counted by a reconstruction)" if poll.method.reconstruction else ""
    table = Table(frame, poll.title + caveat, notes, shown, poll.method.decimals)
    facts = poll.poll_id, table.title, poll.name, poll.year, poll.category, poll.kind
    return PollReport(*facts, table, counted)


def poll_reports(archive: Archive, ids: list[int] | None = None) -> list[PollReport]:
    """The public results of stored polls, with last year's ranks where that poll is among them."""
    reports: dict[tuple[tuple[str, str], int], PollReport] = {}
    for poll in sorted(load_polls(archive, ids), key=lambda poll: (poll.series[0], poll.year)):
        year = poll.year or 0
        last_year = reports.get((poll.series, year - 1))
        reports[poll.series, year] = poll_report(poll, True, last_year)
    return list(reports.values())


def poll_places(archive: Archive, name_id: int | None = None) -> pl.DataFrame:
    """name_id, poll_id, title, poll, year, category, rank, of (those ranked), score, votes."""
    ids = None if name_id is None else polls_naming(archive, name_id)
    frames = [
        report.table.frame.with_columns(
            *(
                pl.lit(getattr(report, fact)).alias(fact)
                for fact in ("poll_id", "title", "poll", "year", "category")
            ),
            of=pl.col("rank").count(),
        )
        .select(*_PLACES)
        .cast(_PLACES)
        for report in poll_reports(archive, ids)
    ]
    places = pl.concat([_PLACES.to_frame(), *frames]).drop_nulls("name_id")
    return places if name_id is None else places.filter(name_id=name_id)


def as_one_table(reports: Sequence[PollReport]) -> Table:
    """Every category's rows, for a program to read."""
    several_polls = len({(report.poll, report.year) for report in reports}) > 1
    facts = ["poll", "year"] * several_polls + ["category"] * any(r.category for r in reports)
    frames = [
        report.table.frame.with_columns(pl.lit(getattr(report, f)).alias(f) for f in facts)
        for report in reports
    ]
    notes = [line for r in reports for line in (r.table.title, *r.table.notes)]
    return Table(pl.concat(frames, how="diagonal_relaxed"), notes=notes)


def index_table(archive: Archive) -> Table:
    index = poll_index(archive)
    labels = [method_named(recipe).label for recipe in index["method"]]
    frame = index.with_columns(method=pl.Series(labels, dtype=pl.String))
    hint = "`dipstats poll show NAME` shows one." if labels else "`dipstats poll add` stores one."
    return Table(frame, "Stored polls", [hint], frame.drop("poll_id"))


def _without_small_counts(counted: Tally) -> tuple[pl.DataFrame, list[str]]:
    frame, few = counted.table, f"fewer than {FEWEST_SHOWN}"
    if counted.box.size < FEWEST_SHOWN:
        return frame.clear(), [f"The result of {few} ballots is withheld, to keep them secret."]
    if counted.box.method.ranked or not (frame["votes"] < FEWEST_SHOWN).any():
        return frame, []
    enough = pl.col("votes") >= FEWEST_SHOWN
    figures = [name for name in ("score", *_PARTS) if name in frame.columns]
    frame = frame.with_columns(pl.when(enough).then(name) for name in figures).sort(
        "rank", "score", "votes", "entry", descending=[False, True, True, False], nulls_last=True
    )
    return frame, [f"The marks of an entry with {few} votes are withheld, to keep them secret."]


def _shown(frame: pl.DataFrame, method: Method) -> pl.DataFrame:
    fractions = [name for name, dtype in frame.schema.items() if dtype.is_float()]
    names = {"last_year": "last year"} | ({"score": "points"} if method.ranked else {})
    names |= {"votes": "mentions"} if len(method.points) > 1 else {}
    shown = frame.with_columns(printed(pl.col(name), method.decimals) for name in fractions)
    if method.points == (1,):
        shown = shown.drop("score", "firsts")
    if "last_year" in frame.columns and not frame["last_year"].count():
        shown = shown.drop("last_year")
    return shown.rename(names, strict=False)


def _notes(counted: Tally) -> list[str]:
    method, ballots = counted.box.method, counted.box.size
    notes = [f"{ballots:,} ballot{'s' * (ballots != 1)}. {method.label}: {_explained(method)}"]
    if method.minimum_votes > 1:
        notes.append(f"An entry needs {method.minimum_votes} votes for a rank.")
    if not method.self_votes:
        notes.append(f"Self-votes left out: {counted.self_votes}.")
    if counted.doubled:
        notes.append(
            f"Votes left out because their ballot names one entry in two ways: {counted.doubled}."
            " The better vote counts."
        )
    return notes


def _explained(method: Method) -> str:
    if method.points == (1,):
        return "one vote each."
    if method.ranked:
        return f"places score {', '.join(f'{points:g}' for points in method.points)}."
    trimmed = f" without the top and bottom {method.trim:.0%}" if method.trim else ""
    terms = {
        "mean": f"the mean mark{trimmed}",
        "grid": "the grid (the entries on a ballot marked no higher, averaged)",
        "contests": f"the share of head-to-head contests won, out of {method.highest_mark:g}",
    }
    total = ", plus ".join(
        f"{weight:g} times " * (weight != 1) + terms[part]
        for part, weight in method.weights.items()
    )
    return f"the score is {total}{f', all over {method.divisor:g}' * (method.divisor != 1)}."


def poll_files(archive: Archive, private: bool) -> tuple[dict[str, pl.DataFrame], list[str]]:
    """Each poll's sheet by its path in an export, and what was held back."""
    if private:
        return {f"polls/{p.poll_id:04}.csv": _ballot_sheet(p) for p in load_ballots(archive)}, []
    reports = poll_reports(archive)
    files = {
        f"polls/{report.poll_id:04}-result.csv": as_sheet(_as_printed(report))
        for report in reports
        if len(report.table.frame)
    }
    held_back = f"the ballots of {plural(len(reports), 'stored poll')} (the results are included)"
    return files, [held_back] if reports else []


def _ballot_sheet(poll: Poll) -> pl.DataFrame:
    first_row = pl.int_range(pl.len()) == 0
    facts = {
        "poll": poll.name,
        "year": poll.year,
        "method": poll.method.as_text(),
        "kind": poll.kind,
    }
    return poll.votes.select(
        "voter",
        "entry",
        pl.col("vote").cast(pl.Int64).alias("place")
        if poll.method.ranked
        else pl.col("vote").alias("mark"),
        own=pl.when("own").then(pl.lit("yes")),
        category=pl.lit(poll.category, pl.String),
        **{fact: pl.when(first_row).then(pl.lit(value)) for fact, value in facts.items()},
    )


def _as_printed(report: PollReport) -> PrintedTable:
    """The result as a zine would print it, so that it outlives its ballots."""
    method = report.tally.box.method
    frame = report.table.frame.drop("name_id").rename({"last_year": "last year"}, strict=False)
    cells = Table(frame.drop("rank", "entry"), decimals=method.decimals).cells()
    rows = [
        PrintedRow(entry, report.kind, rank, cells={h: cell for h, cell in row.items() if cell})
        for (rank, entry), row in zip(
            frame.select("rank", "entry").rows(), cells.to_dicts(), strict=True
        )
    ]
    return PrintedTable(
        report.title,
        "the pollster's count",
        rows,
        cells.columns,
        dated=str(report.year),
        method=next((name for name in BUILT_IN if method_named(name) == method), None),
        note=" ".join(report.table.notes),
    )
