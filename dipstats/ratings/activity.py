"""The columns that say who is still playing: recent starts, and the marks beside names."""

import polars as pl

from dipstats.ratings.recipe import Recipe
from dipstats.ratings.scoring import RATED, Scored
from dipstats.ratings.selection import in_zines, kind_reasons, years_before
from dipstats.registry.history import History

_PERSON = pl.col("person_id")


def with_activity(
    players: pl.DataFrame, history: History, recipe: Recipe, scored: Scored
) -> pl.DataFrame:
    """Add `starts`, `inactive` and `network`, where the recipe asks for them."""
    marks = recipe.marks
    if "starts" in recipe.columns:
        starts = _starts(history, recipe, scored)
        players = players.join(starts, on="person_id", how="left")
        players = players.with_columns(pl.col("starts").fill_null(0))
    if marks.inactive_years:
        players = players.with_columns(inactive=_inactive(history, marks.inactive_years, scored))
    if marks.network_zines:
        online = scored.entries.filter(RATED & in_zines(history, marks.network_zines))
        people = online.select("person_id").collect().to_series()
        players = players.with_columns(network=_PERSON.is_in(people.implode()))
    return players


def _starts(history: History, recipe: Recipe, scored: Scored) -> pl.DataFrame:
    as_of, started = scored.selection.as_of, pl.col("started")
    if issues := recipe.games.issues:
        last = issues[1]
        recent = pl.col("start_issue").is_between(last - recipe.marks.starts_issues + 1, last)
    else:
        year_ago = years_before(as_of, recipe.marks.starts_years)
        recent = started.is_between(year_ago, pl.lit(as_of, pl.Date), closed="right")
    other_kind = pl.any_horizontal(applies for _, applies in kind_reasons(history, recipe.games))
    games = history.games.filter(recent & ~other_kind & (pl.col("status") != "cancelled"))
    originals = _tenures_in(history, games).filter(~pl.col("standby"))
    return originals.group_by("person_id").agg(starts=pl.col("game_id").n_unique().cast(pl.Int64))


def _inactive(history: History, years: int, scored: Scored) -> pl.Expr:
    """True of a player with no recent result and no game in progress; null if dates are lacking."""
    as_of = pl.lit(scored.selection.as_of, pl.Date)
    finished, status = pl.col("finished"), pl.col("status")
    begun = (pl.col("started") <= as_of).fill_null(True)
    running = status.is_in(["running", "orphaned", "suspended"])
    recent = finished > years_before(scored.selection.as_of, years)
    playing = _tenures_in(history, history.games.filter(begun & running))
    active = pl.concat(
        [
            _tenures_in(history, history.games.filter(begun & recent))["person_id"],
            playing.filter(pl.col("reason").is_null())["person_id"],
        ]
    )
    undated = history.games.filter((status == "finished") & finished.is_null())
    unknown = _tenures_in(history, undated)["person_id"]
    idle = ~_PERSON.is_in(active.implode())
    return pl.when(~(idle & _PERSON.is_in(unknown.implode()))).then(idle)


def _tenures_in(history: History, games: pl.DataFrame) -> pl.DataFrame:
    tenures = history.tenures.select("game_id", "person_id", "standby", "reason")
    return tenures.filter(pl.col("game_id").is_in(games["game_id"].implode()))
