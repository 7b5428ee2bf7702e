"""What no game could have reached, judged without its moves."""

from collections import Counter

from dipstats.engine.board import Board
from dipstats.engine.phases import ADJUSTMENTS, COMPLETED_YEAR, RETREATS, year_of
from dipstats.engine.position import Position
from dipstats.engine.record import Shown
from dipstats.engine.recorded import STAR, can_be_placed, listed_units


def list_faults(shown: Shown, phase: str, board: Board) -> list[str]:
    """Units where they cannot stand, and centres that are none or have two owners."""
    faults = [
        f"{power or 'a power with no name'} is not a power on this map"
        for power in sorted(shown.units.keys() | shown.centres.keys())
        if power not in board.homes
    ]
    units = [unit for unit in listed_units(shown.units) if unit.power in board.homes]
    for unit in units:
        plain = unit._replace(kind=unit.kind.removeprefix(STAR))
        if not can_be_placed(plain, board):
            faults.append(f"{unit.power} has {plain}, where no such unit can stand")
        elif plain != unit and phase[-1] != RETREATS:
            faults.append(f"{unit.power} has {plain} dislodged, outside a retreat phase")
    crowds = Counter((unit.province, unit.kind.startswith(STAR)) for unit in units)
    faults += [
        f"{count} units stand in {place}" for (place, _), count in crowds.items() if count > 1
    ]
    claims: dict[str, list[str]] = {}
    for power, centres in shown.centres.items():
        for centre in centres:
            claims.setdefault(centre, []).append(power)
    for centre, powers in claims.items():
        if centre not in board.centres:
            faults.append(f"{centre} is listed as a centre, and is not one")
        elif len(powers) > 1:
            faults.append(f"{centre} is listed more than once, for {' and '.join(powers[:7])}")
    return faults


def position_faults(position: Position, board: Board) -> list[str]:
    """More units or centres than the powers could have by then."""
    years = COMPLETED_YEAR[position.phase] - board.first_year + 1
    if year_of(position.phase) < board.first_year:
        return [f"the game begins in {board.first_year}"]
    units = Counter(unit.power for unit in position.units.values())
    units.update(loser.unit.power for loser in position.dislodged.values())
    centres = position.centre_counts()
    in_winter = position.phase[-1] == ADJUSTMENTS
    faults = []
    if units.total() > len(board.centres):
        faults.append(f"there are {units.total()} units, and only {len(board.centres)} centres")
    for power in board.powers:
        if centres[power] > most_centres(power, years, board):
            faults.append(f"{power} cannot have {centres[power]} centres so early")
        elif units[power] > most_units(power, years - in_winter, board):
            faults.append(f"{power} cannot have {units[power]} units so early")
        elif not in_winter and power not in position.uncounted and units[power] > centres[power]:
            faults.append(
                f"{power} has more units ({units[power]}) than centres ({centres[power]})"
            )
    return faults + [
        f"{home} has no owner, though a home centre always has one"
        for home in sorted(board.home_of)
        if position.owners.get(home, "unknown") is None
    ]


def most_units(power: str, years: int, board: Board) -> int:
    """After so many winters, building in every home centre each time."""
    return board.opening_forces[power] + years * len(board.homes[power])


def most_centres(power: str, years: int, board: Board) -> int:
    """After so many Falls, if every unit takes a centre in each."""
    homes = len(board.homes[power])
    return homes + years * board.opening_forces[power] + homes * years * (years - 1) // 2
