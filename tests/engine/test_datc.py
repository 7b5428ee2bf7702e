"""The Diplomacy Adjudicator Test Cases, from the corpus."""

import json
import re
from dataclasses import replace

import pytest

from dipstats.engine.orders import PARSED
from dipstats.engine.play import adjudicate
from dipstats.engine.position import Dislodged, Position, Unit, province_of
from dipstats.engine.removals import GODIP_CODES
from dipstats.engine.rules import RULE_SETS
from dipstats.engine.rulings import rulings
from tests.engine.setups import BOARD, POWERS

WORDS = {"supports": "S", "convoys": "C", "hold": "H", "holds": "H", "disband": "D", "build": "B"}
WORDS |= {theirs.lower(): ours for ours, theirs in GODIP_CODES.items()}


def entry(text):
    """The power and the order, or unit, in our notation."""
    power, rest = text.lower().split(maxsplit=1)
    rest = re.sub(r"\((..)\)", r"/\1", rest).replace("via convoy", "via")
    rest = re.sub(r"^\s*(build|remove)\s+(.*)", r"\2 \1", re.sub("->?", " - ", rest))
    words = [WORDS.get(word, word.upper()) for word in rest.replace("remove", "d").split()]
    return POWERS[power.strip()[0].upper()], " ".join(words)


def unit(text):
    power, rest = entry(text)
    return Unit(power, *rest.split()[:2])


def by_province(units):
    return {each.province: each for each in units}


def orders_of(texts):
    orders = {}
    for power, order in map(entry, texts):
        orders.setdefault(power, []).append(order)
    return orders


# Version 3.0

EDITIONS = {name: RULE_SETS[name] for name in ("1971", "1982", "2023")}
EDITIONS["dptg"] = replace(RULE_SETS["2023"], adjacent_convoy="stated")

# Where the file's own program departs from the DATC's text, or cannot write the case, we follow
# the text.
DISLODGED_IN_H = ["GER: F kie supports A ruh -> hol", "GER: A ruh -> hol"]
AS_IN_THE_TEXT = {
    "t6b02": {"orders": {"FRA: F gas -> spa": "Succeeds"}},
    "t6b10": {"orders": {"FRA: F spa(nc) -> lyo": "Succeeds"}},
    "t6b12": {"orders": {"FRA: A gas -> spa(nc)": "Succeeds"}},
    "t6j02": {"civil_disorder": ["FRA: F lyo"]},
    "t6j09_civil_disorder_must_be_counted_from_both_coasts_second_scenario": {
        "starting_state": ["RUS: A gre", "RUS: A sev", "RUS: F ska"],
        "occupiers": {"war": "GER", "mos": "ENG", "gre": "TUR"},
        "civil_disorder": ["RUS: A gre"],
    },
    "t6h01": {
        "orders": {
            "AUS: F tri -> alb": "Fails",
            "AUS: A ser supports F tri -> alb": "Fails",
            "TUR: F gre -> alb": "Fails",
        }
    },
    "t6h02": {
        "preceding_main_phase": {
            "orders": {
                "ENG: A lvp -> edi": "Succeeds",
                "ENG: F yor supports A lvp -> edi": None,
                "ENG: F nwy hold": "Fails",
                "RUS: F edi hold": "Fails",
                "RUS: A swe supports A fin -> nwy": None,
                "RUS: A fin -> nwy": "Succeeds",
                "RUS: F hol hold": "Fails",
                **dict.fromkeys(DISLODGED_IN_H),
            }
        },
        "orders": {
            "ENG: F nwy -> nth": "Fails",
            "RUS: F edi -> nth": "Fails",
            "RUS: F hol supports F edi -> nth": "Fails",
        },
    },
    "t6h03": {
        "preceding_main_phase": {
            "orders": {"ENG: F nth hold": None, "ENG: A hol hold": "Fails"}
            | dict.fromkeys(DISLODGED_IN_H)
        },
        "orders": {"ENG: A hol -> yor": "Fails", "ENG: F nth convoys hol -> yor": "Fails"},
    },
}
OUTCOMES_IN_THE_TEXT = {
    "t6a05": {"ENG: A lvp supports A yor -> yor": "Fails"},
    "t6b15": {"ENG: F mao -> spa(nc)": "Fails"},
    "t6g11": {"ENG: F nth -> ska": "Succeeds", "RUS: A swe -> nwy": "Fails"},
}
NOT_IN_THE_FILE = {
    "name": "t6d16",
    "phase": "Main",
    "orders": {
        "ENG: A lon hold": "Fails",
        "ENG: F nth convoys bel -> lon": None,
        "FRA: F eng supports A bel -> lon": None,
        "FRA: A bel -> lon": "Succeeds",
    },
}


def wrong_outcomes(before, expected, rules):
    orders = orders_of(expected)
    result = adjudicate(before, orders, rules, BOARD)
    found = {(r.power, r.order.text): r for r in rulings(before, orders, result)}
    wrong = []
    for text, outcome in expected.items():
        ruling = found[entry(text)]
        succeeded = ruling.outcome == "succeeded" and not ruling.dislodged
        if outcome and succeeded != (outcome == "Succeeds"):
            wrong.append(f"{text}: {ruling.outcome} ({ruling.reason})")
    return result, wrong


def start_of(case):
    ordered = [unit(text) for text in case["orders"] if "build" not in text]
    return by_province(ordered) | by_province(map(unit, case.get("starting_state", [])))


def run_version_3(case):
    rules = EDITIONS[case.get("edition", "2023")]
    if case["phase"] == "Main":
        return wrong_outcomes(Position("S1901M", start_of(case), {}), case["orders"], rules)[1]
    if case["phase"] == "Retreat":
        main = case["preceding_main_phase"]
        result, wrong = wrong_outcomes(
            Position("S1901M", start_of(main), {}), main["orders"], rules
        )
        return wrong + wrong_outcomes(result.after, case["orders"], rules)[1]
    units = by_province(map(unit, case.get("starting_state", [])))
    owners = BOARD.opening.owners | {c: units[c].power for c in BOARD.centres & units.keys()}
    owners |= {c.upper(): POWERS[power[0]] for c, power in case.get("occupiers", {}).items()}
    result, wrong = wrong_outcomes(Position("W1901A", units, owners), case["orders"], rules)
    if set(result.removed_by_rule) != set(map(unit, case.get("civil_disorder", []))):
        wrong.append(f"removed {result.removed_by_rule}")
    return wrong


def test_version_3(corpus):
    cases = json.loads((corpus / "datc" / "datc_v3.json").read_text())["cases"]
    for case in cases:
        number = case["name"][:5]
        case |= AS_IN_THE_TEXT.get(number, {}) | AS_IN_THE_TEXT.get(case["name"], {})
        case["orders"] |= OUTCOMES_IN_THE_TEXT.get(number, {})
    assert len(cases) == 171
    failures = {
        (case["name"], case.get("edition")): wrong
        for case in [*cases, NOT_IN_THE_FILE]
        if (wrong := run_version_3(case))
    }
    assert failures == {}


# Version 2.4


def version_2_cases(corpus):
    cases = {}
    for raw in (corpus / "datc" / "datc_v2.4_06.txt").read_text("latin-1").splitlines():
        word, _, rest = raw.partition("#")[0].strip().partition(" ")
        if word == "CASE":
            case = cases[rest.strip() + "+" * (rest.strip() in cases)] = {}
        elif cases and re.fullmatch("[A-Z_]+", word):
            section = case[word] = [rest] if rest else []
        elif cases and word:
            section.append(f"{word} {rest}")
    return cases


def dislodged_in(case, units, rules):
    """The file gives each earlier order's outcome, and we work the retreats out from those."""
    moves = [
        (line.startswith("SUCCESS"), order)
        for line in case["PRESTATE_RESULTS"]
        if (order := PARSED[entry(line.partition(":")[2])[1]]).action == "move"
    ]
    earlier = [line.partition(":")[2] for line in case["PRESTATE_RESULTS"]]
    before = Position("S1901M", by_province(map(unit, earlier)), {})
    replayed = adjudicate(before, orders_of(earlier), rules, BOARD).after
    losers = by_province(map(unit, case.get("PRESTATE_DISLODGED", [])))
    if replayed.units == units and replayed.dislodged.keys() == losers.keys():
        return replayed.dislodged
    # Some cases abridge the earlier orders, so that they cannot be replayed.
    dislodged = {}
    for province, loser in losers.items():
        barred = {o.destination for won, o in moves if not won}
        barred |= {o.province for won, o in moves if won and o.destination == province}
        places = BOARD.reach(loser.kind, loser.place)
        retreats = [p for p in places if province_of(p) not in barred | units.keys()]
        dislodged[province] = Dislodged(loser, tuple(retreats))
    return dislodged


def run_version_2(case, rules):
    kind = case.get("PRESTATE_SETPHASE", ["Movement"])[0].split()[-1]
    phase = {"Movement": "S1901M", "Retreat": "S1901R", "Adjustment": "W1901A"}[kind]
    units = by_province(map(unit, case["PRESTATE"]))
    owners = {u.province: u.power for u in map(unit, case.get("PRESTATE_SUPPLYCENTER_OWNERS", []))}
    dislodged = dislodged_in(case, units, rules) if kind == "Retreat" else {}
    before = Position(phase, units, dict.fromkeys(BOARD.centres) | owners, dislodged)
    after = adjudicate(before, orders_of(case["ORDERS"]), rules, BOARD).after
    expected = set(map(unit, case["PRESTATE" if "POSTSTATE_SAME" in case else "POSTSTATE"]))
    losers = set(map(unit, case.get("POSTSTATE_DISLODGED", [])))
    doomed = {loser.unit for loser in after.dislodged.values() if not loser.retreats}
    found = {loser.unit for loser in after.dislodged.values()}
    return (set(after.units.values()) ^ expected) | ((found ^ losers) - doomed)


@pytest.mark.parametrize("name", ["2000", "godip"])
def test_version_2_4(corpus, name):
    cases = version_2_cases(corpus)
    assert len(cases) == 167
    failures = {
        n: wrong for n, case in cases.items() if (wrong := run_version_2(case, RULE_SETS[name]))
    }
    assert failures == {}
