import pytest

from dipstats.engine.checks import judge
from tests.engine.setups import BOARD, replayed

ALL_BUT_ITALY = dict.fromkeys(set(BOARD.powers) - {"Italy"}, 5)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"centres": {"Italy": 18, "France": 17}}, "35 centres"),
        ({"centres": {"Italy": 0}, "results": {"Italy": "draw"}}, "cannot have shared the draw"),
        ({"out": {"Italy": 1904}, "results": {"Italy": "won"}}, "cannot have won"),
        ({"centres": {"Italy": 2}, "results": {"Italy": "eliminated"}}, "ends with 2 centres"),
        ({"centres": {"Italy": 18}, "results": {"France": "draw"}}, "won alone"),
        ({"results": {"Italy": "won", "France": "won"}}, "cannot each have won"),
        ({"chart": {"Italy": {1901: 2, 1902: 0, 1903: 1}}}, "comes back"),
        ({"chart": {"Italy": {1901: 4, 1902: 9}}}, "more than doubles in 1902"),
        ({"chart": {"Italy": {1901: 7}}}, "from 3 to 7"),
        ({"chart": {p: {1905: 5} for p in BOARD.powers}}, "35 centres in 1905"),
        ({"chart": {p: {1902: 4, 1903: 4 - (p == "Italy")} for p in BOARD.powers}}, "28 to 27"),
        ({"chart": {"Italy": {1903: 1, 1904: 0}}, "out": {"Italy": 1903}}, "going out in 1903"),
        ({"centres": {"Italy": 13}, "last_season": "F1902"}, "13 centres by 1902"),
        ({"out": {"Italy": 1909}, "last_season": "F1907"}, "outside the years"),
        (
            {"centres": {"Italy": 9, "France": 12}, "results": {"Italy": "won"}, "conceded": False},
            "France has more",
        ),
    ],
)
def test_impossible(facts, words):
    verdict = judge(BOARD, None, **facts)
    assert verdict.verdict == "impossible"
    assert words in verdict.detail


@pytest.mark.parametrize(
    "facts",
    [
        {"centres": {"Italy": 9, "France": 12}, "results": {"Italy": "won"}},  # conceded, perhaps
        {"centres": {"Italy": 17, "France": 17}, "results": {"Italy": "draw", "France": "draw"}},
        {"centres": ALL_BUT_ITALY | {"Italy": 4}},
        {"chart": {"Italy": {1901: 6, 1903: 15}}},
        {"chart": {"Italy": {1901: 4}}, "centres": {"Italy": 18}, "last_season": "F1910"},
    ],
)
def test_plausible(facts):
    assert judge(BOARD, None, **facts).verdict == "plausible"


def test_unchecked():
    assert (
        judge(BOARD, None, results={"Italy": "won"}, centres={"Italy": None}).verdict == "unchecked"
    )
    assert judge(None, None, centres={"Italy": 99}).verdict == "unchecked"


# Austria ends 1905 with four centres, and Turkey with none.
TURKEY_FALLS = """
    F1905M
    units Austria: A BUD; Turkey: A ARM
    centres Austria: BUD, VIE, SER; Turkey: RUM
    orders Austria: A BUD - RUM
    centres-after Austria: BUD, VIE, SER, RUM
"""


@pytest.mark.parametrize(
    ("facts", "verdict"),
    [
        ({"results": {"Austria": "draw", "Turkey": "draw"}}, "differs"),
        ({"out": {"Turkey": 1906}}, "differs"),
        ({"out": {"Austria": 1905}}, "differs"),
        ({"chart": {"Austria": {1905: 5}}}, "differs"),
        (
            {"results": {"Austria": "draw"}, "centres": {"Austria": 5}, "last_season": "F1905"},
            "differs",
        ),
        # The game went on after the last moves that we have.
        (
            {"results": {"Austria": "won"}, "centres": {"Austria": 18}, "last_season": "F1912"},
            "agrees",
        ),
        (
            {"results": {"Austria": "eliminated"}, "out": {"Austria": 1908, "Turkey": 1905}},
            "agrees",
        ),
    ],
)
def test_the_result_must_fit_the_moves(facts, verdict):
    assert judge(BOARD, replayed(TURKEY_FALLS), **facts).verdict == verdict


def test_a_win_on_the_board_is_no_draw():
    eighteen = ", ".join(sorted(BOARD.centres)[:18])
    won = replayed(f"F1912M\nunits Italy: A BUD\ncentres-after Italy: {eighteen}")
    assert judge(BOARD, won, results={"Italy": "won", "France": "lost"}).verdict == "agrees"
    assert judge(BOARD, won, results={"France": "won"}).verdict == "differs"
    assert judge(BOARD, won, results={"Italy": "draw"}).verdict == "differs"
