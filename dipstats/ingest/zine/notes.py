"""What a gamesmaster's note on an order says of its outcome."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from dipstats.ingest.provinces import key_of
from dipstats.ingest.zine.printed import Spot
from dipstats.ingest.zine.words import Vocabulary

NO_SUCH_UNIT = "no such unit"  # which unit of the order is meant has yet to be settled
MOVE_FAILED = "move failed"  # said of a support, it may be about the move supported

_MARKS = {
    "dislodged": r"^\*$|^d$|\bdisl",
    "annihilated": r"^a$|\bann\b|\bannih|\bdestroyed|\bboo[mn]\b|no (valid|legal) retreat",
    "no such order": r"\bnso\b|no such order|not so ordered|\botm\b|ordered to move",
    NO_SUCH_UNIT: r"\bnsu\b|no such (unit|army|fleet)",
    "cut": r"\bcut\b",
    "void": r"\bvoid\b|\bimp(ossible)?\b|\billegal|\bmisorder",
    MOVE_FAILED: r"\bbounce|\bfail(s|ed)?\b|stood off|stand-?off|no convoy",
    "failed": r"^underlined$|\bdisrupted|^$",
    "unordered": r"\bunordered|^u/o$",
}
# Typists drop spaces.
_PATTERNS = {mark: re.compile(pattern.replace(" ", " ?"), re.I) for mark, pattern in _MARKS.items()}
_DENIED = re.compile(r"\b(not|never) ?(be ?)?(cut|disl\w+|annih\w+|destroyed|disrupted)", re.I)
_MISSING_UNIT = re.compile(r"no ?(?:such ?)?(?:army|fleet|unit|a|f)[ (]?(?:in )?([^)]+)\)?", re.I)
_RETREAT = re.compile(
    r"(\b(?:may|can|must) )?\b(?:r|ret|rets|retreat(?:s|ed|ing)?|dislodged(?= to))"
    r"(?:\b|(?-i:(?<=[a-z])(?=[A-Z])))"
    r"[ .:-]*(?:to |options?:? )?(.*)",
    re.I,
)
_DISBANDED = re.compile(r"\bdisbanded\b|\bnr[pr]\b|no retreats? (possible|received)", re.I)
_CHOICES = re.compile(r"[,;]|\bor\b|\band\b|/(?![nse]c\b)", re.I)
_OFF_THE_BOARD = ("otb", "ob", "off", "offboard", "offtheboard", "disband", "disbands", "box")
_LONGEST_NOTE = 120  # anything longer is commentary


@dataclass(slots=True)
class Note:
    """Shared, so never change one."""

    marks: set[str] = field(default_factory=set)
    missing: Spot | None = None  # `no A VIE`
    places: list[Spot] | None = None  # to retreat to
    off: bool = False  # off the board is among the places
    retreats: bool = False  # a word says that the places are retreats
    choice: bool = False  # the retreat has still to be chosen


@lru_cache(maxsize=1000)
def read_note(text: str, vocabulary: Vocabulary) -> Note:
    text = " ".join(text.split())
    if len(text) > _LONGEST_NOTE:
        return Note()
    unit = _MISSING_UNIT.fullmatch(text)
    if unit and (spot := vocabulary.spot(unit[1])):
        return Note(missing=spot)
    said = _DENIED.sub("not", text)
    note = Note({mark for mark, pattern in _PATTERNS.items() if pattern.search(said)})
    retreat = _RETREAT.search(text)
    names = [name.strip(" ?.!") for name in _CHOICES.split(retreat[2] if retreat else text)]
    names = [name for name in names if name]
    places = [name for name in names if key_of(name) not in _OFF_THE_BOARD]
    spots = [spot for name in places if (spot := vocabulary.spot(name))]
    if names and len(spots) == len(places) and (retreat or not note.marks):
        note.places, note.off, note.retreats = spots, len(places) < len(names), bool(retreat)
        note.choice = len(names) > 1 or "?" in text or not retreat or bool(retreat[1])
    elif retreat and retreat[1]:
        note.marks.add("dislodged")
    elif _DISBANDED.search(text):
        note.places, note.off = [], True
    return note
