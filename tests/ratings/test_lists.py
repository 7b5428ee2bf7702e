from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from pytest import approx

from dipstats.errors import DipstatsError
from dipstats.ratings.lists import rating_list
from dipstats.ratings.ranking import printed
from dipstats.ratings.recipe import Credit, Games, load_recipe
from dipstats.reports.lists import list_table
from tests.ratings.hobby import game, history, scores

WIN, THREE_WAY = "W S S E E E E", "D D D S E E E"
WINNER_ONLY = game("W L L L L L L", "a ? ? ? ? ? ?")


def calhamer(**changes):
    return replace(load_recipe("calhamer"), **changes)


def printed_rows(recipe, *games):
    recipe = load_recipe(recipe) if isinstance(recipe, str) else recipe
    return (
        list_table(rating_list(history(*games), recipe)).cells()["rank", "player", "score"].rows()
    )


def test_three_thirds_print_as_one_and_tie_with_a_win():
    rows = printed_rows("calhamer", *[game(THREE_WAY)] * 3, game("S S S W E E E"))
    assert [(rank, score) for rank, _, score in rows[:5]] == [("1", "1.00")] * 4 + [("5", "0.00")]


@pytest.mark.parametrize(
    ("score", "decimals", "rounding", "shown"),
    [
        (8 + 2 / 3, 2, "down", 8.66),
        (0.29, 2, "down", 0.29),
        (sum([0.1] * 10), 2, "down", 1),
        (-3.315, 2, "nearest", -3.32),
        (4.845, 2, "nearest", 4.85),
        (0.25, 1, "nearest", 0.3),
    ],
)
def test_printing(score, decimals, rounding, shown):
    assert pl.select(printed(pl.lit(score), decimals, rounding)).item() == shown


def test_scores_that_print_the_same_share_a_rank():
    third, quarter = game("D D D E E E E"), game("D D D D E E E", "h i j k l m n")
    frame = rating_list(history(third, quarter), load_recipe("ipr")).frame
    assert frame["rank"].to_list()[:8] == [1] * 7 + [8]
    assert frame["score"].to_list()[:7] == [1 / 3] * 3 + [1 / 4] * 4


def test_every_game_left_out_has_its_reason():
    games = history(
        game(WIN),
        game(WIN, variant="Gunboat"),
        game(WIN, irregular="local"),
        game("- - - - - - -", status="running"),
        game("- - - - - - -", status="abandoned"),
        game("- - - - - - -"),
        game("D L L L L L L"),
        game(WIN, finished="1999-01-01"),
    )
    listed = rating_list(games, calhamer(), date(1990, 1, 1))
    assert listed.counted == 1
    assert listed.left_out == dict.fromkeys(
        [
            *("variant", "ruled irregular", "not known to have finished", "abandoned or cancelled"),
            *("result unknown", "size of draw unknown", "finished after the list's date"),
        ],
        1,
    )


@pytest.mark.parametrize(
    "name", ["calhamer-average", "dragonstooth", "ghost", "jdpr", "dolchstoss"]
)
def test_winners_alone_fill_no_average_or_rating(name):
    listed = rating_list(history(*[WINNER_ONLY] * 3), load_recipe(name))
    assert (len(listed.frame), listed.left_out) == (0, {"roster incomplete": 3})
    assert "Players are missing from 3 finished games" in list_table(listed).notes[0]


def test_winners_alone_count_in_a_total():
    assert scores("calhamer", *[WINNER_ONLY] * 3) == {"a": 3}


def test_a_variant_that_lists_only_its_victors_fills_no_average():
    recipe = calhamer(games=Games(variants=("all",)), combine="average")
    assert scores(recipe, game("D D", variant="Youngstown")) == {}
    assert scores(recipe, game("W L", variant="Intimate")) == {"a": 1, "b": 0}


def test_an_unknown_original_player_matters_only_where_originals_are_rated():
    games = [game(WIN, "*a b c d e f g")] * 3
    assert scores("calhamer-average", *games)["a"] == 1
    assert scores("dragonstooth", *games) == {}


def test_dragonstooth_leaves_out_losses_of_unknown_kind():
    listed = rating_list(history(*[game("W L L L L L L")] * 2), load_recipe("dragonstooth"))
    assert listed.left_out == {"survivals not told from eliminations": 2}


def test_the_window_is_open_at_its_start_and_takes_no_undated_result():
    days = ["1981-06-01", "1981-06-02", "1985-06-01", None]
    games = [game(WIN, finished=day) for day in days]
    assert scores("ipr", *games)["a"] == 2
    assert scores("calhamer", *games)["a"] == 4
    assert scores("calhamer", *games, as_of=date(1981, 6, 1))["a"] == 2


def test_a_window_of_bulletin_issues_and_its_starts():
    games = [game(WIN, issue=issue) for issue in (47, 48, 63, 64, None)]
    games += [game("- " * 7, status="running", start_issue=issue) for issue in (59, 60, 63)]
    recipe = replace(load_recipe("ipr"), games=Games(years=4, issues=(48, 63)))
    assert rating_list(history(*games), recipe).frame["score", "starts"].row(0) == (2, 2)


def test_starts_are_those_of_the_last_year():
    days = ("1984-06-01", "1984-06-02", "1985-06-02")
    begun = [game("- " * 7, status="running", started=day, finished=None) for day in days]
    games = history(game(THREE_WAY, finished="1985-06-01"), *begun)
    frame = rating_list(games, load_recipe("ipr")).frame
    assert frame["wins_and_draws", "wins", "starts"].row(0) == (1, 0, 1)


@pytest.mark.parametrize(
    ("credit", "original", "standby"),
    [
        (Credit("finisher"), 0, 1),
        (Credit("finisher", "skip"), None, 1),
        (Credit("finisher", minimum_seasons=12), 0, 1),
        (Credit("finisher", minimum_seasons=13), 0, None),
        (Credit("original"), 1, None),
        (Credit("original", "lose"), 0, None),
        (Credit("pro-rata"), 4 / 16, 12 / 16),
        (Credit("pro-rata", "lose"), 0, 12 / 16),
    ],
)
def test_credit(credit, original, standby):
    found = scores(
        calhamer(credit=credit), game(WIN, "a:dF1902>x b c d e f g", last_season="F1908")
    )
    assert (found.get("a"), found.get("x")) == (original, standby)


@pytest.mark.parametrize(
    ("chain", "shares"),
    [
        ("a:d>x", {"a": 1 / 2, "x": 1 / 2}),
        ("a:dF1902>CD:dF1904>x", {"a": 1 / 4, "x": 1 / 2}),
        ("a:dF1902>x:rF1904>a", {"a": 3 / 4, "x": 1 / 4}),
        ("a:dF1902", {"a": 1 / 4}),
        ("a:dW1902>x&y", {"a": 1 / 4, "x": 3 / 8, "y": 3 / 8}),
        ("*x", {"x": 1 / 2}),
    ],
)
def test_pro_rata_shares(chain, shares):
    played = game(WIN, f"{chain} ? ? ? ? ? ?", last_season="F1908")
    assert scores(calhamer(credit=Credit("pro-rata")), played) == approx(shares)


def test_one_who_leaves_and_returns_has_played_one_game_as_an_original():
    games = [game(WIN, "a:dF1902>x:rF1904>a b c d e f g")] * 2
    row = rating_list(history(*games), calhamer()).frame["player", "score", "games"].row(0)
    assert row == ("a", 2, 2)
    assert scores("dragonstooth", *games)["a"] == approx(54 * 0.51)


def test_two_in_a_seat_halve_a_total_and_not_an_average():
    games = [game(WIN, "a&x b c d e f g")] * 3
    assert scores("calhamer", *games)["x"] == 1.5
    assert scores("calhamer-average", *games)["x"] == 1


def test_the_average_leaves_out_a_standby_of_two_seasons():
    def standby_after(season):
        return game("E1905 W S S E E E", f"x:d{season}>a b c d e f g", last_season="F1910")

    wins = [game(WIN)] * 3
    assert scores("calhamer-average", *wins, standby_after("F1904"))["a"] == 1
    assert scores("calhamer-average", *wins, standby_after("S1904"))["a"] == 3 / 4


def test_best_countries_apply_the_formula_to_one_powers_games():
    games = history(game(WIN), game(THREE_WAY), game(WIN, "b a c d e f g"))
    frame = rating_list(games, load_recipe("dragonstooth"), by_power=True).frame
    austria = frame.filter(power="Austria")["rank", "player", "score"].rows()
    assert austria == [(1, "a", approx((54 + 22.5) / 2 * 0.51))]
    assert frame["rank"].to_list() == [1] * 7


def test_a_rating_of_whole_boards_cannot_be_split_by_power():
    with pytest.raises(DipstatsError, match="no best countries"):
        rating_list(history(game(WIN)), load_recipe("ghost"), by_power=True)


def test_movement():
    games = history(game(WIN), *[game(WIN, "b z c d e f g")] * 2)
    frame = rating_list(games, calhamer(), since=date(1981, 12, 31)).frame
    moved = {
        row[0]: row[1:] for row in frame["player", "previous_rank", "movement", "change"].rows()
    }
    assert (moved["b"], moved["a"], moved["z"]) == ((2, 1, 2), (1, -1, 0), (None, None, None))


def test_the_star_is_for_a_score_that_has_risen_lately():
    old, new = game(WIN, finished="1980-01-01"), game("S W S E E E E", finished="1985-01-01")
    assert [player for _, player, _ in printed_rows("calhamer", old, new)[:3]] == ["a", "*b", "c"]


def test_dragonstooth_marks_the_inactive():
    old = [game(WIN, finished="1975-01-01")] * 2
    recent = game(WIN, "a t u v w x y", finished="1985-01-01")
    running = game("- " * 7, "b ? ? ? ? ? ?", status="running", finished=None)
    rows = printed_rows("dragonstooth", *old, recent, running)
    assert [player for _, player, _ in rows[:3]] == ["a", "b", "c*"]
