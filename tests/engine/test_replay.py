import pickle

import pytest

from dipstats.engine.replay import Replay
from dipstats.engine.rules import RULE_SETS
from dipstats.engine.steps import position_at, steps
from dipstats.errors import DipstatsError
from tests.engine.setups import BOARD, record, replayed

FIRST_YEAR = """
S1901M
orders Turkey: A CON - BUL, F ANK - BLA; Russia: F SEV - BLA, F STP - BOT
F1901M
units Turkey: A BUL, A SMY, F ANK
orders Turkey: A BUL - GRE
centres-after Turkey: ANK, CON, GRE, SMY
W1901A
orders Turkey: A CON B
"""
# Russia is dislodged from Galicia, and may retreat to BOH, RUM, SIL, UKR or WAR.
ATTACK = """
{0}1905M
units Austria: A BUD, A VIE; Russia: A GAL
orders Austria: A VIE - GAL, A BUD S A VIE - GAL; Russia: A GAL H
"""
SPRING, FALL = ATTACK.format("S"), ATTACK.format("F")


def test_a_whole_game_gives_its_chart_and_openings():
    summary = replayed(FIRST_YEAR)
    assert (summary.verdict, summary.whole, summary.last_phase) == ("agrees", True, "W1901A")
    assert (summary.chart["Turkey"], summary.chart["Russia"]) == ({1901: 4}, {1901: 4})
    assert summary.final.phase == "S1902M"
    assert summary.openings == {
        "Russia": "A MOS H, F SEV - BLA, F STP/SC - BOT, A WAR H",
        "Turkey": "F ANK - BLA, A CON - BUL, A SMY H",
    }


@pytest.mark.parametrize("text", [FIRST_YEAR, SPRING, "S1905R\norders Russia: A GAL D"])
def test_a_summary_can_be_cached(text):
    summary = replayed(text)
    assert Replay.from_json(summary.to_json()) == pickle.loads(pickle.dumps(summary)) == summary


def test_a_difference_names_the_phase_the_units_and_the_reason():
    summary = replayed(FIRST_YEAR.replace("A SMY, F ANK", "A SMY, F BLA"))
    assert (summary.verdict, summary.phase) == ("differs", "S1901M")
    assert "gives Turkey F BLA where the rules give F ANK" in summary.detail
    assert "F SEV also moved there, 1 against 1" in summary.detail
    assert "no other rule set agrees" in summary.detail
    assert "BLA" in summary.final.units  # it carries on from the record


def test_a_fall_is_blamed_for_what_only_the_spring_shows():
    summary = replayed(FIRST_YEAR + "S1902M unplayed\nunits Turkey: A CON, A SER, A SMY, F ANK")
    assert (summary.verdict, summary.phase) == ("differs", "F1901M")


def test_another_rule_set_is_named_if_it_agrees():
    kidnap = """
        S1905M
        units Italy: A ROM; Turkey: A NAP, F TYS
        orders Italy: A ROM - NAP; Turkey: A NAP - ROM, F TYS C A ROM - NAP
        F1905M unplayed
        units Italy: A NAP; Turkey: A ROM, F TYS
    """
    assert replayed(kidnap).detail.endswith("agrees with these rule sets: 1971.")


def test_a_wrong_opening_position_differs():
    summary = replayed("S1901M unplayed\nunits Italy: A ROM, A VEN, A NAP", source="droidippy")
    assert (summary.verdict, summary.phase) == ("differs", "S1901M")


def test_a_turn_alone_is_derived_and_its_centres_stay_unknown():
    summary = replayed(SPRING)
    assert (summary.verdict, summary.whole, summary.chart) == ("derived", False, {})
    assert summary.final.rows() == [
        ("Austria", "army", "BUD", False),
        ("Austria", "army", "GAL", False),
        ("Russia", "army", "GAL", True),
    ]


@pytest.mark.parametrize(
    ("marks", "verdict"),
    [
        ("dislodged: GAL; succeeded: VIE; stayed: BUD", "agrees"),
        ("retreats: GAL, BOH, RUM, SIL, UKR, WAR", "agrees"),
        ("retreats: GAL, BOH, RUM, SIL, UKR", "differs"),
        ("annihilated: GAL", "differs"),
        ("stayed: GAL", "differs"),
        ("bounce: VIE", "differs"),
        ("cut: BUD", "differs"),
        ("no such order: BUD", "differs"),
        ("no unit: VIE", "differs"),
        ("dislodged: WAR", "differs"),
    ],
)
def test_printed_outcomes_are_compared(marks, verdict):
    assert replayed(f"{SPRING}marks {marks}").verdict == verdict


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        ("centres-after Austria: BUD, VIE, TRI; Russia: WAR", "agrees"),
        ("centres-after Austria: VIE, TRI", "differs"),  # it stands in Budapest
        ("centres-after Austria: BUD, VIE, TRI\nmarks adjusts: Austria, 1", "agrees"),
        ("centres-after Austria: BUD, VIE, TRI\nmarks adjusts: Austria, 2", "differs"),
        ("centres-after Austria: BUD, VIE, TRI\nmarks centres: Austria, 4", "differs"),
        ("centres-after Austria: BUD, GAL", "differs"),
    ],
)
def test_centres_printed_with_a_fall(printed, verdict):
    assert replayed(FALL + printed).verdict == verdict


@pytest.mark.parametrize(("place", "verdict"), [("UKR", "agrees"), ("VIE", "differs")])
def test_a_missing_retreat_is_read_off_the_next_position(place, verdict):
    later = f"F1905M\nunits Austria: A BUD, A GAL; Russia: A {place}"
    assert replayed(SPRING + later).verdict == verdict


def test_a_unit_may_retreat_unrecorded_and_then_be_removed():
    later = "W1905A\norders Russia: A UKR D\nmarks succeeded: UKR\nS1906M\nunits Russia: "
    assert replayed(FALL + later).verdict == "agrees"


def test_a_lost_mail_of_retreats_is_a_gap_and_not_a_disbanding():
    later = "W1905A\norders Russia: A UKR D\nmarks succeeded: UKR"
    summary = replayed(FALL + later, source="judge")
    assert (summary.verdict, summary.final.phase) == ("derived", "F1905R")


def test_a_gap_resumes_from_the_next_position():
    summary = replayed(FIRST_YEAR + SPRING)
    assert (summary.verdict, summary.whole, summary.last_phase) == ("agrees", False, "S1905M")
    assert "gap at S1902M" in summary.detail
    assert summary.final.owners == {}


def test_builds_before_the_first_position_are_not_played():
    assert replayed("W1904A\norders Austria: A VIE B" + SPRING).verdict == "derived"


def test_elimination_is_dated():
    lone = """
        F1905M
        units Austria: A BUD, A SER; Turkey: A ARM
        centres Austria: BUD, VIE, SER; Turkey: RUM
        orders Austria: A BUD - RUM
    """
    summary = replayed(lone)
    assert (summary.eliminated, summary.chart["Turkey"]) == ({"Turkey": 1905}, {1904: 1, 1905: 0})


@pytest.mark.parametrize(
    ("lists", "words"),
    [
        ("units England: A LON, F SPA", "could have arisen"),
        ("units England: A NTH", "no such unit can stand"),
        ("units England: F MUN", "no such unit can stand"),
        ("units England: A LON; France: F LON", "2 units stand in LON"),
        ("units England: A LON, A WAL\ncentres England: LON", "more units (2) than centres (1)"),
        ("units England: A LON\ncentres England: LON; France: LON", "for England and France"),
        ("units England: A LON\ncentres England: WAL", "is not one"),
        ("units Spain: A POR", "not a power"),
        ("centres England: LON; France: LON", "for England and France"),
        ("centres England: LON", "could have arisen"),
    ],
)
def test_a_position_alone(lists, words):
    summary = replayed(f"S1905M unplayed\n{lists}")
    assert summary.verdict == ("plausible" if "arisen" in words else "impossible")
    assert words in summary.detail


def test_steps_carry_the_rulings_and_the_disagreement():
    moves = record(FIRST_YEAR.replace("A SMY, F ANK", "A SMY, F BLA"))
    spring, fall, winter = steps(moves, RULE_SETS["2023"], BOARD)
    assert len(spring.rulings) == 22
    assert (spring.disputed, fall.disagreement) == ({"ANK", "BLA"}, None)
    assert "ANK" in spring.after.units
    assert "BLA" in fall.before.units
    assert (fall.after.owners["GRE"], winter.phase) == ("Turkey", "W1901A")


def test_position_at_any_phase():
    def at(phase):
        return position_at(record(FIRST_YEAR), RULE_SETS["2023"], BOARD, phase)

    assert at("S1901M") == BOARD.opening
    assert "BUL" in at("f1901m").units
    assert "CON" not in at("W1901A").units
    assert "CON" in at("S1902M").units
    with pytest.raises(DipstatsError, match="between S1901M and S1902M"):
        at("F1902M")
