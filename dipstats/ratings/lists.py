"""A rating list: a recipe's scores, ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.activity import with_activity
from dipstats.ratings.method import describe
from dipstats.ratings.ranking import exact_sum, rank
from dipstats.ratings.recipe import Recipe
from dipstats.ratings.scoring import RATED, Scored, score_games, unworkable
from dipstats.ratings.selection import years_before
from dipstats.ratings.system import VICTOR, PointSystem, system_named
from dipstats.registry.history import History

_LARGEST_SCORE = 1e12
_RESULT = pl.col("result")
_TALLIES = {
    "games": pl.len(),
    "wins": (_RESULT == "won").sum(),
    "draws": (_RESULT == "draw").sum(),
    "wins_and_draws": VICTOR.sum(),
    "survivals": (_RESULT == "survived").sum(),
    "eliminations": (_RESULT == "eliminated").sum(),
    "losses": (~VICTOR).sum(),
    "dropouts": (pl.col("left") == "dropped").sum(),
}


@dataclass(frozen=True)
class RatingList:
    """`frame`: rank, player, score (unrounded), games, wins, draws, any other columns of the
    recipe and its system, and person_id. Best countries have `power` first."""

    recipe: Recipe
    frame: pl.DataFrame
    as_of: date | None  # None if no result has a date
    counted: int
    left_out: dict[str, int]  # reason -> games
    too_few_games: int  # players below the recipe's minimum
    notes: Sequence[str] = ()
    since: date | None = None  # the date that movement is measured from

    @property
    def title(self) -> str:
        return self.recipe.full_title

    @property
    def method(self) -> str:
        return describe(self.recipe)


def rating_list(
    history: History,
    recipe: Recipe,
    as_of: date | None = None,
    *,
    since: date | None = None,
    by_power: bool = False,
) -> RatingList:
    """The list on a date. `since` adds previous_rank, movement (places gained) and change."""
    listed = ranked(history, recipe, score_games(history, recipe, as_of), by_power)
    if since is None:
        return listed
    if listed.as_of and since > listed.as_of:
        raise DipstatsError(f"Movement needs a date before the list's own, {listed.as_of}.")
    earlier = rating_list(history, recipe, since, by_power=by_power).frame
    return replace(listed, frame=with_movement(listed.frame, earlier), since=since)


def ranked(history: History, recipe: Recipe, scored: Scored, by_power: bool = False) -> RatingList:
    """The list from games that are already scored."""
    if by_power and scored.players is not None:
        raise DipstatsError(f"{recipe.full_title} rates whole careers, so has no best countries.")
    within = ["power"] if by_power else []
    players = _standings(recipe, scored, [*within, "person_id"])
    if not (players["score"].abs() < _LARGEST_SCORE).fill_null(False).all():
        raise unworkable(recipe)
    listed = players.filter(pl.col("games") >= recipe.minimum_games)
    listed = with_activity(listed, history, recipe, scored)
    place = rank(pl.col("score"), recipe.decimals, recipe.rounding)
    first = [*within, "rank", "player", "score"]
    frame = (
        listed.join(history.people, on="person_id")
        .with_columns(rank=place.over(within) if by_power else place)
        .sort(*within, "rank", -pl.col("score").round(9), "player", "person_id")
        .select(*first, pl.exclude(*first, "person_id"), "person_id")
    )
    selection = scored.selection
    too_few = len(players) - len(listed)
    return RatingList(
        recipe, frame, selection.as_of, selection.count, selection.left_out, too_few, scored.notes
    )


def with_movement(frame: pl.DataFrame, earlier: pl.DataFrame) -> pl.DataFrame:
    keys = [key for key in ("power", "person_id") if key in frame.columns]
    before = earlier.select(*keys, previous_rank="rank", change="score")
    return (
        frame.join(before, on=keys, how="left", maintain_order="left")
        .with_columns(
            movement=pl.col("previous_rank") - pl.col("rank"),
            change=pl.col("score") - pl.col("change"),
        )
        .select(pl.exclude("change", "person_id"), "change", "person_id")
    )


def combined(recipe: Recipe, system: PointSystem) -> pl.Expr:
    """A score from the columns `points`, `weight` and `games`, each summed over a career."""
    score = pl.col("points")
    if recipe.combine == "average":
        score = pl.when(pl.col("weight") > 0).then(score / pl.col("weight")).otherwise(0.0)
    return score * system.factor(recipe.constants)


def _standings(recipe: Recipe, scored: Scored, keys: list[str]) -> pl.DataFrame:
    entries = scored.entries.filter(RATED)
    names = dict.fromkeys(("games", "wins", "draws", *recipe.columns))
    sums = {name: _TALLIES[name].cast(pl.Int64) for name in names if name in _TALLIES}
    if years := recipe.marks.risen_years:
        selection = scored.selection
        recent = selection.counted.filter(pl.col("finished") > years_before(selection.as_of, years))
        lately = pl.col("game_id").is_in(recent["game_id"].implode())
        sums["active"] = (lately & (pl.col("points") > 0)).any()
    system = system_named(recipe.scoring)
    if not isinstance(system, PointSystem):
        assert scored.players is not None
        return entries.group_by(keys).agg(**sums).collect().join(scored.players, on="person_id")
    sums["points"] = exact_sum(pl.col("points"))
    if recipe.combine == "average":
        sums["weight"] = exact_sum(pl.col("weight"))
    try:
        players = entries.group_by(keys).agg(**sums).collect()
    except pl.exceptions.InvalidOperationError as error:
        raise unworkable(recipe) from error
    return players.with_columns(score=combined(recipe, system)).drop(
        "points", "weight", strict=False
    )
