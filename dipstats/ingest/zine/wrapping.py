"""Mends the kinds of line break that hide what a line is."""

import re

from dipstats.ingest.mail import LONGEST_LINE, Line
from dipstats.ingest.zine.asides import spans
from dipstats.ingest.zine.words import Vocabulary

_OPEN_NAME = re.compile(r"\W{0,5}[\w-]{5,20}(?: \([-+]\d\))?[:* ]{0,5}\([A-Z][^()]{0,100}")
_HYPHENS = "-\xad\u2010"
_BROKEN_WORD = re.compile(rf"\b([A-Za-z]{{2,20}})[{_HYPHENS}] *$")
_REST_OF_WORD = re.compile(r" *([A-Za-z]+)")


def unwrapped(lines: list[Line], words: Vocabulary) -> list[Line]:
    """Join a player's name, a hyphenated word or an aside that runs over the end of a line."""
    whole = lines[:1]
    for line in lines[1:]:
        above = whole[-1].text
        joined = (
            above and line.text and len(above) <= LONGEST_LINE and _joined(above, line.text, words)
        )
        if joined:
            whole[-1] = Line(whole[-1].row, joined)
        else:
            whole.append(line)
    return whole


def _joined(above: str, text: str, words: Vocabulary) -> str | None:
    end = above.rstrip()[-1:]
    if ")" in text and _OPEN_NAME.fullmatch(above) and re.match(r"[^(]*\)", text):
        return f"{above} {text.strip()}"
    if end in _HYPHENS:
        start, rest = _BROKEN_WORD.search(above[-25:]), _REST_OF_WORD.match(text)
        if start and rest and _is_one_word(start[1].lower(), rest[1].lower(), words):
            return above.rstrip()[:-1] + text.strip()
    elif end.isalnum() and " " in above and spans(above.rstrip(), text.lstrip()):
        return f"{above.rstrip()} {text.strip()}"
    return None


def _is_one_word(start: str, rest: str, words: Vocabulary) -> bool:
    """`Gas-cony` is, and `Gas-Con` is a move."""
    known = words.gazetteer.known
    return words.knows(start + rest) and not (start in known and rest in known)
