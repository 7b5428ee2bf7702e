"""Correcting any fact of a game, given its name and its value as text."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from dipstats.engine.rules import rules_named
from dipstats.errors import BadInput
from dipstats.registry.calendar import season, typed_date
from dipstats.registry.chains import parse_chain
from dipstats.registry.desk import Edit
from dipstats.registry.facts import set_fact
from dipstats.registry.issuing import issue
from dipstats.registry.numbers import Number, parse_number
from dipstats.registry.records import ENDED, SCORING
from dipstats.registry.results import parse_seat_result, parse_status
from dipstats.registry.values import game_year, whole_number, yes_or_no
from dipstats.registry.variants import REGULAR

_OF_GAME: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("label", "irregular", "note"), str),
    **dict.fromkeys(("started", "finished"), typed_date),
    **dict.fromkeys(("issue", "start issue"), whole_number),
    **dict.fromkeys(("anonymous", "conceded"), yes_or_no),
    "zine": partial(parse_chain, holders="zines"),
    "gm": partial(parse_chain, holders="gms"),
    "last season": season,
    "status": parse_status,
    "rules": lambda text: rules_named(text).name,
}
_OF_POWER: dict[str, Callable[[str], Any]] = {
    "players": parse_chain,
    "centres": whole_number,
    "out": game_year,
}
FACTS = (
    f"{', '.join(sorted([*_OF_GAME, 'variant', 'result', 'moves', 'number']))};"
    " or a power followed by"
    " players, result, centres, out or a game year"
)


def correct(edit: Edit, fact: str, text: str | None) -> None:
    """None makes the fact unknown."""
    game = edit.game
    fact = " ".join(fact.lower().replace("_", " ").replace("center", "centre").split())
    name, _, part = fact.rpartition(" ")
    part = "players" if part == "player" else part
    if fact in ("status", "result") and game.status in ("abandoned", "cancelled"):
        game.issue = None  # That bulletin reported an end which the game is not to have.
    if fact in _OF_GAME:
        set_fact(game, fact, text and _OF_GAME[fact](text))
        if fact == "status" and game.status != "finished":
            _correct_result(edit, None)
    elif fact == "variant":
        game.variant = edit.variants.name(text) if text and text.lower() not in REGULAR else None
        if not game.variant and (number := parse_number(game.name)) and number.designator:
            raise BadInput(f"{number} is a variant's number. Correct the number first.")
    elif fact == "result":
        _correct_result(edit, text)
    elif fact == "number" and text:
        _renumber(edit, text)
    elif fact == "moves" and text is None:
        game.moves = None
    elif name and part == "result":
        _correct_seat_result(edit, edit.power(name), text and parse_seat_result(text))
    elif name and (part in _OF_POWER or re.fullmatch(r"[0-9]{4}", part)):
        parse = _OF_POWER.get(part, whole_number)
        set_fact(game, f"{edit.power(name)} {part}", text and parse(text))
    else:
        raise BadInput(f"'{fact}' is not a fact that can be set. Choose from: {FACTS}.")
    if fact in ("status", "result") and game.status not in (*ENDED, "unknown", None):
        game.finished = None


def require_designator(edit: Edit, number: Number) -> None:
    """A Miller number must not say that the game is of another variant."""
    variant = edit.variants.get(edit.game.variant)
    if variant and variant.designator and number.designator not in (None, variant.designator):
        raise BadInput(f"{variant.name} is {variant.designator}, so its number cannot be {number}.")


def _renumber(edit: Edit, text: str) -> None:
    """The game still answers to the wrong number: a re-import uses it, and nobody else can."""
    game, number = edit.game, parse_number(text)
    if number is None:
        raise BadInput(f"'{text}' is not a number like 1985AA or 1990HWrb32.")
    held, named = parse_number(game.name), edit.variants.name
    # A wrong designator can be put right under the same capitals.
    keeps_capitals = False
    if held and held.designator and number.designator:
        keeps_capitals = (held.year, held.letters) == (number.year, number.letters)
        if named(game.variant or held.designator) == named(held.designator):
            game.variant = named(number.designator)
    if not keeps_capitals and str(number) not in (game.name, *game.other_names):
        issue(edit.archive, number)
    edit.changes.append(f"number: {number} (was {game.name})")
    game.other_names = [name for name in (game.name, *game.other_names) if name != str(number)]
    game.name = str(number)


def _correct_result(edit: Edit, text: str | None) -> None:
    """Those who lose a place in the result have simply lost; other fates are kept."""
    game = edit.game
    result = edit.result(text) if text else None
    victors = result.victors if result else []
    for seat in game.seats.values():
        if seat.result in SCORING or (not victors and seat.result != "eliminated"):
            seat.result = "lost" if victors else None
    for power in victors:
        game.seat(power).result = "won" if len(victors) == 1 else "draw"
    game.conceded = (result and result.conceded) or None
    if result:
        game.status = result.status


def _correct_seat_result(edit: Edit, power: str, result: str | None) -> None:
    seat = edit.game.seat(power)
    if result in SCORING or seat.result in SCORING:
        raise BadInput("To change who won or drew, correct the game's result, like 'E/F draw'.")
    seat.result = result or ("lost" if edit.game.victors else None)
