"""What a picture of the board shows."""

import re
import struct
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.engine.board import Board, standard
from dipstats.engine.position import Position, Unit
from dipstats.engine.record import Moves, Shown, Turn
from dipstats.engine.replay import replay
from dipstats.engine.rules import default_rules, rules_named
from dipstats.engine.steps import steps
from dipstats.reports.board.base import base_map
from dipstats.reports.board.drawing import board_png, board_svg, can_draw, inline_board, inline_key
from dipstats.reports.board.geometry import standard_geometry
from dipstats.reports.board.overlay import overlay
from dipstats.reports.board.scene import Scene, scenes
from dipstats.reports.board.style import stylesheet
from dipstats.reports.palette import POWER_COLOURS

BOARD = standard()
SPOTS = standard_geometry().units
ASIDE = standard_geometry().dislodged
OPENING = Scene(BOARD.opening)
MAP_TEXT = files("dipstats.engine").joinpath("maps/standard.toml").read_text("utf-8")


def played(*turns):
    rules = rules_named(default_rules("judge"))
    moves = Moves("judge", list(turns))
    return scenes(steps(moves, rules, BOARD), replay(moves, rules, BOARD).final)


def spring(orders, **more):
    """A turn in which the only units are the ordered ones."""
    units = {p: [" ".join(order.split()[:2]) for order in orders.get(p, [])] for p in BOARD.powers}
    return Turn("S1902M", before=Shown(units), orders=orders, **more)


def drawn(scene):
    return ElementTree.fromstring(f"<g>{overlay(scene)}</g>")


def placed(scene, name):
    uses = drawn(scene).findall(f"use[@href='#b-{name}']")
    return sorted((int(use.get("x")), int(use.get("y"))) for use in uses)


def starts(scene, style):
    """Where each line or arrowhead of a style begins."""
    paths = "".join(path.get("d") for path in drawn(scene).findall(f"path[@class='{style}']"))
    return sorted((int(x), int(y)) for x, y in re.findall(r"M(-?\d+) (-?\d+)", paths))


def at(*places):
    return sorted(SPOTS[place] for place in places)


def nearest(point):
    return min(SPOTS, key=lambda place: abs(complex(*SPOTS[place]) - complex(*point)))


def painted(scene, fill):
    return {use.get("href")[3:] for use in drawn(scene).findall(f"g[@fill='{fill}']/use")}


def key_of(scene):
    return set(re.findall(r"</svg>([^<]+)</li>", inline_key([overlay(scene)])))


ATTACK = {
    "Austria": ["A VIE - GAL", "A BUD S A VIE - GAL"],
    "Russia": ["A GAL H", "F SEV - BLA"],
    "Turkey": ["F ANK - BLA", "A CON H"],
}


def test_the_opening_position():
    assert placed(OPENING, "RF") == at("SEV", "STP/SC")
    assert placed(OPENING, "RA") == at("MOS", "WAR")
    assert painted(OPENING, POWER_COLOURS["Italy"]) == {"NAP", "ROM", "VEN"}
    assert not painted(OPENING, "url(#b-unknown)")


def test_an_unknown_owner_is_not_shown_as_neutral():
    scene = Scene(Position("S1905M", {}, {"PAR": "Italy", "BEL": None}))
    assert painted(scene, "url(#b-unknown)") == BOARD.centres - {"PAR", "BEL"}
    assert sorted(drawn(scene).find("text").text) == ["?"] * 32 + ["I"]
    assert "Owner unknown" in key_of(scene) - key_of(OPENING)


def test_a_fleet_whose_coast_is_not_recorded_stands_inland():
    scene = Scene(Position("S1905M", {"SPA": Unit("France", "F", "SPA")}, {}))
    assert placed(scene, "FF") == at("SPA")


def test_moves_supports_holds_and_dislodgement():
    scene = played(spring(ATTACK))[0]
    assert starts(scene, "b-move") == at("VIE")
    assert starts(scene, "b-move b-failed") == at("ANK", "SEV")
    assert [nearest(tip) for tip in starts(scene, "b-failed-tip")] == ["BLA", "BLA"]
    assert len(placed(scene, "failed")) == 2
    assert starts(scene, "b-support") == at("BUD")
    assert placed(scene, "hold") == at("CON")
    assert placed(scene, "dislodged") == at("GAL")
    marks = {"Move", "Support", "Hold", "Failed", "Dislodged"}
    assert key_of(scene) - key_of(OPENING) == {*marks, "Owner unknown"}


def test_convoys_and_cut_supports():
    orders = {
        "England": ["A LON - NWY", "F NTH C A LON - NWY", "F ENG C A WAL - BRE"],
        "France": ["A BUR S A PAR", "A PAR H"],
        "Germany": ["A MUN - BUR"],
    }
    scene = played(spring(orders))[0]
    assert starts(scene, "b-convoy") == at("NTH")
    assert starts(scene, "b-convoy b-failed") == at("ENG")
    assert starts(scene, "b-support b-failed") == at("BUR")


@pytest.mark.parametrize(
    ("order", "arrival"),
    [("F GAS - SPA", "SPA/NC"), ("F MAO - SPA/SC", "SPA/SC"), ("A GAS - SPA/NC", "SPA")],
)
def test_an_arrow_points_to_where_the_unit_will_stand(order, arrival):
    (tip,) = starts(played(spring({"France": [order]}))[0], "b-tip")
    assert nearest(tip) == arrival


@pytest.mark.parametrize("order", ["A MUN - SWI", "A MUN - MUN", "A MUN S A XYZ", "A MUN B"])
def test_an_order_that_has_no_line_is_still_crossed(order):
    scene = played(spring({"Germany": [order]}))[0]
    assert [nearest(cross) for cross in placed(scene, "failed")] == ["MUN"]


def test_a_unit_that_has_yet_to_retreat_stands_aside():
    final = played(spring(ATTACK))[-1]
    assert placed(final, "AA") == at("BUD", "GAL")
    assert placed(final, "RA") == placed(final, "dislodged") == [ASIDE["GAL"]]


@pytest.mark.parametrize(
    ("orders", "style", "removed"),
    [(["A GAL R UKR"], "b-move", False), (["A GAL R VIE"], "b-move b-failed", True)],
)
def test_retreats(orders, style, removed):
    scene = played(spring(ATTACK), Turn("S1902R", orders={"Russia": orders}))[1]
    assert starts(scene, style) == [ASIDE["GAL"]]
    assert placed(scene, "removed") == ([ASIDE["GAL"]] if removed else [])


def test_builds_and_removals():
    nothing = {power: [] for power in BOARD.powers}
    before = Shown(
        units=nothing | {"Italy": ["A PIE", "F ION"]},
        centres=nothing | {"Italy": ["ROM"], "Russia": ["STP", "MOS"]},
    )
    orders = {"Italy": ["F ION D"], "Russia": ["F STP/NC B", "F MOS B", "WAIVE"]}
    scene = played(Turn("W1901A", before=before, orders=orders))[0]
    assert placed(scene, "RF") == placed(scene, "built") == at("STP/NC")
    assert placed(scene, "removed") == at("ION")
    assert [nearest(cross) for cross in placed(scene, "failed")] == ["MOS"]


def test_a_disagreement_is_marked_in_its_own_phase():
    turn = spring({"Germany": ["A MUN - BUR"]}, after=Shown({"Germany": ["A RUH"]}))
    first, final = played(turn)
    outlines = standard_geometry().outlines
    assert starts(first, "b-disputed") == sorted(outlines[code][0][0] for code in ("BUR", "RUH"))
    assert "Record disagrees" in key_of(first) - key_of(final)


def test_the_last_scene_follows_the_record():
    turn = spring({"Germany": ["A MUN - BUR"]}, after=Shown({"Germany": ["A RUH"]}))
    assert placed(played(turn)[-1], "GA") == at("RUH")


PLACES = st.sampled_from([*sorted(SPOTS), "SWI", "XYZ", "SPA/EC"])
ORDERS = st.builds(
    str.format,
    st.sampled_from(["{} - {}", "{} S {}", "{} S {} - {}", "{} C {} - {}", "{} R {}", "{} D", "<"]),
    st.sampled_from([*sorted(BOARD.opening.units), "XYZ"]),
    PLACES,
    PLACES,
)


@settings(max_examples=60)
@given(st.lists(ORDERS, max_size=40))
def test_any_orders_give_a_picture_whose_references_resolve(orders):
    turns = [Turn(phase, orders={"": orders}) for phase in ("S1901M", "F1901M", "W1901A")]
    for scene in played(*turns):
        picture = board_svg(scene, "1985AA")
        ids = [element.get("id") for element in ElementTree.fromstring(picture).iter()]
        assert all(ids.count(name) == 1 for name in set(re.findall(r"#(b-\w+)", picture)))


def test_a_title_stays_text():
    title = '</svg><script>"Tom" & Jörg\'s\x0b$game'
    picture = ElementTree.fromstring(board_svg(OPENING, title))
    assert picture.find("{*}title").text == picture.find("{*}text").text == title.replace("\v", " ")
    inline = ElementTree.fromstring(inline_board(OPENING, title.replace("\v", "")))
    assert inline.get("aria-label") == title.replace("\v", "")


def test_a_page_shows_its_scene_without_a_script_and_stays_small():
    assert f'<g class="scene">{overlay(OPENING)}</g>' in inline_board(OPENING, "1985AA")
    assert len(base_map()) < 25_000
    assert len(overlay(OPENING)) < 2_000


def test_every_class_is_styled_and_the_dark_theme_is_not_printed():
    scene = played(spring(ATTACK))[0]
    markup = inline_board(scene, "") + inline_key([overlay(scene)])
    used = {name for names in re.findall(r'class="([^"]+)"', markup) for name in names.split()}
    assert used - set(re.findall(r"\.([a-z][\w-]+)", stylesheet())) == {"scene"}
    assert "@media screen and (prefers-color-scheme: dark)" in stylesheet()


def test_png():
    png = board_png(OPENING, "1985AA")
    assert png[:4] == b"\x89PNG"
    assert struct.unpack(">I", png[16:20]) == (2400,)


def test_only_maps_with_the_standard_geography_can_be_drawn():
    assert can_draw(BOARD)
    assert can_draw(Board.parse(MAP_TEXT.replace('"A ROM"', '"F ROM"')))
    assert not can_draw(Board.parse(MAP_TEXT.replace("powers.Italy", "powers.Savoy")))
    assert not can_draw(Board.parse(MAP_TEXT.replace("BOH", "CZE")))
