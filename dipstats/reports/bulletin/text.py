"""The bulletin as fixed-width text and as Markdown, a piece at a time."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from dipstats.reports.bulletin.bulletin import Bulletin
from dipstats.reports.bulletin.wording import Field, GameReport
from dipstats.reports.tables import markdown_text, render

WIDTH = 78
_INDENT = " " * 8


def as_text(bulletin: Bulletin) -> Iterator[str]:
    yield _underlined(bulletin.title, "=") + "\n".join(bulletin.preface) + "\n"
    for section in bulletin.sections:
        yield "\n\n" + _underlined(section.heading, "-") + textwrap.fill(section.lead, WIDTH) + "\n"
        for report in section.reports:
            yield "\n" + report_text(report)
    for table in bulletin.tables:
        notes = [line for note in table.notes for line in textwrap.wrap(note, WIDTH)]
        body = render(replace(table, title="", notes=["\n".join(notes)] if notes else []), "text")
        yield "\n\n" + _underlined(table.title, "-") + body


def as_markdown(bulletin: Bulletin) -> Iterator[str]:
    """Reports stand in code blocks, which keep their charts in line and their names as typed."""
    yield "\n\n".join([f"# {markdown_text(bulletin.title)}", *bulletin.preface]) + "\n"
    for section in bulletin.sections:
        yield f"\n## {section.heading}\n\n{section.lead}\n"
        for report in section.reports:
            # No line of a report can close the block: each starts with a name or is indented.
            yield f"\n```text\n{report_text(report)}```\n"
    for table in bulletin.tables:
        yield "\n" + render(table, "markdown")


def report_text(report: GameReport) -> str:
    """A finished game has a line for each power; a start runs on."""
    seats = [[seat] for seat in report.seats] if report.victors else [report.seats]
    groups = [group for group in (report.facts, *seats, report.note) if group]
    lines = _filled(groups[0], f"{report.name:6}  ")
    for group in groups[1:]:
        lines += _filled(group, _INDENT)
    if report.chart:
        lines += ["", *_chart(report.chart)]
    return "\n".join(lines) + "\n"


def _filled(fields: list[Field], margin: str) -> list[str]:
    """Lines break between fields, and within one only if it is longer than a line."""
    lines = [f"{margin}{fields[0][0]}: {fields[0][1]}"]
    for heading, value in fields[1:]:
        if len(lines[-1]) + len(heading) + len(value) + 3 <= WIDTH:
            lines[-1] += f" {heading}: {value}"
        else:
            lines.append(f"{_INDENT}{heading}: {value}")
    return [part for line in lines for part in _wrapped(line, len(margin))]


def _wrapped(line: str, margin: int) -> Iterator[str]:
    earliest = line.find(": ", margin) + 3
    while len(line) > WIDTH and (space := line.rfind(" ", earliest, WIDTH + 1)) > 0:
        yield line[:space]
        line, earliest = f"{_INDENT}  {line[space:]}", len(_INDENT) + 4
    yield line


def _chart(rows: list[list[str]]) -> Iterator[str]:
    """In blocks of as many years as fit the page."""
    label_width = max(len(row[0]) for row in rows)
    cell_width = len(rows[0][1]) + 2
    years = max((WIDTH - 4 - label_width) // cell_width, 1)
    for first in range(1, len(rows[0]), years):
        if first > 1:
            yield ""
        for row in rows:
            if cells := row[first : first + years]:
                counts = "".join([cell.rjust(cell_width) for cell in cells])
                yield f"    {row[0]:{label_width}} {counts[1:]}"


def _underlined(title: str, rule: str) -> str:
    return f"{title}\n{rule * max(len(title), 3)}\n\n"
