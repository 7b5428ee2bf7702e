"""Remarks among the orders that name no unit and no province."""

import re

_SOME = r"(?:\d\d?|one|two|three|four|five|none|no)"


def _loosely(pattern: str) -> re.Pattern[str]:
    """A space between words may have been dropped, or have become the end of a line."""
    return re.compile(re.sub(r"(?<!\[) (?![]?*(])| (?=\(\?:)", r"\\s{0,9}", pattern), re.I)


_MISSED = r"\b(?:nmr(?:'?e?d)?|no (?:moves|orders) (?:were )?received)\b(?: *-+\s)?"
_NO_UNITS = r"\b(?:has )?no units\b"
MISSED, NO_UNITS = _loosely(_MISSED), _loosely(_NO_UNITS)
# Remarks that a replay has no use for.
_ASIDES = _loosely(
    rf"{_MISSED}|{_NO_UNITS}|(?<![\w(])(?:"
    rf"no (?:change|builds?|removals?|adjustments?|retreats?)(?: possible| received| ordered)?"
    rf"|no room(?: to build)?|n/c|even|out|eliminated|none|n[br]r|(?:in )?civil disorder|cd|anarchy"
    rf"|(?:will )?(?:play\w* |was |still )?{_SOME} short|plays short|(?:by )?(?:the )?gm"
    rf"|all (?:units )?(?:hold|stand)s?(?: unordered)?"
    rf"|(?:may |must )?(?:build|remove|disband|lose|gain)s? {_SOME}(?: units?)?(?! ?[:-] ?[af][ (])"
    rf"|[+-] ?\d\d?)(?!\w)|(?<=build)s? {_SOME}\b|(?<=remove)s? {_SOME}\b"
)
# Every aside has one of these, and they are far quicker to look for.
_SIGNS = re.compile(
    r"n(?:[mbr]r|/c|o(?:ne|\s*(?:mo|or|un|ch|bu|r[eo]|ad)))|even|out|elim|civil|cd|anarchy|short|gm"
    r"|all|build|remove|disband|lose|gain|\+|- ?\d"
)


def without_asides(text: str) -> str:
    """The same length, so that a position in it is one in `text`."""
    if not _SIGNS.search(text.lower()):
        return text
    return _ASIDES.sub(lambda aside: re.sub(r".", " ", aside[0]), text)


def spans(line: str, following: str) -> bool:
    """Whether an aside runs over the end of this line: `No` and `change`."""
    before, text = line[-30:], f"{line[-30:]} {following[:30]}"
    return bool(_SIGNS.search(text.lower())) and any(
        aside.start() < len(before) < aside.end() - 1 and not text.startswith(":", aside.end())
        for aside in _ASIDES.finditer(text)
    )
