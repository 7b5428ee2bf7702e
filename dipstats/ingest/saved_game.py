"""Reads saved-game JSON, as the `diplomacy` package and Cicero write it. Messages are dropped.

The lists of `retreats` are not compared: that package writes wrong ones after a convoyed attack.
"""

import json
import re
from pathlib import PurePath
from typing import Any, TypeVar

from dipstats.engine.board import standard
from dipstats.engine.memo import Memo
from dipstats.engine.notation import dump
from dipstats.engine.orders import PARSED, UNREADABLE
from dipstats.engine.phases import MOVEMENT, NUMBER
from dipstats.engine.position import province_of
from dipstats.engine.record import MOST_TURNS, Mark, Moves, Shown, Turn
from dipstats.engine.rules import RULE_SETS
from dipstats.errors import BadInput
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry.records import Game

MOST_CHARACTERS = 200_000_000
Value = TypeVar("Value")
Json = dict[str, Any]

_TYPE_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "text"}
# The results that the `diplomacy` package writes for a move or a unit.
_MARKS = {"bounce": "failed", "no convoy": "failed", "dislodged": "dislodged"}


def fits(text: str) -> bool:
    return bool(re.match(r"\ufeff?\s*\{", text)) and '"phases"' in text


def read(text: str, file: str) -> Reading:
    """One game, named after the file; or one game a line, each named by the file and its line."""
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"a file of saved games may have at most {MOST_CHARACTERS:,} characters")
    text, stem = text.removeprefix("\ufeff"), PurePath(file).stem
    lines = [(row, line) for row, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if len(lines) < 2 or not all(line[0] == "{" and fits(line) for _, line in lines[:2]):
        return Reading(games=[_read_game(text, stem)])
    reading = Reading()
    for row, line in lines:
        try:
            reading.games.append(_read_game(line, f"{stem}-{row}"))
        except BadInput as error:
            reading.problems.append(Problem(file, row, str(error)))
            reading.rejected += line + "\n"
    return reading


def _read_game(text: str, name: str) -> Game:
    saved = _parse(text)
    stated = _part(saved, "rule_set", str, "the game")  # our own export says which it follows
    rules = stated if stated in RULE_SETS else None
    game = Game(name, variant=_variant(saved), rules=rules, moves=dump(_read_moves(saved)))
    if victors := _stated_victors(saved["phases"][-1]):
        game.status = "finished"
        for power in victors:
            game.seat(power).result = "won" if len(victors) == 1 else "draw"
    return game


def _stated_victors(last: object) -> list[str]:
    """From the note that closes a finished game, such as `Victory by: ENG, FRA`."""
    if not isinstance(last, dict) or last.get("name") != "COMPLETED":
        return []
    state = _part(last, "state", dict, "COMPLETED")
    heading, _, names = _part(state, "note", str, "COMPLETED").partition(": ")
    powers = {power[:3]: power.title() for power in _part(state, "centers", dict, "COMPLETED")}
    stated = names.split(", ")
    if heading != "Victory by" or len(powers) < len(state.get("centers") or ()):
        return []  # three letters do not tell this map's powers apart
    return [powers[name] for name in stated] if set(stated) <= powers.keys() else []


def _variant(saved: Json) -> str | None:
    name = _part(saved, "map", str, "the game")
    return None if name.lower() in ("", "standard") else name[:60]


def read_moves(text: str) -> Moves:
    return _read_moves(_parse(text))


def _parse(text: str) -> Json:
    try:
        saved = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"this is not valid JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise BadInput("this JSON nests too deeply, or holds too long a number") from None
    if not isinstance(saved, dict):
        raise BadInput("a saved game is a JSON object with `phases`")
    return saved


def _part(whole: Json, key: str, kind: type[Value], where: str) -> Value:
    """A part that is missing or null is empty."""
    value = whole.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise BadInput(f"`{key[:40]}` in {where} must be {_TYPE_NAMES[kind]}")
    return value


def _texts(whole: Json, key: str, where: str) -> list[str]:
    texts = _part(whole, key, list, where)
    if not all(isinstance(text, str) for text in texts):
        raise BadInput(f"`{key[:40]}` in {where} must be a list of texts")
    return texts


def _by_power(whole: Json, key: str, where: str, tidy: Memo[str, str]) -> dict[str, list[str]]:
    lists = _part(whole, key, dict, where)
    place = f"`{key}` of {where}"
    return {p.title(): [tidy[text] for text in _texts(lists, p, place)] for p in lists}


def _read_moves(saved: Json) -> Moves:
    phases = _part(saved, "phases", list, "the game")
    if not phases:
        raise BadInput("the saved game has no phases")
    if len(phases) > MOST_TURNS:
        raise BadInput(f"a game may have at most {MOST_TURNS:,} phases")
    powers = () if _variant(saved) else standard().powers
    turns: list[Turn] = []
    for number, phase in enumerate(phases, start=1):
        if not isinstance(phase, dict):
            raise BadInput(f"phase {number} must be an object with `name`, `state` and `orders`")
        name = _part(phase, "name", str, f"phase {number}").upper()
        state = _part(phase, "state", dict, name)
        if name == "COMPLETED" and turns:
            _close(turns[-1], _read_state(state, name, powers))
            break
        NUMBER[name]  # refuses what is not a phase
        orders = _by_power(phase, "orders", name, _ORDERS)
        turns.append(
            Turn(name, _read_state(state, name, powers), orders, _read_results(phase, name))
        )
    else:
        turns[-1].played = False
    return Moves("saved-game", turns)


def _read_state(state: Json, phase: str, powers: tuple[str, ...]) -> Shown:
    units = _by_power(state, "units", phase, _CAPITALS)
    centres = _by_power(state, "centers", phase, _CAPITALS)
    # Some writers drop a power that has nothing left, from one table or both.
    nothing: dict[str, list[str]] = {power: [] for power in (*powers, *units, *centres)}
    shown = Shown(nothing | units if units else {}, nothing | centres if centres else {})
    for power in _texts(state, "centers_unknown", phase):  # in our own export
        shown.centres.pop(power.title(), None)
    return shown


def _close(last: Turn, ending: Shown) -> None:
    """The `diplomacy` package ends a game with a state named COMPLETED.

    After a draw that state repeats the one before, whose orders were never played.
    """

    def standing(shown: Shown) -> set[tuple[str, str]]:
        lists = [*shown.units.items(), *shown.centres.items()]
        return {(power, item) for power, items in lists for item in items if item[:1] != "*"}

    if standing(ending) == standing(last.before):
        last.played, last.marks = False, []
    else:
        last.after = ending


def _read_results(phase: Json, name: str) -> list[Mark]:
    results = _part(phase, "results", dict, name)
    if name[-1] != MOVEMENT:
        return []
    return [
        Mark(_MARKS[result], _province(unit))
        for unit in results
        for result in _part(results, unit, list, f"`results` of {name}")
        if isinstance(result, str) and result in _MARKS
    ]


def _province(unit: str) -> str:
    return province_of(_CAPITALS[unit].rpartition(" ")[2])


def _tidy_order(text: str) -> str:
    order = " ".join(text.upper().replace("-", " - ").split())
    return text if PARSED[order].action == UNREADABLE else order


_CAPITALS = Memo[str, str](lambda text: " ".join(text.upper().split()))
_ORDERS = Memo(_tidy_order)
