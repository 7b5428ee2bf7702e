"""Rules about scores that the figures beside them could not give."""

import math
from functools import cache

from dipstats.ratings.printed.findings import (
    SLACK,
    Evidence,
    Finding,
    Findings,
    counted,
    poll_method,
)
from dipstats.registry.printed import DRAW_COLUMNS, PrintedRow, PrintedTable

# The shares of a draw of two to seven, as (parts in a point, shares in such parts). A compiler
# added either the exact fractions or their first two decimals.
_SHARES = ((420, (210, 140, 105, 84, 70, 60)), (100, (50, 33, 25, 20, 17, 16, 14)))
_MANY_DRAWS = 200  # Beyond this, only the bounds are tested.
_ANY_SUM = 2  # Any score of at least this much can be made of draws.


def calhamer_scores(table: PrintedTable, _: Evidence) -> Findings:
    """A score is the wins plus a share of each draw, rounded or cut to the printed decimals."""
    if table.method not in ("calhamer", "ipr"):
        return
    unit = 10.0 ** -table.decimals("score")
    for row in table.rows:
        score, wins, draws = row.figure("score"), row.count("wins"), _draws(row)
        if score is None or wins is None or (draws or 0) < 0:
            continue
        if not _draws_can_give(score - wins - unit / 2, score - wins + unit, draws):
            stated = "any draws" if draws is None else counted(draws, "draw")
            bounds = (
                f", which give {wins + draws / 7:.2f} to {wins + draws / 2:.2f}" if draws else ""
            )
            yield Finding(
                f"cannot score {row.cells['score']} from {counted(wins, 'win')}"
                f" and {stated}{bounds}",
                row.subject,
            )


def _draws(row: PrintedRow) -> int | None:
    if "wins and draws" in row.cells and "wins" in row.cells:
        return int(row.cells["wins and draws"]) - int(row.cells["wins"])
    counts = [int(row.cells[name]) for name in ("draws", *DRAW_COLUMNS) if name in row.cells]
    return row.count("draws") or sum(counts) if counts else None


def _draws_can_give(least: float, under: float, draws: int | None) -> bool:
    if draws is None:
        most = _ANY_SUM * 7 + 1
        return under > _ANY_SUM or any(_draws_can_give(least, under, n) for n in range(most))
    if draws > _MANY_DRAWS:
        return draws * 0.14 < under and least <= draws / 2
    return any(
        _sums(shares, draws) >> total & 1
        for parts, shares in _SHARES
        for total in range(max(0, math.ceil(least * parts - 1e-6)), math.ceil(under * parts - 1e-6))
    )


@cache
def _sums(shares: tuple[int, ...], draws: int) -> int:
    """A set of bits: bit n is set if that many shares can add up to n."""
    if not draws:
        return 1
    fewer, sums = _sums(shares, draws - 1), 0
    for share in shares:
        sums |= fewer << share
    return sums


def parts_above_their_whole(table: PrintedTable, _: Evidence) -> Findings:
    pairs = (("wins", "wins and draws"), ("firsts", "votes"), ("wins", "games"))
    for row in table.rows:
        for part, whole in pairs:
            some, every = row.count(part), row.count(whole)
            if some is not None and every is not None and some > every:
                yield Finding(f"has {some} {part} out of {every} {whole}", row.subject)


def poll_points(table: PrintedTable, _: Evidence) -> Findings:
    method = poll_method(table)
    if not method or not method.ranked:
        return
    first, *lower = method.points
    for row in table.rows:
        score, votes, firsts = row.figure("score"), row.count("votes"), row.count("firsts")
        if score is None or votes is None or (firsts or 0) > votes:
            continue
        stated = counted(votes, "mention")
        least, most = votes * method.points[-1], votes * first
        if firsts is not None and lower:
            stated += f" with {counted(firsts, 'first place')}"
            least, most = (firsts * first + (votes - firsts) * p for p in (lower[-1], lower[0]))
        if not (least <= score <= most and score.is_integer()):
            span = f"{least:g}" if least == most else f"{least:g} to {most:g}"
            yield Finding(
                f"cannot score {row.cells['score']} from {stated}, which give {span}", row.subject
            )


def poll_means(table: PrintedTable, _: Evidence) -> Findings:
    """A mean of whole numbers, times their count, is a whole number."""
    method = poll_method(table)
    if not method or method.ranked:
        return
    whole = {"mean": method.whole_marks and not method.trim, "grid": True}
    units = {heading: 10.0 ** -table.decimals(heading) for heading in whole}
    for row in table.rows:
        votes, mean = row.count("votes"), row.figure("mean")
        if mean is not None and not method.lowest_mark <= mean <= method.highest_mark:
            scale = f"{method.lowest_mark:g} to {method.highest_mark:g}"
            yield Finding(f"has a mean of {row.cells['mean']} from marks of {scale}", row.subject)
        for heading, unit in units.items():
            value = row.figure(heading)
            if votes and value is not None and whole[heading]:
                least_total = math.ceil((value - unit / 2) * votes - SLACK)
                if least_total >= (value + unit) * votes - SLACK:
                    yield Finding(
                        f"cannot have a {heading} of {row.cells[heading]} from"
                        f" {counted(votes, 'vote')} in whole numbers",
                        row.subject,
                    )
