"""Whatever is printed reads back the same, and mangled text gives a message."""

import re
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.engine.notation import load
from dipstats.engine.replay import replay
from dipstats.errors import BadInput
from dipstats.ingest import judge_results, judge_summary
from dipstats.ingest.zine import reader as zine
from tests.ingest.test_judge_summary import SUMMARY
from tests.ingest.typesetting import (
    BOARD,
    RULES,
    STYLES,
    as_judge_mails,
    as_zine,
    given_orders,
    random_game,
    stored_orders,
)

RETYPINGS = {
    "as set": lambda text: text,
    "capitals": str.upper,
    "double spaced": lambda text: text.replace("\n", "\r\n\r\n"),
    "an order a line": lambda text: re.sub(r"[,;] ", "\n", text),
}


def assert_reads_back(reading, game):
    assert (reading.problems, reading.notes) == ([], [])
    moves = load(reading.games[0].moves)
    stored, wanted = stored_orders(moves), given_orders(game)
    # Where a style puts them ahead of the moves, the last retreats and builds are not printed.
    last_moves = max(at for at, phase in enumerate(wanted) if phase[-1] == "M")
    for phase in list(wanted)[: last_moves + 1]:
        assert stored[phase] == wanted[phase]
    assert replay(moves, RULES, BOARD).verdict == "agrees"


@pytest.mark.parametrize("retyping", RETYPINGS)
@pytest.mark.parametrize("style", STYLES)
def test_a_random_game_reads_back_from_any_zine(style, retyping):
    dice = Random(style + retyping)
    game = random_game(dice.random(), years=4)
    text = RETYPINGS[retyping](as_zine(game, STYLES[style], dice.randint(25, 80)))
    assert_reads_back(zine.read(text, "random.txt"), game)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_game_reads_back_from_a_judges_mails_in_any_order(seed):
    game = random_game(seed, years=6)
    mails = as_judge_mails(game)
    Random(seed).shuffle(mails)
    assert_reads_back(judge_results.read("\n".join(mails), "random.txt"), game)


@cache
def sample(name):
    game = random_game(1, years=1)
    if name in STYLES:
        return zine, as_zine(game, STYLES[name], 60)
    if name == "summary":
        return judge_summary, SUMMARY
    return judge_results, "\n".join(as_judge_mails(game))


NOISE = st.text("AFSCH aeinrs019()[]*-+$:;,.\n'>@\\/\xb2\u0130", max_size=6) | st.sampled_from(
    ["Retreat ", "Build ", "Has ", " s by ", "Winter 1901\n", "Italy: ", "(ret ", " r ", "Owns "]
)


@settings(max_examples=300)
@given(
    st.sampled_from([*STYLES, "summary", "results"]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), NOISE), min_size=1, max_size=5),
)
def test_mangled_text_gives_a_game_or_a_message(name, edits):
    reader, text = sample(name)
    for where, length, noise in edits:
        at = int(where * len(text))
        text = text[:at] + noise + text[at + length :]
    with suppress(BadInput):
        reading = reader.read(text, "mangled.txt")
        assert reading.games or all(problem.cause for problem in reading.problems)
        assert reading.games or reading.problems
        for game in reading.games:
            if game.moves:
                assert replay(load(game.moves), RULES, BOARD).verdict
