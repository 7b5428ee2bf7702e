"""The map, as tables for the adjudicator."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dipstats.engine.map_file import MapFile, Province, read_map
from dipstats.engine.memo import Memo
from dipstats.engine.position import ARMY, FLEET, Position, Unit, province_of


@dataclass(frozen=True, slots=True)
class Range:
    """What one unit can do from where it stands."""

    arrivals: dict[str, Unit]  # the unit after a move, by each way of writing the target
    provinces: frozenset[str]  # those it can move to, and so support in
    exits: tuple[tuple[str, str], ...]  # each place that it can move to, with its province


class Board:
    def __init__(self, source: MapFile) -> None:
        self._source = source
        self.name = source.name
        self.victory = source.victory
        self.first_year = source.first_year
        self.provinces: dict[str, Province] = source.provinces
        self.powers = tuple(source.homes)
        self.homes = source.homes
        self.home_of = {home: power for power, homes in self.homes.items() for home in homes}
        self.countries = source.countries  # home centres and the land around them
        self.centres = frozenset(code for code, p in self.provinces.items() if p.centre)
        self.seas = frozenset(code for code, p in self.provinces.items() if p.sea)
        self._borders = source.borders
        self.neighbours = {code: self._neighbours(code) for code in self.provinces}
        # Where a move from each province needs no convoy, whatever unit can make it.
        self.overland = {code: self._overland(code) for code in self.provinces}
        self.ranges = Memo(self._range)
        self.distances = Memo(self._distances)
        owners: dict[str, str | None] = dict.fromkeys(sorted(self.centres))
        owners |= self.home_of
        units = {unit.province: unit for unit in source.units}
        self.opening = Position(f"S{self.first_year}M", units, owners)
        self.opening_forces = Counter(unit.power for unit in source.units)

    @classmethod
    def parse(cls, text: str) -> Board:
        """Read a map from TOML, or raise `BadInput` saying what is wrong with it."""
        return cls(read_map(text))

    def __reduce__(self) -> tuple[type[Board], tuple[MapFile]]:
        return Board, (self._source,)

    def can_stand(self, kind: str, place: str) -> bool:
        return (kind, place) in self._borders

    def reach(self, kind: str, place: str) -> frozenset[str]:
        """The places that such a unit can move to without a convoy."""
        if (kind, place) in self._borders:
            return self._borders[kind, place]
        # A record may leave out the coast that a fleet stands on.
        coasts = self.coasts(place) if kind == FLEET else ()
        return frozenset().union(*(self._borders[FLEET, coast] for coast in coasts))

    def coasts(self, province: str) -> tuple[str, ...]:
        """`STP/NC` and `STP/SC` for `STP`; nothing for a province with one coast."""
        return self.provinces[province].coasts if province in self.provinces else ()

    def full_name(self, place: str) -> str:
        province, _, coast = place.partition("/")
        name = self.provinces[province].name if province in self.provinces else province
        return f"{name} ({coast.lower()})" if coast else name

    def linked(self, origin: str, destination: str, seas: Iterable[str]) -> bool:
        """Whether a chain of these seas joins two provinces."""
        unused = set(seas)
        reached = [origin]
        for province in reached:
            onward = unused & self.neighbours[province]
            if not self.neighbours[destination].isdisjoint(onward):
                return True
            unused -= onward
            reached += onward
        return False

    def _neighbours(self, province: str) -> frozenset[str]:
        places = self.reach(ARMY, province) | self.reach(FLEET, province)
        return frozenset(map(province_of, places))

    def _overland(self, province: str) -> frozenset[str]:
        if province in self.seas:
            return self.neighbours[province]
        return self.reach(ARMY, province) | (self.neighbours[province] & self.seas)

    def _range(self, unit: Unit) -> Range:
        places = sorted(self.reach(unit.kind, unit.place))
        arrivals = {place: Unit(unit.power, unit.kind, place) for place in places}
        provinces = [province_of(place) for place in places]
        for place, province in zip(places, provinces, strict=True):
            if provinces.count(province) == 1:  # DATC 6.B.2: the only coast need not be named
                arrivals[province] = arrivals[place]
        return Range(arrivals, frozenset(provinces), tuple(zip(places, provinces, strict=True)))

    def _distances(self, origin: str) -> dict[str, int]:
        """Provinces counted from `origin`, over land and sea alike."""
        distances = {origin: 0}
        reached = [origin]
        for province in reached:
            for neighbour in self.neighbours[province] - distances.keys():
                distances[neighbour] = distances[province] + 1
                reached.append(neighbour)
        return distances


@cache
def standard() -> Board:
    return Board.parse((Path(__file__).parent / "maps" / "standard.toml").read_text("utf-8"))
