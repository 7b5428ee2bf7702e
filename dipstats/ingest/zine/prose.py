"""Tells orders from the headlines and press around them."""

import re

from dipstats.ingest.provinces import key_of
from dipstats.ingest.zine.statement import without_asides
from dipstats.ingest.zine.words import Vocabulary

_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_UNIT = r"(?<![\w'])(?:[AF](?: +| ?\()|(?:army|fleet) +(?:in +)?)([a-z]{2,}|[a-z][. ]+[a-z]+)"
_VERB = (
    r"(?:[. ]+[a-z]+){0,2}?[.)* ]*(?:\([a-z. ]{1,12}\) ?)?"
    r"(?:-+>? ?\w|\([shc]\)|(?<!\w)(?:[shcr$]|to|sup\w*|con|convoys?|holds?|stands?)(?!\w))"
)
_UNITS = re.compile(_UNIT, re.I)
_ORDERS = re.compile(rf"{_UNIT}(?={_VERB})", re.I)
_TERSE_ORDER = re.compile(
    r"(?:^|[,;] ?)[AF](?: \(?|\()\w{2,4}\)? ?-+>? ?\w{2,4} ?(?:$|[,;.(])", re.I
)
_OPENING = re.compile(
    r"(?:[-+* ]|\([^()]*\)|(?:build|remove|disband|retreat|has|nmr|the)\w*\W+)*", re.I
)
_OPEN_END = re.compile(
    r"(?:[-,;:&+$>=\d]|\([sc]\)|(?<![\w'])(?:[aefgirtsc]|[aefgirt]?[af]|sup\w*|convoys?|by|to|and"
    r"|or|of|has|army|fleet|builds?|removes?|retreats?|owns|\w+(?:ian|ish|nch|man)))$",
    re.I,
)


class Prose:
    def __init__(self, words: Vocabulary) -> None:
        self._words = words

    def names_a_unit(self, text: str) -> bool:
        return any(self._is_place(unit[1]) for unit in _UNITS.finditer(text))

    def holds_an_order(self, text: str) -> bool:
        return bool(_TERSE_ORDER.search(text)) or any(
            self._is_place(order[1]) for order in _ORDERS.finditer(text)
        )

    def opens_with_an_order(self, text: str) -> bool:
        opening = _OPENING.match(text)
        text = text[opening.end() :] if opening else text
        order = _ORDERS.match(text)
        return bool(_TERSE_ORDER.match(text) or (order and self._is_place(order[1])))

    def is_notation(self, text: str) -> bool:
        """Whether this is orders or a list, well written or not."""
        return self.opens_with_an_order(text) or self._share_known(text) >= 0.7

    def is_plain_prose(self, text: str) -> bool:
        return (
            len(text.split()) >= 3
            and self._share_known(text) < 0.5
            and not self.opens_with_an_order(text)
            and not _TERSE_ORDER.search(text)
        )

    def is_one_place(self, text: str) -> bool:
        return key_of(text) in self._words.gazetteer.known and not re.search(r"[-+,;(]", text)

    def _is_place(self, word: str) -> bool:
        key, gazetteer = key_of(word), self._words.gazetteer
        return key in gazetteer.known or (len(key) <= 4 and bool(gazetteer.guessed[key]))

    def _share_known(self, text: str) -> float:
        text = _BRACKETS.sub(" ", _BRACKETS.sub(" ", without_asides(text))).partition("(")[0]
        words = re.findall(r"[^\W\d_]+", text)
        return sum(map(self._weight, words)) / len(words) if words else 1

    def _weight(self, word: str) -> float:
        key = word.lower()
        if self._words.knows(key) or (key[0] in "af" and key[1:] in self._words.gazetteer.known):
            return 1
        return 0.7 if len(key) <= 3 and self._words.gazetteer.guessed[key] else 0


def is_left_open(text: str) -> bool:
    """Whether the next line must go on from this one."""
    return has_open_bracket(text) or bool(_OPEN_END.search(text[-20:].rstrip()))


def has_open_bracket(text: str) -> bool:
    return text.count("(") > text.count(")") or text.count("[") > text.count("]")
