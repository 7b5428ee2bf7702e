"""Orders in the engine's own notation, which is that of saved games.

    A VIE H             A VIE - GAL           A LON - BEL VIA      F MAO - SPA/NC
    A BUD S A VIE       A BUD S A VIE - GAL   F NTH C A LON - BEL
    A GAL R UKR         A GAL D               F STP/NC B           WAIVE

Either unit's letter may be left out. `D` disbands a dislodged unit or removes one in winter.
Any other text is an unreadable order, which is kept and has no effect.
"""

import re
from dataclasses import dataclass
from sys import intern

from dipstats.engine.memo import Memo
from dipstats.engine.position import province_of

HOLD, MOVE, SUPPORT, CONVOY = "hold", "move", "support", "convoy"
RETREAT, DISBAND, BUILD, WAIVE, UNREADABLE = "retreat", "disband", "build", "waive", "unreadable"

CODE = r"[A-Z0-9_]{2,12}"
PLACE = rf"{CODE}(?:/[A-Z]{{1,2}})?"
_ORDER = re.compile(
    rf"(?:([AF]) )?({PLACE}) "
    rf"(?:([HDB])|([-R]) ({PLACE})( VIA)?|([SC]) (?:([AF]) )?({PLACE})(?: - ({PLACE}))?)"
)
_ACTIONS = {"H": HOLD, "-": MOVE, "S": SUPPORT, "C": CONVOY, "R": RETREAT, "D": DISBAND, "B": BUILD}


@dataclass(slots=True)
class Order:
    """An order as written. A part that it does not have is empty. Shared, so never change one."""

    text: str
    action: str
    kind: str = ""  # of the ordered unit
    place: str = ""
    province: str = ""  # of `place`
    target: str = ""  # where it, or the unit that it helps, is to go
    destination: str = ""  # the province of `target`
    via_convoy: bool = False
    helped_kind: str = ""  # of the unit that it supports or convoys
    helped: str = ""  # that unit's province

    def __str__(self) -> str:
        return self.text


def parse_order(text: str) -> Order:
    match = _ORDER.fullmatch(text)
    if not match:
        return Order(text, WAIVE if text == "WAIVE" else UNREADABLE)
    kind, start, alone, going, goal, via, helping, other_kind, other, other_goal = match.groups("")
    action = _ACTIONS[alone or going or helping]
    place, province = _PLACES[start]
    target, destination = _PLACES[goal or other_goal]
    helped = _PLACES[other][1]
    return Order(
        text, action, kind, place, province, target, destination, bool(via), other_kind, helped
    )


# Interned names are compared by identity in the adjudicator's tables.
_PLACES = Memo[str, tuple[str, str]](lambda place: (intern(place), intern(province_of(place))))
PARSED = Memo(parse_order)

Orders = dict[str, list[str]]  # by power; under ANYONE where the record names none
ANYONE = ""
