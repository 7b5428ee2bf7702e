"""Where each report begins and ends in a file, among titles and a bulletin's tables."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from dipstats.ingest.report.chart import is_counts, is_footnote, is_years
from dipstats.ingest.report.fields import QUOTED, is_heading, unquoted
from dipstats.ingest.sheet import UNSEEN
from dipstats.registry.numbers import parse_number

NEW_GAMES, FINISHED_GAMES = "New games", "Finished games"
HELD_BACK, WINNERS = "Held back", "Winners"
_TABLES = (HELD_BACK, WINNERS)  # What follows these headings only sums up the reports.
_SECTIONS = (NEW_GAMES, FINISHED_GAMES, *_TABLES)

_NUMBERED = re.compile(
    r"\s*('?(?:\d\d){1,2}[ -]?[A-Za-z]{1,6}(?: [a-z]{2}(?=\d))?(?:\d{1,3}(?:/\d\d?)?)?)"
    r"(?:[.,:]?(?:\s+-{1,2})?\s+|[.,:]?\Z)",
    re.ASCII,
)
_LABELLED = re.compile(rf"\s*({QUOTED}|(?:[^\s:]| (?=\S)){{1,200}}+)(?: \s|\t)\s*")
_MASTHEAD = re.compile(r"issue (?:no\.? ?|#)?([0-9]{1,6})(?:[,.]? \(?([^():]*\d)\)?)?\.?", re.I)
_RULE = re.compile(r"\s*(?:[-=_~*]{3}[-=_~* ]*|`{3,}\w*)")
_PAGE = re.compile(r"\s*<(?:!doctype )?html", re.I)
_CELL_END = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class Masthead:
    """A line such as `Issue 64, 2 March 1985`. It covers the reports below it."""

    issue: int
    dated: str | None  # as typed
    row: int


@dataclass(slots=True)
class Passage:
    """The lines of one report, or a line that is part of none."""

    row: int
    lines: list[str]
    masthead: Masthead | None = None
    section: str | None = None
    is_report: bool = True
    name: str | None = None  # None for a report that lacks one
    opening: str = ""  # the first line, after the name


def lines_of(text: str) -> list[str]:
    """A bulletin's HTML has a line for each line of its text, so rows count alike in both."""
    if _PAGE.match(text):
        text = _TAG.sub(lambda tag: "\n" * tag[0].count("\n"), _CELL_END.sub("\t", text))
        text = html.unescape(text)
    text = re.sub(UNSEEN, "", text)
    return [line.rstrip() for line in re.split(r"\r\n?|\n", text.replace("\xa0", " "))]


def section_of(line: str) -> str | None:
    title = line.strip("# \t").capitalize() if len(line) < 30 else ""
    return title if title in _SECTIONS else None


def opens_field(text: str) -> bool:
    heading, colon, _ = text[:80].partition(":")
    return bool(colon) and is_heading(heading)


def passages(lines: list[str]) -> Iterator[Passage]:
    report: Passage | None = None
    masthead, section = None, None
    for row, line in enumerate(lines, 1):
        if not line or _RULE.fullmatch(line):
            if report:
                report.lines.append("")
            continue
        if report and _continues(report, line):
            report.lines.append(line)
            continue
        if report:
            yield report
            report = None
        among_reports = section not in _TABLES
        if heading := section_of(line):
            section = heading
        elif issue := _MASTHEAD.fullmatch(line.strip("# \t")):
            masthead, section = Masthead(int(issue[1]), issue[2], row), None
        elif (head := _head(line)) and (among_reports or opens_field(head[1])):
            report = Passage(row, [line], masthead, section, name=head[0], opening=head[1])
        elif among_reports and _holds_fields(line):
            report = Passage(row, [line], masthead, section)
        elif among_reports:
            yield Passage(row, [line], is_report=False)
    if report:
        yield report


def _head(line: str) -> tuple[str, str] | None:
    """The game's name and the rest of the line, if a report starts here."""
    if (found := _NUMBERED.match(line)) and parse_number(found[1]):
        rest = line[found.end() :]
        # With a space in it, what looks like a number may be a date or the start of a sentence.
        if " " not in found[1] or (":" not in found[0] and (not rest or ":" in rest)):
            return found[1], rest
    if (found := _LABELLED.match(line)) and opens_field(line[found.end() :]):
        return unquoted(found[1]), line[found.end() :]
    return None


def _continues(report: Passage, line: str) -> bool:
    previous, hangs = report.lines[-1], _indent(line) > _indent(report.lines[0])
    if previous and (hangs or previous.endswith(":")):
        return True
    if previous:
        head = _head(line)
        return not (head and parse_number(head[0])) and not section_of(line)
    if _head(line) or _MASTHEAD.fullmatch(line.strip()):
        return False
    in_chart = is_years(line) or is_counts(line) or is_footnote(line)
    return (in_chart and not line.startswith("#")) or opens_field(line) or (hangs and ":" in line)


def _holds_fields(line: str) -> bool:
    """Whether a line that names no game is surely meant as a report."""
    words = re.findall(r"\b(\w++):", line)
    return sum(map(is_heading, words)) >= 2 or bool({"Zine", "GM"} & set(words))


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())
