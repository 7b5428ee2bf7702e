"""Sets a recorded position beside the replayed one, and carries on from the recorded one."""

from dataclasses import dataclass, replace
from functools import partial

from dipstats.engine.board import Board
from dipstats.engine.memo import Memo
from dipstats.engine.phases import RETREATS
from dipstats.engine.position import FLEET, Dislodged, Position, Unit

Lists = dict[str, list[str]]
Owners = dict[str, str | None]
STAR = "*"  # before the kind of a dislodged unit


@dataclass(frozen=True, slots=True)
class Difference:
    words: str
    provinces: frozenset[str] = frozenset()


def _unit(power: str, text: str) -> Unit:
    kind, _, place = text.partition(" ")
    return Unit(power, kind, place)


_UNITS: Memo[str, Memo[str, Unit]] = Memo(lambda power: Memo(partial(_unit, power)))


def listed_units(lists: Lists) -> list[Unit]:
    """A dislodged unit keeps its star."""
    units: list[Unit] = []
    for power, texts in lists.items():
        units += map(_UNITS[power].__getitem__, texts)
    return units


def _starred(unit: Unit) -> Unit:
    return Unit(unit.power, STAR + unit.kind, unit.place)


def same_units(position: Position, listed: list[Unit]) -> bool:
    """Whether the list is exactly the units on the board, as it nearly always is."""
    expected = set(position.units.values())
    for unit, retreats in position.dislodged.values():
        if retreats or _starred(unit) in listed:  # as in `unit_differences`
            expected.add(_starred(unit))
    return len(listed) == len(expected) and not expected.difference(listed)


def unit_differences(position: Position, lists: Lists) -> list[Difference]:
    differences = []
    for power in sorted(lists):
        replayed = position.units_of(power)
        losers = [loser for loser in position.dislodged.values() if loser.unit.power == power]
        replayed += [_starred(loser.unit) for loser in losers]
        only_recorded = []
        for unit in listed_units({power: lists[power]}):
            if twin := next((other for other in replayed if _alike(unit, other)), None):
                replayed.remove(twin)
            else:
                only_recorded.append(unit)
        # Some records keep a unit that has no retreat until the retreats, and some do not.
        doomed = [_starred(loser.unit) for loser in losers if not loser.retreats]
        only_replayed = [unit for unit in replayed if unit not in doomed]
        if only_recorded or only_replayed:
            differences.append(_unit_difference(power, only_recorded, only_replayed))
    return differences


def _alike(one: Unit, other: Unit) -> bool:
    """The same unit, though one of the two may lack its coast."""
    if one[:2] != other[:2]:
        return False
    return one.place == other.place or (
        one.kind.endswith(FLEET) and (one.place == other.province or one.province == other.place)
    )


def _unit_difference(power: str, recorded: list[Unit], replayed: list[Unit]) -> Difference:
    if recorded and replayed:
        words = (
            f"the record gives {power} {_named(recorded)} where the rules give {_named(replayed)}"
        )
    elif recorded:
        words = f"the record gives {power} {_named(recorded)}, which the rules do not"
    else:
        words = f"the rules give {power} {_named(replayed)}, which the record lacks"
    return Difference(words, frozenset(unit.province for unit in recorded + replayed))


def _named(units: list[Unit]) -> str:
    return ", ".join(
        f"{unit.kind[1:]} {unit.place} (dislodged)" if unit.kind.startswith(STAR) else str(unit)
        for unit in sorted(units)
    )


def with_units(position: Position, lists: Lists, board: Board) -> Position:
    """The position with these powers' units as recorded, less any that cannot be there."""
    units = {p: unit for p, unit in position.units.items() if unit.power not in lists}
    losers = {p: loser for p, loser in position.dislodged.items() if loser.unit.power not in lists}
    newly_dislodged = []
    for listed in listed_units(lists):
        unit = listed._replace(kind=listed.kind.removeprefix(STAR))
        if not can_be_placed(unit, board):
            continue
        if unit.kind == listed.kind:
            units[unit.province] = _fuller(unit, position.units.get(unit.province))
        elif (loser := position.dislodged.get(unit.province)) and _alike(unit, loser.unit):
            losers[unit.province] = loser
        elif position.phase[-1] == RETREATS:
            newly_dislodged.append(unit)
    for unit in newly_dislodged:  # its attacker is not known, so any empty place will do
        losers[unit.province] = Dislodged(
            unit, tuple(place for place, _ in board.ranges[unit].exits)
        )
    for province, (unit, retreats) in losers.items():
        exits = board.ranges[unit].exits
        vacant = [place for place, onward in exits if place in retreats and onward not in units]
        losers[province] = Dislodged(unit, tuple(vacant))
    return replace(position, units=units, dislodged=losers)


def can_be_placed(unit: Unit, board: Board) -> bool:
    return unit.power in board.homes and (
        board.can_stand(unit.kind, unit.place)
        or (unit.kind == FLEET and bool(board.coasts(unit.place)))
    )


def _fuller(recorded: Unit, replayed: Unit | None) -> Unit:
    """Keep a coast that the replay knows and the record leaves out."""
    if replayed and _alike(recorded, replayed) and "/" in replayed.place:
        return replayed
    return recorded


def same_centres(owners: Owners, lists: Lists) -> bool:
    """Whether the lists are exactly the centres that have owners."""
    unlisted = owners.copy()
    for power, centres in lists.items():
        for centre in centres:
            if unlisted.pop(centre, None) != power:
                return False
    return not any(unlisted.values())


def centre_differences(
    position: Position, lists: Lists, may_retreat_to: set[tuple[str, str]], board: Board
) -> list[Difference]:
    """`may_retreat_to` holds each power and centre that a retreat could still bring together."""
    owners = position.owners
    listed: dict[str, str] = {}
    for power, centres in lists.items():
        # Of two powers that list a centre, the one to report is the one that does not own it.
        listed |= {c: power for c in centres if c not in listed or owners.get(c) != power}
    differences = []
    for centre in sorted(listed.keys() | owners.keys()):
        recorded, replayed = listed.get(centre), owners.get(centre)
        if recorded == replayed or (recorded, centre) in may_retreat_to:
            continue
        if recorded and centre in owners:
            by_rule = f"give it to {replayed}" if replayed else "leave it neutral"
            words = f"the record gives {centre} to {recorded}, but the rules {by_rule}"
        elif recorded and recorded not in position.uncounted and centre in board.centres:
            words = f"the record gives {centre} to {recorded}, which has not taken it"
        elif replayed in lists and not any(
            c == centre and p not in lists for p, c in may_retreat_to
        ):
            words = f"the rules give {centre} to {replayed}, whose recorded centres lack it"
        else:
            continue
        differences.append(Difference(words, frozenset([centre])))
    return differences


def with_centres(position: Position, lists: Lists, board: Board) -> Position:
    """The position with these powers' centres as recorded."""
    lists = {power: centres for power, centres in lists.items() if power in board.homes}
    owners = {centre: owner for centre, owner in position.owners.items() if owner not in lists}
    owners |= {c: power for power, centres in lists.items() for c in centres if c in board.centres}
    uncounted = position.uncounted - lists.keys()
    if not uncounted:
        owners = dict.fromkeys(sorted(board.centres)) | owners
    elif len(owners) == len(board.centres):
        uncounted = frozenset()
    return replace(position, owners=owners, uncounted=uncounted)
