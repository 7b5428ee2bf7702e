"""The drawn map against the engine's map."""

import math
from itertools import combinations, pairwise

import pytest

from dipstats.engine.board import standard
from dipstats.engine.position import province_of
from dipstats.reports.board.geometry import HEIGHT, WIDTH, standard_geometry
from dipstats.reports.board.paths import smooth

BOARD = standard()
GEOMETRY = standard_geometry()
COASTS = {coast for province in BOARD.provinces for coast in BOARD.coasts(province)}
PLAYED_BORDERS = [b for b in GEOMETRY.borders if set(b.areas) <= set(BOARD.provinces)]


def in_picture(point):
    return 0 <= point[0] <= WIDTH and 0 <= point[1] <= HEIGHT


def encloses(ring, point):
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*ring, ring[0]])
    )
    return crossings % 2 == 1


def ring_of(area):
    return [point for line in GEOMETRY.outlines[area] for point in line[1:]]


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cross(a, b, c, d):
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def test_every_province_is_drawn():
    assert len(BOARD.provinces) == 75
    assert set(GEOMETRY.outlines) == {*BOARD.provinces, "SWI", "DESERT"}
    assert set(GEOMETRY.labels) == set(BOARD.provinces)
    assert set(GEOMETRY.centres) == BOARD.centres
    assert set(GEOMETRY.units) == set(GEOMETRY.dislodged) == {*BOARD.provinces, *COASTS}


def test_provinces_share_a_border_exactly_when_they_are_adjacent():
    drawn = {frozenset(border.areas) for border in PLAYED_BORDERS}
    assert drawn == {frozenset((a, b)) for a in BOARD.provinces for b in BOARD.neighbours[a]}


@pytest.mark.parametrize("coast", sorted(COASTS))
def test_each_coast_touches_the_seas_that_its_fleet_can_reach(coast):
    touched = {area for b in PLAYED_BORDERS if coast in b.sides for area in b.areas}
    assert touched & BOARD.seas == BOARD.reach("F", coast) & BOARD.seas


@pytest.mark.parametrize("coast", sorted(COASTS))
def test_a_fleet_stands_nearest_to_its_own_coast(coast):
    def distance(side):
        shore = [point for b in PLAYED_BORDERS if side in b.sides for point in b.line]
        return min(math.dist(point, GEOMETRY.units[coast]) for point in shore)

    assert min(BOARD.coasts(province_of(coast)), key=distance) == coast


def test_every_border_is_long_enough_to_see():
    for border in PLAYED_BORDERS:
        edges = [edge for edge in pairwise(border.line) if any(map(in_picture, edge))]
        # The Strait of Gibraltar is the shortest.
        assert sum(math.dist(*edge) for edge in edges) >= 7, border.sides


def test_no_two_edges_of_an_outline_cross():
    for area in GEOMETRY.outlines:
        ring = ring_of(area)
        for one, other in combinations(pairwise([*ring, ring[0]]), 2):
            assert not cross(*one, *other), (area, one, other)


def test_the_areas_cover_the_picture_once():
    rings = [ring_of(area) for area in GEOMETRY.outlines]
    for x in range(0, WIDTH + 1, 40):
        for y in range(0, HEIGHT + 1, 40):
            assert sum(encloses(ring, (x + 0.13, y + 0.37)) for ring in rings) == 1, (x, y)


@pytest.mark.parametrize("kind", ["units", "dislodged", "centres", "labels"])
def test_each_spot_lies_in_its_province(kind):
    for place, spot in getattr(GEOMETRY, kind).items():
        assert in_picture(spot), place
        assert encloses(ring_of(province_of(place)), spot), place
        assert not any(encloses(ring, spot) for ring in GEOMETRY.islands + GEOMETRY.lakes), place


def test_units_hide_neither_each_other_nor_a_centre():
    for (a, here), (b, there) in combinations(GEOMETRY.units.items(), 2):
        assert province_of(a) == province_of(b) or math.dist(here, there) >= 36, (a, b)
    for place, spot in GEOMETRY.units.items():
        assert min(math.dist(spot, centre) for centre in GEOMETRY.centres.values()) >= 23, place


def test_a_dislodged_unit_shows_beside_whatever_took_its_place():
    for place, spot in GEOMETRY.dislodged.items():
        for other, taken in GEOMETRY.units.items():
            assert math.dist(spot, taken) >= 22, (place, other)


def test_a_rounded_line_touches_the_middle_of_its_inner_edges():
    assert smooth([(0, 0), (10, 0), (10, 5), (20, 5)]) == "M0 0q10 0 10 2.5t10 2.5"
    assert smooth([(0, 0), (4, -3)], [(4, -3), (9, 9), (0, 0)]) == "M0 0l4-3q5 12-4 3"
