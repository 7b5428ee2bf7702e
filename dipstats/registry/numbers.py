"""Boardman and Miller numbers: reading them as people write them, and their order."""

import re
from dataclasses import dataclass

BOARDMAN = "boardman"
MILLER = "miller"
FIRST_YEAR = 1962  # Two-digit years from 62 are 19xx.
LAST_SERIAL = 26 + 26**2 + 26**3  # ZZZ

_NUMBER = re.compile(r"'?(\d\d|(?:19|20|21)\d\d)[ -]*([A-Za-z][A-Za-z0-9/ ]*)", re.ASCII)
_ONE_CASE = re.compile(r"[A-Z]{1,3}|[a-z]{1,3}")
_MILLER = re.compile(r"([A-Z]{1,3}) *([a-z]{1,3}(?:\d{1,3}(?:/\d{1,2})?)?)")
# Since 1981 a designator is two letters and a serial, which shows where it starts in any case.
_MODERN_MILLER = re.compile(r"([A-Z]{1,3}?) *([A-Z]{2}\d{2,3}(?:/\d{1,2})?)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Number:
    year: int
    letters: str
    designator: str | None = None

    def __str__(self) -> str:
        return f"{self.year}{self.letters}{self.designator or ''}"

    @property
    def kind(self) -> str:
        return MILLER if self.designator else BOARDMAN

    @property
    def serial(self) -> int:
        return serial_of(self.letters)


def parse_number(text: str) -> Number | None:
    """Read `1985AA`, `85 AA`, `1974-N`, `1983w` or `1990 HWrb32`; anything else gives None."""
    match = _NUMBER.fullmatch(" ".join(text.split()))
    if not match:
        return None
    year, rest = full_year(int(match[1])), match[2]
    if _ONE_CASE.fullmatch(rest):
        return Number(year, rest.upper())
    if parts := _MODERN_MILLER.fullmatch(rest) or _MILLER.fullmatch(rest):
        return Number(year, parts[1].upper(), parts[2].lower())
    return None


def full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= FIRST_YEAR % 100 else 2000)


def game_name(text: str) -> str:
    """A number in its proper form, or else the label with its spacing tidied."""
    return str(parse_number(text) or " ".join(text.split()))


def own_label(label: str | None, *names: str) -> str | None:
    """A game's label, unless it only repeats one of the game's names."""
    return None if label in names else label


def serial_of(letters: str) -> int:
    """The place in the year's sequence: A is 1, Z 26, AA 27."""
    serial = 0
    for letter in letters:
        serial = serial * 26 + ord(letter) - ord("A") + 1
    return serial


def letters_of(serial: int) -> str:
    letters = ""
    while serial:
        serial, remainder = divmod(serial - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return letters
