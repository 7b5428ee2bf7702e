"""The shapes that stand on the board, each defined once and then placed by reference."""

import cmath
import math

from dipstats.engine.position import ARMY, FLEET
from dipstats.reports.board.geometry import Point
from dipstats.reports.palette import POWER_COLOURS

# A shield and a ship, so that they differ without colour, as a power's initial does.
_SHAPES = {
    ARMY: "M-13-14h26v14q0 12-13 17q-13-5-13-17z",
    FLEET: "M-20 1h8L0-19L12 1h8L13 12h-26z",
}
_BASELINES = {ARMY: 5, FLEET: 8}
_PALE_POWERS = ("France", "Russia", "Turkey")
_BADGE = '<circle class="b-badge" cx="17" cy="-16" r="10"/>'
_RING = '<circle class="b-move" r="22"/>'


def piece(name: str, spot: Point) -> str:
    return f'<use href="#b-{name}" x="{spot[0]}" y="{spot[1]}"/>'


def unit_piece(power: str, kind: str, spot: Point) -> str:
    return piece(power[0] + kind, spot)


def definitions() -> str:
    shapes = {
        "centre": '<circle class="b-centre" r="7.5"/>',
        "hold": '<circle class="b-hold" r="21"/>',
        "dislodged": f'<polygon class="b-burst" points="{_burst()}"/>',
        "failed": '<path class="b-cross" d="M0-3.5l6-6 3.5 3.5-6 6 6 6-3.5 3.5-6-6-6 6-3.5-3.5 '
        '6-6-6-6 3.5-3.5z"/>',
        "built": _RING + _BADGE + '<path class="b-sign" d="M12-16h10m-5-5v10"/>',
        "removed": '<path class="b-move" d="M-16 15L17-16"/>'
        + _BADGE
        + '<path class="b-sign" d="M12-16h10"/>',
    }
    shapes |= {power[0] + kind: _unit(power, kind) for power in POWER_COLOURS for kind in _SHAPES}
    return "".join(f'<g id="b-{name}">{shape}</g>' for name, shape in shapes.items()) + (
        '<pattern id="b-unknown" width="7" height="7" patternUnits="userSpaceOnUse" '
        'patternTransform="rotate(45)"><path class="b-hatch" d="M3 0v7"/></pattern>'
        '<pattern id="b-wild" width="5" height="5" patternUnits="userSpaceOnUse" '
        'patternTransform="rotate(45)"><circle class="b-stipple" cx="2" cy="2" r=".9"/></pattern>'
    )


def blank_unit(kind: str) -> str:
    return f'<path class="b-centre" d="{_SHAPES[kind]}"/>'


def _unit(power: str, kind: str) -> str:
    ink = "#111" if power in _PALE_POWERS else "#fff"
    return (
        f'<path class="b-unit" fill="{POWER_COLOURS[power]}" d="{_SHAPES[kind]}"/>'
        f'<text class="b-initial" fill="{ink}" y="{_BASELINES[kind]}">{power[0]}</text>'
    )


def _burst() -> str:
    corners = (cmath.rect(17 if turn % 2 else 25, turn * math.tau / 24) for turn in range(24))
    return " ".join(f"{corner.real:.0f},{corner.imag:.0f}" for corner in corners)
