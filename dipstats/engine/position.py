"""Units, and the state of the board before a phase."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

ARMY, FLEET = "A", "F"
KIND_NAMES = {ARMY: "army", FLEET: "fleet"}


def province_of(place: str) -> str:
    """A place is a province or one of its coasts: `STP/SC` is in `STP`."""
    return place.partition("/")[0] if "/" in place else place


class Unit(NamedTuple):
    power: str
    kind: str  # ARMY or FLEET
    place: str

    @property
    def province(self) -> str:
        return province_of(self.place)

    def __str__(self) -> str:
        return f"{self.kind} {self.place}"


class Dislodged(NamedTuple):
    unit: Unit
    retreats: tuple[str, ...]  # the places open to it


@dataclass(slots=True)
class Position:
    """The board before `phase`. Positions share their tables, so never change one."""

    phase: str
    units: dict[str, Unit]  # by province
    owners: dict[str, str | None]  # None is a neutral centre; one that is left out is unknown
    dislodged: dict[str, Dislodged] = field(default_factory=dict)  # by province
    uncounted: frozenset[str] = frozenset()  # the powers that may own an unknown centre

    def units_of(self, power: str) -> list[Unit]:
        return sorted(unit for unit in self.units.values() if unit.power == power)

    def centres_of(self, power: str) -> list[str]:
        return sorted(centre for centre, owner in self.owners.items() if owner == power)

    def centre_counts(self) -> Counter[str | None]:
        """For a power in `uncounted` this is only the least that it owns."""
        return Counter(self.owners.values())

    def rows(self) -> list[tuple[str, str, str, bool]]:
        """Power, kind (army, fleet or centre), place, and whether it has still to retreat."""
        rows = [(u.power, KIND_NAMES[u.kind], u.place, False) for u in self.units.values()]
        rows += [
            (unit.power, KIND_NAMES[unit.kind], unit.place, True)
            for unit, retreats in self.dislodged.values()
            if retreats
        ]
        rows += [(owner, "centre", centre, False) for centre, owner in self.owners.items() if owner]
        return sorted(rows, key=lambda row: (row[0], row[1] == "centre", row[1:]))
