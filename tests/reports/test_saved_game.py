import json

import pytest

from dipstats.engine.notation import load
from dipstats.engine.replay import replay
from dipstats.engine.rules import RULE_SETS
from dipstats.errors import DipstatsError
from dipstats.ingest.saved_game import read
from dipstats.reports.saved_game import saved_game
from tests.engine.setups import BOARD, record

GAME = """
    S1901M
    orders : LON - NTH, LVP - YOR, VEN - TYR, ROM - VEN
    F1901M
    orders : YOR - NWY, NTH C YOR - NWY, VEN - TRI, TYR S VEN - TRI, nonsense
    F1901R unplayed
    orders : TRI - ALB
"""


def exported(text=GAME):
    return saved_game("1901A", record(text, "droidippy"), RULE_SETS["godip"], BOARD)


def test_orders_are_written_in_full_under_their_powers():
    _, fall, retreats = json.loads(exported())["phases"]
    assert fall["orders"]["ENGLAND"] == ["A YOR - NWY VIA", "F NTH C A YOR - NWY"]
    assert fall["results"]["F TRI"] == ["dislodged"]
    assert retreats["orders"]["AUSTRIA"] == ["F TRI R ALB"]
    assert retreats["state"]["retreats"]["AUSTRIA"] == {"F TRI": ["ADR", "ALB"]}


def test_the_rule_set_comes_back_with_the_game():
    assert read(exported(), "1901A.json").games[0].rules == "godip"


def test_centres_that_are_unknown_come_back_unknown():
    text = exported("S1905M\nunits Italy: A ROM, A VEN\norders : ROM - TUS")
    moves = load(read(text, "1901A.json").games[0].moves)
    assert not moves.turns[0].before.centres
    assert replay(moves, RULE_SETS["godip"], BOARD).verdict == "agrees"


def test_the_diplomacy_package_loads_it_and_plays_on():
    export = pytest.importorskip("diplomacy.utils.export")
    game = export.from_saved_game_format(json.loads(exported()))
    game.process()
    assert game.get_current_phase() == "W1901A"
    assert sorted(game.get_units("AUSTRIA")) == ["A BUD", "A VIE", "F ALB"]
    assert "NWY" in game.get_centers("ENGLAND")


def test_a_record_with_no_position_is_refused():
    with pytest.raises(DipstatsError, match="shows no position"):
        exported("W1905A\norders : A ROM B")
