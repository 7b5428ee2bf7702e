"""Charts of how the powers fare. Each takes the frame of the statistic that it shows."""

from typing import Any

import altair as alt
import polars as pl
import polars.selectors as cs

from dipstats.ratings.powers import CONFIDENCE
from dipstats.reports.charts.figures import ROWS, Figure, Kind
from dipstats.reports.charts.games import lines_by_power, whole_numbers
from dipstats.reports.charts.theme import ACCENT, INK, SOFT, WARM
from dipstats.reports.palette import power_colours

_OPENINGS, _PAIRS, _YEARS = 8, 21, 50
_COLOUR = alt.Color("colour:N", scale=None)


def _coloured(frame: pl.DataFrame) -> pl.DataFrame:
    colour = pl.col("power").replace_strict(power_colours(frame["power"].unique()))
    return frame.with_columns(cs.float().round(4), colour=colour)


@Kind
def performance() -> Any:
    base = alt.Chart(ROWS).encode(
        y=alt.Y("power:N", sort=None, title=None),
        tooltip=["power:N", "games:Q", "wins:Q", alt.Tooltip("per_game:Q", title="points a game")],
    )
    low = alt.X("per_game_low:Q", title="Calhamer points a game", axis=alt.Axis(tickCount=6))
    spans = base.mark_rule(strokeWidth=9, strokeCap="round", opacity=0.6).encode(
        low.scale(zero=False, padding=12), x2="per_game_high:Q", color=_COLOUR
    )
    means = base.mark_circle(size=150, opacity=1, stroke=INK, strokeWidth=0.7).encode(
        x="per_game:Q", color=_COLOUR
    )
    return (spans + means).properties(height=alt.Step(32))


def performance_figure(table: pl.DataFrame) -> Figure | None:
    if table.is_empty():
        return None
    rows = _coloured(table.select("power", "games", "wins", cs.starts_with("per_game")))
    note = f"Bars are {CONFIDENCE} intervals: where two overlap, the order may be chance."
    return performance(rows, "Which power does best?", note)


@Kind
def growth() -> Any:
    return lines_by_power(
        alt.Chart(ROWS, height=300).encode(
            x=alt.X("year:Q", title=None, axis=whole_numbers(6, grid=False)).scale(
                zero=False, nice=False, padding=8
            ),
            y=alt.Y("centres:Q", title="Mean centres", axis=alt.Axis(tickCount=6)).scale(
                zero=False
            ),
            tooltip=["power:N", "year:O", alt.Tooltip("centres:Q", format=".1f"), "games:Q"],
        ),
        "year",
    )


def growth_figure(means: pl.DataFrame) -> Figure | None:
    # The last years of the longest games would draw wild lines from a handful of boards.
    common = means.filter(pl.col("games") >= pl.max_horizontal(5, pl.col("games").max() / 10))
    if common["year"].n_unique() < 2:
        return None
    note = "The mean after each Fall, over the games that lasted so long."
    return growth(_coloured(common), "How the powers grow", note)


@Kind
def lengths() -> Any:
    scale = alt.Scale(domain=["wins", "draws"], range=[ACCENT, SOFT])
    return (
        alt.Chart(ROWS, height=300)
        .transform_fold(["wins", "draws"], as_=["ending", "count"])
        .mark_bar()
        .encode(
            x=alt.X(
                "year:O",
                title=None,
                axis=alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=8),
            ),
            y=alt.Y("count:Q", title="Games", axis=whole_numbers(5)),
            color=alt.Color("ending:N", title=None, scale=scale),
            order=alt.Order("ending:N", sort="descending"),
            tooltip=["year:O", "wins:Q", "draws:Q"],
        )
    )


def lengths_figure(ends: pl.DataFrame) -> Figure | None:
    usual = ends.filter(pl.col("year") < pl.col("year").min() + _YEARS)
    if len(usual) < 2:
        return None
    span = usual.select(year=pl.int_range(pl.col("year").min(), pl.col("year").max() + 1))
    rows = span.join(
        ends.cast({"year": pl.Int64}), on="year", how="left", maintain_order="left"
    ).fill_null(0)
    note = "Games by the year in which they ended."
    if longer := ends["games"][len(usual) :].sum():
        note += f" Not shown: {longer} that ended later."
    return lengths(rows.select("year", "wins", "draws"), "How long games last", note)


@Kind
def partners() -> Any:
    return (
        alt.Chart(ROWS, height=alt.Step(21))
        .mark_bar(height=13)
        .encode(
            x=alt.X("excess:Q", title="Draws together, against chance").axis(
                format="+%", tickCount=5
            ),
            y=alt.Y("pair:N", sort=None, title=None),
            color=alt.when(alt.datum.excess > 0).then(alt.value(ACCENT)).otherwise(alt.value(WARM)),
            tooltip=["pair:N", "draws:Q", alt.Tooltip("expected:Q", format=".1f")],
        )
    )


def partners_figure(pairs: pl.DataFrame) -> Figure | None:
    common = pairs.filter(pl.col("expected") >= 5).head(_PAIRS).sort("ratio", descending=True)
    if len(common) < 2:
        return None
    rows = common.select(
        "draws",
        pl.col("expected").round(1),
        pair=pl.format("{} & {}", "power", "partner"),
        excess=(pl.col("ratio") - 1).round(3),
    )
    note = "How much more often two powers shared a draw than if partners were picked at random."
    return partners(rows, "Who draws with whom", note)


@Kind
def openings() -> Any:
    base = alt.Chart(ROWS).encode(
        x=alt.X("share:Q", title=None, axis=None),
        y=alt.Y("opening:N", sort=None, title=None, axis=None),
    )
    bars = base.mark_bar(height=11, cornerRadiusEnd=2, yOffset=8).encode(
        color=_COLOUR, tooltip=["opening:N", "games:Q", alt.Tooltip("share:Q", format=".1%")]
    )
    # Orders are too long for an axis on a phone, so they stand over their bars.
    orders = base.mark_text(align="left", dy=-6, fontSize=11).encode(
        x=alt.value(0), text="opening:N"
    )
    shares = base.mark_text(align="left", dx=5, dy=8).encode(text=alt.Text("share:Q", format=".0%"))
    return (bars + orders + shares).properties(height=alt.Step(36))


def openings_figure(results: pl.DataFrame, power: str) -> Figure | None:
    common = (
        results.filter(power=power).head(_OPENINGS).select("power", "opening", "games", "share")
    )
    if len(common) < 2 or common["games"][0] < 2:
        return None
    return openings(_coloured(common), f"{power}'s commonest openings", "Shares of its games.")
