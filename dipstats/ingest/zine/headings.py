"""Season lines, and the labels that divide what is printed under them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from dipstats.registry.numbers import parse_number

SEASONS = SPRING, SUMMER, FALL, AUTUMN, WINTER = "spring", "summer", "fall", "autumn", "winter"
MOVES, RETREATS, BUILDS, REMOVALS = "moves", "retreats", "builds", "removals"
ADJUSTMENTS, CENTRES, POSITION, PRESS = "adjustments", "centres", "position", "press"

_PARTS = {
    ADJUSTMENTS: r"adjustments?|builds? ?(?:and|&|/) ?(?:removals?|disbands?)|winter(?: orders)?",
    RETREATS: r"retreats?|dislodge\w+",
    BUILDS: r"builds?",
    REMOVALS: r"removals?|disbands?",
    CENTRES: r"(?:supply[ -])?cent(?:er|re)s?|ownerships?|scs?|dots",
    POSITION: r"positions?|(?:unit )?locations",
    PRESS: r"press|commentary",
    MOVES: r"moves?|movements?|orders|results?|adjudication|report",
}
_PART = re.compile("|".join(rf"\b(?P<{part}>{words})\b" for part, words in _PARTS.items()), re.I)
_PADDING = (
    r"spring|summer|fall|autumn|the|and|of|for|only|chart|counts?|list|unit|units|current|final"
    r"|season|turn|phase|game|pending|needed|required|owned|held|releases?|continued|after|before|following"
)
_LABEL = re.compile(rf"(?:(?:{'|'.join(_PARTS.values())}|{_PADDING})\b[ ,&/-]*)*", re.I)
_HEADING_WORD = re.compile(rf"[ ,&/+-]+|(?:{'|'.join(_PARTS.values())}|{_PADDING})\b", re.I)
_YEAR = r"(?:(?:19|20)\d\d(?![A-Z]{2})|'?\d\d(?!\d))"
_WORD = r"\b(spring|summer|fall|autumn|winter|spr|sum|aut|win)(?![a-z])\.?"
_SEASON = re.compile(
    rf"{_WORD}(?:,? ?(?:of |- ?)?({_YEAR}))?|\b(su|[sfaw])[ .]?({_YEAR})([mrab]?)\b", re.I
)
_SIGN_OF_A_SEASON = re.compile(r"[0-9][0-9]|spr|sum|fall|aut|win")  # far quicker to look for
_YEAR_FIRST = re.compile(rf"^(19\d\d),? ?{_WORD}(?!.*\d)", re.I)
_LEADS_TO_A_DATE = re.compile(
    r"\b(?:in|by|until|till|since|to|next|last|this|through|during|from|after|for|of)\W*$", re.I
)
_NOT_A_HEADING = re.compile(r"\b(?:deadline|due|next|will)\b", re.I)
_NUMBER = re.compile(r"\b(?:19|20)?\d\d[ -]?[A-Z]{1,3}(?:[a-z]{1,2}\d{0,3})?\b")
_CAPTION = re.compile(rf"((?:\S+ ){{1,5}})(?:after|before) {_WORD} {_YEAR}(?![,.:;] \w)", re.I)
_LONGEST = 160


class Season(NamedTuple):
    name: str
    year: int


@dataclass(frozen=True, slots=True)
class Heading:
    row: int
    seasons: tuple[Season, ...]
    part: str = ""
    after: bool = False  # `Position after Fall 1904`
    title: str = ""  # whatever stands before the season


def split_heading(text: str, row: int, last: Heading | None) -> tuple[Heading, str] | None:
    """The heading that opens this line, and what follows it after a colon."""
    if not _SIGN_OF_A_SEASON.search(text.lower()):
        return None
    text = _YEAR_FIRST.sub(r"\2 \1", text.strip("-=~*# "))
    first = _SEASON.search(text, 0, _LONGEST)
    if not first:
        return None
    title = text[: first.start()]
    rest = text[first.start() :]
    end = _end_of_seasons(rest)
    phrase, tail = rest[:end], rest[end:]
    found = list(_SEASON.finditer(phrase))
    seasons = _seasons(found, last if not title and not tail else None)
    if not seasons or not _is_title(title) or not _may_follow(tail):
        return None
    if title and not found[0][1] and not re.search(r"[-~:,] *$|(?:for|of) $|\d[A-Za-z]+ $", title):
        return None  # `F 02` is too slight to pick out of other words
    label = _LABEL.fullmatch(re.sub(r"\b(?:after|before|pre)\W*$", "", title, flags=re.I).strip())
    part = _part(_SEASON.sub(" ", phrase) + " " + (label[0] if label else ""))
    letter = (found[0][5] or "").lower()
    part = part or {"r": RETREATS, "a": ADJUSTMENTS, "b": ADJUSTMENTS}.get(letter, "")
    after = bool(re.search(r"\b(?:after|post|end of)\W*$", title, re.I))
    heading = Heading(
        row, seasons, part if len(seasons) == 1 else "", after, "" if label else title
    )
    return heading, tail.partition(":")[2].strip() if tail.startswith(":") else ""


def _end_of_seasons(text: str) -> int:
    """Where the run of seasons, and of words such as `Retreats` among them, ends."""
    end = 0
    while step := _SEASON.match(text, end) or _HEADING_WORD.match(text, end):
        end = step.end()
    return len(text[:end].rstrip(" ,&/+-"))


def _seasons(found: list[re.Match[str]], last: Heading | None) -> tuple[Season, ...]:
    """Give each season its year: in `Autumn/Winter/Spring 1907` the first two are in 1906."""
    names = [
        next(name for name in SEASONS if name.startswith((match[1] or match[3]).lower()))
        for match in found
    ]
    printed = [(match[2] or match[4] or "").lstrip("'") for match in found]
    years = {at: int(year) + 1900 * (len(year) == 2) for at, year in enumerate(printed) if year}
    if not years and last and names:
        name, year = last.seasons[-1]
        years[0] = year + (SEASONS.index(names[0]) < SEASONS.index(name))
    if not years or len(names) > len(SEASONS):
        return ()
    for at in reversed(range(max(years))):
        years.setdefault(at, years[at + 1] - _turns_year(names[at], names[at + 1]))
    for at in range(max(years) + 1, len(names)):
        years[at] = years[at - 1] + _turns_year(names[at - 1], names[at])
    return tuple(Season(name, years[at]) for at, name in enumerate(names))


def _turns_year(earlier: str, later: str) -> bool:
    return SEASONS.index(later) < SEASONS.index(earlier)


def _is_title(title: str) -> bool:
    """A game's name may stand before the season, but not a sentence."""
    if _NOT_A_HEADING.search(title):
        return False
    if lead := _LEADS_TO_A_DATE.search(title):
        return bool(_PART.search(title[: lead.start()])) and bool(
            _LABEL.fullmatch(re.split(r"[~:-]", title[: lead.start()])[-1].strip())
        )
    is_set_apart = bool(re.search(r"[~:-] *$", title))
    return is_set_apart or len(title.split()) < 3 or not re.search(r"\b[a-z]{4,}", title)


def _may_follow(tail: str) -> bool:
    if _NOT_A_HEADING.search(tail.partition(":")[0]):
        return False
    return bool(re.match(r"\W*$| *[-~:(\[]|[,.]? +(?:game )?(?:19|20)?\d\d ?[A-Z]", tail, re.I))


def _part(words: str) -> str:
    parts = [match.lastgroup or "" for match in _PART.finditer(words)]
    special = [part for part in parts if part != MOVES]
    if len(set(special)) > 1 and {*special} <= {BUILDS, REMOVALS, ADJUSTMENTS, RETREATS}:
        return ADJUSTMENTS
    if special and MOVES in parts and re.search(r"\band\b|[&/]", words, re.I):
        return ""
    return next(iter(special or parts), "")


def split_label(text: str) -> tuple[str, str] | None:
    """The part that a label such as `Retreats:` opens, and what follows it on the line."""
    label, _, rest = text.partition(":")
    part = len(label) <= _LONGEST and _part_labelled(label)
    return (part, rest.strip()) if part else None


@lru_cache(maxsize=1000)
def _part_labelled(label: str) -> str:
    label = label.strip("-=~*#.! ")
    return _part(label) if _LABEL.fullmatch(label) else ""


def game_in_caption(text: str) -> str | None:
    """A map's caption, `OBOE 1985ZZ after Spring 1905`, opens a game's page but no season."""
    caption = _CAPTION.match(text)
    return _number_in(caption[1]) if caption else None


def _number_in(title: str) -> str | None:
    return next(
        (str(number) for number in map(parse_number, _NUMBER.findall(title)) if number), None
    )


def game_in(heading: Heading) -> str | None:
    """The number, or else the name, that a heading gives its game."""
    if number := _number_in(heading.title):
        return number
    name, separator, _ = heading.title.partition("~")
    return name.strip() if separator and name.strip() else None
