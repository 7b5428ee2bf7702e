"""The recorded turns of one game: what a source says, right or wrong, and no more."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dipstats.engine.orders import Orders
from dipstats.engine.position import Position

MOST_TURNS = 1000  # two hundred game years
MOST_ORDERS = 1000  # in one turn

# What a source may print about the unit in a province. All are compared with the replay.
UNIT_MARKS = (
    "succeeded",  # it moved, or its support counted
    "failed",  # its order did not succeed, for whatever reason
    "bounce",
    "cut",
    "void",  # an illegal order, or help for an order that was not given
    "no such order",
    "no unit",  # the ordered unit does not exist
    "dislodged",
    "stayed",  # it was not dislodged
    "annihilated",  # dislodged with nowhere to go, or destroyed in retreat
    "retreats",  # dislodged; the values are all the places open to it
)
# What a source may print about a power after a Fall. The one value is a whole number.
POWER_MARKS = (
    "centres",
    "adjusts",  # centres less units: builds if positive, removals if negative
)


class Mark(NamedTuple):
    """A printed outcome of a turn."""

    kind: str
    subject: str  # a province, without its coast, or a power
    values: tuple[str, ...] = ()


@dataclass(slots=True)
class Shown:
    """A position as recorded. Each list is complete; a power that is left out is unknown."""

    units: dict[str, list[str]] = field(default_factory=dict)  # `A VIE`; `*F NTH` is dislodged
    centres: dict[str, list[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.units or self.centres)


@dataclass(slots=True)
class Turn:
    phase: str
    before: Shown = field(default_factory=Shown)
    orders: Orders = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    after: Shown = field(default_factory=Shown)  # such as the centre lists printed with a Fall
    played: bool = True  # False for an unfinished turn, and for a position alone


@dataclass(slots=True)
class Moves:
    source: str  # the format it came in: zine, judge, saved-game, droidippy or invented
    turns: list[Turn] = field(default_factory=list)  # in order of play, one a phase


def show(position: Position, powers: tuple[str, ...]) -> Shown:
    """All that is known of a position, as a record would hold it."""
    units = {power: [str(unit) for unit in position.units_of(power)] for power in powers}
    for unit, _ in position.dislodged.values():
        units[unit.power].append(f"*{unit}")
    counted = [power for power in powers if power not in position.uncounted]
    return Shown(units, {power: position.centres_of(power) for power in counted})
