"""A game's verdict: its replay, and whether its result, centres and chart fit together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from dipstats.engine.board import Board
from dipstats.engine.explanation import sentence
from dipstats.engine.phases import COMPLETED_YEAR, year_of
from dipstats.engine.plausibility import most_centres
from dipstats.engine.replay import (
    AGREES,
    DERIVED,
    DIFFERS,
    IMPOSSIBLE,
    PLAUSIBLE,
    UNCHECKED,
    Replay,
)

Counts = Mapping[str, int]
Chart = Mapping[str, Mapping[int, int]]
_STILL_IN = {"won": "won", "draw": "shared the draw", "survived": "survived"}


class Verdict(NamedTuple):
    verdict: str
    phase: str | None
    detail: str


class _Facts(NamedTuple):
    results: Mapping[str, str]
    centres: Counts
    out: Counts
    chart: Chart
    last_season: str | None
    conceded: bool | None

    @property
    def last_year(self) -> int | None:
        digits = (self.last_season or "").lstrip("SFW")
        return int(digits) if digits.isdecimal() else None


def judge(
    board: Board | None,
    replay: Replay | None,
    *,
    results: Mapping[str, str | None] | None = None,
    centres: Mapping[str, int | None] | None = None,
    out: Mapping[str, int | None] | None = None,
    chart: Chart | None = None,
    last_season: str | None = None,
    conceded: bool | None = None,
) -> Verdict:
    """Every fact may be partial or absent. Only what no further fact could mend is a fault."""
    if board is None:
        return Verdict(UNCHECKED, None, "There is no map for this variant.")
    if replay and replay.verdict in (DIFFERS, IMPOSSIBLE):
        return Verdict(replay.verdict, replay.phase, replay.detail)
    facts = _Facts(
        {power: result for power, result in (results or {}).items() if result},
        {power: count for power, count in (centres or {}).items() if count is not None},
        {power: year for power, year in (out or {}).items() if year is not None},
        {power: counts for power, counts in (chart or {}).items() if counts},
        last_season,
        conceded,
    )
    faults = [*_result_faults(facts, board), *_chart_faults(facts, board)]
    if replay and replay.final:
        return _judge_replay(replay, facts, faults, board)
    if faults:
        return Verdict(IMPOSSIBLE, None, sentence(faults))
    if facts.centres or facts.chart or facts.out:
        return Verdict(PLAUSIBLE, None, "The centres and the result could have arisen in play.")
    return Verdict(UNCHECKED, None, replay.detail if replay else "No moves, position or centres.")


def _judge_replay(replay: Replay, facts: _Facts, faults: list[str], board: Board) -> Verdict:
    played = replay.verdict in (AGREES, DERIVED)
    charted = [
        (year, power, count, replay.chart[power][year])
        for power, counts in facts.chart.items()
        for year, count in counts.items()
        if year in replay.chart.get(power, ())
    ]
    if wrong := sorted(entry for entry in charted if entry[2] != entry[3]):
        words = [
            f"the chart gives {p} {n} centres in {y}, but the board {m}" for y, p, n, m in wrong
        ]
        return Verdict(DIFFERS if played else IMPOSSIBLE, f"F{wrong[0][0]}M", sentence(words))
    if faults := [*_ending_faults(replay, facts, board)] or faults:
        return Verdict(DIFFERS if played else IMPOSSIBLE, replay.last_phase, sentence(faults))
    if replay.verdict == DERIVED and (charted or (replay.winner and facts.results)):
        matched = "centre chart" if charted else "result"
        return Verdict(AGREES, None, f"The replay matches the recorded {matched}.")
    return Verdict(replay.verdict, None, replay.detail)


def _ending_faults(replay: Replay, facts: _Facts, board: Board) -> Iterator[str]:
    """The moves may stop long before the game did, so most of the ending need not show in them."""
    assert replay.final
    final, year = replay.final, COMPLETED_YEAR[replay.final.phase]
    counts = {p: chart[max(chart)] for p, chart in replay.chart.items()}
    year = max([year, *(max(chart) for chart in replay.chart.values())])
    counts = {p: count for p, count in counts.items() if not count or year in replay.chart[p]}
    for power, count in counts.items():
        result, fell = facts.results.get(power), replay.eliminated.get(power)
        when = f" in {fell}" if fell else ""
        if not count and result in _STILL_IN:
            yield f"{power} was eliminated{when}, and so cannot have {_STILL_IN[result]}"
        elif not count and facts.centres.get(power):
            yield f"{power} was eliminated{when}, but is given {facts.centres[power]} centres"
        elif fell and facts.out.get(power, fell) != fell:
            yield f"{power} was eliminated{when}, not in {facts.out[power]}"
        elif count and facts.out.get(power, year + 1) <= year:
            yield f"{power} is given as out in {facts.out[power]}, but has centres after {year}"
    if replay.winner:
        for power, result in facts.results.items():
            if result == "draw" or (result == "won") != (power == replay.winner):
                yield f"{replay.winner} has won on the board, but {power} is given as {result!r}"
    if replay.winner or _reaches_the_end(replay, facts, year):
        for power, count in counts.items():
            if count and facts.centres.get(power, count) != count:
                yield f"{power} ends with {count} centres on the board, not {facts.centres[power]}"
            elif count and facts.results.get(power) == "eliminated":
                yield f"{power} is given as eliminated, but ends with {count} centres"
    elif facts.last_year == year_of(final.phase) == year + 1:
        yield from _growth_faults(counts, facts.centres, year + 1)


def _reaches_the_end(replay: Replay, facts: _Facts, year: int) -> bool:
    """Whether the last Fall of the game is the last that the moves show."""
    if facts.last_year is None or not facts.results:
        return False
    if (facts.last_season or "").startswith("S"):
        return facts.last_year - 1 == year
    return facts.last_year == year


def _growth_faults(earlier: Counts, later: Counts, year: int) -> Iterator[str]:
    for power in sorted(earlier.keys() & later.keys()):
        if later[power] > 2 * earlier[power]:
            yield f"{power} more than doubles in {year}, from {earlier[power]} to {later[power]}"


def _result_faults(facts: _Facts, board: Board) -> Iterator[str]:
    winners = [power for power, result in facts.results.items() if result == "won"]
    if len(winners) > 1:
        yield f"{' and '.join(winners)} cannot each have won"
    elif winners and "draw" in facts.results.values():
        yield f"{winners[0]} won, so the game cannot also be a draw"
    for power, result in facts.results.items():
        count = facts.centres.get(power)
        gone = count == 0 or power in facts.out or 0 in facts.chart.get(power, {}).values()
        if gone and result in _STILL_IN:
            yield f"{power} was eliminated, and so cannot have {_STILL_IN[result]}"
        elif count and result == "eliminated":
            yield f"{power} is given as eliminated, but ends with {count} centres"
    if facts.centres or facts.out:
        yield from _final_count_faults(facts, winners, board)


def _final_count_faults(facts: _Facts, winners: list[str], board: Board) -> Iterator[str]:
    yield from _total_faults(facts.centres, "at the end", board)
    leader = max(facts.centres, key=facts.centres.__getitem__, default=None)
    if leader and facts.centres[leader] >= board.victory > len(board.centres) // 2:
        others = [
            p for p, r in facts.results.items() if r == "draw" or (r == "won" and p != leader)
        ]
        if others:
            yield f"{leader} has {facts.centres[leader]} centres, and so won alone"
    for power in winners if facts.conceded is False else ():
        if leader and facts.centres.get(power, facts.centres[leader]) < facts.centres[leader]:
            yield f"{power} won without a concession, but {leader} has more centres"
    last_year = facts.last_year
    for power, year in facts.out.items():
        if facts.centres.get(power):
            yield f"{power} went out in {year}, but ends with {facts.centres[power]} centres"
        elif year < board.first_year or (last_year and year > last_year):
            yield f"{power} cannot have gone out in {year}, outside the years of the game"
    if last_year and last_year >= board.first_year:
        for power in sorted(facts.centres.keys() & board.homes.keys()):
            if facts.centres[power] > most_centres(power, last_year - board.first_year + 1, board):
                yield f"{power} cannot have {facts.centres[power]} centres by {last_year}"


def _total_faults(counts: Counts, when: str, board: Board) -> Iterator[str]:
    total = sum(counts.values())
    if total > len(board.centres):
        yield f"the powers have {total} centres {when}, and the map has {len(board.centres)}"
    elif total < len(board.home_of) and counts.keys() >= board.homes.keys():
        yield f"the powers have {total} centres {when}, fewer than they began with"
    for power, count in counts.items():
        if count < 0:
            yield f"{power} cannot have {count} centres {when}"


def _chart_faults(facts: _Facts, board: Board) -> Iterator[str]:
    by_year: defaultdict[int, dict[str, int]] = defaultdict(dict)
    gone = {}
    for power, counts in facts.chart.items():
        start = {board.first_year - 1: len(board.homes[power])} if power in board.homes else {}
        for (earlier, had), (year, has) in pairwise(sorted({**start, **counts}.items())):
            if has <= 2 * had:
                continue
            if not had:
                yield f"{power} comes back from no centres in {earlier} to {has} in {year}"
            elif has > had << min(year - earlier, len(board.centres)):
                pace = f"in {year}" if year == earlier + 1 else f"each year to {year}"
                yield f"{power} more than doubles {pace}, from {had} to {has}"
        for year, count in counts.items():
            by_year[year][power] = count
        if not counts[last := max(counts)]:
            gone[power] = last
        yield from _chart_end_faults(power, counts, facts)
    totals = []
    for year, year_counts in sorted(by_year.items()):
        for power, last in gone.items():
            if last < year:
                year_counts[power] = 0
        yield from _total_faults(year_counts, f"in {year}", board)
        if year_counts.keys() >= board.homes.keys():
            totals.append((year, sum(year_counts.values())))
    for (_, had), (year, has) in pairwise(totals):
        if has < had:
            yield f"the centres owned fall from {had} to {has} in {year}, but none turns neutral"


def _chart_end_faults(power: str, counts: Mapping[int, int], facts: _Facts) -> Iterator[str]:
    last = max(counts)
    final, out = facts.centres.get(power), facts.out.get(power)
    if out is not None and any((count > 0) == (year >= out) for year, count in counts.items()):
        yield f"the chart does not show {power} going out in {out}"
    ends_there = last == facts.last_year and not (facts.last_season or "").startswith("S")
    if final is not None and final != counts[last] and (ends_there or not counts[last]):
        yield f"{power} ends with {final} centres, but the chart with {counts[last]}"
