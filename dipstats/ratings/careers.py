"""Every player's score game by game, and the games that did not count for them."""

import polars as pl

from dipstats.ratings.credit import SEAT
from dipstats.ratings.lists import combined
from dipstats.ratings.recipe import Recipe
from dipstats.ratings.scoring import RATED, Scored
from dipstats.ratings.selection import in_playing_order
from dipstats.ratings.system import PointSystem, system_named
from dipstats.registry.history import History

_OF_A_RATING = ("low", "high")


def game_points(history: History, recipe: Recipe, scored: Scored) -> pl.LazyFrame:
    """A row for each person in each seat of every game, by person and then in playing order.

    person_id, game_id, game, finished, power, standby, left, result (the power's), weight, points,
    rating (the score after the game), low and high (if the system has them), left_out (the reason)
    """
    held = (
        history.tenures.lazy()
        .filter(pl.col("person_id").is_not_null())
        .group_by("person_id", *SEAT)
        .agg(pl.col("standby").all(), left=pl.col("reason").sort_by("seq").last())
    )
    games = in_playing_order(scored.selection.games).lazy()
    present = scored.entries.collect_schema()
    own = [name for name in ("rating", *_OF_A_RATING) if name in present]
    entries = scored.entries.select("person_id", *SEAT, "weight", "points", "unrated", *own)
    rows = (
        held.join(games.select("game_id", "game", "finished", "order", "left_out"), on="game_id")
        .join(history.seats.lazy().select(*SEAT, "result"), on=SEAT, how="left")
        .join(entries, on=["person_id", *SEAT], how="left")
        .with_columns(
            pl.col("left_out").fill_null(pl.col("unrated")), pl.when(RATED).then("weight")
        )
        .sort("person_id", "order", "power")
    )
    system = system_named(recipe.scoring)
    if isinstance(system, PointSystem):
        rows = _with_running_score(rows, recipe, system)
    return rows.select(
        *("person_id", "game_id", "game", "finished", "power", "standby", "left", "result"),
        *("weight", "points", "rating", *own[1:], "left_out"),
    )


def _with_running_score(rows: pl.LazyFrame, recipe: Recipe, system: PointSystem) -> pl.LazyFrame:
    so_far = rows.with_columns(
        pl.col("points", "weight").cum_sum().over("person_id"),
        games=pl.col("points").cum_count().over("person_id"),
        own_points="points",
        own_weight="weight",
    )
    return so_far.with_columns(
        rating=pl.when(pl.col("points").is_not_null()).then(combined(recipe, system)),
        points="own_points",
        weight="own_weight",
    )
