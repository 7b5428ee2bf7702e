"""Charts of a rating list, and of one player's course through it."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt
import polars as pl

from dipstats.ratings.lists import RatingList
from dipstats.ratings.ranking import printed
from dipstats.reports.charts.figures import ROWS, Figure, Kind, key_columns
from dipstats.reports.charts.theme import ACCENT, SOFT
from dipstats.wording import plural

LEADERS, RACERS = 20, 6
_MOST_POINTS = 120

_PLAYER = alt.Y("player:N", sort=None, title=None)
_DATE = alt.X(
    "date:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(tickCount=6, grid=False)
)
_DAY = alt.Tooltip("date:T", title="date", timeUnit="utcyearmonthdate")


@Kind
def leaders() -> Any:
    base = alt.Chart(ROWS).encode(
        x=alt.X("score:Q", axis=None).scale(nice=False, range=[0, alt.ExprRef("width - 56")]),
        y=_PLAYER,
        tooltip=["player:N", "score:Q", "games:Q"],
    )
    labels = (
        base.mark_text(align="left", dx=5)
        .encode(x=alt.X("end:Q", axis=None), text="shown:N")
        .transform_calculate(end="max(0, datum.score)")
    )
    bars = (
        base.mark_bar(height=14, cornerRadiusEnd=2)
        .transform_calculate(colour=f"datum.colour || '{ACCENT}'")
        .encode(color=alt.Color("colour:N", scale=None))
    )
    return (bars + labels).properties(height=alt.Step(22))


@Kind
def intervals() -> Any:
    base = alt.Chart(ROWS).encode(
        y=_PLAYER, tooltip=["player:N", "score:Q", "low:Q", "high:Q", "games:Q"]
    )
    low = alt.X("low:Q", title=None, axis=alt.Axis(tickCount=6)).scale(zero=False)
    spans = base.mark_rule(color=SOFT, strokeWidth=7, strokeCap="round").encode(low, x2="high:Q")
    scores = base.mark_circle(size=70, opacity=1).encode(x="score:Q")
    return (spans + scores).properties(height=alt.Step(22))


def leaders_figure(listed: RatingList) -> Figure | None:
    top, recipe = listed.frame.head(LEADERS), listed.recipe
    if len(top) < 2:
        return None
    bounds = [name for name in ("low", "high") if name in top.columns]
    scores = printed(pl.col("score", *bounds), recipe.decimals, recipe.rounding).name.keep()
    rows = top.select("player", "games", scores).to_dicts()
    title = f"{listed.title}: the leaders"
    if bounds:
        return intervals(rows, title, "Where two intervals overlap, the order is uncertain.")
    return leaders(
        [row | {"shown": f"{row['score']:.{recipe.decimals}f}"} for row in rows],
        title,
        tie_note(listed, len(top)),
    )


def tie_note(listed: RatingList, shown: int) -> str:
    """Owns up to a tie that is cut off after the first `shown` rows."""
    ranks = listed.frame["rank"]
    more = len(ranks) > shown and int((ranks[shown:] == ranks[shown - 1]).sum())
    return f"{plural(more, 'more player')} at rank {ranks[shown - 1]}." if more else ""


@Kind
def race() -> Any:
    key = alt.Legend(
        symbolType="stroke", symbolStrokeWidth=3, columns=key_columns(165), labelLimit=150
    )
    return (
        alt.Chart(ROWS, height=380)
        .mark_line(interpolate="step-after", strokeWidth=2, point=alt.OverlayMarkDef(size=8))
        .encode(
            x=_DATE,
            y=alt.Y("score:Q", title=None, axis=alt.Axis(tickCount=6)).scale(zero=False),
            color=alt.Color("player:N", sort=None, title=None, legend=key),
            tooltip=["player:N", _DAY, "game:N", "score:Q"],
        )
    )


def race_figure(listed: RatingList, courses: Any) -> Figure | None:
    """`courses[person_id]` gives a player's rows of `game_points`."""
    rows = [
        point | {"player": player}
        for player, person_id in listed.frame.head(RACERS).select("player", "person_id").rows()
        for point in _points(courses[person_id], listed.recipe.decimals)
    ]
    if len({row["date"] for row in rows}) < 4:
        return None
    note = "The present leaders' scores, game by game."
    return race(rows, f"{listed.title}: the race", note)


@Kind
def course() -> Any:
    base = alt.Chart(ROWS, height=240).encode(x=_DATE)
    scale, axis = alt.Scale(zero=False), alt.Axis(tickCount=5)
    band = base.mark_area(color=SOFT, opacity=0.55).encode(
        y=alt.Y("low:Q", title=None, scale=scale, axis=axis), y2="high:Q"
    )
    line = base.mark_line(color=ACCENT, point=alt.OverlayMarkDef(size=20)).encode(
        y=alt.Y("score:Q", title=None, scale=scale), tooltip=[_DAY, "game:N", "score:Q"]
    )
    return band.transform_filter("isValid(datum.low)") + line


def course_figure(title: str, games: Sequence[Any], decimals: int) -> Figure | None:
    """`games` are one player's rows of `game_points`."""
    rows = _points(games, decimals)
    if len(rows) < 2:
        return None
    band = " The band is its interval: the wider, the less certain." if "low" in rows[0] else ""
    return course(rows, title, f"The score at the time of each rated game.{band}")


def _points(games: Sequence[Any], decimals: int) -> list[dict[str, Any]]:
    """The last score of each day, thinned so that a long career makes no larger a page."""
    days = list({g.finished: g for g in games if g.finished and g.rating is not None}.values())
    points = []
    for game in days[:: -max(1, math.ceil(len(days) / _MOST_POINTS))][::-1]:
        point = {
            "date": str(game.finished),
            "game": game.game,
            "score": round(game.rating, decimals),
        }
        if getattr(game, "low", None) is not None:
            point |= {"low": round(game.low, decimals), "high": round(game.high, decimals)}
        points.append(point)
    return points
