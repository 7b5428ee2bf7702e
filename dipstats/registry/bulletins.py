"""Which starts and results belong in a bulletin, and the record of the issues published."""

from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.games import among
from dipstats.registry.history import History
from dipstats.registry.intake import Intake
from dipstats.registry.records import ENDED

_ISSUE, _START_ISSUE = pl.col("issue"), pl.col("start_issue")
_ENDED = pl.col("status").is_in(ENDED)


@dataclass(frozen=True)
class Issue:
    number: int
    dated: str | None = None

    def enter(self, intake: Intake) -> None:
        """Keep the date of an imported bulletin."""
        held = _date_of(intake.change.archive, self.number)
        if held and held != self.dated and not intake.accept:
            intake.report("kept", f"issue {self.number}", f"dated {held}, not {self.dated}")
        elif held != self.dated:
            _store(intake.change, self)
            intake.report("changed" if held else "added", f"issue {self.number}", self.dated or "")


@dataclass(frozen=True)
class Period:
    first: date | None = None
    last: date | None = None

    def __bool__(self) -> bool:
        return bool(self.first or self.last)

    def holds(self, day: pl.Expr) -> pl.Expr:
        return day.is_between(self.first or date.min, self.last or date.max)


@dataclass(frozen=True)
class Contents:
    """The ids of a bulletin's games, in the order of their numbers."""

    new: pl.Series
    ended: pl.Series
    held_back: pl.Series  # ended, but disputed
    undated_starts: int = 0  # which a period could not place
    undated_ends: int = 0


def in_period(archive: Archive, history: History, period: Period, unreported: bool) -> Contents:
    """Starts and ends within a period. `unreported` leaves out what any issue has carried."""
    games = _in_order(archive, history)
    start, finish = pl.coalesce("started", pl.date("year", 12, 31)), pl.col("finished")
    new, ended = pl.lit(True), _ENDED
    if unreported:
        # Once a game's result is out, its start is no news.
        new, ended = _START_ISSUE.is_null() & _ISSUE.is_null(), _ENDED & _ISSUE.is_null()
    if not period:
        return _contents(games, new, ended)
    return replace(
        _contents(games, new & period.holds(start), ended & period.holds(finish)),
        undated_starts=len(games.filter(new, start.is_null())),
        undated_ends=len(games.filter(ended, finish.is_null())),
    )


def of_issue(archive: Archive, history: History, number: int) -> tuple[Issue, Contents]:
    """What an issue reported. The latest also names the results that still wait for one."""
    latest = latest_issue(archive)
    waiting = pl.col("disputed") & _ISSUE.is_null() & (number == latest)
    ended = _ENDED & (_ISSUE.eq_missing(number) | waiting)
    if number not in _numbers(archive):
        hint = f"The latest is {latest}." if latest is not None else "--record records one."
        raise DipstatsError(f"No issue {number} of the bulletin is recorded. {hint}")
    contents = _contents(_in_order(archive, history), _START_ISSUE.eq_missing(number), ended)
    return Issue(number, _date_of(archive, number)), contents


def latest_issue(archive: Archive) -> int | None:
    return max(_numbers(archive), default=None)


def record(change: Change, contents: Contents, number: int | None, dated: str) -> Issue:
    """Mark the starts and results as reported, in the issue `number` or else in the next."""
    if number in _numbers(change.archive):
        raise DipstatsError(
            f"Issue {number} is recorded already. `dipstats bulletin --issue {number}` prints it."
        )
    if contents.new.is_empty() and contents.ended.is_empty():
        raise DipstatsError("There is no start or result to report, so no issue was recorded.")
    issue = Issue((latest_issue(change.archive) or 0) + 1 if number is None else number, dated)
    change.update("games", {"start_issue": issue.number}, among(contents.new))
    change.update("games", {"issue": issue.number}, among(contents.ended))
    _store(change, issue)
    change.summary = f"record issue {issue.number} of the bulletin"
    return issue


def _contents(games: pl.DataFrame, new: pl.Expr, ended: pl.Expr) -> Contents:
    disputed = pl.col("disputed")
    which = (new, ended & ~disputed, ended & disputed)
    new_ids, ended_ids, held_back = (games.filter(each)["game_id"] for each in which)
    return Contents(new_ids, ended_ids, held_back)


def _in_order(archive: Archive, history: History) -> pl.DataFrame:
    """Boardman numbers, then Miller numbers, then labels; with each number's `year`."""
    numbers = archive.frame("SELECT game_id, name AS game, kind, year, serial FROM numbers")
    return history.games.join(numbers, on=["game_id", "game"], how="left").sort(
        pl.col("year").is_null(), "kind", "year", "serial", "game"
    )


def _numbers(archive: Archive) -> set[int]:
    """Issues are also known from the games of an imported sheet."""
    query = "SELECT issue FROM bulletins UNION SELECT unnest([issue, start_issue]) FROM games"
    return set(archive.column(query)) - {None}


def _date_of(archive: Archive, number: int) -> str | None:
    dated: str | None = archive.value("SELECT dated FROM bulletins WHERE issue = ?", number)
    return dated


def _store(change: Change, issue: Issue) -> None:
    change.remove("bulletins", "issue = ?", issue.number)
    change.add("bulletins", [{"issue": issue.number, "dated": issue.dated}])
