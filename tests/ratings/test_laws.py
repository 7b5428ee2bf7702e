"""What every built-in list must obey."""

from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from pytest import approx

from dipstats.ratings.careers import game_points
from dipstats.ratings.lists import ranked, rating_list
from dipstats.ratings.recipe import Games, built_in_names, load_recipe
from dipstats.ratings.scoring import score_games
from dipstats.registry.powers import STANDARD
from tests.ratings.hobby import game, history, scores

# `strength` gives each power a handicap, so for it the seat does matter.
RECIPES = [
    pytest.param(replace(load_recipe(name), games=Games(), minimum_games=1), id=name)
    for name in built_in_names()
    if name != "strength"
]
every_list = pytest.mark.parametrize("recipe", RECIPES)
few = settings(max_examples=8)


@st.composite
def boards(draw):
    """Seven results, the best first."""
    centres = sorted(draw(st.lists(st.integers(1, 5), min_size=2, max_size=7)), reverse=True)
    victors = draw(st.integers(1, len(centres)))
    alive = [f"{'D' if n < victors else 'S'}{c}" for n, c in enumerate(centres)]
    if victors == 1:
        alive[0] = "W18"
    years = [draw(st.integers(1903, 1906)) for _ in range(7 - len(alive))]
    return alive + [f"E{year}" for year in sorted(years, reverse=True)]


@st.composite
def hobbies(draw):
    games = []
    for _ in range(draw(st.integers(1, 5))):
        *players, standby, partner = draw(st.permutations("abcdefghi"))
        players[0] += draw(st.sampled_from(["", f":dF1902>{standby}", ":rS1902>CD", ":d"]))
        players[1] += draw(st.sampled_from(["", f"&{partner}"]))
        results = " ".join(draw(st.permutations(draw(boards()))))
        finished = draw(st.sampled_from(["1985-01-01", "1986-01-01", None]))
        games.append(game(results, " ".join(players), finished=finished, last_season="F1909"))
    return history(*games)


@every_list
@few
@given(boards())
def test_equal_results_score_equally_and_a_better_one_never_less(recipe, results):
    found = list(scores(recipe, game(" ".join(results))).values())
    for n in range(6):
        assert found[n] >= found[n + 1] - 1e-9
        if results[n] == results[n + 1]:
            assert found[n] == approx(found[n + 1])


@every_list
@few
@given(hobbies(), st.permutations(STANDARD), st.integers(0, 99))
def test_seat_and_row_order_do_not_matter(recipe, hobby, powers, seed):
    def shuffled(frame):
        return frame.sample(fraction=1, shuffle=True, seed=seed)

    reseated = pl.col("power").replace(STANDARD, powers)
    mixed = replace(
        hobby,
        games=shuffled(hobby.games),
        seats=shuffled(hobby.seats).with_columns(reseated),
        tenures=shuffled(hobby.tenures).with_columns(reseated),
        people=shuffled(hobby.people),
    )
    assert_frame_equal(
        rating_list(mixed, recipe).frame, rating_list(hobby, recipe).frame, rel_tol=1e-12
    )


@every_list
@few
@given(hobbies())
def test_a_career_game_by_game_ends_at_the_listed_score(recipe, hobby):
    scored = score_games(hobby, recipe)
    rows = game_points(hobby, recipe, scored).collect()
    assert (rows["points"].is_null() == rows["left_out"].is_not_null()).all()
    last = dict(rows.drop_nulls("rating")["person_id", "rating"].rows())
    assert last == approx(dict(ranked(hobby, recipe, scored).frame["person_id", "score"].rows()))


@every_list
def test_a_disputed_result_counts_in_no_list(recipe):
    listed = rating_list(history(game("W18 S16 E E E E E", disputed=True)), recipe)
    assert listed.frame.is_empty()
    assert listed.left_out == {"result disputed": 1}


@every_list
def test_no_games_give_an_empty_list(recipe):
    frame = rating_list(history(), recipe).frame
    assert frame.is_empty()
    assert frame.columns[:6] == ["rank", "player", "score", "games", "wins", "draws"]
