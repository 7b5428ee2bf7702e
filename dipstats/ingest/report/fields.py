"""A report's running text, cut into fields such as `GM: Gina Marsh` and `A: Ann Abel`."""

import re
from functools import lru_cache
from typing import NamedTuple

from dipstats.errors import BadInput
from dipstats.registry.powers import power_named

_SYNONYMS = {
    "zine": ("zines", "magazine"),
    "gm": ("gms", "gamesmaster", "gamemaster"),
    "started": ("start", "start date"),
    "finished": ("finish", "finish date", "ended"),
    "note": ("notes",),
    **dict.fromkeys(("label", "also", "variant", "status", "result", "last season"), ()),
    **dict.fromkeys(("irregular", "anonymous", "rules", "issue", "start issue"), ()),
    **dict.fromkeys(("source", "source date"), ()),
}
_HEADINGS = {word: name for name, others in _SYNONYMS.items() for word in (name, *others)}
_LAST_HEADING = re.compile(
    r"(?<![^\s,])(?:" + "|".join(_HEADINGS).replace(" ", r"\s+") + r")\s*\Z", re.I
)
_LONGEST_HEADING = 60
_BREAK = re.compile(r"(?s).*(?:;|[.)]\s)")
# A full stop that belongs to the name: Sr., A.D.A.G., Dave B. (but not Diplodeur I.)
_OWN_STOP = re.compile(r"(?:\b(?:[JS]n?r|Ltd|Inc|Co|Esq)|\.[^\W\d]|\s[A-HJ-UWYZ])\.\Z", re.I)
_BARE_RULING = re.compile(r"(?<=[.;)])(\s+)(?:ruled )?irregular\s*(?:\(([^()]*)\)|(?=\.|\Z))", re.I)
_SHORTENED = "Mrs|Rev|Hon|Prof|Capt|Sgt|Col|Maj|Gen|Chas|Robt|Thos|Geo|Jas|Jos|Ste|Snr|Jnr"
_RUNS_ON = re.compile(rf":|\b(?!(?:{_SHORTENED})\.)[^\W\d]{{3,}}+\. |\)\. ")
QUOTED = r'"(?:[^"]|"")*"'
# Quotes count only around a whole name, so that Robert "Bob" Ross needs none.
_WHOLE_QUOTE = re.compile(rf"(\A|[:,;.&*)]\s*)({QUOTED})(?=\s*(?:[.,;:(&]|\Z))")
_STAND_IN = re.compile(r"Q\d+\ue000")


class Field(NamedTuple):
    heading: str  # as typed
    name: str | None  # our name for it; None if it heads a power
    value: str
    row: int


class Quotes:
    """Takes quoted names out of a text, so that their punctuation is not read as the report's."""

    def __init__(self, text: str) -> None:
        self._held: dict[str, str] = {}
        self.text = _WHOLE_QUOTE.sub(self._stand_in, text) if '"' in text else text

    def restore(self, part: str) -> str:
        """A part of the text, with its quoted names back in place."""
        if not self._held:
            return part
        return _STAND_IN.sub(lambda found: self._held.get(found[0], found[0]), part)

    def _stand_in(self, found: re.Match[str]) -> str:
        stand_in = f"Q{len(self._held)}\ue000"
        self._held[stand_in] = " ".join(found[2].split())
        return found[1] + stand_in


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"').strip() if re.fullmatch(QUOTED, text) else text


def field_named(heading: str) -> str | None:
    return _HEADINGS.get(" ".join(heading.lower().split()))


@lru_cache(maxsize=1024)
def is_heading(text: str) -> bool:
    """Whether the text names a field or one of the standard powers."""
    return bool(field_named(text) or (text.strip()[:1].isalpha() and power_named(text)))


def unstopped(value: str) -> str:
    """A value without the punctuation that ends its field."""
    if value.endswith((";", ",")) or (value.endswith(".") and not _OWN_STOP.search(value[-6:])):
        return value[:-1].rstrip()
    return value


def runs_on(name: str) -> bool:
    """Whether a name holds what looks like the end of a field: a colon, or a sentence's end."""
    return bool(_RUNS_ON.search(name))


def split_fields(text: str, row: int, own_powers: bool) -> list[Field]:
    """`row` is that of the text's first line. With `own_powers`, any name may head a field."""
    text = _BARE_RULING.sub(r"\1Irregular: \2", text)
    first, *pieces = text.split(":")
    heading = first.strip()
    if not pieces or not (is_heading(heading) or own_powers):
        opening = " ".join(heading.split())[:40]
        raise BadInput(f"expected a field such as 'Zine:', 'GM:' or 'A:', not '{opening}'", row)
    row += first.count("\n")
    fields, value = [], ""
    for piece in pieces[:-1]:
        start = _heading_start(piece, own_powers)
        if start is None:
            value += piece + ":"
            continue
        fields.append(_field(heading, value + piece[:start], row))
        row += value.count("\n") + piece.count("\n")
        heading, value = piece[start:], ""
    return [*fields, _field(heading, value + pieces[-1], row)]


def _field(heading: str, value: str, row: int) -> Field:
    return Field(" ".join(heading.split()), field_named(heading), " ".join(value.split()), row)


def _heading_start(piece: str, own_powers: bool) -> int | None:
    """Where the next heading begins in the text before a colon; None if the colon is text."""
    near = max(len(piece) - _LONGEST_HEADING, 0)
    stop = _BREAK.match(piece, near)
    if stop and is_heading(piece[stop.end() :]):
        return stop.end()
    if named := _LAST_HEADING.search(piece, near):
        return named.start()
    line_break = piece.rfind("\n", near)
    if line_break >= 0 and is_heading(piece[line_break:]):
        return line_break
    if own_powers and (stop or line_break >= 0):
        return max(stop.end() if stop else 0, line_break)
    last_word = piece.rstrip().replace("\t", " ").rfind(" ", near)
    return last_word if last_word >= 0 and is_heading(piece[last_word:]) else None
