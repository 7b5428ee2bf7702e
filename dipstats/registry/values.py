"""Counts, years and yes or no, as people and spreadsheets write them."""

import re

from dipstats.errors import BadInput
from dipstats.registry.calendar import season, season_year

YES = ("yes", "y", "true", "1", "x", "*", "\u2713", "standby", "replacement")
NO = ("no", "n", "false", "0", "original")


def whole_number(text: str) -> int:
    """A spreadsheet may save 18 as `18.0`. A star marks a power that played one short."""
    if match := re.fullmatch(r"[#+]?([0-9]{1,6})(?:[.,]0{1,2})?\*?", text):
        return int(match[1])
    # So too as `1.80E+01`, which is exact only if it shows every digit.
    if match := re.fullmatch(r"([0-9])(?:[.,]([0-9]+))?[Ee]\+?0?([0-5])", text):
        digits, length = match[1] + (match[2] or ""), int(match[3]) + 1
        if len(digits) >= length and not digits[length:].strip("0"):
            return int(digits[:length])
    raise BadInput(f"'{text}' is not a whole number from 0 to 999999")


def game_year(text: str) -> int:
    return season_year(season(text))


def yes_or_no(text: str) -> bool:
    if text.lower() not in (*YES, *NO):
        raise BadInput(f"'{text}' is neither yes nor no")
    return text.lower() in YES
