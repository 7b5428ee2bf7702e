import polars as pl
from pytest import approx

from dipstats.ratings import patterns
from dipstats.ratings.powers import power_table, select_boards
from dipstats.ratings.recipe import Games
from dipstats.reports.powers import powers_table
from tests.ratings.hobby import game, history

NOBODY = "? ? ? ? ? ? ?"


def table(*games, by=None, wanted=None):
    hobby = history(*games)
    return power_table(hobby, select_boards(hobby, wanted), by)


def row(statistic, power):
    return statistic.frame.row(by_predicate=pl.col("power") == power, named=True)


def test_counts_and_points_need_no_players():
    results = ["W S S E E E E", "D D D S E E E", "D D E E E E E", "S W E E E E E", "E W S E E E E"]
    austria = row(table(*(game(each, NOBODY) for each in results)), "Austria")
    counts = ("games", "wins", "draw2", "draw3", "draw4", "survived", "eliminated", "lost")
    assert [austria[name] for name in counts] == [5, 1, 1, 1, 0, 1, 1, 2]
    assert austria["calhamer"] == approx(1 + 1 / 3 + 1 / 2)
    assert austria["dragonstooth"] == approx((54 + 22.5 + 31.5 + 9.5 - 6.5) / 5 * 0.83)


def test_losses_of_unknown_kind_give_no_dragonstooth_score():
    statistic = table(game("W L L L L L L"), game("L W L L L L L"))
    austria = row(statistic, "Austria")
    assert (austria["lost"], austria["dragonstooth"], austria["dragonstooth_games"]) == (1, None, 0)
    assert powers_table(statistic).cells()["survived"].to_list() == [""] * 7


def test_a_draw_of_all_seven_is_no_basis_for_dragonstooth_in_a_record_of_bare_outcomes():
    seven_way = game("D D D D D D D")
    assert row(table(seven_way, game("W L L L L L L")), "Italy")["dragonstooth"] is None
    assert row(table(seven_way, game("W S S E E E E")), "Italy")["dragonstooth_games"] == 2


def test_dragonstooth_takes_no_win_from_a_game_whose_losses_it_cannot_take():
    austria = row(table(game("W L L L L L L"), *[game("S W E E E E E")] * 2), "Austria")
    assert (austria["wins"], austria["dragonstooth"]) == (1, approx(9.5 * 0.51))


def test_the_win_rate_has_wilsons_interval():
    austria = row(table(game("W L L L L L L"), *[game("L W L L L L L")] * 9), "Austria")
    # 1 of 10: (0.1 + 0.1921 -+ 1.96 * sqrt(0.009 + 0.009604)) / 1.3841
    assert (austria["win_low"], austria["win_high"]) == approx((0.0179, 0.4042), abs=1e-4)
    assert austria["per_game_low"] == approx(austria["win_low"])


def test_the_interval_of_points_nears_the_normal_one_in_a_long_record():
    austria = row(table(*[game("D D L L L L L"), game("L W L L L L L")] * 500), "Austria")
    half = 1.96 * 0.25 / 1000**0.5
    ends = austria["per_game_low"], austria["per_game_high"]
    assert ends == approx((0.25 - half, 0.25 + half), abs=0.001)


def test_groups():
    games = [
        game("W L L L L L L", finished="1979-12-31"),
        game("W L L L L L L", finished="1980-01-01", variant="Gunboat"),
        game("W L L L L L L", finished=None),
    ]

    def wins(by):
        frame = table(*games, by=by, wanted=Games(variants=("all",))).frame
        return frame.filter(power="Austria")[by, "wins"].rows()

    assert wins("decade") == [(1970, 1), (1980, 1), (None, 1)]
    assert wins("variant") == [("Gunboat", 1), ("regular", 2)]


def test_a_draw_of_eight_has_its_column():
    eight = game("D D D D D D D D", "? " * 8, variant="Eight")
    assert row(table(eight, wanted=Games(variants=("Eight",))), "Spain")["draw8"] == 1


def test_an_eliminated_power_stays_in_the_mean_at_nought():
    hobby = history(game("E1902 W"), game("S W"))
    chart = [(1, "Austria", 1901, 2), (2, "Austria", 1901, 5), (2, "Austria", 1902, 6)]
    chart += [(1, "England", year, 9) for year in (1901, 1902, 1903)]
    charts = pl.DataFrame(chart, ["game_id", "power", "year", "centres"], orient="row")
    frame = patterns.mean_centres(hobby, select_boards(hobby), charts).frame
    austria = frame.filter(power="Austria").drop("power").rows()
    assert austria == [(1901, 2, 3.5), (1902, 2, 3), (1903, 1, 0)]


def test_lengths():
    ends = [("W L", "F1908"), ("D D", "S1908"), ("W L", "1912"), ("W L", None)]
    hobby = history(*(game(results, last_season=last) for results, last in ends))
    lengths = patterns.game_lengths(select_boards(hobby))
    assert lengths.frame.rows() == [(1908, 2, 1, 1, 2 / 3, 2 / 3), (1912, 1, 1, 0, 1 / 3, 1)]
    assert lengths.selection.left_out == {"last season unknown": 1}


def test_draw_partners():
    hobby = history(*[game("D D L L"), game("L L D D")] * 3, game("W L L L"))
    frame = patterns.draw_partners(hobby, select_boards(hobby)).frame
    # Six draws spread evenly over the six pairs of four powers would be one each.
    assert frame.rows() == [("Austria", "England", 3, 3, 1, 3), ("France", "Germany", 3, 3, 1, 3)]


def test_bourse():
    hobby = history(*[game("W L L")] * 2, game("L W L"), game("D D D"))
    frame = patterns.bourse_prices(hobby, select_boards(hobby)).frame
    prices = [("Austria", 465, 470), ("England", 230, 235), ("France", 0, 5)]
    assert frame["power", "bid", "ask"].rows() == prices


def test_an_opening_in_a_game_with_no_result_is_played_and_not_lost():
    hobby = history(game("W L"), game("D D"), game("- -", status="unknown"), game("L W"))
    openings = pl.DataFrame(
        {"game_id": [1, 2, 3, 4], "power": "Austria", "opening": ["x", "x", "x", "y"]}
    )
    frame = patterns.opening_results(hobby, select_boards(hobby), openings).frame
    figures = frame["opening", "games", "share", "results", "win_rate", "per_game"].rows()
    assert figures == [("x", 3, 0.75, 2, 0.5, 0.75), ("y", 1, 0.25, 1, 0, 0)]
