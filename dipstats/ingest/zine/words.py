"""The words of order writing, and the ways to cut a power's text into them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dipstats.engine.board import Board
from dipstats.ingest.provinces import gazetteer, is_skeleton, key_of, slips
from dipstats.ingest.zine.printed import Spot
from dipstats.registry.powers import power_named

# An underscore joins the words of a phrase.
_VOCABULARY = {
    "kind": "a a_s army armies f f_s fl flt fleet fleets",
    "move": "- to m moves move attacks",
    "hold": "h hold holds hld stand stands std st stays xxx xx stands_in_place holds_in_place",
    "unordered": "u u_o unordered no_order no_orders not_ordered",
    "stand": "s",
    "support": "s $ sup supp supt spt sups support supports supported supporting",
    "mutual": "m_s",
    "convoy": "c \xa2 con conv cvy convoy convoys convoyed convoying",
    "by": "by",
    "via": "via",
    "sea": "via_convoy by_convoy via_c",
    "retreat": "r ret rets retreat retreats retreated retreating dislodged_to",
    "may": "may can must",
    "off": "o_t_b o_b off off_board off_the_board box",
    "build": "b build builds built",
    "remove": "d remove removes removed removal removals disband disbands disbanded rem",
    "waive": "waive waives waived build_waived waives_build waive_build",
    "has": "has have units position",
    "owns": "owns own owned has holds controls keeps sc_s centers centres supply_centers "
    "supply_centres",
    "gain": "+ gains gained plus",
    "loss": "- loses lost minus",
    "home": "home",
    "mark": "* d dislodged disl annihilated destroyed boom nso otm nsu nrp cut void "
    "fails failed bounce bounces bounced impossible illegal misorder",
    "and": "& and",
    "or": "or",
    "comma": ", ;",
    "colon": ": =",
    "filler": "the in at of is was an",
}
_PHRASES = frozenset(
    spelling.replace("_", "")
    for spellings in _VOCABULARY.values()
    for spelling in spellings.split()
    if "_" in spelling
) - {"as", "fs"}
# Diplomania brackets its verbs. There `(D)` is an outcome and `(E)` a removal.
_BRACKETED = {
    **dict.fromkeys(("s", "sup"), "support"),
    **dict.fromkeys(("viaconvoy", "byconvoy", "via"), "sea"),
    **{"c": "convoy", "h": "hold", "u": "unordered", "r": "retreat", "b": "build", "e": "remove"},
}
_COASTS = {
    spelling: f"{side[0].upper()}C"
    for side in ("north", "south", "east", "west")
    for spelling in (f"{side[0]}c", f"{side}coast", f"{side[0]}coast")
}
_BRACKET = r"\((?:[^()]|\([^()]{0,60}\)){0,400}\)|\[[^][]{0,400}\]|\{[^{}]{0,400}\}"
_PIECE = re.compile(rf"{_BRACKET}|[^\W\d_]+|\d+|[-=]+>|-+|>|[^\s./!?']")
_CLAUSE = re.compile(rf"(?=[^\s./!?'])(?:[^,;(\[{{]+|{_BRACKET}|[(\[{{])*[,;]?")
_STOP = re.compile(r"[ )\]]?[.!](?! ?[-,;(.])")
_AFTER_THE_UNIT = {"build": "built", "remove": "removed"}
_UNIT_FOLLOWS = re.compile(
    r" *(?::|(?:an? |the )?(?:[af](?:\w{3})?|army|fleet|armies|fleets)\b)", re.I
)
_LONGEST_WORD = 30

# What each liberty costs. The cheapest way to read a text is the one taken.
JOINED, SPLIT, NOTE, GUESSED, MISREAD = 1, 2, 2, 3, 6


class Piece(NamedTuple):
    """A word, a sign or a bracket; or one letter of a word that may be several run together."""

    key: str
    start: int
    end: int
    bracket: bool = False
    within: bool = False  # it does not start a word


class Word(NamedTuple):
    """One reading of the pieces up to `end`."""

    kind: str
    end: int
    cost: int
    value: str | Spot


class Vocabulary:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.gazetteer = gazetteer(board)
        self.kinds: dict[str, list[str]] = {}
        for kind, spellings in _VOCABULARY.items():
            for spelling in spellings.split():
                self.kinds.setdefault(spelling.replace("_", ""), []).append(kind)
        self.nations = _nations(board)
        self.keys = {*self.kinds, *self.nations, *self.gazetteer.known, *_COASTS}
        self.beginnings = {key[:end] for key in self.keys for end in range(1, len(key))}

    def knows(self, word: str) -> bool:
        return word in self.keys or word in self.gazetteer.name_words

    def pieces(self, text: str) -> list[Piece]:
        pieces = []
        for match in _PIECE.finditer(text):
            word, start = match[0].lower(), match.start()
            if len(word) > 1 and word[0] in "([{":
                pieces.append(Piece(key_of(word), start, match.end(), bracket=True))
            elif word[0] == "-" or word[-1] == ">":
                pieces.append(Piece("-", start, match.end()))
            elif word.isalpha() and len(word) <= _LONGEST_WORD and not self._is_whole(word):
                pieces += [
                    Piece(letter, at, at + 1, within=at > start)
                    for at, letter in enumerate(word, start)
                ]
            else:
                pieces.append(Piece(word, start, match.end()))
        return pieces

    def _is_whole(self, word: str) -> bool:
        # `AS` may be two words, and `WarS` may be `War S` as well as the start of Warsaw.
        glued = len(word) == 2 or (len(word) == 4 and word[-1] in "sch")
        return word in self.keys and not glued

    def words(self, text: str, pieces: list[Piece], at: int) -> Iterator[Word]:
        """Every word that could start at this piece."""
        first = pieces[at]
        if first.bracket:
            yield from self._bracketed(text, pieces, at)
        elif first.key.isascii() and first.key.isdigit() and len(first.key) <= 2:
            yield Word("number", at + 1, 0, first.key)
        for key, end, cost, whole in self._keys(pieces, at):
            printed = text[first.start : pieces[end - 1].end]
            # `F Rom` is not "from", nor `A S` "as".
            apart = len(printed.split()) > 1 and "-" not in printed and key not in _PHRASES
            for kind in () if apart else self.kinds.get(key, ()):
                if kind != "loss" or key != "-" or _is_minus(text, first):
                    yield from _verbs(Word(kind, end, cost, key), text, pieces)
            if key in self.nations:
                yield Word("nation", end, cost, self.nations[key])
            elif whole and len(key) == 3 and (power := self._guessed_nation(key)):
                yield Word("nation", end, cost + GUESSED, power)
            if place := self._place(printed, key, whole):
                kind = "tied place" if first.within else "place"
                yield from self._with_coast(kind, place[0], pieces, end, cost + place[1])

    def _keys(self, pieces: list[Piece], at: int) -> Iterator[tuple[str, int, int, bool]]:
        """The letters of ever more pieces, their cost, and whether they are whole words."""
        first = pieces[at]
        key, cost, hyphenated = "", SPLIT * first.within, False
        for end in range(at + 1, len(pieces) + 1):
            piece = pieces[end - 1]
            if key and piece.key == "-" and pieces[end - 2].key != "-":
                hyphenated = True
                continue
            if piece.bracket or (key and not (piece.key.isalpha() and key.isalpha())):
                return
            cost += JOINED * bool(key and not piece.within)
            key += piece.key
            whole = not (first.within or hyphenated)
            yield key, end, cost, whole and (end == len(pieces) or not pieces[end].within)
            if key not in self.beginnings and not (whole and self._may_go_on(key)):
                return

    def _guessed_nation(self, key: str) -> str | None:
        if key in self.keys:
            return None
        misread = slips(key)
        powers = {
            power
            for name, power in self.nations.items()
            if is_skeleton(key, name) or name in misread
        }
        return powers.pop() if len(powers) == 1 else None

    def _may_go_on(self, key: str) -> bool:
        return len(key) < 3 or bool(self.gazetteer.guessed[key])

    def _place(self, printed: str, key: str, whole: bool) -> tuple[Spot, int] | None:
        if key in self.gazetteer.known:
            return Spot(printed, self.gazetteer.known[key]), 0
        if not whole or key in self.kinds or key in _COASTS or not key.isalpha():
            return None
        if codes := self.gazetteer.guessed[key]:
            return Spot(printed, codes), GUESSED
        if printed.isalpha() and (codes := self.gazetteer.misread(key)):
            return Spot(printed, codes, misread=True), MISREAD
        return None

    def spot(self, printed: str) -> Spot | None:
        """A text that is a province and no more, with or without its coast."""
        coast = re.search(
            r"(?:[ (/-]+|(?<=spa|bul|stp))(?:([nsew])\.?(?:c\.?)|(\w+) coast)\)?$|\(([nse])\)$",
            printed,
            re.I,
        )
        name = printed[: coast.start()] if coast else printed
        place = self._place(name.strip(), key_of(name), whole=True)
        if not place or re.search(r"[\d,]", name):
            return None
        side = next(filter(None, coast.groups()))[0].upper() + "C" if coast else ""
        return place[0]._replace(coast=side)

    def _with_coast(
        self, kind: str, spot: Spot, pieces: list[Piece], end: int, cost: int
    ) -> Iterator[Word]:
        yield Word(kind, end, cost, spot)
        if end == len(pieces) or not any(map(self.board.coasts, spot.codes)):
            return
        after = pieces[end]
        if after.bracket:
            if coast := _COASTS.get(after.key) or _COASTS.get(
                f"{after.key[:1]}c" * _is_side(after)
            ):
                yield Word(kind, end + 1, cost, spot._replace(coast=coast))
            return
        ends_word = end + 1 == len(pieces) or not pieces[end + 1].within
        if after.within and ends_word and _is_side(after):  # `BulE`
            yield Word(kind, end + 1, cost + SPLIT, spot._replace(coast=_COASTS[f"{after.key}c"]))
        start = end + (after.key == "-" and end + 1 < len(pieces))
        for key, coast_end, more, _ in self._keys(pieces, start):
            if key in _COASTS:
                yield Word(kind, coast_end, cost + more, spot._replace(coast=_COASTS[key]))

    def _bracketed(self, text: str, pieces: list[Piece], at: int) -> Iterator[Word]:
        piece = pieces[at]
        inside = " ".join(text[piece.start + 1 : piece.end - 1].split())
        yield Word("note", at + 1, NOTE, inside)
        if piece.key in _BRACKETED and not re.search(r"\d", inside):
            # Excelsior puts a convoy that was disrupted in square brackets.
            value = (
                "\xa2" if piece.key == "c" and text[piece.start] == "[" else _BRACKETED[piece.key]
            )
            kind = _BRACKETED[piece.key]
            is_coast = inside == "s" and text[piece.start - 1 : piece.start].isalpha()
            yield from _verbs(Word(kind, at + 1, MISREAD * is_coast, value), text, pieces)
        elif count := re.fullmatch(r"=? ?([0-9]{1,2})(?: ?(?:scs?|cent\w+))?", inside, re.I):
            yield Word("number", at + 1, 0, count[1])
        elif len(inside) <= _LONGEST_WORD and (spot := self.spot(inside)):
            yield from self._with_coast("tied place", spot, pieces, at + 1, 0)


def _verbs(word: Word, text: str, pieces: list[Piece]) -> Iterator[Word]:
    """`Build` and `Remove` may follow their unit, unless another unit follows them."""
    yield word
    if word.kind in _AFTER_THE_UNIT and not _UNIT_FOLLOWS.match(text, pieces[word.end - 1].end):
        yield word._replace(kind=_AFTER_THE_UNIT[word.kind])


def _is_minus(text: str, dash: Piece) -> bool:
    """`Vie, -Ser` is a loss; `Vie-Tri` and `Vie - Tri` are moves."""
    before = text[max(dash.start - 9, 0) : dash.start]
    if text[dash.start : dash.end] != "-":
        return False
    if not re.search(r"[A-Za-z)*] *\Z", before):
        return True
    return before.endswith(" ") and text[dash.end : dash.end + 1].isalpha()


def _is_side(piece: Piece) -> bool:
    return piece.key in ("n", "s", "e", "w", "north", "south", "east", "west")


def clauses(text: str) -> list[tuple[int, str]]:
    """The text cut after each comma that is in no bracket, with where each piece starts."""
    found = [(clause.start(), clause[0]) for clause in _CLAUSE.finditer(text)]
    return found or [(0, "")]


def ends_sentence(text: str, end: int) -> bool:
    """Whether a full stop follows, and not merely one that ends an abbreviation."""
    return bool(_STOP.match(text, end))


def _nations(board: Board) -> dict[str, str]:
    """The ways to say whose a unit is: `T`, `Tur`, `Turkish`."""
    spellings = {key_of(power)[:end] for power in board.powers for end in (1, 2, 3, 4, None)}
    spellings |= {"ah", "austrian", "austrohungarian", "english", "fre", "french", "german"}
    spellings |= {"italian", "russian", "turkish", "british", "austriahungary"}
    named = {key: power_named(key.replace("british", "england"), board.powers) for key in spellings}
    return {key: power for key, power in named.items() if power}


@cache
def vocabulary(board: Board) -> Vocabulary:
    return Vocabulary(board)
