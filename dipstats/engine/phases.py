"""Phases, named as in saved games: S1901M, S1901R, F1901M, F1901R, W1901A."""

import re

from dipstats.engine.memo import Memo
from dipstats.errors import BadInput

MOVEMENT, RETREATS, ADJUSTMENTS = "M", "R", "A"
_YEAR = ("SM", "SR", "FM", "FR", "WA")
_SEASONS = {"S": "Spring", "F": "Fall", "W": "Winter"}
_KINDS = {MOVEMENT: "moves", RETREATS: "retreats", ADJUSTMENTS: "adjustments"}


def _number(phase: str) -> int:
    if not re.fullmatch(r"[SF][0-9]{1,4}[MR]|W[0-9]{1,4}A", phase):
        raise BadInput(f"{phase[:40]!r} is not a phase: write it like S1901M, F1901R or W1901A")
    return year_of(phase) * len(_YEAR) + _YEAR.index(phase[0] + phase[-1])


def _completed_year(phase: str) -> int:
    return year_of(phase) - (phase[-1] != ADJUSTMENTS)


def _following(phase: str) -> str:
    year, part = divmod(NUMBER[phase] + 1, len(_YEAR))
    season, kind = _YEAR[part][0], _YEAR[part][1]
    return f"{season}{year}{kind}"


NUMBER = Memo(_number)  # counts up by one a phase, and so sorts them
FOLLOWING = Memo(_following)
COMPLETED_YEAR = Memo(_completed_year)  # the year whose Fall fixed the centres now owned


def year_of(phase: str) -> int:
    return int(phase[1:-1])


def in_words(phase: str) -> str:
    """`F1905M` is "Fall 1905 moves"."""
    return f"{_SEASONS[phase[0]]} {year_of(phase)} {_KINDS[phase[-1]]}"
