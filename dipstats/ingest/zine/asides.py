"""Remarks among the orders that name no unit and no province."""

import re

_SOME = r"(?:\d\d?|one|two|three|four|five|none|no)"
MISSED = re.compile(r"\b(?:nmr(?:'?e?d)?|no (?:moves|orders) (?:were )?received)\b(?: *-+ )?", re.I)
NO_UNITS = re.compile(r"\b(?:has )?no units\b", re.I)
# Remarks that a replay has no use for.
_ASIDES = re.compile(
    rf"{MISSED.pattern}|{NO_UNITS.pattern}|(?<![\w(])(?:"
    rf"no (?:change|builds?|removals?|adjustments?|retreats?)(?: possible| received| ordered)?"
    rf"|no room(?: to build)?|n/c|even|out|eliminated|none|n[br]r|(?:in )?civil disorder|cd|anarchy"
    rf"|(?:will )?(?:play\w* |was |still )?{_SOME} short|plays short|(?:by )?(?:the )?gm"
    rf"|all (?:units )?(?:hold|stand)s?(?: unordered)?"
    rf"|(?:may |must )?(?:build|remove|disband|lose|gain)s? {_SOME}(?: units?)?(?! ?[:-] ?[af][ (])"
    rf"|[+-] ?\d\d?)(?!\w)|(?<=build)s? {_SOME}\b|(?<=remove)s? {_SOME}\b",
    re.I,
)


def without_asides(text: str) -> str:
    """The same length, so that a position in it is one in `text`."""
    return _ASIDES.sub(lambda aside: re.sub(r".", " ", aside[0]), text)
