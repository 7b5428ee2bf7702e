import json

import pytest

from dipstats.engine.notation import load
from dipstats.engine.record import Mark
from dipstats.errors import BadInput
from dipstats.ingest import saved_game


def phase(name, place, **parts):
    state = {"units": {"ITALY": [f"A {place}"]}, "centers": {"ITALY": ["ROM"], "FRANCE": ["PAR"]}}
    return {"name": name, "state": state | parts.pop("state", {})} | parts


SPRING = phase(
    "S1905M",
    "ROM",
    orders={"ITALY": ["a rom-ven"], "FRANCE": None},
    results={"A ROM": ["bounce"]},
    messages=[{"message": "a secret"}],
)


def saved(*phases, **parts):
    return json.dumps({"id": "not a name", "phases": phases} | parts)


def test_reads_a_game_without_its_messages():
    text = saved(SPRING, phase("F1905M", "ROM", orders={"ITALY": ["A ROM H"]}))
    assert saved_game.fits(text)
    (game,) = saved_game.read(text, "games/first.json").games
    spring, fall = load(game.moves).turns
    assert (game.name, game.variant, game.seats) == ("first", None, {})
    assert (spring.orders, spring.marks) == ({"Italy": ["A ROM - VEN"]}, [Mark("failed", "ROM")])
    assert spring.before.units["Turkey"] == []
    assert (spring.played, fall.played, fall.orders) == (True, False, {"Italy": ["A ROM H"]})
    assert "secret" not in repr(game)


@pytest.mark.parametrize(("place", "played"), [("VEN", True), ("ROM", False)])
def test_a_completed_game_has_its_stated_result(place, played):
    ending = phase("COMPLETED", place, state={"note": "Victory by: FRA, ITA"})
    (game,) = saved_game.read(saved(SPRING, ending), "a.json").games
    assert (game.status, game.victors) == ("finished", ["France", "Italy"])
    assert [turn.played for turn in load(game.moves).turns] == [played]


def test_another_map_is_a_variant():
    assert saved_game.read(saved(SPRING, map="ancmed"), "a.json").games[0].variant == "ancmed"


def test_one_game_a_line():
    reading = saved_game.read("\n".join([saved(SPRING), saved(), saved(SPRING)]), "many.jsonl")
    assert [game.name for game in reading.games] == ["many-1", "many-3"]
    assert [problem.row for problem in reading.problems] == [2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (saved(SPRING)[:-9], "not valid JSON"),
        ('{"phases": ' + "[" * 100_000, "nests too deeply"),
        (saved(), "no phases"),
        (saved(7), "phase 1 must be an object"),
        (saved({"name": "Spring"}), "not a phase"),
        (saved(SPRING, SPRING), "each phase once"),
        (saved(SPRING | {"orders": {"ITALY": [3]}}), "list of texts"),
        (saved(SPRING | {"state": []}), "must be an object"),
        (saved(phase("S1905M", "Rome, Italy")), "not a unit"),
        (saved(*[SPRING] * 1001), "at most 1,000 phases"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused(text, words):
    with pytest.raises(BadInput, match=words):
        saved_game.read(text, "a.json")
