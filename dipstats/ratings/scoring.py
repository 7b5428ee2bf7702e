"""A recipe applied to a history: the games that count, and each player's points in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.credit import SEAT, credit_entries, seat_key
from dipstats.ratings.recipe import Constants, Recipe
from dipstats.ratings.selection import Selection, in_playing_order, of_game, select_games
from dipstats.ratings.system import SOLO, Play, PointSystem, RatingSystem, system_named
from dipstats.registry.history import History, Part

RATED = pl.col("unrated").is_null()


@dataclass(frozen=True)
class Scored:
    """`entries` has a row for each person in each seat of the counted games. Those with no
    `unrated` reason have `points`. `players` is what a rating system says of each player."""

    selection: Selection
    entries: pl.LazyFrame
    players: pl.DataFrame | None = None
    notes: Sequence[str] = ()


def score_games(history: History, recipe: Recipe, as_of: date | None = None) -> Scored:
    system = system_named(recipe.scoring)
    selection = games_for(history, recipe, as_of)
    if isinstance(system, PointSystem):
        return Scored(selection, _pointed(history, recipe, selection, system))
    play, entries = _play(history, recipe, selection)
    try:
        rated = system.rate(play, recipe.constants)
    except (ZeroDivisionError, OverflowError) as error:
        raise unworkable(recipe) from error
    earned = rated.entries.lazy().with_columns(seat_key()).drop(SEAT)
    entries = entries.join(earned, on=["seat", "person_id"], how="left")
    return Scored(selection, entries, rated.players, rated.notes)


def play_for(history: History, recipe: Recipe, as_of: date | None = None) -> Play:
    """What a rating system is given."""
    return _play(history, recipe, games_for(history, recipe, as_of))[0]


def games_for(history: History, recipe: Recipe, as_of: date | None = None) -> Selection:
    system = system_named(recipe.scoring)
    selection = select_games(history, recipe.games, as_of)
    rating = isinstance(system, RatingSystem)
    if rating or recipe.combine == "average":
        originals = rating or recipe.credit.to != "finisher"
        selection = selection.with_full_rosters(history, originals)
    return selection.needing(history, system.needs(recipe.constants))


def unused_by(recipe: Recipe) -> list[Part]:
    """The parts of the archive that need not be loaded for this list."""
    system = system_named(recipe.scoring)
    unused: list[Part] = []
    if not (recipe.games.zines or recipe.marks.network_zines):
        unused.append("zines")
    if isinstance(system, PointSystem) and not recipe.credit.counts_seasons:
        unused.append("seasons")
        needs = system.needs(recipe.constants).values()
        reads = [system.points(recipe.constants), *system.steps, *needs]
        if not {"centres", "out"} & {name for read in reads for name in read.meta.root_names()}:
            unused.append("centres")
    return unused


def unworkable(recipe: Recipe) -> DipstatsError:
    return DipstatsError(
        f"The constants of '{recipe.name}' give scores that are infinite or far too large."
        f" Compare them with `dipstats recipe {recipe.scoring}`."
    )


def _pointed(
    history: History, recipe: Recipe, selection: Selection, system: PointSystem
) -> pl.LazyFrame:
    seats = _with_points(selection.seats(history), system, recipe.constants)
    earned = pl.when("forfeit").then(float(system.forfeit(recipe.constants))).otherwise("points")
    return credit_entries(history, seats, recipe).with_columns(
        points=pl.when(RATED).then(earned * pl.col("weight"))
    )


def _with_points(seats: pl.LazyFrame, system: PointSystem, constants: Constants) -> pl.LazyFrame:
    # Comparing the seats of a board is slow, and about half of all games are solos.
    scored = seats.filter(~SOLO) if system.solo else seats
    for step in (*system.steps, system.points(constants).cast(pl.Float64).alias("points")):
        scored = scored.with_columns(step)
    if not system.solo:
        return scored
    won = (pl.col("result") == "won") * float(system.solo(constants))
    return pl.concat([scored, seats.filter(SOLO).with_columns(points=won)], how="diagonal")


def _play(history: History, recipe: Recipe, selection: Selection) -> tuple[Play, pl.LazyFrame]:
    if recipe.games.powers:
        raise DipstatsError(
            f"{recipe.full_title} rates whole boards, so it cannot be limited to one power."
        )
    games = in_playing_order(selection.counted)
    ordered = selection.seats(history).with_columns(order=of_game(games, pl.col("order")))
    seats = ordered.collect().sort("order", "power")
    entries = credit_entries(history, seats.lazy().with_row_index("position"), recipe).collect()
    rated = entries.filter(RATED).sort("position", "standby", "person_id")
    return Play(games, seats, rated), entries.lazy()
