"""The public archives in the corpus."""

import copy
import random
import tarfile

import pytest

from dipstats.engine.notation import dump, load
from dipstats.engine.replay import replay
from dipstats.engine.rules import RULE_SETS, default_rules
from dipstats.engine.walk import Walk
from dipstats.ingest import droidippy, saved_game
from dipstats.reports.saved_game import saved_game as export
from tests.engine.setups import BOARD


def texts(corpus, name):
    with tarfile.open(corpus / f"{name}.tar.xz") as archive:
        for member in archive:
            if member.isfile():
                yield member.name, archive.extractfile(member).read().decode()


def rules_of(moves):
    return RULE_SETS[default_rules(moves.source)]


def verdict(moves):
    return replay(moves, rules_of(moves), BOARD)


def test_every_droidippy_game_agrees(corpus):
    found = {
        name: verdict(droidippy.read_moves(text)).verdict
        for name, text in texts(corpus, "droidippy")
    }
    assert len(found) == 4184
    assert [name for name in found if found[name] != "agrees"] == []


@pytest.fixture(scope="module")
def samples(corpus):
    games = [saved_game.read_moves(text) for _, text in texts(corpus, "webdiplomacy")]
    assert len(games) == 31
    first = zip(range(31), texts(corpus, "droidippy"), strict=False)
    return games + [droidippy.read_moves(text) for _, (_, text) in first]


def test_stored_and_exported_games_agree(samples):
    for moves in samples:
        stored = verdict(load(dump(moves)))
        assert stored.verdict == "agrees"
        exported = saved_game.read_moves(export("game", moves, rules_of(moves), BOARD))
        again = replay(exported, rules_of(moves), BOARD)
        assert (again.verdict, again.final, again.chart) == ("agrees", stored.final, stored.chart)


def change_one_thing(shown, rng):
    lists = rng.choice([shown.units, shown.centres])
    power = rng.choice([power for power in lists if lists[power]])
    item = lists[power].pop(rng.randrange(len(lists[power])))
    change = rng.choice(["owner", "place", "kind", "repeat"] + ["drop"] * (item[0] != "*"))
    if change == "owner":
        lists[rng.choice([other for other in lists if other != power])].append(item)
    elif change == "repeat":
        lists[power] += [item, item]
    elif change == "kind" and " " in item:
        kind, place = item.split()
        lists[power].append(f"{kind.translate(str.maketrans('AF', 'FA'))} {place}")
    elif change != "drop":
        place = item.split()[-1]
        lists[power].append(item.replace(place, rng.choice(sorted(BOARD.centres - {place[:3]}))))


def test_changing_any_one_unit_or_centre_differs(samples):
    rng = random.Random(1)
    for moves in samples * 4:
        index = rng.randrange(len(moves.turns))
        changed = copy.copy(moves)
        changed.turns = moves.turns.copy()
        changed.turns[index] = copy.deepcopy(moves.turns[index])
        change_one_thing(changed.turns[index].before, rng)
        found = verdict(changed)
        assert (found.verdict, found.phase) == ("differs", moves.turns[max(index - 1, 0)].phase)


def test_every_disputed_game_gets_a_verdict(corpus):
    notes, explained = [], 0
    for name, text in texts(corpus, "droidippy-disputed"):
        reading = droidippy.read(text, name)
        notes += reading.notes
        moves = load(reading.games[0].moves)
        found = verdict(moves)
        assert (found.verdict == "differs") == bool(
            Walk(moves, rules_of(moves), BOARD).disagreements
        )
        explained += bool(found.detail)
    assert explained == 100
    assert ["W1905A is written after S1906M" in note for note in notes] == [True]
