"""Each system against its published example, or against arithmetic done by hand."""

import random
from dataclasses import replace

import polars as pl
import pytest
from pytest import approx

from dipstats.ratings.careers import game_points
from dipstats.ratings.lists import rating_list
from dipstats.ratings.ranking import printed
from dipstats.ratings.recipe import load_recipe
from dipstats.ratings.scoring import play_for, score_games
from dipstats.ratings.systems import dragonstooth, jdpr
from tests.ratings.hobby import game, history, scores

PUBLISHED_BOARD = "D14 D7 D6 D4 D3 E1906 E1904"
SOLO = "W18 S10 S6 E1907 E1906 E1905 E1904"


def board(name, results, **facts):
    return list(scores(name, game(results, **facts)).values())


@pytest.mark.parametrize(
    ("name", "solo", "published"),
    [
        ("draw-size", 100, [20, 20, 20, 20, 20, 0, 0]),
        ("sum-of-squares", 100, [64.05, 16.01, 11.76, 5.23, 2.94, 0, 0]),
        ("c-diplo", 100, [53, 22, 14, 5, 4, 1, 1]),
        ("carnage", 28034, [7014, 6007, 5006, 4004, 3003, 2000, 1000]),
        ("tribute", 100, [59.2, 12.2, 11.2, 9.2, 8.2, 0, 0]),
    ],
)
def test_published_board(name, solo, published):
    assert board(name, PUBLISHED_BOARD) == approx(published, abs=0.005)
    assert board(name, SOLO) == [solo, 0, 0, 0, 0, 0, 0]


def test_tied_places_share_their_points():
    tied = "D12 D12 D5 D5 E1906 E1906 E1904"
    top, third = 1 + 12 + (38 + 14) / 2, 1 + 5 + 7 / 2
    assert board("c-diplo", tied) == [top, top, third, third, 1, 1, 1]
    assert board("carnage", tied) == [6512, 6512, 4505, 4505, 2500, 2500, 1000]
    leader, other = 12 + 66 / 4 + 2 * 6 / 2, 5 + 66 / 4 - 6
    assert board("tribute", tied) == approx([leader, leader, other, other, 0, 0, 0])


def test_tribute_is_no_more_than_a_survivors_share():
    assert board("tribute", "D17 D4 D3 D3 D3 D2 D2") == approx([17 + 66, 4, 3, 3, 3, 2, 2])


def test_carnage_ties_eliminations_when_a_year_is_unknown():
    assert board("carnage", "D20 D10 D3 D1 E1906 E E1904")[4:] == [2000, 2000, 2000]


def test_a_draw_without_centres_is_left_out_but_a_solo_needs_none():
    games = history(game("D D L L L L L"), game("W L L L L L L"))
    listed = rating_list(games, load_recipe("sum-of-squares"))
    assert (listed.counted, listed.left_out) == (1, {"final centres unknown": 1})
    assert listed.frame["score"][0] == 100


def test_world_diplomacy():
    def points(results):
        return board(
            "world-diplomacy", results, players="a b c d e f g h", variant="World Diplomacy VI"
        )

    assert points("W39 S20 S10 E E E E E") == approx([6 + 77 * 0.2, *[0] * 7])
    assert points("D30 D27 S20 E E E E E") == approx([3 + 6, 3 + 5.4, 4, *[0] * 5])
    assert points("D11 D11 D11 D11 D11 D11 D11 E") == approx([*[2.2] * 7, 0])


@pytest.mark.parametrize(
    ("games", "total", "score"),
    [
        *[(2, 109.5, 27.92), (2, 108.5, 27.67), (2, 88, 22.44), (3, 114, 25.08)],
        *[(4, 147, 27.93), (5, 107, 17.76), (6, 204.5, 29.99), (12, 333, 27.47)],
    ],
)
def test_dragonstooth_factor_gives_the_printed_scores(games, total, score):
    factor = dragonstooth.factor(load_recipe("dragonstooth").constants)
    assert pl.DataFrame({"games": games}).select(printed(total / games * factor, 2)).item() == score


@pytest.mark.parametrize(
    ("score", "counts"),
    [
        (11.48, (54, 50, 56, 47, 13, 5, 241, 211)),
        (11.22, (58, 44, 51, 46, 15, 5, 249, 209)),
        (9.57, (68, 37, 42, 31, 9, 4, 204, 282)),
        (9.50, (53, 33, 44, 37, 12, 3, 231, 264)),
        (8.06, (54, 33, 44, 28, 12, 5, 197, 304)),
        (6.77, (35, 23, 37, 30, 13, 5, 246, 288)),
        (5.87, (47, 28, 32, 33, 11, 3, 154, 368)),
    ],
)
def test_dragonstooth_comes_near_the_power_scores_of_1985(score, counts):
    wins, *draws, survivals, eliminations = counts
    found = dragonstooth.score_from_counts(wins, dict(enumerate(draws, 2)), survivals, eliminations)
    assert found == approx(score, abs=0.305)


def test_dragonstooth_takes_points_for_centres_and_years():
    recipe = load_recipe("dragonstooth")
    recipe = replace(recipe, constants={**recipe.constants, "per_centre": 1, "per_year": 0.5})
    played = game(SOLO, last_season="F1910")
    found = scores(recipe, played, played, game(SOLO))
    assert found["a"] == approx((54 + 18 + 10 * 0.5) * 0.51)
    assert found["g"] == approx((-6.5 + 3 * 0.5) * 0.51)


def test_ghost_published_example():
    assert board("ghost", SOLO) == approx([134.29, *[94.29] * 6], abs=0.005)


def test_ghost_second_game_uses_the_new_ratings():
    found = scores("ghost", game(SOLO), game("E D D E E E E"))
    won, lost = 100 + 40 * 6 / 7, 100 - 40 / 7
    assert found["a"] == approx(won + 40 * (0 - won / 700))
    assert found["b"] == approx(lost + 40 * (1 / 2 - lost / 700))


def test_ghost_weighs_a_gunboat_game_a_quarter():
    recipe = load_recipe("ghost")
    recipe = replace(recipe, games=replace(recipe.games, variants=("all",)))
    assert scores(recipe, game(SOLO, variant="Gunboat"))["a"] == approx(100 + 10 * 6 / 7)


def test_jdpr_published_example():
    fractions = [1, 1, 1, 0.33, 0.66, 0.46, 0.53, 0.33, 0.66, 0.06, 0.07, 0.44, 0.41]
    earlier = [21, 9, 32, 1, 2, 10, 1, 3, 4, 0, 3, 10, 22]
    before = [1037, 1441, 1346, 954, 1049, 953, 1007, 961, 1285, 1000, 998, 910, 1350]
    after = [1017, 1467, 1314, 986, 1103, 931, 1007, 989, 1319, 959, 998, 910, 1350]
    recipe = load_recipe("jdpr")
    play = play_for(history(game("L D L D L D L", "a e f g:d>h i:d>j r:d>s t:d>u:d>v:d>w")), recipe)
    entries = play.entries.with_columns(
        weight=pl.Series(fractions, strict=False), earlier=pl.Series(earlier)
    )
    rated = jdpr.rate_from(
        replace(play, entries=entries), recipe.constants, dict(enumerate(before, 1))
    )
    misses = [
        abs(round(r) - printed) for r, printed in zip(rated.entries["rating"], after, strict=True)
    ]
    assert sorted(misses) == [0] * 11 + [1] * 2


def test_jdpr_newcomers():
    assert board("jdpr", SOLO) == approx([1000 + 5 * 7.5 * 6, *[1000 - 5 * 7.5] * 6])


def dolchstoss_shares(results, **facts):
    """Seven newcomers make a pot of 700, and a rating is the mean of 100 and the share."""
    frame = rating_list(history(game(results, **facts)), load_recipe("dolchstoss")).frame
    return {player: (2 * mean - 100) / 7 for player, mean in frame["player", "mean"].rows()}


def test_dolchstoss_four_way_draw():
    shares = dolchstoss_shares("D14 D10 D6 D4 E1907 E1906 E1905")
    assert shares == approx(dict(zip("abcdefg", [21.25] * 4 + [5] * 3, strict=True)))


def test_dolchstoss_solo():
    shares = dolchstoss_shares("W18 S10 S6 E1907 E1907 E1905 E1904")
    by_hand = [30 + 180 / 34, 20 + 100 / 34, 15 + 60 / 34, 7.5, 7.5, 5, 5]
    assert shares == approx(dict(zip("abcdefg", by_hand, strict=True)))


def test_dolchstoss_ranks_a_resignation_above_a_drop_and_rates_no_standby():
    players = "a b c:dF1906>x d:rF1906>y e f g"
    shares = dolchstoss_shares("D17 D17 E1908 E1907 E1905 E1904 E1903", players=players)
    # Third place would raise the rating of one who resigned, so it is ignored.
    assert shares == approx({"a": 30, "b": 30, "d": 100 / 7, "c": 10, "e": 5, "f": 5, "g": 5})


def test_dolchstoss_discards_the_notional_game_and_the_worst_from_five_finishes():
    def against_newcomers(number, results):
        return game(results, "a " + " ".join(f"{letter}{number}" for letter in "bcdefg"))

    draw, last = "D D E E E E E", "E1901 D D E1905 E1905 E1905 E1905"
    games = [against_newcomers(n, last if n == 2 else draw) for n in range(5)]
    points, rating = [], 100
    for share in (0.3, 0.3, 0.05, 0.3, 0.3):
        points.append((600 + rating) * share)
        rating = (100 + sum(points)) / (len(points) + 1)
    assert scores("dolchstoss", *games[:4])["a"] == approx((100 + sum(points[:4])) / 5)
    assert scores("dolchstoss", *games)["a"] == approx((sum(points) - points[2]) / 4)


@pytest.mark.parametrize(
    ("drops", "games", "divisor"), [(1, 4, 1), (1, 3, 2), (2, 4, 3), (2, 3, 4)]
)
def test_dolchstoss_divides_for_dropping_out(drops, games, divisor):
    played = [game(SOLO, f"a b c d e f {'g:dS1902>x' if n < drops else 'g'}") for n in range(games)]
    frame = rating_list(history(*played), load_recipe("dolchstoss")).frame
    row = frame.row(by_predicate=pl.col("player") == "g", named=True)
    assert (row["dropouts"], row["score"]) == (drops, approx(row["mean"] / divisor))


def test_dolchstoss_keeps_the_right_games_through_a_long_career():
    chance, results = random.Random(1), SOLO.split()
    hobby = history(*(game(" ".join(chance.sample(results, 7))) for _ in range(23)))
    recipe = load_recipe("dolchstoss")
    career = game_points(hobby, recipe, score_games(hobby, recipe)).filter(person_id=1).collect()
    for games in range(5, 24):
        kept = sorted(career["points"][:games])[games // 5 :]
        assert career["rating"][games - 1] == approx(sum(kept) / len(kept))
