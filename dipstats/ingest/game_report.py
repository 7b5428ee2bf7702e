"""Game starts and finishes as running text, alone or in a bulletin of any format."""

import re

from dipstats.errors import BadInput
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.report import layout
from dipstats.ingest.report.chart import is_counts, is_footnote, is_years, read_counts
from dipstats.ingest.report.game import Report, game_of
from dipstats.registry.bulletins import Issue
from dipstats.registry.calendar import AmbiguousDate, parse_date, shows_day_first
from dipstats.registry.records import ENDED, Game

_DATE = re.compile(r"\b\d\d?[-/.]\d\d?[-/.]\d{2,4}\b")
_ENOUGH_TO_TELL = 20_000  # characters
_ROWS_NAMED = 10
_LONGEST_REPORT = 50_000  # characters


def fits(text: str) -> bool:
    lines = layout.lines_of(text[:_ENOUGH_TO_TELL])
    if layout.NEW_GAMES in map(layout.section_of, lines):
        return True
    return any(
        passage.name and layout.opens_field(passage.opening or "".join(passage.lines[1:3]))
        for passage in layout.passages(lines)
    )


def read(text: str, file: str, day_first: bool | None = None) -> Reading:
    if day_first is None:
        orders = {shows_day_first(date) for date in _DATE.findall(text)} - {None}
        day_first = orders.pop() if len(orders) == 1 else None
    lines = layout.lines_of(text)
    reading, rejected, ignored = Reading(), [], []
    mastheads: dict[layout.Masthead | None, None] = {}
    for passage in layout.passages(lines):
        if not passage.is_report:
            ignored.append(passage.row)
            continue
        mastheads[passage.masthead] = None
        try:
            reading.games.append(_game(passage, file, day_first))
        except BadInput as error:
            cause = f"{passage.name}: {_cause(error)}" if passage.name else _cause(error)
            reading.problems.append(Problem(file, error.row or passage.row, cause))
            rejected.append(_as_typed(passage))
    reading.rejected = "\n".join(rejected)
    for masthead in filter(None, mastheads):
        _add_issue(reading, masthead, file, day_first)
    if ignored and not any(map(layout.section_of, lines)):
        rows = ", ".join(map(str, ignored[:_ROWS_NAMED])) + " ..." * (len(ignored) > _ROWS_NAMED)
        reading.notes.append(f"{file}: ignored text that is part of no game (row {rows}).")
    return reading


def _game(passage: layout.Passage, file: str, day_first: bool | None) -> Game:
    game = game_of(_sorted_lines(passage), file, day_first)
    is_finish = game.status in ENDED and passage.section != layout.NEW_GAMES
    if passage.masthead and is_finish and game.issue is None:
        game.issue = passage.masthead.issue
    elif passage.masthead and not is_finish and game.start_issue is None:
        game.start_issue = passage.masthead.issue
    return game


def _sorted_lines(passage: layout.Passage) -> Report:
    """Part the chart from the running text, which keeps a line for each of the passage's."""
    if not passage.name:
        raise BadInput("a report starts with the game's number, or with its name and two spaces")
    if sum(map(len, passage.lines)) > _LONGEST_REPORT:
        raise BadInput(f"one game's report may have at most {_LONGEST_REPORT:,} characters")
    lines, text, chart = passage.lines, [passage.opening], []
    years, in_footnotes = None, False
    for at, line in enumerate(lines[1:], 1):
        row = passage.row + at
        if is_years(line) and (years or any(map(is_counts, lines[at + 1 : at + 3]))):
            years, in_footnotes = line, False
        elif years and is_footnote(line):
            in_footnotes = True
        elif years and is_counts(line):
            chart.append(read_counts(years, line, row))
        elif not years or layout.opens_field(line):
            text.append(line)
            years = None
            continue
        elif not in_footnotes and re.search("[0-9:]", line):
            raise BadInput("a line of the chart needs a power, then its centres in each year", row)
        text.append("")
    return Report(passage.name, passage.row, "\n".join(text), chart)


def _as_typed(passage: layout.Passage) -> str:
    masthead = [f"Issue {passage.masthead.issue}", ""] if passage.masthead else []
    section = [passage.section, ""] if passage.section else []
    return "\n".join(masthead + section + passage.lines).rstrip() + "\n"


def _add_issue(
    reading: Reading, masthead: layout.Masthead, file: str, day_first: bool | None
) -> None:
    try:
        if masthead.dated:
            reading.entries.append(Issue(masthead.issue, parse_date(masthead.dated, day_first)))
    except BadInput as error:
        reading.problems.append(Problem(file, masthead.row, _cause(error)))


def _cause(error: BadInput) -> str:
    if isinstance(error, AmbiguousDate):
        return f"{error}: say which comes first with --day-first or --month-first"
    return str(error)
