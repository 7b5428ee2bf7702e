"""Short ways to write a position and its orders."""

from dipstats.engine.board import standard
from dipstats.engine.notation import load
from dipstats.engine.orders import PARSED
from dipstats.engine.play import adjudicate
from dipstats.engine.position import Position, Unit
from dipstats.engine.replay import replay
from dipstats.engine.rules import RULE_SETS
from dipstats.engine.rulings import rulings

BOARD = standard()
POWERS = {power[0]: power for power in BOARD.powers}


def lists(text):
    """`E: F NTH, A LON; F: A PAR` by power."""
    parts = (part.split(":") for part in text.split(";") if part.strip())
    return {
        POWERS[initial.strip()]: [item.strip() for item in items.split(",") if item.strip()]
        for initial, items in parts
    }


def position(units, phase="S1905M", centres=None):
    """`units` may be orders: each names its unit first."""
    placed = [
        Unit(power, *text.split()[:2]) for power, texts in lists(units).items() for text in texts
    ]
    owners = dict(BOARD.opening.owners)
    if centres is not None:
        owners = dict.fromkeys(owners) | {c: p for p, cs in lists(centres).items() for c in cs}
    return Position(phase, {unit.province: unit for unit in placed}, owners)


def run(before, orders, rules="2023"):
    """The position afterwards, and the rulings by the text of the order."""
    result = adjudicate(before, lists(orders), RULE_SETS[rules], BOARD)
    return result.after, {r.order.text: r for r in rulings(before, lists(orders), result)}


def move(orders, rules="2023"):
    return run(position(orders), orders, rules)


def moved(orders, rules="2023"):
    """The provinces whose units got where they were going."""
    _, found = move(orders, rules)
    return {
        PARSED[text].province
        for text, ruling in found.items()
        if ruling.order.action == "move" and ruling.outcome == "succeeded"
    }


def record(text, source="zine"):
    """Moves from the stored notation, without its first line and indented at will."""
    return load("\n".join([f"moves 1 {source}", *map(str.strip, text.splitlines())]))


def replayed(text, rules="2023", source="zine"):
    return replay(record(text, source), RULE_SETS[rules], BOARD)
