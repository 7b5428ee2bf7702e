import math
import random
from dataclasses import replace

import polars as pl
import pytest

from benchmarks.hobbies import heavy_tails, strong_meet_strong
from dipstats.errors import DipstatsError
from dipstats.ratings.lists import rating_list
from dipstats.ratings.recipe import Credit, Games, load_recipe
from dipstats.ratings.scoring import play_for
from dipstats.ratings.strength.chances import board_chances
from dipstats.ratings.strength.fit import fit
from dipstats.registry.powers import STANDARD
from tests.ratings.hobby import game, history

RECIPE = replace(load_recipe("strength"), games=Games(variants=("all",)))
FIXED = replace(RECIPE, constants={**RECIPE.constants, "learn": 0, "handicap": 0.01})
POINTS = 400 / math.log(10)
ORDERED = "W18 S9 S5 S2 E1907 E1905 E1903"


def scores(*games, recipe=RECIPE):
    return dict(rating_list(history(*games), recipe).frame.select("player", "score").rows())


def fitted(past, recipe=RECIPE):
    return fit(play_for(past, recipe), recipe.constants)


def root(equation):
    low, high = 0.0, 5.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if equation(middle) > 0 else (low, middle)
    return low


def test_a_duel_is_the_textbook_posterior_mode():
    # The winner is at x and the loser at -x, where x / spread² is the chance that he had lost.
    x = root(lambda x: 1 / (1 + math.exp(2 * x)) - x / (100 / POINTS) ** 2)
    found = scores(game("W L", "a b", variant="Duel"), recipe=FIXED)
    assert found == pytest.approx({"a": 1000 + POINTS * x, "b": 1000 - POINTS * x}, abs=0.05)


def test_a_bare_win_is_six_comparisons_that_weigh_two_sevenths_each():
    x = root(lambda x: 6 * 2 / 7 / (1 + math.exp(7 * x / 6)) - x / (100 / POINTS) ** 2)
    found = scores(game("W L L L L L L"), recipe=FIXED)
    assert found["a"] == pytest.approx(1000 + POINTS * x, abs=0.05)
    assert found["g"] == pytest.approx(1000 - POINTS * x / 6, abs=0.05)


def test_the_whole_finishing_order_counts():
    found = scores(game(ORDERED))
    assert [round(found[a] - found[b]) > 0 for a, b in zip("abcdef", "bcdefg", strict=True)] == [
        True
    ] * 6


def test_a_draw_is_a_tie_whatever_the_centres_and_beats_a_larger_survivor():
    found = scores(game("D14 D3 S12 S5 E1905 E1905 E1903"))
    assert found["a"] == pytest.approx(found["b"])
    assert found["b"] > found["c"] > found["d"] > found["e"] > found["g"]
    assert found["e"] == pytest.approx(found["f"])


def test_seats_that_the_record_cannot_order_score_alike():
    found = scores(game("W18 S9 S S2 E1907 E E1903"))
    assert found["b"] == pytest.approx(found["d"])
    assert found["e"] == pytest.approx(found["g"])
    assert found["d"] > found["e"] + 1


def test_beating_the_strong_is_worth_more():
    past = [game(ORDERED) for _ in range(6)]
    found = scores(*past, *(game("W L", pair, variant="Duel") for pair in ("x a", "y g")))
    assert found["x"] > found["y"] + 5


def test_a_standby_is_moved_by_their_part_of_the_game():
    found = scores(game(ORDERED, "a:dF1902>s b c d e f g", last_season="F1908"), recipe=FIXED)
    assert (found["s"] - 1000) / (found["a"] - 1000) == pytest.approx(12 / 4, rel=0.01)


def test_a_power_that_always_wins_takes_the_credit():
    games = [game(ORDERED, " ".join(f"p{n}_{seat}" for seat in range(7))) for n in range(60)]
    handicaps = fitted(history(*games)).handicaps
    assert tuple(handicaps["power"]) == STANDARD
    assert handicaps["low"][0] > 100
    assert scores(*games)["p0_0"] - 1000 < (scores(games[0])["p0_0"] - 1000) / 2


def test_skill_drifts_towards_recent_results():
    early = [game(ORDERED, "a b c d e f g", finished="1980-01-01") for _ in range(20)]
    late = [game(ORDERED, "g b c d e f a", finished="1995-01-01") for _ in range(20)]
    career = fitted(history(*early, *late), FIXED).entries.filter(person_id=1).sort("game_id")
    assert career["rating"][:20].min() > 1050 > 950 > career["rating"][20:].max()


def test_intervals_narrow_with_games_and_the_provisional_mark_goes():
    rng = random.Random(0)
    boards = [*(" ".join(rng.sample("abcdefghijklmn", 7)) for _ in range(40)), "z a b c d e f"]
    games = [game(ORDERED, board, finished="1990-01-01") for board in boards]
    frame = rating_list(history(*games), FIXED).frame
    assert frame.filter("provisional")["player"].to_list() == ["z"]
    assert frame.select((pl.col("low") < pl.col("score")).all()).item()


def test_groups_that_never_met_are_pointed_out():
    games = [game(ORDERED, "t u v w x y z"), game(ORDERED), game(ORDERED, "h b c d e f g")]
    listed = rating_list(history(*games), RECIPE)
    assert sorted(listed.frame.filter(group=2)["player"]) == list("tuvwxyz")
    assert "2 groups that never met" in listed.notes[-1]
    joined = rating_list(history(*games, game(ORDERED, "a u v w x y z")), RECIPE)
    assert "group" not in joined.frame.columns


def test_a_closed_group_never_learns_its_own_level():
    games = [game("D D D D D D D", finished="1990-01-01") for _ in range(500)]
    players = fitted(history(*games), FIXED).players
    assert (players["high"] - players["score"]).min() > 1.64 * 100 / math.sqrt(7)


def test_undated_games_count_and_have_no_place_in_time():
    past = history(game(ORDERED, finished=None), game(ORDERED, "a t u v w x y"))
    result = fitted(past)
    assert len(result.players) == 13
    assert result.players["last_year"].null_count() == 6
    assert result.players["last_year"].drop_nulls().to_list() == [1982] * 7


@pytest.mark.parametrize("games", [[], [game("W L L L L L L", "a ? ? ? ? ? ?")]])
def test_with_nothing_to_rate_the_list_is_empty_and_chances_are_even(games):
    assert scores(*games) == {}
    result = fitted(history(*games))
    assert result.handicaps.is_empty()
    assert result.entries.is_empty()
    chances = board_chances(result, dict.fromkeys(STANDARD))
    assert chances["share"].to_list() == pytest.approx([1 / 7] * 7)
    assert chances["win"].sum() == pytest.approx(369 / 680)
    assert chances["place"].to_list() == pytest.approx([4] * 7)


def test_a_better_result_never_scores_less():
    rng, ladder = random.Random(1), ["E1902", "E1905", "E1909", "S1", "S4", "S9", "D5"]
    for _ in range(12):
        past = [
            game(" ".join(rng.sample(ORDERED.split(), 7)), " ".join(rng.sample("abcdefghij", 7)))
            for _ in range(rng.randrange(25))
        ]
        found = [scores(*past, game(f"{own} D9 D9 S4 S2 E1905 E1903"))["a"] for own in ladder]
        assert found == sorted(found)


def test_an_early_disaster_does_not_pay_by_passing_for_rapid_improvement():
    later = [
        game(ORDERED, "a " + " ".join(random.Random(n).sample("bcdefgh", 6))) for n in range(40)
    ]
    worse, better = (
        scores(game(f"{own} D9 D9 S4 S2 E1905 E1903", finished="1980-01-01"), *later)["a"]
        for own in ("E1902", "D5")
    )
    assert better > worse


def test_row_order_and_peoples_numbers_do_not_matter():
    past = heavy_tails(60, 1).history
    renumbered = pl.col("person_id") * -1 + 500
    mixed = replace(
        past,
        games=past.games.sample(fraction=1, shuffle=True, seed=1),
        seats=past.seats.sample(fraction=1, shuffle=True, seed=2),
        tenures=past.tenures.sample(fraction=1, shuffle=True, seed=3).with_columns(renumbered),
        people=past.people.with_columns(renumbered),
    )
    one, other = (rating_list(each, RECIPE).frame for each in (past, mixed))
    assert one["player"].to_list() == other["player"].to_list()
    assert one["score"].to_list() == pytest.approx(other["score"].to_list(), abs=1e-6)


def test_the_spread_is_not_understated_where_like_plays_like():
    # Skill there has a deviation of 0.58 times the noise's, and the model's noise is about 1.15.
    spread = fitted(strong_meet_strong(1500, 3).history).solution.walk.spread
    assert spread == pytest.approx(0.58 * 1.15, rel=0.2)


def test_chances_favour_the_stronger_and_add_up():
    result = fitted(history(*(game(ORDERED) for _ in range(8))), FIXED)
    chances = board_chances(result, dict(zip(STANDARD, [7, None, 1, 2, 3, 5, 6], strict=True)))
    assert chances["share"].sum() == pytest.approx(1)
    assert chances["place"].sum() == pytest.approx(28)
    assert chances.sort("share")["person_id"].to_list() == [7, 6, 5, None, 3, 2, 1]
    assert (chances["win"] < chances["share"]).all()


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (replace(RECIPE, constants={**RECIPE.constants, "drift": 0}), "'drift'"),
        (replace(RECIPE, credit=Credit(to="finisher")), "leavers"),
    ],
)
def test_a_recipe_that_cannot_work_is_refused(recipe, message):
    with pytest.raises(DipstatsError, match=message):
        scores(game(ORDERED, "a:dF1902>s b c d e f g"), recipe=recipe)
