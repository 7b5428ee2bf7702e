"""Rules about a printed table's names and ranks."""

from collections import defaultdict
from itertools import groupby, pairwise

from dipstats.ratings.printed.findings import (
    SLACK,
    Evidence,
    Finding,
    Findings,
    categories,
    poll_method,
)
from dipstats.ratings.printed.recompute import marked_score
from dipstats.registry.likeness import name_key
from dipstats.registry.printed import PrintedRow, PrintedTable


def names_listed_twice(table: PrintedTable, _: Evidence) -> Findings:
    for rows in categories(table):
        by_name = defaultdict(list)
        for row in rows:
            by_name[row.name_id or name_key(row.subject)].append(row)
        for same in by_name.values():
            if len(same) > 1:
                times = "twice" if len(same) == 2 else f"{len(same)} times"
                ranks = " and ".join(str(row.rank) for row in same if row.rank)
                spellings = " and ".join(dict.fromkeys(row.name for row in same))
                yield Finding(
                    f"is listed {times}"
                    + (f", at ranks {ranks}" if all(row.rank for row in same) else "")
                    + (f", as {spellings}" if spellings != same[0].name else ""),
                    same[0].subject,
                )


def ranks_out_of_sequence(table: PrintedTable, _: Evidence) -> Findings:
    """After a tie a list skips ranks (21, 21, 23), unless it never does (21, 21, 22)."""
    for rows in map(_ranked, categories(table)):
        ties = [(rank or 0, list(tied)) for rank, tied in groupby(rows, key=lambda row: row.rank)]
        if all(rank == above + 1 for (above, _), (rank, _) in pairwise(ties)):
            continue
        by_position = ties[0][0]
        for (above, tied_above), (rank, tied) in pairwise(ties):
            by_position += len(tied_above)
            # One slip should be one finding, whether or not the later ranks carry it on.
            if rank not in (by_position, above + len(tied_above)):
                due = above + len(tied_above)
                yield Finding(f"has rank {rank}, where {due} comes next", tied[0].subject)


def ranks_against_scores(table: PrintedTable, _: Evidence) -> Findings:
    for rows in map(_ranked, categories(table)):
        scored = [(row, score) for row in rows if (score := row.figure("score")) is not None]
        steps = [lower - upper for upper, lower in pairwise(score for _, score in scored)]
        # In a list of unknown method the lowest score may be the best.
        rising = not table.method and sum(s > 0 for s in steps) > sum(s < 0 for s in steps)
        shares_ranks = table.method or len({row.rank for row in rows}) < len(rows)
        for (above, row), step in zip(pairwise(row for row, _ in scored), steps, strict=True):
            own, other = row.cells["score"], above.cells["score"]
            if row.rank == above.rank and step:
                problem = f"shares rank {row.rank} with {above.subject}, but has {own} to {other}"
            elif step and (step > 0) != rising:
                problem = f"has {own}, yet is ranked below {above.subject}, who has {other}"
            elif row.rank != above.rank and not step and shares_ranks:
                problem = f"has the same score as {above.subject}, {own}, but a lower rank"
            else:
                continue
            yield Finding(problem, row.subject)


def ranks_against_marks(table: PrintedTable, _: Evidence) -> Findings:
    """Where the score is not printed, but its parts are."""
    if "score" in table.headings:
        return
    rounding = sum(10.0 ** -table.decimals(heading) for heading in ("mean", "grid"))
    for rows in map(_ranked, categories(table)):
        scored = [(row, score) for row in rows if (score := marked_score(table, row)) is not None]
        for (above, upper), (row, lower) in pairwise(scored):
            if lower > upper + rounding + SLACK:
                yield Finding(
                    f"has mean and grid that make {lower:.2f}, yet is not ranked above"
                    f" {above.subject}, whose make {upper:.2f}",
                    row.subject,
                )


def ranks_against_the_minimum(table: PrintedTable, _: Evidence) -> Findings:
    if method := poll_method(table):
        for row in table.rows:
            votes = row.count("votes")
            if row.rank and votes is not None and votes < method.minimum_votes:
                needed = method.minimum_votes
                yield Finding(f"is ranked on {votes} of the {needed} votes needed", row.subject)


def last_years_ranks(table: PrintedTable, _: Evidence) -> Findings:
    """Two who shared a rank leave the next one empty."""
    if not table.method:
        return
    for rows in categories(table):
        holders = defaultdict(list)
        for row in rows:
            if rank := row.count("last year"):
                holders[rank].append(row.subject)
        for rank, next_rank in pairwise(sorted(holders)):
            if next_rank < rank + len(holders[rank]):
                yield Finding(
                    f"{' and '.join(holders[rank])} each have last year's rank {rank}, which is no"
                    f" tie, since {holders[next_rank][0]} has rank {next_rank}"
                )


def _ranked(rows: list[PrintedRow]) -> list[PrintedRow]:
    """The ranked rows as printed, or by rank if the table is in some other order."""
    ranked = [row for row in rows if row.rank]
    drops = sum((row.rank or 0) < (above.rank or 0) for above, row in pairwise(ranked))
    by_rank = sorted(ranked, key=lambda row: row.rank or 0)
    return by_rank if drops > max(1, len(ranked) // 10) else ranked
