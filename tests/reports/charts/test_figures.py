from collections import namedtuple
from datetime import date, timedelta
from importlib import import_module
from pkgutil import iter_modules

import polars as pl

from dipstats.reports import charts
from dipstats.reports.charts.figures import Kind
from dipstats.reports.charts.games import centres_figure, years_figure
from dipstats.reports.charts.lists import course_figure
from dipstats.reports.charts.powers import lengths_figure

Played = namedtuple("Played", "game finished rating")
Chart = namedtuple("Chart", "power years centres")
Game = namedtuple("Game", "year status result")


def test_every_kind_is_valid_vega_lite():
    modules = [import_module(f"{charts.__name__}.{m.name}") for m in iter_modules(charts.__path__)]
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, Kind)}
    assert len(kinds) > 14
    for kind in kinds:
        kind.build().to_dict(validate=True)


def test_a_long_career_is_thinned_and_keeps_its_last_score():
    games = [Played(f"Game {n}", date(1980, 1, 1) + timedelta(n), float(n)) for n in range(1000)]
    rows = course_figure("A career", games, 0).rows
    assert len(rows) <= 120
    assert rows[-1]["score"] == 999


def test_undated_and_unrated_games_make_no_line():
    day = date(1985, 1, 1)
    games = [Played("A", None, 1.0), Played("B", day, None), Played("C", day, 2.0)]
    assert course_figure("A career", games, 0) is None


def test_one_year_of_centres_makes_no_line():
    assert centres_figure("", [Chart("Italy", [1906], [4])], ()) is None


def test_centres_are_put_in_order_so_that_a_page_is_always_the_same():
    (row,) = centres_figure("", [Chart("Italy", [1907, 1906], [5, 4])], ()).rows
    assert (row["years"], row["centres"]) == ((1906, 1907), (4, 5))


def test_games_are_counted_by_year_and_standing():
    games = [Game(1985, "finished", "won")] * 2 + [Game(1986, "orphaned", None)]
    games += [Game(1987, "finished", None), Game(None, "running", None)]
    counts = [(row["year"], row["standing"], row["games"]) for row in years_figure("", games).rows]
    assert counts == [(1985, "won", 2), (1986, "in play", 1), (1987, "other", 1)]


def test_a_year_in_which_no_game_ended_keeps_its_place():
    ends = pl.DataFrame(
        {"year": [1907, 1909, 9999], "games": [1, 2, 1], "wins": [1, 0, 1], "draws": [0, 2, 0]}
    )
    assert "Not shown: 1 that ended later" in lengths_figure(ends).note
    assert sorted(tuple(row.values()) for row in lengths_figure(ends).rows) == [
        (1907, 1, 0),
        (1908, 0, 0),
        (1909, 0, 2),
    ]
