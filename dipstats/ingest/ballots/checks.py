"""One category's votes, checked against the poll's method."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.ballots.cells import SUMMARIES, TICKS, abstains, mapped, mark_in, place_in
from dipstats.ingest.sheet import ROW
from dipstats.registry.likeness import name_key
from dipstats.registry.poll_methods import Method
from dipstats.registry.polls import VOTES

MOST_ENTRIES = 2_000
MOST_VOTERS = 20_000

_LONGEST_NAME = 200
Fault = tuple[int, str | None, str]  # row, the voter's key, cause


@dataclass
class Checked:
    votes: pl.DataFrame  # VOTES, without any ballot that has a fault
    faults: list[Fault]
    notes: list[str]


def check(votes: pl.DataFrame, method: Method, wide: bool, joins: Mapping[str, str]) -> Checked:
    """`joins` maps the key of a spelling to the entry that it is counted for."""
    votes, notes = _with_values(votes, method, wide)
    votes = _with_keys(votes, joins, wide)
    for name, most in (("entry_key", MOST_ENTRIES), ("voter_key", MOST_VOTERS)):
        if votes[name].n_unique() > most:
            limits = f"{MOST_ENTRIES:,} entries and {MOST_VOTERS:,} voters"
            raise BadInput(f"a category can have no more than {limits}")
    faults = [*_unreadable(votes, method)]
    named = votes.drop_nulls(["voter_key", "entry_key"])
    faults += _several_in_a_cell(named)
    faults += _second_rows(named) if wide else []
    faults += _repeats(named, method, wide)
    notes += [] if wide else _scattered(named, {voter for _, voter, _ in faults})
    spoilt = [voter for _, voter, _ in faults if voter]
    sound = named.filter(~pl.col("voter_key").is_in(spoilt))
    return Checked(
        _as_counted(sound, joins), sorted(dict.fromkeys(faults), key=lambda fault: fault[0]), notes
    )


def _with_values(votes: pl.DataFrame, method: Method, wide: bool) -> tuple[pl.DataFrame, list[str]]:
    wanted, other = ("place", "mark") if method.ranked else ("mark", "place")
    single_vote = len(method.points) == 1
    if not votes[wanted].count():
        if votes[other].count() or not single_vote:
            found = f"{other}s" if votes[other].count() else "neither places nor marks"
            raise BadInput(
                f"{method.title} counts {wanted}s, and these ballots have {found}."
                f" Choose another method, or head a column '{wanted}'"
            )
        votes = votes.with_columns(place=pl.lit("1"))
    typed = votes[wanted]
    read = place_in if method.ranked else lambda text: mark_in(text, method.highest_mark)
    no_vote = mapped(typed, abstains, pl.Boolean) | mapped(votes["entry"], abstains, pl.Boolean)
    # A place left empty on a printed ballot form.
    no_vote |= votes["entry"].is_null() & (typed.is_null() | method.ranked)
    votes = votes.with_columns(typed=typed, vote=mapped(typed, read, pl.Float64))
    notes = [
        f"No vote is cast in row {row} ('{entry or typed or ''}')."
        for row, entry, typed in votes.filter(no_vote & (not wide))
        .select(ROW, "entry", "typed")
        .iter_rows()
    ]
    votes = votes.filter(~no_vote.fill_null(False))
    if single_vote and (lower := (votes["vote"] > 1).sum()):
        votes = votes.filter((pl.col("vote") <= 1).fill_null(True))
        notes.append(f"{method.title} counts first places only; lower ones left out: {lower}.")
    return votes, notes


def _with_keys(votes: pl.DataFrame, joins: Mapping[str, str], wide: bool) -> pl.DataFrame:
    def entry_key(entry: str) -> str:
        return name_key(joins.get(name_key(entry), entry))

    def own_keys(names: str) -> str:
        return "\n".join(entry_key(name.strip()) for name in names.split(";"))

    votes = votes.with_columns(
        voter_key=mapped(votes["voter"], name_key, pl.String),
        entry_key=mapped(votes["entry"], entry_key, pl.String),
        as_entry=mapped(votes["voter"], entry_key, pl.String),
        own=mapped(votes["own"], own_keys, pl.String),
    )
    entry = pl.col("entry_key")
    owned = pl.col("own").str.join("\n").over("voter_key").str.split("\n").list.contains(entry)
    ticked = pl.col("own").is_in(TICKS) & (not wide)
    return votes.with_columns(own=((entry == pl.col("as_entry")) | owned | ticked).fill_null(False))


def _unreadable(votes: pl.DataFrame, method: Method) -> Iterator[Fault]:
    vote = pl.col("vote")
    if method.ranked:
        what, fitting = "place", vote.is_between(1, len(method.points))
        wanted = f"a place from 1 to {len(method.points)}"
    else:
        what, fitting = "mark", vote.is_between(method.lowest_mark, method.highest_mark)
        fitting &= vote == vote.floor() if method.whole_marks else True
        whole = "whole " * method.whole_marks
        wanted = f"a {whole}mark from {method.lowest_mark:g} to {method.highest_mark:g}"
    names = pl.all_horizontal(pl.col("voter", "entry").str.len_chars() <= _LONGEST_NAME)
    names &= ~pl.col("voter_key").is_in(SUMMARIES)
    bad = votes.filter(~(fitting & names).fill_null(False))
    for row, key, voter, entry, typed in bad.select(
        ROW, "voter_key", "voter", "entry", "typed"
    ).iter_rows():
        if voter is None:
            cause = "no voter is named"
        elif key in SUMMARIES:
            cause = f"'{voter}' sums up the ballots, and is not one: delete the row"
        elif entry is None:
            cause = f"{voter} gives the {what} {typed} to no entry"
        elif max(len(voter), len(entry)) > _LONGEST_NAME:
            cause = f"a name is longer than {_LONGEST_NAME} characters"
        elif typed is None:
            cause = f"{voter} gives {entry} no {what}: write one, or - for no vote"
        else:
            cause = f"{voter} gives {entry} '{typed}', which is not {wanted}"
        yield row, key, cause


def _several_in_a_cell(votes: pl.DataFrame) -> Iterator[Fault]:
    """A form's tick boxes give `Alpha;Beta` or `Alpha, Beta`, which is no write-in."""
    keys = set(votes["entry_key"])

    def is_several(entry: str) -> bool:
        parts = {name_key(part.strip()) for part in re.split("[;,]", entry) if part.strip()}
        return len(parts) > 1 and (";" in entry or parts <= keys) and name_key(entry) in keys

    several = votes.filter(mapped(votes["entry"], is_several, pl.Boolean))
    for row, key, voter, entry in several.select(ROW, "voter_key", "voter", "entry").iter_rows():
        yield row, key, f"{voter} names more than one entry in '{entry}'"


def _second_rows(votes: pl.DataFrame) -> Iterator[Fault]:
    rows = votes.unique(ROW, keep="first", maintain_order=True).with_columns(
        by_name=pl.col(ROW).min().over("voter_key"),
        by_email=pl.when(pl.col("email").is_not_null()).then(pl.col(ROW).min().over("email")),
    )
    for row, key, voter, by_name, by_email in rows.select(
        ROW, "voter_key", "voter", "by_name", "by_email"
    ).iter_rows():
        if row != by_name:
            yield row, key, f"a second ballot from {voter}; the first is in row {by_name}"
        elif by_email and row != by_email:
            yield row, key, f"a second ballot from the address in row {by_email}, signed {voter}"


def _repeats(votes: pl.DataFrame, method: Method, wide: bool) -> Iterator[Fault]:
    """In a long sheet a second ballot shows only as a repeat, after other people's votes."""
    ballot = ROW if wide else "voter_key"
    votes = votes.with_row_index("n").with_columns(run=pl.col("voter_key").rle_id())
    grouped = _is_grouped(votes)
    for repeated in ("entry_key", "vote") if method.ranked else ("entry_key",):
        first = (
            pl.col("n", ROW, "entry", "run").first().over(ballot, repeated).name.prefix("first ")
        )
        again = (
            votes.drop_nulls(repeated).with_columns(first).filter(pl.col("n") > pl.col("first n"))
        )
        for vote in again.iter_rows(named=True):
            if repeated == "entry_key":
                cause = f"names {vote['entry']} twice"
            elif len(method.points) == 1:
                cause = f"votes for both {vote['first entry']} and {vote['entry']}"
            else:
                both = f"{vote['first entry']} and {vote['entry']}"
                cause = f"gives place {vote['vote']:g} twice: to {both}"
            cause += "" if wide else f" (first in row {vote[f'first {ROW}']})"
            second = "a second ballot? " * (
                grouped and not wide and vote["run"] != vote["first run"]
            )
            yield vote[ROW], vote["voter_key"], f"{second}{vote['voter']} {cause}"


def _is_grouped(votes: pl.DataFrame) -> bool:
    """Whether the sheet goes ballot by ballot, and not entry by entry."""
    return votes["voter_key"].rle_id().n_unique() <= 1.5 * votes["voter_key"].n_unique()


def _scattered(votes: pl.DataFrame, at_fault: set[str | None]) -> list[str]:
    if not _is_grouped(votes):
        return []
    starts = votes.filter(pl.col("voter_key").rle_id().is_first_distinct())
    runs = starts.group_by("voter_key", maintain_order=True).agg(pl.col("voter").first(), ROW)
    return [
        f"{voter}'s votes start in rows {' and '.join(map(str, rows))}, and were counted as one"
        " ballot. If one is a second ballot, delete it."
        for key, voter, rows in runs.iter_rows()
        if len(rows) > 1 and key not in at_fault
    ]


def _as_counted(votes: pl.DataFrame, joins: Mapping[str, str]) -> pl.DataFrame:
    spellings: dict[str, Counter[str]] = {}
    for key, entry, times in votes.group_by("entry_key", "entry").len().iter_rows():
        spellings.setdefault(key, Counter())[joins.get(name_key(entry), entry)] += times
    best = {key: _best_written(typed) for key, typed in spellings.items()}
    ballot, voter = pl.col("voter_key").rank("dense"), pl.col("voter").first().over("voter_key")
    is_address = voter.str.contains("@", literal=True)  # The archive keeps no addresses.
    return votes.select(
        ballot=ballot,
        voter=pl.when(is_address).then(pl.format("Voter {}", ballot)).otherwise(voter),
        entry=mapped(votes["entry_key"], best.get, pl.String),
        vote="vote",
        own="own",
    ).cast(VOTES)


def _best_written(typed: Counter[str]) -> str:
    """Mixed case and accents show care; after that, the commonest."""
    return max(
        sorted(typed),
        key=lambda s: (not (s.isupper() or s.islower()), not s.isascii(), typed[s]),
    )
