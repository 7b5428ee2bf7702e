"""The tables of `list` and `powers`, for the command line and the Python API alike.

Each takes an archive that is yet to be opened, so that it can close it before computing.
"""

from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import date

import polars as pl

from dipstats.errors import WrongCall
from dipstats.ratings.narrowing import Grouping, Topic
from dipstats.ratings.recipe import EVERY_VARIANT, Games, Recipe
from dipstats.registry.archive import Archive
from dipstats.registry.history import History, Part, load_charts, load_history, load_openings
from dipstats.reports.tables import Table


def asked_list(
    opening: AbstractContextManager[Archive],
    recipe: Recipe,
    games: Games,
    as_of: date | None,
    since: date | None,
    best_countries: bool,
    min_games: int | None,
    top: int | None,
) -> tuple[Table, History]:
    from dipstats.ratings.lists import rating_list
    from dipstats.ratings.scoring import unused_by
    from dipstats.reports.lists import list_table

    recipe = replace(recipe, games=games, minimum_games=min_games or recipe.minimum_games)
    with opening as archive:
        history = load_history(archive, without=unused_by(recipe))
    listed = rating_list(history, recipe, as_of, since=since, by_power=best_countries)
    if top:
        listed = replace(listed, frame=listed.frame.filter(pl.col("rank") <= top))
    return list_table(listed), history


def usual_games(by: Grouping | None) -> Games:
    """Those that a table of the powers counts, unless it is told otherwise."""
    return Games(variants=(EVERY_VARIANT,)) if by == Grouping.variant else Games()


def asked_powers(
    opening: AbstractContextManager[Archive],
    topic: Topic,
    by: Grouping | None,
    games: Games,
    as_of: date | None,
    top: int | None,
) -> tuple[Table, History]:
    from dipstats.ratings import patterns
    from dipstats.ratings.method import describe_games
    from dipstats.ratings.powers import only_powers, power_table, select_boards
    from dipstats.reports import powers as tables

    if by and topic != Topic.results:
        raise WrongCall(f"--by splits the results. For {topic}, use --from, --zine or --variant.")
    if top and topic != Topic.openings:
        raise WrongCall("--top goes with `powers openings`.")
    if games.powers and topic == Topic.lengths:
        raise WrongCall("--power does not go with `powers lengths`: all play the same games.")
    unused: list[Part] = ["players"]
    if not games.zines and by != Grouping.zine:
        unused.append("zines")
    if topic != Topic.centres:
        unused.append("centres")
    with opening as archive:
        history = load_history(archive, without=unused)
        if topic in (Topic.centres, Topic.openings):
            more = (load_charts if topic == Topic.centres else load_openings)(archive)
    selection = select_boards(history, games, as_of)
    match topic:
        case Topic.results:
            statistic = power_table(history, selection, by and by.value)
            tabled = tables.powers_table
        case Topic.centres:
            statistic = patterns.mean_centres(history, selection, more)
            tabled = tables.centres_table
        case Topic.lengths:
            statistic, tabled = patterns.game_lengths(selection), tables.lengths_table
        case Topic.partners:
            statistic, tabled = patterns.draw_partners(history, selection), tables.partners_table
        case Topic.bourse:
            statistic, tabled = patterns.bourse_prices(history, selection), tables.bourse_table
        case Topic.openings:
            statistic = patterns.opening_results(history, selection, more, top)
            tabled = tables.openings_table
    table = tabled(only_powers(statistic, history, games.powers))
    notes = [*table.notes, f"The table counts {describe_games(games)}."]
    return replace(table, notes=notes), history
