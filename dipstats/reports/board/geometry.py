"""Where everything on the standard board lies, in the picture's own units."""

import math
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

Point = tuple[int, int]
Line = list[Point]

WIDTH, HEIGHT = 1200, 1040

_CONE, _APEX_LATITUDE, _MERIDIAN = 0.68, 108.0, 13.0
_UNITS_A_DEGREE, _APEX = 14.3, complex(545, -234)
# Longitude, latitude, enlargement and radius. They make room in the crowded parts of the board.
_LENSES = (
    (-2.8, 54.6, 0.8, 2.2),  # Britain
    (14.5, 41.8, 0.75, 1.7),  # Italy
    (11.0, 48.5, 1.15, 17.0),  # the middle of Europe
)


@dataclass(frozen=True, slots=True)
class Border:
    """The line between two areas. A side is a province, or one coast of it such as `SPA/NC`."""

    sides: tuple[str, ...]
    line: Line

    @property
    def areas(self) -> tuple[str, ...]:
        return tuple(side.partition("/")[0] for side in self.sides)


@dataclass(frozen=True, slots=True)
class Geometry:
    borders: list[Border]
    outlines: dict[str, list[Line]]  # an area's borders, end to end
    islands: list[Line]
    lakes: list[Line]
    straits: list[Line]
    labels: dict[str, Point]
    centres: dict[str, Point]
    units: dict[str, Point]  # by province, and by coast where there are two
    dislodged: dict[str, Point]  # likewise


def project(longitude: float, latitude: float) -> Point:
    """An equidistant conic projection, seen through the lenses."""
    flat = seen = _on_cone(longitude, latitude)
    for *focus, enlargement, radius in _LENSES:
        offset = flat - _on_cone(*focus)
        seen += offset * enlargement / math.hypot(1, abs(offset) / radius)
    placed = _APEX + seen * _UNITS_A_DEGREE
    return round(placed.real), round(placed.imag)


def _on_cone(longitude: float, latitude: float) -> complex:
    angle = math.radians(longitude - _MERIDIAN) * _CONE
    return (_APEX_LATITUDE - latitude) * complex(math.sin(angle), math.cos(angle))


@cache
def standard_geometry() -> Geometry:
    data = tomllib.loads(files(__package__).joinpath("standard.toml").read_text("utf-8"))

    def point(text: str) -> Point:
        return project(*map(float, data["junctions"].get(text, text).split(",")))

    def line(text: str) -> Line:
        return [point(word) for word in text.split()]

    def spots(kind: str) -> dict[str, Point]:
        return {place: point(spot[kind]) for place, spot in data["spots"].items() if kind in spot}

    borders = [Border(tuple(sides.split()), line(text)) for sides, text in data["borders"].items()]
    return Geometry(
        borders=borders,
        outlines=_outlines(borders),
        islands=[line(text) for text in data["islands"].values()],
        lakes=[line(text) for text in data["lakes"].values()],
        straits=[line(text) for text in data["straits"].values()],
        labels=spots("label"),
        centres=spots("centre"),
        units=spots("unit"),
        dislodged=spots("dislodged"),
    )


def _outlines(borders: list[Border]) -> dict[str, list[Line]]:
    pieces = defaultdict(list)
    for border in borders:
        for area in border.areas:
            pieces[area].append(border.line)
    del pieces["EDGE"]
    return {area: _ring(area, lines) for area, lines in pieces.items()}


def _ring(area: str, lines: list[Line]) -> list[Line]:
    ring, rest = lines[:1], lines[1:]
    while following := next((line for line in rest if ring[-1][-1] in (line[0], line[-1])), None):
        rest.remove(following)
        ring.append(following if following[0] == ring[-1][-1] else following[::-1])
    if rest or ring[0][0] != ring[-1][-1]:
        raise ValueError(f"the borders of {area} do not make one ring")
    return ring
