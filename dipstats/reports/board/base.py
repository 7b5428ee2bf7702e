"""The empty map."""

from collections.abc import Iterable
from functools import cache

from dipstats.engine.board import standard
from dipstats.reports.board.geometry import HEIGHT, WIDTH, Line, standard_geometry
from dipstats.reports.board.paths import loop, smooth
from dipstats.reports.board.pieces import definitions, piece

_IMPASSABLE = ("SWI", "DESERT", "islands")
_NAMES = {"STP": "StP", "NAF": "NAf"}


@cache
def base_map() -> str:
    """Sea and land. It defines `b-detail`, which a scene lays over its colouring of the land."""
    geometry, seas = standard_geometry(), standard().seas
    provinces = "".join(
        f'<path id="b-{area}" d="{smooth(*outline)}"/>'
        for area, outline in geometry.outlines.items()
        if area not in seas
    )
    islands = f'<path id="b-islands" d="{"".join(map(loop, geometry.islands))}"/>'
    at_sea = _lines(border.line for border in geometry.borders if seas.issuperset(border.areas))
    return (
        f'<defs>{definitions()}<g id="b-mainland">{provinces}</g>{islands}'
        f'<g id="b-detail">{_frontiers()}{_inland_waters()}{_names_and_centres()}</g></defs>'
        f'<rect class="b-sea" width="{WIDTH}" height="{HEIGHT}"/>'
        + _painted("shallows", "mainland", "islands")
        + f'<path class="b-sea-line" d="{at_sea}"/>'
        + _painted("coast", "mainland", "islands")
        + _painted("land", "mainland")
        + _painted("impassable", *_IMPASSABLE)
        + "".join(f'<use fill="url(#b-wild)" href="#b-{area}"/>' for area in _IMPASSABLE)
    )


def _painted(style: str, *shapes: str) -> str:
    return "".join(f'<use class="b-{style}" href="#b-{shape}"/>' for shape in shapes)


def _lines(lines: Iterable[Line]) -> str:
    return "".join(map(smooth, lines))


def _frontiers() -> str:
    """Every province's border, and those of the Great Powers heavier."""
    board = standard()
    country = {code: power for power, codes in board.countries.items() for code in codes}
    frontiers = _lines(
        border.line
        for border in standard_geometry().borders
        if board.seas.isdisjoint(border.areas) and len(set(map(country.get, border.areas))) > 1
    )
    return _painted("border", "mainland") + f'<path class="b-frontier" d="{frontiers}"/>'


def _inland_waters() -> str:
    geometry = standard_geometry()
    return (
        f'<path class="b-strait" d="{_lines(geometry.straits)}"/>'
        f'<path class="b-lake" d="{"".join(map(loop, geometry.lakes))}"/>'
    )


def _names_and_centres() -> str:
    """As the hobby writes them: seas in capitals, land not."""
    geometry, seas = standard_geometry(), standard().seas
    land_names = sea_names = ""
    for code, (x, y) in geometry.labels.items():
        if code in seas:
            sea_names += f'<text x="{x}" y="{y + 5}">{code}</text>'
        else:
            land_names += f'<text x="{x}" y="{y + 5}">{_NAMES.get(code, code.title())}</text>'
    centres = "".join(piece("centre", spot) for spot in geometry.centres.values())
    return f'<g class="b-names">{land_names}</g><g class="b-sea-names">{sea_names}</g>{centres}'
