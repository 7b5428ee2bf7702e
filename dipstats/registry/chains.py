"""A succession of players, GMs or zines as text: `Gus Gray (dro F02), Hal Hunt`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from dipstats.errors import BadInput
from dipstats.registry.calendar import season
from dipstats.registry.records import Tenure

Holders = Literal["players", "gms", "zines"]

CIVIL_DISORDER = ("cd", "c.d.", "civil disorder")
UNKNOWN = re.compile(r"[?\-\u2013\u2014]*|unknown|n/a|somebody(?: #\d+)?", re.IGNORECASE)
# Patterns that Polars runs too. The first is what people write for want of a person's name.
NOBODY = rf"(?i)^(?:{UNKNOWN.pattern}|#n/a|tb[ad]|vacant|open|none|nmr|anon(?:ymous)?)$"
# These are news of the seat, two people or a spreadsheet's error, and would become a new person.
NO_NAME = (
    r"(?i)\([^()]*\b(?:[sfw]'?(?:19)?\d\d|dro|res|cd|standby|out|elim|won|drew|draw)\b"
    r"|\(\d\d?\)|\b(?:dro|res|dropped|resigned|out)\.? [sfw]'?\d\d"
    r"|\w \w+ ?/ ?\w+\.? \w| > |^#[a-z/0]+[!?]$"
)
REASONS = {
    **dict.fromkeys(("dro", "drop", "dropped", "dropped out", "nmr"), "dropped"),
    **dict.fromkeys(("res", "resign", "resigned"), "resigned"),
    **dict.fromkeys(("rep", "replaced"), "replaced"),
}

_QUOTED = r'"(?:[^"]|"")*"'
_PIECE = re.compile(rf"{_QUOTED}|\([^()]*\)|->| > |\u2192|[,;]| & |[^\"(,;& \-\u2192]+|.")
_SUFFIX = re.compile(r"(sr|jr|snr|jnr|ii|iii|iv|esq|ltd|inc|ph\.?d)\b\.?\s*($|[(,;&])", re.I)
_MARKED_STANDBY = re.compile(r"(?i)(.*[^*]) ?(?:\*|\(standby\))")
_NOTES = re.compile(r"(.*?) ?\(([^()]*)\)\.?")
_NOTE = re.compile(
    rf"({'|'.join(sorted(REASONS, key=len, reverse=True))}|from|to|until)\b\.? ?(?:in )?(.*)", re.I
)


def parse_chain(text: str, holders: Holders = "players") -> list[Tenure]:
    """Read names in order, each perhaps with `(from S03)`, `(to F03)`, `(dro F02)` or `(res S04)`.

    `*` marks a standby, `&` a shared seat, `CD` civil disorder and `?` an unknown player. A name
    in quotes is taken as it stands. A zine's title may hold a comma, so between zines it takes a
    note or a semicolon.
    """
    links = _links(" ".join(text.split()), holders)
    chain = settled([_tenure(link, shared, holders) for link, shared in links])
    known = [tenure for tenure in chain if tenure.name != ""]
    return [replace(tenure, shared=False) for tenure in known[:1]] + known[1:]


def settled(chain: Sequence[Tenure]) -> list[Tenure]:
    """Whoever follows another is a standby, and whoever is followed has left."""
    starts = [n for n, tenure in enumerate(chain) if n and not tenure.shared]
    if not starts:
        return list(chain)
    return [
        replace(
            tenure,
            standby=tenure.standby or n >= starts[0],
            reason=tenure.reason or ("replaced" if n < starts[-1] else None),
        )
        for n, tenure in enumerate(chain)
    ]


def chain_text(chain: Sequence[Tenure], holders: Holders = "players") -> str:
    """The text that `parse_chain` reads back as `chain`."""
    text = ""
    for n, tenure in enumerate(chain):
        if n and tenure.shared:
            text += " & "
        elif n:
            plain = holders != "zines" and " " in (chain[n - 1].name or "CD CD")
            text += ", " if plain or (text.endswith(")") and _noted(chain, n - 1)) else "; "
        starred = tenure.standby and all(each.shared for each in chain[1 : n + 1])
        text += "*" * starred + _written(tenure.name, holders)
        if notes := _noted(chain, n):
            text += f" ({notes})"
    return text


def _noted(chain: Sequence[Tenure], n: int) -> str:
    tenure = chain[n]
    followed = any(not later.shared for later in chain[n + 1 :])
    notes = [f"from {_short(tenure.since)}"] if tenure.since else []
    if tenure.reason and not (tenure.reason == "replaced" and followed):
        notes.append(f"{tenure.reason[:3]} {_short(tenure.until or '')}".strip())
    elif tenure.until:
        notes.append(f"to {_short(tenure.until)}")
    return ", ".join(notes)


def _short(name: str) -> str:
    return name[0] + name[3:] if len(name) == 5 and name[1:3] == "19" else name


def _written(name: str | None, holders: Holders) -> str:
    if name is None:
        return "CD"
    awkward = re.search(r'[,;"&()*>\u2192]', re.sub(r"(?<=\w), [SJ]r\.$| \([IVX]+\)$", "", name))
    awkward = awkward or re.search(NO_NAME, name) or _SUFFIX.match(name)
    if awkward or _tenure(name, False, holders).name != name:
        return '"' + name.replace('"', '""') + '"'
    return name


def _links(text: str, holders: Holders) -> Iterator[tuple[str, bool]]:
    """Split the text at the marks that stand between two holders."""
    link, shared = "", False
    for match in _PIECE.finditer(text):
        mark, rest = match[0], text[match.end() : match.end() + 200].lstrip()
        if mark == ",":
            splits = _comma_splits(link.strip("* "), rest, holders)
        else:
            splits = mark in (";", "->", "\u2192") or (
                mark in (" & ", " > ") and holders != "zines"
            )
            # After a note, a comma may be missing or have been a line break.
            if mark == " " and link.endswith(")") and rest[:1].isalpha():
                splits = bool(_split_notes(link)[1])
        if splits:
            if link.strip():
                yield link.strip(), shared
            link, shared = "", mark == " & "
        else:
            link += mark
    if link.strip():
        yield link.strip(), shared


def _comma_splits(before: str, after: str, holders: Holders) -> bool:
    if _SUFFIX.match(after):
        return False
    if before.endswith('"') or not before or not after or _split_notes(before)[1]:
        return True
    if holders == "zines":
        return False
    following = re.split(r"[,;(&]", after)[0].strip()
    surname_first = (
        " " not in before
        and re.fullmatch(r"[^\W\d][^ ]*( \w\.?)?", following)
        and not any(
            UNKNOWN.fullmatch(n) or n.lower() in CIVIL_DISORDER for n in (before, following)
        )
    )
    if surname_first and holders == "players":
        raise BadInput(
            f"'{before}, {following}' could be one player or two: write"
            f" '{following} {before}' for one, or '{before}; {following}' for two"
        )
    return not surname_first


def _split_notes(link: str) -> tuple[str, list[tuple[str, str]]]:
    """Take the notes off a name. Other brackets, such as `(II)`, are part of it."""
    notes: list[tuple[str, str]] = []
    while match := _NOTES.fullmatch(link):
        found = [_NOTE.fullmatch(note.strip()) for note in re.split("[,;]", match[2])]
        if not all(found):
            break
        notes += [(note[1].lower(), note[2]) for note in found if note]
        link = match[1]
    return link, notes


def _tenure(link: str, shared: bool, holders: Holders) -> Tenure:
    name, notes = _split_notes(link)
    if holders != "zines" and (marked := _MARKED_STANDBY.fullmatch(name)):
        name = f"*{marked[1].strip()}"
    standby = name.startswith("*")
    name = name.lstrip("* ")
    tenure = Tenure(name, standby=standby, shared=shared)
    if re.fullmatch(_QUOTED, name):
        tenure = replace(tenure, name=name[1:-1].replace('""', '"').strip())
    elif UNKNOWN.fullmatch(name) or (holders != "zines" and re.match(NOBODY, name)):
        tenure = replace(tenure, name="")
    elif holders != "zines" and re.search(NO_NAME, name):
        raise BadInput(
            f"'{name}' is not one person's name: write players like 'Gus Gray (dro F02), Hal Hunt',"
            " or put a name that is right in double quotes"
        )
    elif holders == "players" and name.lower() in CIVIL_DISORDER:
        tenure = replace(tenure, name=None)
    for word, when in notes:
        time = None if UNKNOWN.fullmatch(when) else season(when)
        if word == "from":
            tenure = replace(tenure, since=time)
        else:
            tenure = replace(tenure, until=time, reason=REASONS.get(word, tenure.reason))
    return tenure
