"""Turns the text after a power's name into its orders and its centres."""

import re

from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.zine.asides import MISSED, NO_UNITS, without_asides
from dipstats.ingest.zine.gathering import Gathering
from dipstats.ingest.zine.grammar import Unreadable, parse
from dipstats.ingest.zine.printed import Statement
from dipstats.ingest.zine.words import Vocabulary

_SLASHED_COAST = re.compile(r"/([nse])\b(?!\.c)", re.I)
_SLASHED_NOTE = re.compile(r"/(\w[\w ,:?]{0,40})/(?![\w(])(?![^()]*\))")
# Players made a sport of ways to say "holds": `F Nth counts herring`.
_JOKE = re.compile(r"(?<=\s)[a-z]{3,}s\b[a-z' ]{0,60}(?=[,;.!(\n]|$)", re.I)
_MOST_JOKES = 20


def read_statement(text: str, rows: list[int], power: str | None, words: Vocabulary) -> Statement:
    """`rows` are those in the file of the lines of `text`."""
    bare = without_asides(text)
    has_asides = bare != text
    bare = without_slashes(bare)
    notes: list[Line] = []
    while True:
        try:
            parsed = parse(bare, words)
            break
        except Unreadable as stuck:
            row = rows[bare.count("\n", 0, stuck.at)]
            joke = _JOKE.match(bare, stuck.at)
            if not joke or len(notes) == _MOST_JOKES or _may_be_meant(joke[0], words):
                raise BadInput(_complaint(bare, stuck.at), row) from None
            notes.append(Line(row, f"'{joke[0].strip()}' is read as an order to hold"))
            bare = bare[: joke.start()] + "H".ljust(len(joke[0])) + bare[joke.end() :]
    statement = Gathering(bare, rows, power, words).gather(parsed)
    statement.notes = notes
    statement.missed = has_asides and bool(MISSED.search(text))
    statement.no_units = has_asides and bool(NO_UNITS.search(text))
    return statement


def without_slashes(text: str) -> str:
    """`Spa/s` is a coast, and `/d/` a note."""
    if "/" not in text:
        return text
    return _SLASHED_COAST.sub(r"/\1c", _SLASHED_NOTE.sub(r"(\1)", text))


def _may_be_meant(joke: str, words: Vocabulary) -> bool:
    verb, *others = joke.lower().split()
    return words.knows(verb) or any(word in words.gazetteer.known for word in others)


def _complaint(text: str, at: int) -> str:
    before = re.split(r"[,;]", text[max(at - 50, 0) : at + 1].rstrip(",; "))[-1]
    order = " ".join((before + re.split(r"[,;\n]", text[at + 1 : at + 50])[0]).split())
    word = re.match(r"[^\W_]{1,30}|.", text[at:])
    if (word and word[0] in ",;") or (not text[at + 1 :].strip(" .\n") and not text[at].isalpha()):
        return f"the order '{order.strip(',; ')}' is unfinished"
    return (
        f"cannot read '{order}' at '{word[0] if word else ''}': check the province's name, "
        "and put any remark in brackets"
    )
