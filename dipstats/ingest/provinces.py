"""The provinces that a printed name or code may stand for."""

import re
from functools import cache, lru_cache

from dipstats.engine.board import Board
from dipstats.engine.memo import Memo

# Codes that the hobby has settled on, and other spellings. Leading letters need no entry.
_CUSTOMARY = {
    "ADR": "ads",
    "AEG": "aes",
    "BAL": "bas blt",
    "BAR": "bas brn",
    "BLA": "bls blk",
    "BOT": "gob gbo bothnia gulfbothnia",
    "CON": "istanbul",
    "EAS": "eme ems emd med emed eastmed eastmediterranean",
    "ENG": "ech enc channel",
    "HEL": "heb hgb heligolandbight",
    "HOL": "hld",
    "ION": "ios",
    "IRI": "irs",
    "LVN": "lva lvo lvia",
    "LVP": "lpl lpool",
    "LYO": "gol gly gulfoflyons gulflyons lyons gulfoflions",
    "MAO": "mat atl",
    "NAO": "nat atl",
    "NTH": "nts nse",
    "NWG": "nrg nws nwgsea",
    "NWY": "nry nway",
    "RUM": "romania roumania",
    "SEV": "sebastopol",
    "SKA": "skg skaggerak skagerak skaggerack",
    "STP": "saintpetersburg petersburg",
    "TUN": "tunisia",
    "TYR": "tyo tya tyl trl tirol",
    "TYS": "tyn tyh thn trn tyrhenniansea tyrrheniansea tyrrhenniansea",
    "VEN": "venezia venetia",
    "WES": "wme wms wmd med wmed westmed westmediterranean",
}
# Letters that a scanner takes for one another.
_LOOK_ALIKES = ("il", "vy", "vw", "uvw", "cnu", "hn", "do", "ce", "mu")
_GENERIC = ("sea", "ocean", "bight", "mediterranean")
_SHORTEST_PREFIX = 3


@lru_cache(maxsize=10_000)
def key_of(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


class Gazetteer:
    """Keys are lower-case letters alone, so spaces, stops and hyphens make no difference."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._words = {
            code: re.findall(r"[a-z]+", province.name.lower())
            for code, province in board.provinces.items()
        }
        self.name_words = frozenset(word for words in self._words.values() for word in words)
        self.known = self._known()
        self.guessed = Memo(self._guess)

    def _known(self) -> dict[str, tuple[str, ...]]:
        spellings = {code: [key_of(code), "".join(words)] for code, words in self._words.items()}
        if self.board.name == "standard":
            for code, others in _CUSTOMARY.items():
                spellings[code] += others.split()
        whole: dict[str, set[str]] = {}
        begun: dict[str, set[str]] = {}
        for code, keys in spellings.items():
            for key in keys:
                whole.setdefault(key, set()).add(code)
            for end in range(_SHORTEST_PREFIX, len(keys[1])):
                begun.setdefault(keys[1][:end], set()).add(code)
        for code, keys in spellings.items():
            for key in keys[2:]:
                for end in range(_SHORTEST_PREFIX, len(key)):
                    # `Rom` begins Romania too, but a province's own name comes first.
                    if key[:end] not in whole:
                        begun.setdefault(key[:end], {code})
        return {
            key: tuple(sorted(whole.get(key, set()) | begun.get(key, set())))
            for key in whole.keys() | begun.keys()
        }

    def _guess(self, key: str) -> tuple[str, ...]:
        """A code that we have not seen: the first letters of each word, or letters in order."""
        if len(key) < _SHORTEST_PREFIX:  # too little to go on, unless they are initials
            return tuple(
                code
                for code, words in self._words.items()
                if key == "".join(word[0] for word in words if word != "of")[:2] and words[1:]
            )
        likely = {
            code: words
            for code, words in self._words.items()
            if key[0] in (words[0][0], words[-1][0])
        }
        abridged = [code for code, words in likely.items() if _abridges(key, words)]
        return tuple(abridged) or tuple(
            code
            for code, words in likely.items()
            if is_skeleton(key, "".join(words))
            or (words[-1] not in _GENERIC and is_skeleton(key, words[-1]))
        )

    def misread(self, key: str) -> tuple[str, ...]:
        """The provinces whose three-letter code a scanner could have turned into `key`."""
        return tuple(sorted({code for slip in slips(key) for code in self.known.get(slip, ())}))


def slips(key: str) -> set[str]:
    """The three letters that a scanner could have turned into `key`."""
    return {
        key[:at] + other + key[at + 1 :]
        for at, letter in enumerate(key if len(key) == 3 else "")
        for group in _LOOK_ALIKES
        if letter in group
        for other in group.replace(letter, "")
    }


def _abridges(key: str, words: list[str]) -> bool:
    """Whether `key` is the start of each word in turn, as `NorwS` is of Norwegian Sea."""
    if not key or not words:
        return not key
    word, *rest = words
    if word == "of" and _abridges(key, rest):
        return True
    return any(
        key.startswith(word[:end]) and _abridges(key[end:], rest) for end in range(1, len(word) + 1)
    )


def is_skeleton(key: str, name: str) -> bool:
    letters = iter(name)
    return key[0] == name[0] and all(letter in letters for letter in key)


@cache
def gazetteer(board: Board) -> Gazetteer:
    return Gazetteer(board)
