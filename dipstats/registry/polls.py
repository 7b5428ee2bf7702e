"""Stored polls. Their ballots are secret: only a tally or the private export may leave here."""

from __future__ import annotations

from dataclasses import dataclass, replace

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.intake import Intake
from dipstats.registry.likeness import name_key
from dipstats.registry.names import Forgotten, enter_names
from dipstats.registry.poll_methods import Method, method_named

KINDS = ("person", "zine", "other")
VOTES = pl.Schema(
    {
        "ballot": pl.Int64,
        "voter": pl.String,
        "entry": pl.String,
        "vote": pl.Float64,  # a place or a mark
        "own": pl.Boolean,  # the entry is the voter, or the voter's zine
    }
)


@dataclass(frozen=True)
class Poll:
    """One category of one year's poll. Loaded for a tally, `votes` has name_id and no voter."""

    name: str
    year: int | None
    category: str | None
    kind: str  # of its entries
    method: Method
    votes: pl.DataFrame
    poll_id: int | None = None

    def amended(self, exclude_self_votes: bool, minimum_votes: int | None) -> Poll:
        method = replace(
            self.method,
            self_votes=self.method.self_votes and not exclude_self_votes,
            minimum_votes=minimum_votes or self.method.minimum_votes,
        )
        return replace(self, method=method)

    @property
    def title(self) -> str:
        edition = self.name if self.year is None else f"{self.name} {self.year}"
        return f"{edition}: {self.category}" if self.category else edition

    @property
    def series(self) -> tuple[str, str]:
        """The same for this category in every year."""
        return _series(self.name, self.category)

    def enter(self, intake: Intake) -> None:
        change = intake.change
        poll = self._as_stored(change.archive)
        held = _held(change.archive, poll)
        if held is None:
            _add(change, poll, change.archive.next_id("polls", "poll_id"))
            intake.report("added", poll.title, f"a poll of {_ballots(poll)}")
        elif difference := _difference(held, poll):
            if intake.accept:
                assert held.poll_id is not None
                remove_poll(change, held.poll_id)
                _add(change, poll, held.poll_id)
            intake.report("changed" if intake.accept else "conflict", poll.title, difference)

    def _as_stored(self, archive: Archive) -> Poll:
        forgotten = Forgotten(archive)
        names = {*self.votes["voter"].unique(), *self.votes["entry"].unique()}
        stored = {name: forgotten.scrub(name) for name in names}
        return replace(
            self,
            name=forgotten.scrub(self.name),
            category=self.category and forgotten.scrub(self.category),
            votes=self.votes.with_columns(pl.col("voter", "entry").replace_strict(stored)),
        )


def _series(name: str, category: str | None) -> tuple[str, str]:
    return name_key(name), name_key(category or "")


def _ballots(poll: Poll) -> str:
    counts = {"ballot": poll.votes["ballot"].n_unique(), "vote": len(poll.votes)}
    return " with ".join(f"{n:,} {thing}{'s' * (n != 1)}" for thing, n in counts.items())


def _held(archive: Archive, poll: Poll) -> Poll | None:
    for poll_id, name, category in archive.rows(
        "SELECT poll_id, name, category FROM polls WHERE year = ?", poll.year
    ):
        if _series(name, category) == poll.series:
            return load_ballots(archive, [poll_id])[0]
    return None


def _difference(held: Poll, read: Poll) -> str | None:
    """Says nothing of any one ballot."""
    if held.method != read.method:
        return f"the archive counts by {held.method.as_text()}; the file by {read.method.as_text()}"
    if held.kind != read.kind:
        return f"the entries' kind is {held.kind} in the archive and {read.kind} in the file"
    if not _comparable(held.votes).equals(_comparable(read.votes)):
        return f"the ballots differ: the archive has {_ballots(held)}; the file {_ballots(read)}"
    return None


def _comparable(votes: pl.DataFrame) -> pl.DataFrame:
    keys = {name: name_key(name) for name in {*votes["voter"].unique(), *votes["entry"].unique()}}
    keyed = votes.select(pl.col("voter", "entry").replace_strict(keys), "vote", "own")
    return keyed.sort(pl.all())


def _add(change: Change, poll: Poll, poll_id: int) -> None:
    if poll.kind != "other":
        enter_names(change, poll.kind, poll.votes["entry"].unique().sort(), poll.title)
    facts = {"name": poll.name, "year": poll.year, "category": poll.category, "kind": poll.kind}
    change.add("polls", [{"poll_id": poll_id, "method": poll.method.as_text()} | facts])
    change.add("votes", poll.votes.select(*VOTES, poll_id=poll_id))


def remove_poll(change: Change, poll_id: int) -> None:
    for table in ("polls", "votes"):
        change.remove(table, "poll_id = ?", poll_id)


def poll_index(archive: Archive) -> pl.DataFrame:
    """poll_id, poll, year, category, kind, method, ballots, entries."""
    return archive.frame("""
        SELECT poll_id, name AS poll, year, category, kind, method, ballots, entries
        FROM polls JOIN (
            SELECT poll_id, count(DISTINCT ballot) AS ballots, count(DISTINCT entry) AS entries
            FROM votes GROUP BY poll_id
        ) USING (poll_id)
        ORDER BY lower(name), year, poll_id
    """)


def polls_naming(archive: Archive, name_id: int) -> list[int]:
    """The polls in which a person or zine is an entry."""
    return archive.column(
        "SELECT DISTINCT poll_id FROM votes JOIN polls p USING (poll_id)"
        " JOIN spellings s ON s.kind = p.kind AND s.spelling = entry WHERE name_id = ?",
        name_id,
    )


def load_polls(archive: Archive, ids: list[int] | None = None) -> list[Poll]:
    """Ready to tally: without voters, and with each person or zine in the main spelling."""
    return _load(
        archive,
        """
        SELECT poll_id, ballot, coalesce(n.name, entry) AS entry, vote, own, name_id
        FROM votes JOIN polls p USING (poll_id)
        LEFT JOIN spellings s ON s.kind = p.kind AND s.spelling = entry
        LEFT JOIN names n USING (name_id)
        """,
        ids,
    )


def load_ballots(archive: Archive, ids: list[int] | None = None) -> list[Poll]:
    """As stored, voters and all."""
    return _load(archive, "SELECT * EXCLUDE (change_id) FROM votes", ids)


def _load(archive: Archive, select_votes: str, ids: list[int] | None) -> list[Poll]:
    chosen = "WHERE $1::INTEGER[] IS NULL OR list_contains($1::INTEGER[], poll_id)"
    polls = archive.rows(
        f"SELECT poll_id, name, year, category, kind, method FROM polls {chosen}"
        " ORDER BY lower(name), year, poll_id",
        ids,
    )
    if not polls:
        return []
    frame = archive.frame(f"{select_votes} {chosen} ORDER BY ballot, entry", ids)
    votes = frame.partition_by("poll_id", as_dict=True, include_key=False)
    return [
        Poll(name, year, category, kind, method_named(method), votes[poll_id,], poll_id)
        for poll_id, name, year, category, kind, method in polls
    ]


def find_polls(
    archive: Archive, name: str, year: int | None, category: str | None, exact: bool = False
) -> list[int]:
    """The categories of one year's poll: the latest year's, unless one is given."""
    polls = archive.rows("SELECT poll_id, name, year, category FROM polls ORDER BY year, poll_id")
    names = {name_key(held): held for _, held, _, _ in polls}
    wanted = name_key(name)
    fitting = [wanted] if wanted in names else [key for key in names if wanted in key and not exact]
    if len(fitting) != 1:
        stored = "; ".join(names[key] for key in fitting or names) or "none yet"
        raise DipstatsError(f"'{name}' does not name one stored poll. The archive has: {stored}.")
    polls = [poll for poll in polls if name_key(poll[1]) == fitting[0]]
    years = list(dict.fromkeys(poll[2] for poll in polls))
    year = years[-1] if year is None else year
    if year not in years:
        raise DipstatsError(f"{polls[0][1]} is stored for {', '.join(map(str, years))} only.")
    categories = {poll_id: held for poll_id, _, held_year, held in polls if held_year == year}
    ids = [
        poll_id
        for poll_id, held in categories.items()
        if category is None or name_key(category) == name_key(held or "")
    ]
    if not ids:
        known = "; ".join(filter(None, categories.values())) or "none"
        raise DipstatsError(f"{polls[0][1]} {year} has no category '{category}'. It has: {known}.")
    return ids


def polls_before(archive: Archive, ids: list[int]) -> list[int]:
    """The same categories, a year earlier."""
    polls = archive.rows("SELECT poll_id, name, year, category FROM polls")
    wanted = {
        (_series(name, cat), year - 1) for poll_id, name, year, cat in polls if poll_id in ids
    }
    return [poll_id for poll_id, name, year, cat in polls if (_series(name, cat), year) in wanted]
