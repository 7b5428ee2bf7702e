"""A game's result as text: `Won: Russia`, `AUS win`, `E/F/T draw`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dipstats.errors import BadInput
from dipstats.registry.powers import STANDARD, power_named
from dipstats.registry.records import STATUSES, Game

RESULT_WORDS = {
    **dict.fromkeys(("won", "win", "wins", "winner", "solo", "victory", "w"), "won"),
    **dict.fromkeys(("draw", "drew", "drawn", "tie", "d"), "draw"),
    **dict.fromkeys(("survived", "survival", "survivor", "sur", "surv", "s"), "survived"),
    **dict.fromkeys(("eliminated", "elimination", "elim", "out", "e"), "eliminated"),
    **dict.fromkeys(("lost", "loss", "lose", "l"), "lost"),
}
STATUS_WORDS = {
    **{status: status for status in STATUSES},
    **dict.fromkeys(("in progress", "ongoing", "active", "playing", "started"), "running"),
    **dict.fromkeys(("complete", "completed", "ended", "over"), "finished"),
    "orphan": "orphaned",
    "postponed": "suspended",
    "canceled": "cancelled",
}

_SIZES = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_WAYS = re.compile(rf"\b(\d{{1,2}}|{'|'.join(_SIZES)})[ -]?way\b", re.IGNORECASE)
_WIN = r"\b(?:won|wins?|winner|solo|victory)\b"
_DRAW = r"\b(?:draws?|drawn|drew|tie)\b"
_CONCESSION = r"\b(?:conceded|concession|conc)\b"
_FILLER = re.compile(
    rf"{_WIN}|{_DRAW}|{_CONCESSION}|\b(?:by|to|between|among|for|and)\b|[/,;:&+()]", re.IGNORECASE
)


@dataclass(frozen=True)
class Result:
    victors: list[str] = field(default_factory=list)
    conceded: bool = False
    status: str = "finished"


def parse_result(text: str, powers: Sequence[str] = STANDARD) -> Result:
    """Read a win, a concession, a draw, or a status such as `abandoned`."""
    lower = text.strip().lower()
    if lower in STATUS_WORDS:
        return Result(status=STATUS_WORDS[lower])
    parts = _FILLER.split(_WAYS.sub(" ", text))
    victors = [power for part in parts for power in _powers_in(part.strip(" .-"), powers, text)]
    if len(set(victors)) < len(victors):
        raise BadInput(f"the result '{text}' names a power twice")
    if not victors:
        raise BadInput(
            f"the result '{text}' names no power: write it like 'Won: Russia' or 'E/F draw'"
        )
    if (ways := _WAYS.search(lower)) and int(_SIZES.get(ways[1], ways[1])) != len(victors):
        raise BadInput(f"the result '{text}' names {len(victors)} powers")
    drawn = re.search(_DRAW, lower)
    if drawn and len(victors) == 1:
        raise BadInput(f"the draw '{text}' names only one power")
    if not drawn and len(victors) > 1 and re.search(f"{_WIN}|{_CONCESSION}", lower):
        raise BadInput(f"the win '{text}' names more than one power: is it a draw?")
    return Result(victors, conceded=bool(re.search(_CONCESSION, lower)))


def _powers_in(part: str, powers: Sequence[str], text: str) -> list[str]:
    if not part:
        return []
    if power := power_named(part, powers):
        return [power]
    words = re.split(r"[ -]+", re.sub(r"(?i)\b(austria|a)-(hungary|h)\b", "Austria", part))
    initials = len(words) == 1 and not part.istitle()  # EFT is a draw, and Art is a player.
    found = [power_named(word, powers) for word in (part if initials else words)]
    if not all(found):
        raise BadInput(f"in the result '{text}', '{part}' is not one of {', '.join(powers)}")
    return [power for power in found if power]


def parse_seat_result(text: str) -> str:
    """Read one power's result: won, draw, survived, eliminated or lost."""
    if result := RESULT_WORDS.get(_WAYS.sub("", text).strip(" .").lower()):
        return result
    raise BadInput(f"'{text}' is not a result: use won, draw, survived, eliminated or lost")


def parse_status(text: str) -> str:
    if status := STATUS_WORDS.get(text.strip().lower()):
        return status
    raise BadInput(f"'{text}' is not a status: use {', '.join(STATUSES)}")


def result_text(game: Game) -> str | None:
    """`Won by Russia`, `Conceded to Russia` or `Drawn by England, France`; None with no result."""
    victors = sorted(game.victors)
    if len(victors) > 1:
        return f"Drawn by {', '.join(victors)}"
    return f"{'Conceded to' if game.conceded else 'Won by'} {victors[0]}" if victors else None
