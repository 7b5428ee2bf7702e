"""Pieces of HTML that many pages share. Whatever is not `Markup` is escaped on the way in."""

import calendar
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from markupsafe import Markup, escape

from dipstats.reports.palette import POWER_COLOURS

NONE = Markup('<span class="quiet">0</span>')  # a count of nought, which needs no column of its own

_SAFE = (Markup, int)
_NOTHING = Markup()
_SEASONS = {"S": "Spring ", "F": "Fall ", "W": "Winter "}


class Figures(str):
    """The heading of a column of figures, which is set flush right."""


def grid(
    headings: Sequence[str], rows: Sequence[Sequence[object]], sortable: bool = True
) -> Markup:
    """A table without the columns in which nothing is known, or nothing if it has no rows."""
    if not rows:
        return _NOTHING
    head, row, columns = "", "", []
    for heading, cells in zip(headings, zip(*rows, strict=True), strict=True):
        if any(cell and cell is not NONE for cell in cells) or 0 in cells:
            align = ' class="n"' if isinstance(heading, Figures) else ""
            head += f'<th scope="col"{align}>{_text(heading)}</th>'
            row += f"<td{align}>%s</td>"
            columns.append([cell if type(cell) in _SAFE else _text(cell) for cell in cells])
    body = "".join(map(f"\n<tr>{row}</tr>".__mod__, zip(*columns, strict=True)))
    sorting = ' class="sortable"' if sortable and len(rows) > 2 else ""
    return Markup(
        f'<div class="scroll"><table{sorting}><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def _text(value: object) -> str:
    # Only words are remembered: the decimals 2.0 and 2.00 are equal, and yet print differently.
    if type(value) is str:
        return _escaped(value)
    return "" if value is None else str(escape(value))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    return str(escape(text))


def link(page: str, text: object) -> Markup:
    """A link from any page but the front one, all of which lie one folder down."""
    return Markup(f'<a href="../{page}">{escape(text)}</a>')


def current(text: object) -> Markup:
    """Stands among links, for the page that the reader is on."""
    return Markup(f'<a aria-current="page">{escape(text)}</a>')


def joined(parts: Iterable[object], between: str = ", ") -> Markup:
    texts = [part if type(part) is Markup else _text(part) for part in parts if part]
    return Markup(between.join(texts)) if texts else _NOTHING


def at_most(count: int, lines: Sequence[str]) -> Sequence[str]:
    """Keeps a page from growing without bound, and owns up to it."""
    return [*lines[:count], f"And {len(lines) - count:,} more."] if len(lines) > count else lines


def listed(parts: Sequence[object]) -> Markup:
    """A, B and C."""
    return joined([joined(parts[:-1]), *parts[-1:]], " and ")


@cache
def styled(style: str, text: str) -> Markup:
    return Markup(f'<span class="{style}">{escape(text)}</span>')


@cache
def power(name: str, colour: str | None = None) -> Markup:
    """A power's name beside its colour."""
    if name in POWER_COLOURS or not colour:
        return styled(f"power {name.lower()}" if name in POWER_COLOURS else "power", name)
    return Markup(f'<span class="power" style="--power:{colour}">{escape(name)}</span>')


def dot(great_power: str) -> Markup:
    return styled(f"power {great_power.lower()}", "")


@cache
def dated(date: str | None) -> Markup:
    """`1985-03-02` as 2 Mar 1985, to the precision known."""
    if not date:
        return Markup()
    year, *rest = date.split("-")
    words = [
        *(day.lstrip("0") for day in rest[1:]),
        *(calendar.month_abbr[int(m)] for m in rest[:1]),
    ]
    return Markup(f'<time datetime="{escape(date)}">{escape(" ".join([*words, year]))}</time>')


def span_of(years: Iterable[int | None]) -> Markup:
    known = sorted(set(filter(None, years)))
    return joined(dict.fromkeys([*known[:1], *known[-1:]]), "–")


def season(name: str | None) -> str:
    """`F1905` as Fall 1905. A bare game year stays as it is."""
    return _SEASONS[name[0]] + name[1:] if name and name[0] in _SEASONS else name or ""


@cache
def result_badge(result: str | None, out: int | None = None) -> Markup:
    if result in ("won", "draw"):
        return styled(result, result)
    if result == "survived":
        return escape(result)
    words = f"eliminated {out}" if out else result
    return styled("quiet", words) if words else Markup()
