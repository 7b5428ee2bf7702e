"""Dates known to the year, month or day, and the seasons of a game."""

import calendar
import re
from datetime import date, timedelta

from dipstats.errors import BadInput
from dipstats.registry.numbers import full_year

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_CLOCK = re.compile(r"[ t,]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?")
_FILLER = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\bof\b")
_SEASON = re.compile(r"([a-z]*)[ .'\u2019-]*(?:of )?([0-9]{4}|[0-9]{1,2})(?: ?[mrab]|[.,]0+)?")
# Summer and Autumn retreats belong to the moves before them; in Britain Autumn is the moves.
_SEASONS = {"spring": "S", "summer": "S", "fall": "F", "autumn": "F", "winter": "W"}
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_FIRST_YEAR, _LAST_YEAR = 1950, 2199


class AmbiguousDate(BadInput):
    """Day and month could be swapped."""


def parse_date(text: str, day_first: bool | None = None) -> str:
    """Read a year, a month or a day in its usual spellings, as `1985`, `1985-03` or `1985-03-02`.

    `day_first` says how to read `02/03/1985`; without it such a date raises `AmbiguousDate`.
    """
    try:
        parts = _date_parts(text, day_first)
        date(*[*parts, 1, 1, 1][:3])
    except (ValueError, OverflowError):
        parts = []
    if not parts or not _FIRST_YEAR <= parts[0] <= _LAST_YEAR:
        raise BadInput(f"'{text}' is not a date: write it like 1985-03-02, 1985-03 or 1985")
    return "-".join(f"{part:02}" for part in parts)


def typed_date(text: str) -> str:
    """A date given to a command, which has no file around it to show the order."""
    try:
        return parse_date(text)
    except AmbiguousDate as error:
        raise BadInput(f"{error}: write it like 1985-03-02 or 2 March 1985") from error


def shows_day_first(text: str) -> bool | None:
    """Whether a date such as `25/03/1985` proves the order in which its file writes dates."""
    match _words(text):
        case [first, second, _] if all(map(_is_short, (first, second))):
            if (int(first) > 12) != (int(second) > 12):
                return int(first) > 12
    return None


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W0-9]+", _FILLER.sub("", _CLOCK.sub(" ", text.lower())))


def _is_short(word: str) -> bool:
    return len(word) <= 2 and word.isascii() and word.isdigit()


def _date_parts(text: str, day_first: bool | None) -> list[int]:
    words = _words(text)
    if named := [word for word in words if not word.isdigit()]:
        (month,) = named
        return _with_named_month(month, [word for word in words if word != month])
    match words:
        case [year] | [year, "0"] if len(year) == 4:
            return [int(year)]
        case [serial] if len(serial) == 5:
            day = _SPREADSHEET_EPOCH + timedelta(int(serial))
            return [day.year, day.month, day.day]
        case [packed] if len(packed) == 8:
            return [int(packed[:4]), int(packed[4:6]), int(packed[6:])]
        case [year, *rest] if len(year) == 4 and len(rest) <= 2:
            return [int(word) for word in words]
        case [month, year] if len(year) == 4 or int(year) > 31:
            return [_year(year), int(month)]
        case [first, second, year]:
            order = shows_day_first(text) if day_first is None else day_first
            if order is None and int(first) != int(second) and int(first) <= 12:
                raise AmbiguousDate(f"in '{text}' day and month could be swapped")
            day_text, month = (first, second) if order else (second, first)
            return [_year(year), int(month), int(day_text)]
    return []


def _with_named_month(name: str, numbers: list[str]) -> list[int]:
    (month,) = (n for n, full in enumerate(_MONTHS, 1) if len(name) > 2 and full.startswith(name))
    match numbers:
        case [year] if int(year) > 31:
            return [_year(year), month]
        case [year, day] if len(year) == 4:
            return [int(year), month, int(day)]
        case [day, year]:
            return [_year(year), month, int(day)]
    return []


def _year(text: str) -> int:
    return full_year(int(text))


def first_day(dated: str) -> date:
    return date.fromisoformat((dated + "-01-01")[:10])


def last_day(dated: str) -> date:
    """The day that a date known only to the year or month stands for."""
    if len(dated) == 10:
        return date.fromisoformat(dated)
    year, month = int(dated[:4]), int(dated[5:] or 12)
    return date(year, month, calendar.monthrange(year, month)[1])


def season(text: str) -> str:
    """Read `F02`, `Fall 1902` or `F1902M` as `F1902`, and a game year alone as `1902`."""
    if match := _SEASON.fullmatch(" ".join(text.lower().split()).removeprefix("?")):
        word, year = match[1], int(match[2])
        year += 1900 if len(match[2]) < 4 else 0
        if not word:
            return f"{year:04}"
        for name, letter in _SEASONS.items():
            if name.startswith(word):
                return f"{letter}{year:04}"
    raise BadInput(f"'{text}' is not a season: write it like S1901, F02 or Winter 1905")


def season_year(name: str) -> int:
    return int(name[-4:])


def season_before(first: str, second: str) -> bool:
    """Whether `first` is certainly the earlier. A bare year is neither side of its own seasons."""
    if season_year(first) != season_year(second):
        return season_year(first) < season_year(second)
    return len(first) == len(second) == 5 and "SFW".index(first[0]) < "SFW".index(second[0])
