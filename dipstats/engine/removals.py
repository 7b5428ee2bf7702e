"""Which units go when a power does not order its removals (DATC 4.D.8 and section 6.J)."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from dipstats.engine.board import Board
from dipstats.engine.position import ARMY, FLEET, Position, Unit, province_of
from dipstats.engine.rules import Removal, Rules

UNREACHABLE = 10_000
Rank = tuple[float | str, ...]  # the lowest goes first


def first_to_go(
    units: dict[str, Unit], power: str, position: Position, rules: Rules, board: Board
) -> list[Unit]:
    """All of a power's units, in order of removal."""
    rank = _RANKS[rules.removal]
    own = [unit for unit in units.values() if unit.power == power]
    return sorted(own, key=lambda unit: rank(unit, position, board))


def _distance(unit: Unit, centres: Iterable[str], board: Board) -> int:
    distances = board.distances[unit.province]
    return min((distances.get(centre, UNREACHABLE) for centre in centres), default=UNREACHABLE)


@lru_cache(maxsize=4096)
def _moves_from_home(unit: Unit, board: Board) -> int:
    """A fleet keeps to the water; an army may cross it."""
    homes = board.homes[unit.power]
    if unit.kind == ARMY:
        return _distance(unit, homes, board)
    distances = {unit.place: 0}
    reached = [unit.place]
    for place in reached:
        if province_of(place) in homes:
            return distances[place]
        for onward in board.reach(FLEET, place) - distances.keys():
            distances[onward] = distances[place] + 1
            reached.append(onward)
    return UNREACHABLE


def _name(unit: Unit, board: Board) -> str:
    return board.provinces[unit.province].name.lower()


def _nearest_home(unit: Unit, position: Position, board: Board) -> Rank:
    return -_moves_from_home(unit, board), unit.kind != FLEET, _name(unit, board)


def _by_code(unit: Unit, position: Position, board: Board) -> Rank:
    return -_moves_from_home(unit, board), unit.kind != FLEET, unit.place


def _nearest_centre(unit: Unit, position: Position, board: Board) -> Rank:
    distance = _distance(unit, position.centres_of(unit.power), board)
    return -distance, unit.kind != FLEET, _name(unit, board)


def _godip(unit: Unit, position: Position, board: Board) -> Rank:
    """Fleets count across land too, and the alphabet is that of its own province codes."""
    code = GODIP_CODES.get(unit.place, unit.place)
    return -_distance(unit, board.homes[unit.power], board), unit.kind != FLEET, code


def _diplomania(unit: Unit, position: Position, board: Board) -> Rank:
    province = board.provinces[unit.province]
    distance = _distance(unit, board.homes[unit.power], board)
    return (
        -distance,
        unit.kind != FLEET,
        province.centre,
        -province.north,
        -province.east,
        unit.place,
    )


def _excelsior(unit: Unit, position: Position, board: Board) -> Rank:
    province = board.provinces[unit.province]
    at_home = unit.province in board.countries[unit.power]
    distance = _distance(unit, board.homes[unit.power], board)
    return (
        not province.sea,
        province.centre,
        at_home,
        -distance,
        unit.kind != FLEET,
        _name(unit, board),
    )


GODIP_CODES = {"LYO": "GOL", "MAO": "MID", "NAO": "NAT", "NWG": "NRG"}

_RANKS: dict[Removal, Callable[[Unit, Position, Board], Rank]] = {
    "nearest home": _nearest_home,
    "nearest centre": _nearest_centre,
    "by code": _by_code,
    "godip": _godip,
    "diplomania": _diplomania,
    "excelsior": _excelsior,
}
