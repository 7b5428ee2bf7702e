import pytest

from dipstats.engine.adjustments import allowance
from dipstats.engine.play import play, winner
from dipstats.engine.rules import RULE_SETS
from tests.engine.setups import BOARD, lists, position, run

TWO_DISLODGED = (
    "A: A VIE - GAL, A BUD S A VIE - GAL; R: A GAL H, A SEV H; T: A ARM - SEV, F BLA S A ARM - SEV"
)


def russians_after(retreats):
    dislodged, _ = run(position(TWO_DISLODGED, "F1905M"), TWO_DISLODGED)
    after, _ = run(dislodged, retreats)
    return after, [unit.place for unit in after.units_of("Russia")]


@pytest.mark.parametrize(
    ("retreats", "places"),
    [
        ("R: A GAL R WAR, A SEV R UKR", ["UKR", "WAR"]),
        ("R: A GAL R UKR, A SEV R UKR", []),
        ("R: A GAL R VIE, A SEV D", []),
        ("R: A GAL - WAR", ["WAR"]),
        ("R: A GAL R WAR, A GAL R SIL", []),
        ("T: A GAL R WAR", []),
    ],
)
def test_retreats(retreats, places):
    assert russians_after(retreats)[1] == places


def test_centres_change_after_the_retreats():
    after, _ = russians_after("R: A GAL R RUM")
    assert (after.phase, after.owners["RUM"], after.owners["SEV"]) == ("W1905A", "Russia", "Turkey")


@pytest.mark.parametrize(
    ("builds", "built"),
    [
        ("F STP/NC B, A MOS B, F SEV B", ["A MOS", "F STP/NC"]),
        ("F STP B, F MOS B, A WAR B, A RUM B, A BER B", []),
        ("A SEV B, F SEV B", ["A SEV"]),
        ("MOS B, SEV B, WAIVE", ["A MOS"]),
    ],
)
def test_the_first_legal_builds_count(builds, built):
    before = position("R: A WAR, A UKR, A FIN", "W1905A", "R: MOS, SEV, STP, WAR, RUM")
    after, _ = run(before, f"R: {builds}")
    assert sorted(map(str, set(after.units.values()) - set(before.units.values()))) == built


@pytest.mark.parametrize(
    ("units", "centres", "rules", "removed"),
    [
        ("A MOS, A SIL", "SEV, WAR", "2000", None),
        ("A SPA, A GAL", "SPA", "2000", "SPA"),  # far from home
        ("A SPA, A GAL", "SPA", "2023", "GAL"),  # far from any centre that it owns
        ("A UKR, F BLA", "MOS", "2000", "BLA"),  # fleets first
        ("F BOT, F FIN", "MOS", "2000", "FIN"),  # Finland before Gulf of Bothnia
        ("F BOT, F FIN", "MOS", "godip", "BOT"),
        ("A SIL, F BER", "MOS", "godip", "BER"),
        ("F BLA, A SPA", "MOS", "excelsior", "BLA"),  # at sea, however near
        ("A UKR, A SPA", "MOS", "excelsior", "UKR"),  # not a centre
        ("A UKR, A GAL", "MOS", "excelsior", "GAL"),  # abroad
        ("A NWY, A GAL", "MOS", "diplomania", "GAL"),  # not a centre
        ("A ARM, A PRU", "MOS", "diplomania", "PRU"),  # north
    ],
)
def test_removals_that_were_not_ordered(units, centres, rules, removed):
    before = position(f"R: {units}", "W1905A", f"R: {centres}")
    after, _ = run(before, "", rules)
    assert before.units.keys() - after.units.keys() == ({removed} if removed else set())


def test_allowance_is_limited_by_room_at_home():
    before = position("E: F LON, F EDI; F: A PAR, A BUR", "W1905A", "E: LON, EDI, LVP, NWY; F: PAR")
    due = allowance(before, BOARD)
    assert (due["England"], due["France"], due["Italy"]) == (1, -1, 0)


def test_play_skips_phases_with_nothing_to_do():
    rules = RULE_SETS["2023"]
    fall = play(BOARD.opening, lists("T: A CON - BUL"), rules, BOARD)
    assert fall.phase == "F1901M"
    assert play(fall, {}, rules, BOARD).phase == "W1901A"
    assert play(fall, lists("T: A BUL - CON"), rules, BOARD).phase == "S1902M"


@pytest.mark.parametrize(
    ("centres", "rules", "won"),
    [(18, "2023", "Italy"), (17, "2023", None), (18, "diplomania", None)],
)
def test_winner(centres, rules, won):
    final = position("I: A ROM", "S1910M", "I: " + ", ".join(sorted(BOARD.centres)[:centres]))
    assert winner(final, RULE_SETS[rules], BOARD) == won
