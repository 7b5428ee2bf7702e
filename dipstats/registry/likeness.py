"""Which names are one name, and which might be."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from anyascii import anyascii

_NICKNAMES = """
    robert bob bobby rob robbie; william bill billy will willie; richard dick rick rich ricky;
    james jim jimmy jamie; john jack johnny jon; edward ed eddie ted; theodore ted;
    thomas tom tommy; jennifer jenny;
    michael mike mick; david dave; stephen steve steven; charles chuck charlie; daniel dan danny;
    donald don; ronald ron; joseph joe; anthony tony; andrew andy drew; eugene gene; gerald jerry;
    lawrence larry laurence; leonard len lenard; kenneth ken; henry hank harry; harold hal harry;
    peter pete; gregory greg gregg; jeffrey jeff geoff geoffrey; douglas doug; russell russ;
    randolph randy; timothy tim; matthew matt; nicholas nick; christopher chris; alexander alex;
    benjamin ben; samuel sam; frederick fred; philip phil phillip; walter walt; rodney rod;
    raymond ray; patrick pat; albert al; alan al allan allen; francis frank; bernard bern bernie;
    katherine kathy kate cathy catherine kathleen; margaret peggy meg maggie; susan sue;
    elizabeth liz beth betty; deborah debbie debi; ann anne annie
"""
_FORMAL = defaultdict(list)
for _formal, *_familiar in map(str.split, _NICKNAMES.split(";")):
    for _name in (_formal, *_familiar):
        _FORMAL[_name].append(_formal)

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_SUFFIXES = ("sr", "jr", "ii", "iii", "iv")
_ROMAN = re.compile(r"(xl|l?x{1,3})?(ix|iv|v?i{0,3})")
_SHORTEST_MISSPELT = 6
_CROWD = 8  # More names than this in one mould are a series, such as Player 1 to Player 9.


def name_key(text: str) -> str:
    """The same for spellings that differ only in case, spacing, accents or punctuation marks."""
    # Only Latin letters lose their accents: two Chinese names can share one romanisation.
    plain = text if text.isascii() else "".join(map(_unaccented, text))
    return re.sub(r"[\s.,]+", "", plain).casefold() or text


def _unaccented(letter: str) -> str:
    latin = letter < "\u0370" or "\u1e00" <= letter <= "\u206f" or letter == "\ufeff"
    return anyascii(letter) if latin else letter


def near_matches(names: Iterable[str], titles: bool = False) -> list[tuple[str, str, str]]:
    """Pairs of names, or of zines' `titles`, that may be one, with the evidence.

    Each name is filed under the forms it could be mistaken for, so the work grows with the
    number of names and not with the number of pairs.
    """
    moulds: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name in sorted(names):
        key = name_key(name)
        for mould in _moulds(name, key):
            moulds[mould].setdefault(key, name)
    found: dict[tuple[str, str], str] = {}
    for (evidence, _), alike in sorted(m for m in moulds.items() if 1 < len(m[1]) <= _CROWD):
        for first, second in combinations(alike.values(), 2):
            if not in_series(first, second, titles) and _plausible(evidence, first, second):
                found.setdefault((first, second), evidence[2:])
    return sorted((*pair, evidence) for pair, evidence in found.items())


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))


def names_person(text: str, name: str) -> bool:
    """Whether the name's words stand together in the text."""
    wanted, within = (" ".join(_words(anyascii(each).replace("'", " "))) for each in (name, text))
    return bool(wanted) and f" {wanted} " in f" {within} "


def _moulds(name: str, key: str) -> Iterator[tuple[str, str]]:
    """(evidence, form). The digit puts the strongest evidence first."""
    words = _words(name)
    yield "1 Mc and Mac", re.sub(r"\bmac ?|\bmc ", "mc", " ".join(words))
    yield "2 an umlaut written out", name_key(name.lower().translate(_UMLAUTS))
    yield "3 the same words in another order", " ".join(sorted(words))
    if len(words) > 1:
        for formal in _FORMAL.get(words[0], ()):
            yield "4 a familiar form of the first name", " ".join([formal, *words[1:]])
        full = [word for word in words if len(word) > 1 and word not in _SUFFIXES]
        if len(full) > 1:
            yield "5 an initial or a suffix more", " ".join(full)
    if len(key) >= _SHORTEST_MISSPELT:
        for form in (key, *(key[:n] + key[n + 1 :] for n in range(len(key)))):
            yield "6 one letter apart", form


def in_series(first: str, second: str, titles: bool = False) -> bool:
    """Whether the names are numbered differently, as Player 11 and 12 or Polaska I and II are.

    A person's numeral is often left off, but a title without one is the first of its series.
    """
    digits = {re.sub(r"\D", "", name) for name in (first, second)}
    numerals = {found for name in (first, second) if (found := _numerals(name)) or titles}
    return len(digits) > 1 or len(numerals) > 1


def _numerals(name: str) -> tuple[str, ...]:
    return tuple(filter(_ROMAN.fullmatch, _words(name)[1:]))


def _plausible(evidence: str, first: str, second: str) -> bool:
    from rapidfuzz.distance import OSA

    return not evidence.startswith("6") or OSA.distance(name_key(first), name_key(second)) == 1
