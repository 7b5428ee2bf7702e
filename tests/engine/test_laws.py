"""What holds for any orders at all, on crowded boards where battles and convoys interlock."""

import random
from collections import Counter

import pytest

from dipstats.engine.orders import PARSED
from dipstats.engine.play import adjudicate
from dipstats.engine.position import Position, Unit, province_of
from dipstats.engine.rules import RULE_SETS
from dipstats.engine.rulings import rulings
from tests.engine.setups import BOARD

POWERS = BOARD.powers[:3]


def crowded_board(rng):
    middle = rng.choice(["NTH", "ENG", "ION", "MAO", "BLA", "BAL", "MUN"])
    units = {}
    for code, distance in sorted(BOARD.distances[middle].items()):
        if distance <= 2 and rng.random() < 0.85:
            fleet = code in BOARD.seas or (BOARD.reach("F", code) and rng.random() < 0.5)
            place = rng.choice(BOARD.coasts(code) or [code]) if fleet else code
            units[code] = Unit(rng.choice(POWERS), "F" if fleet else "A", place)
    return Position("F1905M", units, BOARD.opening.owners)


def interlocking_orders(rng, units):
    texts, goals = {}, {}
    for code, unit in units.items():
        if code not in texts and rng.random() < 0.45:
            goals[code] = goal = rng.choice(sorted(BOARD.reach(unit.kind, unit.place)))
            seas = sorted(BOARD.neighbours[code] & BOARD.seas & units.keys() - texts.keys())
            if unit.kind == "A" and seas and rng.random() < 0.8:
                goals[code] = goal = rng.choice(sorted(BOARD.neighbours[seas[0]] - BOARD.seas))
                texts |= {sea: f"F {sea} C A {code} - {goal}" for sea in seas[: rng.randint(1, 2)]}
            texts[code] = f"{unit} - {goal}" + " VIA" * (unit.kind == "A" and rng.random() < 0.2)
    for code, unit in units.items():
        near = BOARD.ranges[unit].provinces
        helps = [f"{o} - {goal}" for o, goal in goals.items() if province_of(goal) in near] * 3
        helps += sorted(near & units.keys() - goals.keys())
        texts.setdefault(code, f"{unit} S {rng.choice(helps)}" if helps else f"{unit} H")
    return [(units[code].power, text) for code, text in texts.items()]


def by_power(pairs):
    orders = {}
    for power, text in pairs:
        orders.setdefault(power, []).append(text)
    return orders


def census(units):
    return Counter((unit.power, unit.kind) for unit in units)


def check_laws(seed, rules):
    rng = random.Random(seed)
    before = crowded_board(rng)
    pairs = interlocking_orders(rng, before.units)
    pairs += interlocking_orders(rng, before.units)[:1]  # a unit may be ordered twice
    orders = by_power(pairs)
    result = adjudicate(before, orders, rules, BOARD)
    after = result.after

    rng.shuffle(pairs)
    assert adjudicate(before, by_power(pairs), rules, BOARD).after == after

    losers = [loser.unit for loser in after.dislodged.values()]
    assert census([*after.units.values(), *losers]) == census(before.units.values())
    for province, unit in after.units.items():  # keyed by province, so no two share one
        assert unit.province == province
        assert BOARD.can_stand(unit.kind, unit.place)
    for province, (unit, retreats) in after.dislodged.items():
        assert after.units[province].power != unit.power
        assert after.units.keys().isdisjoint(map(province_of, retreats))

    for ruling in rulings(before, orders, result):
        assert ruling.reason or ruling.outcome == "succeeded"
        if ruling.order.action == "move" and ruling.outcome == "succeeded":
            assert after.units[ruling.order.destination].power == ruling.power

    retreats = [
        (unit.power, f"{unit} R {rng.choice(places)}")
        for unit, places in after.dislodged.values()
        if places
    ]
    goals = Counter(PARSED[text].destination for _, text in retreats)
    settled = adjudicate(after, by_power(retreats), rules, BOARD).after
    assert len(settled.units) == len(after.units) + list(goals.values()).count(1)
    return result


@pytest.mark.parametrize("rules", RULE_SETS)
def test_laws(rules):
    results = [check_laws(seed, RULE_SETS[rules]) for seed in range(250)]
    assert any(result.stranded for result in results)
    assert any(result.after.dislodged for result in results)
