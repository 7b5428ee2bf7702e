"""Tells orders from the headlines and press around them."""

import re

from dipstats.ingest.provinces import key_of
from dipstats.ingest.zine.asides import without_asides
from dipstats.ingest.zine.grammar import endings
from dipstats.ingest.zine.words import Vocabulary

_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_UNIT = (
    r"(?<![\w'])(?:[AF](?: +| ?\()|(?:army|fleet) +(?:in +)?)((?:[a-z]|st)[. ]+[a-z]+|[a-z]{2,})"
)
_VERB = (
    r"(?:[. ]+[a-z]+){0,2}?[.)* ]*(?:\([a-z. ]{1,12}\) ?)?"
    r"(?:-+>? ?\w|\([shc]\)|(?<!\w)(?:[shcr$]|to|sup\w*|con|convoys?|holds?|stands?)(?!\w))"
)
_UNITS = re.compile(_UNIT, re.I)
_ORDERS = re.compile(rf"{_UNIT}(?={_VERB})", re.I)
_TERSE_ORDER = re.compile(
    r"(?:^|[,;] ?)[AF](?: \(?|\()\w{2,4}\)? ?-+>? ?\w{2,4} ?(?:$|[,;.(])", re.I
)
# `SA`, `TF`, `ABud`, `PicSA`, `MunH`
_GLUED = re.compile(r"[af]?([a-z]{3})??(?:[sc]?[aefgirt]?[af]([a-z]{3})?|[sch])?")
_OPENING = re.compile(
    r"(?:[-+* ]|\([^()]*\)|(?:build|remove|disband|retreat|has|nmr|the)\w*\W+)*", re.I
)
_CODE_TO_CODE = re.compile(r"([a-z]{3})\*? ?-+>? ?([a-z]{3})(?![a-z]{4})")
_LONGEST_NAME = 3  # words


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

    def is_terse(self, text: str) -> bool:
        """Orders and lists have signs or short words, where a headline has neither."""
        return bool(re.search(r"[-+,;=(\d]", text)) or self.names_a_unit(text) or len(text) < 12

    def goes_on(self, line: str, text: str) -> bool:
        """Whether `text` reads as more of the orders on the line before."""
        text = without_asides(before_open_bracket(text))
        return bool(endings(text, self._words)) or any(
            endings(f"{tail}\n{text}", self._words) for tail in _tails(line)
        )

    def awaits_a_unit(self, line: str) -> bool:
        """Whether it stops at a support or convoy that has lost its space: `F BLAs`."""
        glued = re.search(r"([a-z]{3})(?:s|c|sup|con)$", line[-9:].lower())
        return bool(glued and self.is_one_place(glued[1]) and not self._words.knows(glued[0]))

    def has_codes(self, text: str) -> bool:
        """Whether it has a move from code to code, though it may lack its spaces."""
        known = self._words.gazetteer.known
        return any(a in known and b in known for a, b in _CODE_TO_CODE.findall(text.lower()))

    def is_left_open(self, line: str) -> bool:
        """Whether the next line must go on from this one."""
        if re.search(r"[,;:\d]$", line) or has_open_bracket(line):
            return True
        for tail in reversed(_tails(line)):
            if finishes := endings(tail, self._words):
                return True not in finishes or True in endings(f"{tail} Vie", self._words)
        return False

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
        glued = _GLUED.fullmatch(key)
        if self._words.knows(key) or (
            glued and all(self._words.knows(part) for part in glued.groups() if part)
        ):
            return 1
        return 0.7 if len(key) <= 3 and self._words.gazetteer.guessed[key] else 0


def _tails(line: str) -> list[str]:
    words = without_asides(line).split()
    return [" ".join(words[-count:]) for count in range(1, _LONGEST_NAME + 1)]


def before_open_bracket(text: str) -> str:
    for opening, closing in (("(", ")"), ("[", "]")):
        if text.count(opening) > text.count(closing):
            text = text[: text.rfind(opening)]
    return text


def has_open_bracket(text: str) -> bool:
    return text.count("(") > text.count(")") or text.count("[") > text.count("]")
