"""Our own cases. Each outcome is worked from the rulebook."""

import pytest

from tests.engine.setups import move, moved

RING = "A: A VIE - BUD, A BUD - GAL; R: A GAL - VIE"
BATTLES = {
    "standoff": ("A: A VIE - GAL; R: A WAR - GAL", ""),
    "supported attack": ("A: A VIE - GAL, A BUD S A VIE - GAL; R: A WAR - GAL", "VIE"),
    "support cut": ("A: A VIE - GAL, A BUD S A VIE - GAL; R: A GAL H, A RUM - BUD", ""),
    "own unit cuts nothing": (
        "A: A VIE - GAL, A BUD S A VIE - GAL, A SER - BUD; R: A GAL H",
        "VIE",
    ),
    "no cut from the target": ("A: A VIE - GAL, A BUD S A VIE - GAL; R: A GAL - BUD", "VIE"),
    "dislodged by the target": (
        "A: A VIE - GAL, A BUD S A VIE - GAL; R: A GAL - BUD, A RUM S A GAL - BUD, A WAR - GAL",
        "GAL",
    ),
    "column": ("G: A BER - MUN, A MUN - BUR, A BUR - GAS", "BER MUN BUR"),
    "blocked column": ("G: A BER - MUN, A MUN - BUR; F: A BUR H", ""),
    "no swap by land": ("F: A PAR - BUR; G: A BUR - PAR", ""),
    "ring": (RING, "VIE BUD GAL"),
    "ring stood off": (f"{RING}; T: A RUM - BUD", ""),
    "ring with a tail": (f"{RING}, A BOH S A GAL - VIE; I: A TYR - VIE", "VIE BUD GAL"),
    "no dislodging one's own": ("F: A PAR - BUR, A BUR H; G: A MUN S A PAR - BUR", ""),
    "no helping against one's own": ("F: A PAR S A MUN - BUR, A BUR H; G: A MUN - BUR", ""),
    "mover has no hold support": (
        "F: A BUR - RUH, A PAR S A BUR; G: A RUH H, A MUN - BUR, A BEL S A MUN - BUR",
        "MUN",
    ),
    "loser keeps nobody out": (
        "F: A BUR - MUN, A RUH S A BUR - MUN, A PAR - BUR; G: A MUN - BUR",
        "BUR PAR",
    ),
    "beleaguered garrison": (
        "A: A SER H; T: A BUL - SER, A GRE S A BUL - SER; R: A RUM - SER, A BUD S A RUM - SER",
        "",
    ),
    "convoy": ("I: A TUN - SYR, F ION C A TUN - SYR; T: F EAS C A TUN - SYR", "TUN"),
    "convoy with a link missing": ("I: A TUN - SYR, F ION C A TUN - SYR; T: F EAS H", ""),
    "sunk convoy cuts nothing": (
        "I: A TUN - GRE, F ION C A TUN - GRE; A: A SER H;"
        "T: F EAS - ION, F AEG S F EAS - ION, A GRE S A BUL - SER, A BUL - SER",
        "EAS BUL",
    ),
    "paradox fails the convoy": (
        "I: A TUN - GRE, F ION C A TUN - GRE; T: F AEG - ION, F GRE S F AEG - ION",
        "AEG",
    ),
    "only coast is understood": ("T: F AEG - BUL", "AEG"),
    "one of two coasts is not": ("T: F CON - BUL", ""),
    "no coastal crawl": ("T: F CON - BUL/EC, F BUL/SC - CON", ""),
    "two orders": ("F: A PAR - BUR, A PAR - PIC", ""),
    "one legal order of two": ("F: A PAR - BUR, A PAR - MOS", "PAR"),
    "the same order twice": ("F: A PAR - BUR, A PAR - BUR", "PAR"),
}


@pytest.mark.parametrize(("orders", "movers"), BATTLES.values(), ids=BATTLES)
def test_who_moves(orders, movers):
    assert moved(orders) == set(movers.split())


OWN_SWAP = "I: A ROM - NAP, F TYS C A ROM - NAP; T: A NAP - ROM"
KIDNAP = "I: A ROM - NAP; T: A NAP - ROM, F TYS C A ROM - NAP"
TWO_ROUTES = "I: A TUN - NAP, F TYS C A TUN - NAP, F ION C A TUN - NAP"
OTHER_COAST = "T: F CON - BUL/EC, A SER S F CON - BUL/SC; R: A BUL H"
NO_CUT = f"{TWO_ROUTES}; T: F AEG - ION, F NAP S F AEG - ION"


@pytest.mark.parametrize(
    ("orders", "rules", "movers"),
    [
        (OWN_SWAP, "2023", "ROM NAP"),
        (OWN_SWAP, "1971", "ROM NAP"),
        (OWN_SWAP, "webdiplomacy", ""),
        (OWN_SWAP.replace("NAP,", "NAP VIA,"), "webdiplomacy", "ROM NAP"),
        (OWN_SWAP, "diplomania", ""),
        (KIDNAP, "1971", "ROM NAP"),
        (KIDNAP, "1982", ""),
        ("I: A ROM - NAP VIA", "godip", "ROM"),
        ("I: A ROM - NAP VIA", "2023", ""),
        (f"{TWO_ROUTES}; T: F AEG - ION, F EAS S F AEG - ION", "1971", "AEG"),
        (f"{TWO_ROUTES}; T: F AEG - ION, F EAS S F AEG - ION", "1982", "AEG TUN"),
        (NO_CUT, "1982", "AEG"),
        (NO_CUT, "2000", ""),
        ("T: F AEG - BUL", "diplomania", ""),
        (OTHER_COAST, "2023", ""),
        (OTHER_COAST, "webdiplomacy", "CON"),
    ],
)
def test_rule_sets_differ(orders, rules, movers):
    assert moved(orders, rules) == set(movers.split())


def test_retreats_leave_out_the_attacker_the_occupied_and_the_stood_off():
    after, _ = move(
        "A: A VIE - GAL, A BUD S A VIE - GAL; R: A GAL H, A MOS - UKR, A WAR H; T: A SEV - UKR"
    )
    assert after.dislodged["GAL"].retreats == ("BOH", "RUM", "SIL")


@pytest.mark.parametrize(
    ("orders", "order", "outcome", "words"),
    [
        (BATTLES["support cut"][0], "A VIE - GAL", "bounced", "support from BUD was cut by RUM"),
        (BATTLES["support cut"][0], "A BUD S A VIE - GAL", "cut", "cut by A RUM"),
        (BATTLES["standoff"][0], "A VIE - GAL", "bounced", "A WAR also moved there, 1 against 1"),
        (BATTLES["paradox fails the convoy"][0], "A TUN - GRE", "disrupted", "paradox"),
        (BATTLES["sunk convoy cuts nothing"][0], "A TUN - GRE", "disrupted", "ION was dislodged"),
        ("F: A PAR S A BUR - PIC, A BUR - MUN", "A PAR S A BUR - PIC", "void", "ordered to MUN"),
        ("T: F CON - BUL", "F CON - BUL", "illegal", "two coasts"),
        ("E: A LON - BEL", "A LON - BEL", "illegal", "no fleets could convoy"),
        ("E: A LON B", "A LON B", "illegal", "in this phase"),
    ],
)
def test_rulings_say_why(orders, order, outcome, words):
    ruling = move(orders)[1][order]
    assert ruling.outcome == outcome
    assert words in ruling.reason
