"""Mends the two kinds of line break that hide what a line is."""

import re

from dipstats.ingest.mail import LONGEST_LINE, Line
from dipstats.ingest.zine.words import Vocabulary

_OPEN_NAME = re.compile(r"\W{0,5}[\w-]{5,20}(?: \([-+]\d\))?[:* ]{0,5}\([A-Z][^()]{0,100}")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,20})[-\xad\u2010] *$")
_REST_OF_WORD = re.compile(r" *([A-Za-z]+)")


def unwrapped(lines: list[Line], words: Vocabulary) -> list[Line]:
    """Join a player's name, or a hyphenated word, that runs over the end of a line."""
    whole = lines[:1]
    for row, text in lines[1:]:
        above = whole[-1]
        start, rest = _BROKEN_WORD.search(above.text[-25:]), _REST_OF_WORD.match(text)
        if len(above.text) > LONGEST_LINE:
            whole.append(Line(row, text))
        elif _OPEN_NAME.fullmatch(above.text) and re.match(r"[^(]*\)", text):
            whole[-1] = above._replace(text=f"{above.text} {text.strip()}")
        elif start and rest and _is_one_word(start[1].lower(), rest[1].lower(), words):
            whole[-1] = above._replace(text=above.text.rstrip()[:-1] + text.strip())
        else:
            whole.append(Line(row, text))
    return whole


def _is_one_word(start: str, rest: str, words: Vocabulary) -> bool:
    """`Gas-cony` is, and `Gas-Con` is a move."""
    known = words.gazetteer.known
    return words.knows(start + rest) and not (start in known and rest in known)
