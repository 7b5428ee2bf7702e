"""A game as named facts, the unit that is cited, disputed and corrected.

The facts are the game's own columns (`status`, `last season`, ...), `zine`, `gm`, `moves`,
`result`, and for each power `Italy players`, `Italy centres`, `Italy out` and `Italy 1905`.
"""

import json
from dataclasses import astuple
from typing import Any

from dipstats.registry.batch import GAME_FACTS
from dipstats.registry.chains import chain_text
from dipstats.registry.records import RESULTS, SCORING, Citation, Game, Tenure

SECRET = "(secret)"
NO_REASON = "no reason given"  # for a ruling of irregular
ATTRIBUTES = {
    **{column.replace("_", " "): column for column in GAME_FACTS},
    **{"zine": "zines", "gm": "gms", "moves": "moves"},
}


def is_chain(fact: str) -> bool:
    return fact in ("zine", "gm") or fact.endswith(" players")


def facts_of(game: Game) -> dict[str, Any]:
    """Every fact that is known."""
    facts = {fact: getattr(game, attribute) for fact, attribute in ATTRIBUTES.items()}
    facts["result"] = {power: seat.result for power, seat in game.seats.items() if seat.result}
    for power, seat in game.seats.items():
        facts[f"{power} players"] = seat.players
        facts[f"{power} centres"] = seat.centres
        facts[f"{power} out"] = seat.out
        for year, centres in seat.chart.items():
            facts[f"{power} {year}"] = centres
    return {fact: value for fact, value in facts.items() if value or isinstance(value, int)}


def set_fact(game: Game, fact: str, value: Any) -> None:
    """None makes the fact unknown."""
    if is_chain(fact):
        value = list(value or ())
    if fact in ATTRIBUTES:
        setattr(game, ATTRIBUTES[fact], value)
    elif fact == "result":
        for power in {*game.seats, *(value or ())}:
            game.seat(power).result = (value or {}).get(power)
    else:
        power, part = fact.rsplit(" ", 1)
        if not part.isdigit():
            setattr(game.seat(power), part, value)
        elif value is None:
            game.seat(power).chart.pop(int(part), None)
        else:
            game.seat(power).chart[int(part)] = value


def source_of(game: Game, fact: str) -> Citation:
    return next((c for c in reversed(game.citations) if c.fact == fact), game.citations[0])


def encoded(fact: str, value: Any) -> str:
    plain = [astuple(tenure) for tenure in value] if is_chain(fact) else value
    return json.dumps(plain, ensure_ascii=False, sort_keys=True)


def decoded(fact: str, text: str) -> Any:
    value = json.loads(text)
    return [Tenure(*fields) for fields in value] if is_chain(fact) else value


def in_words(fact: str, value: Any, secret: bool = False) -> str:
    if value is None:
        return "(nothing)"
    if secret and (fact in ("note", "irregular") or fact.endswith(" players")):
        return SECRET
    if is_chain(fact):
        return chain_text(value, "zines" if fact == "zine" else "players")
    if fact == "result":
        groups = {r: sorted(power for power in value if value[power] == r) for r in RESULTS}
        if any(groups[result] for result in SCORING):
            del groups["lost"]
        return "; ".join(f"{result}: {', '.join(who)}" for result, who in groups.items() if who)
    if fact == "moves":
        return "a record of moves"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
