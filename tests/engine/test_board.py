import pickle

import pytest

from dipstats.engine.board import Board
from dipstats.engine.notation import load
from dipstats.engine.replay import replay
from dipstats.engine.rules import RULE_SETS, default_rules, rules_named
from dipstats.errors import BadInput, DipstatsError
from tests.engine.setups import BOARD

STRAIT = """
name = "strait"
first_year = 1
[powers.West]
homes = "WES"
units = ["A WES"]
[powers."Far East"]
homes = ["EAS"]
units = ["F EAS"]
[provinces]
WES = { centre = true, army = "MID", fleet = "SEA" }
MID = { centre = true, army = "WES EAS" }
EAS = { centre = true, army = "MID", fleet = "SEA" }
SEA = { name = "The Strait", fleet = "WES EAS" }
"""


def test_the_standard_map():
    assert (len(BOARD.provinces), len(BOARD.centres), len(BOARD.seas)) == (75, 34, 19)
    assert len(BOARD.opening.units) == 22
    assert BOARD.reach("F", "STP/SC") == {"BOT", "FIN", "LVN"}
    assert BOARD.reach("A", "NAF") == {"TUN"}
    assert BOARD.full_name("SPA/NC") == "Spain (nc)"


def test_a_game_is_won_on_a_users_map():
    board = pickle.loads(pickle.dumps(Board.parse(STRAIT)))
    moves = load("moves 1 zine\nS1M\norders West: A WES - MID\nF1M\norders Far East: F EAS - SEA\n")
    summary = replay(moves, RULE_SETS["2023"], board)
    assert (summary.winner, summary.chart) == ("West", {"West": {1: 2}, "Far East": {1: 1}})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('name = "strait"', "name = ", "not valid TOML"),
        ('name = "strait"', "", "needs `name`"),
        ("first_year = 1", "victory = 9", "has 3 centres"),
        ("first_year = 1", 'first_year = "1"', "must be a number"),
        ('army = "WES EAS"', 'army = "WES"', "from EAS to MID but not back"),
        ('army = "WES EAS"', 'army = "WES EAS SEA"', "move to SEA"),
        ("MID = { centre", "MID = { center", "the key `center`"),
        ('homes = "WES"', 'homes = "SEA"', "needs `centre = true`"),
        ('homes = "WES"', 'homes = "EAS"', "to another power"),
        ('"A WES"', '"A SEA"', "can stand there"),
        ('"A WES"', '"A EAS"', "two units open in EAS"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(old, new, words):
    with pytest.raises(BadInput, match=words):
        Board.parse(STRAIT.replace(old, new))


@pytest.mark.parametrize(
    ("source", "zine", "year", "name"),
    [
        ("droidippy", None, None, "godip"),
        ("saved-game", None, 2022, "webdiplomacy"),
        ("zine", "Excelsior", 1985, "excelsior"),
        ("zine", "DIPLOMANIA 26", 1969, "diplomania"),
        ("zine", "Hoodwink", 1991, "1982"),
        ("zine", None, 1966, "1971"),
        ("judge", None, 2000, "2000"),
        ("zine", None, None, "2023"),
    ],
)
def test_default_rules(source, zine, year, name):
    assert default_rules(source, zine, year) == name


def test_an_unknown_rule_set_lists_the_known():
    with pytest.raises(DipstatsError, match="1971, 1982"):
        rules_named("1999")
