"""What changes from one scene to the next: ownership, units, orders and disagreements."""

from collections import defaultdict

from dipstats.engine.position import Position, Unit
from dipstats.reports.board.geometry import Point, standard_geometry
from dipstats.reports.board.orders import OrderMarks
from dipstats.reports.board.paths import smooth
from dipstats.reports.board.pieces import piece, unit_piece
from dipstats.reports.board.scene import Scene
from dipstats.reports.palette import POWER_COLOURS

UNKNOWN = "?"


def overlay(scene: Scene) -> str:
    """The content of a board's `<g class="scene">`. It holds no text that a user wrote."""
    owners = _owners(scene.position)
    marks = OrderMarks(scene)
    retreating = _retreating(scene)
    return (
        _colouring(owners)
        + '<use href="#b-detail"/>'
        + _disputes(scene.disputed)
        + _initials(owners)
        + marks.below
        + "".join(piece("dislodged", spot) for _, spot in retreating)
        + _units(scene.position)
        + marks.between
        + "".join(unit_piece(unit.power, unit.kind, spot) for unit, spot in retreating)
        + marks.above
    )


def ownership_paint(owner: str) -> str:
    """The attributes that colour a power's centres, or hatch those whose owner is unknown."""
    if owner == UNKNOWN:
        return 'fill="url(#b-unknown)"'
    return f'class="b-owned" fill="{POWER_COLOURS[owner]}"'


def _owners(position: Position) -> dict[str, str]:
    """By centre, leaving out the neutral ones."""
    centres = standard_geometry().centres
    return {centre: owner for centre in centres if (owner := position.owners.get(centre, UNKNOWN))}


def _colouring(owners: dict[str, str]) -> str:
    shapes: dict[str, str] = defaultdict(str)
    for centre, owner in owners.items():
        shapes[owner] += f'<use href="#b-{centre}"/>'
    return "".join(f"<g {ownership_paint(owner)}>{uses}</g>" for owner, uses in shapes.items())


def _initials(owners: dict[str, str]) -> str:
    """Each owner's initial in its centre's dot, for a page printed in black."""
    spots = [standard_geometry().centres[centre] for centre in owners]
    across = " ".join(str(x) for x, _ in spots)
    down = " ".join(str(y + 4) for _, y in spots)
    initials = "".join(owner[0] for owner in owners.values())
    return f'<text class="b-owners" x="{across}" y="{down}">{initials}</text>'


def _units(position: Position) -> str:
    spots = standard_geometry().units
    units = position.units.values()
    return "".join(unit_piece(power, kind, spots[place]) for power, kind, place in units)


def _retreating(scene: Scene) -> list[tuple[Unit, Point]]:
    """One with no retreat is as good as gone, except in the picture of its removal."""
    return [
        (unit, standard_geometry().dislodged[unit.place])
        for unit, retreats in scene.position.dislodged.values()
        if retreats or scene.rulings
    ]


def _disputes(provinces: frozenset[str]) -> str:
    outlines = standard_geometry().outlines
    return "".join(
        f'<path class="b-disputed" d="{smooth(*outlines[province])}"/>'
        for province in sorted(provinces & outlines.keys())
    )
