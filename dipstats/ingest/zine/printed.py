"""Orders and lists as a zine prints them, before its province codes are settled."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dipstats.engine.orders import CONVOY, HOLD, MOVE, SUPPORT
from dipstats.ingest.mail import Line

MOVEMENT_ORDERS = (HOLD, MOVE, SUPPORT, CONVOY)
# Actions besides the engine's. A unit that is only named has no order; a remark gives the
# outcome of an order that is printed elsewhere.
LISTED, REMARK = "listed", "remark"
REMOVE = "remove"  # said in words that may mean either a retreat off the board or a removal


class Spot(NamedTuple):
    """A province as printed, and those that it may mean."""

    word: str
    codes: tuple[str, ...]
    coast: str = ""  # `NC`
    misread: bool = False  # it is a code only if the scanner slipped


@dataclass(slots=True)
class Printed:
    """One unit, and what is said of it."""

    row: int
    printing: str
    power: str | None
    kind: str  # `A`, `F` or nothing
    unit: Spot
    action: str = LISTED
    target: Spot | None = None
    helped: Spot | None = None
    helped_kind: str = ""
    helped_power: str | None = None
    via_convoy: bool = False
    marks: set[str] = field(default_factory=set)
    retreats: list[Spot] | None = None  # those that it may choose from
    after_dash: bool = False  # `Russia - A Sev`: punctuation, or a removal?
    complete: bool = False  # it is in a `Has` list, which leaves out no unit

    @property
    def text(self) -> str:
        """On one line, for a message."""
        return " ".join(self.printing.split())


@dataclass(slots=True)
class Statement:
    """All that follows one power's name."""

    row: int
    power: str | None
    orders: list[Printed] = field(default_factory=list)
    centres: list[Spot] = field(default_factory=list)  # kept, from before this Fall
    gained: list[Spot] = field(default_factory=list)
    lost: list[Spot] = field(default_factory=list)
    count: int | None = None
    adjusts: int | None = None
    waived: int = 0
    owns: bool = False  # a word says that a list of centres follows
    no_units: bool = False
    missed: bool = False  # no moves received
    notes: list[Line] = field(default_factory=list)  # for the user

    @property
    def has_moves(self) -> bool:
        return any(order.action in MOVEMENT_ORDERS for order in self.orders)

    @property
    def has_centres(self) -> bool:
        return bool(self.centres or self.gained or self.lost) or self.count is not None
