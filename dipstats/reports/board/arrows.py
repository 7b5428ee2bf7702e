"""The lines that stand for orders. Inside this module a point is a complex number."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from dipstats.reports.board.geometry import Point
from dipstats.reports.board.pieces import piece

_BEND = 0.1j  # to the right, so that two units moving against each other are both seen
_CLEARANCE = 19  # from the middle of a unit
_GAP = 6  # between the heads of arrows that meet in an empty province
_HEAD = 14


class Stroke(NamedTuple):
    line: str  # path data
    tip: str  # path data
    middle: Point  # where the cross goes if the order fails


class Arrows:
    """Collects strokes, and writes those of one style as one path."""

    def __init__(self) -> None:
        self._paths: dict[str, str] = defaultdict(str)
        self._crosses = ""

    def add(self, style: str, stroke: Stroke, failed: bool = False) -> None:
        self._paths[f"b-{style} b-failed" if failed else f"b-{style}"] += stroke.line
        self._paths["b-failed-tip" if failed else "b-tip"] += stroke.tip
        if failed:
            self._crosses += piece("failed", stroke.middle)

    def markup(self) -> str:
        paths = (f'<path class="{style}" d="{path}"/>' for style, path in self._paths.items())
        return "".join(paths) + self._crosses


@lru_cache(maxsize=4096)
def arrow(origin: Point, destination: Point, occupied: bool) -> Stroke:
    """From one spot to another, stopping short of any unit there."""
    start, end = complex(*origin), complex(*destination)
    length = abs(end - start)
    # Between close neighbours the head overlaps the unit rather than shrink to nothing.
    gap = min(_CLEARANCE if occupied else _GAP, length / 4)
    shaft = 1 - (gap + _HEAD) / length
    neck, point = _along(start, end, shaft), _along(start, end, 1 - gap / length)
    wing = (point - neck) * 0.5j
    return Stroke(
        f"M{_xy(start)}Q{_xy(start + (_bend(start, end) - start) * shaft)} {_xy(neck)}",
        f"M{_xy(point)}l{_xy(neck + wing - point)} {_xy(-2 * wing)}z",
        _point(_along(start, end, max(shaft * 0.8, 0.4))),
    )


@lru_cache(maxsize=4096)
def link_to_move(helper: Point, origin: Point, destination: Point) -> Stroke:
    """From a unit to the arrow of the move that it supports or convoys."""
    return _link(complex(*helper), _along(complex(*origin), complex(*destination), 0.45))


@lru_cache(maxsize=4096)
def link_to_unit(helper: Point, helped: Point) -> Stroke:
    start, end = complex(*helper), complex(*helped)
    return _link(start, end - _direction(_bend(start, end), end) * _CLEARANCE)


def _link(start: complex, end: complex) -> Stroke:
    return Stroke(
        f"M{_xy(start)}Q{_xy(_bend(start, end))} {_xy(end)}",
        f"M{_xy(end - 4)}a4 4 0 1 1 0 .1",
        _point(_along(start, end, 0.6)),
    )


def _bend(start: complex, end: complex) -> complex:
    return start + (end - start) * (0.5 + _BEND)


def _along(start: complex, end: complex, share: float) -> complex:
    rest = 1 - share
    return rest * rest * start + 2 * rest * share * _bend(start, end) + share * share * end


def _direction(start: complex, end: complex) -> complex:
    return (end - start) / (abs(end - start) or 1)


def _point(point: complex) -> Point:
    return round(point.real), round(point.imag)


def _xy(point: complex) -> str:
    return "{} {}".format(*_point(point))
