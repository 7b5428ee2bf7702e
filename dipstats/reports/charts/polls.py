"""Charts of a poll. None shows a single ballot."""

import math
from typing import Any

import altair as alt
import polars as pl
import polars.selectors as cs

from dipstats.ratings.polls.analysis import (
    FEWEST_SHOWN,
    RESAMPLES,
    firmness,
    head_to_head,
    spread,
)
from dipstats.ratings.polls.tally import Tally
from dipstats.reports.charts.figures import ROWS, Figure, Kind, key_columns
from dipstats.reports.charts.games import whole_numbers
from dipstats.reports.charts.lists import LEADERS
from dipstats.reports.charts.theme import ACCENT, MUTED, PAPER, SOFT, WARM
from dipstats.reports.polls import PollReport
from dipstats.reports.tables import Table

_RIVALS = 10
_ENTRY = alt.Y("entry:N", sort=alt.EncodingSortField("position", op="min"), title=None)
_RANK_SCALE = alt.Scale(zero=False, nice=False, padding=12)
_ON_A_CELL = "#111111"  # not the theme's ink, which turns pale in the dark while the cells do not


@Kind
def make_up() -> Any:
    shades = alt.Scale(scheme=alt.SchemeParams("blues", extent=[1.15, 0.05]))
    key = alt.Legend(columns=key_columns(80))
    base = alt.Chart(ROWS).encode(y=_ENTRY)
    bars = base.mark_bar(height=14, stroke=PAPER, strokeWidth=0.6).encode(
        x=alt.X("amount:Q", axis=None),
        color=alt.Color(
            "part:O",
            sort=alt.EncodingSortField("order", op="min"),
            title=None,
            scale=shades,
            legend=key,
        ),
        order="order:Q",
        tooltip=["entry:N", "part:N", alt.Tooltip("amount:Q", title="worth")],
    )
    totals = base.mark_text(align="left", dx=5).encode(
        x=alt.X("sum(amount):Q", axis=None), text="shown:N"
    )
    return (bars + totals).properties(height=alt.Step(22))


@Kind
def marks() -> Any:
    base = alt.Chart(ROWS).encode(y=_ENTRY)
    x = alt.X("mark:Q", title="Mark", axis=alt.Axis(tickCount=10)).scale(_RANK_SCALE)
    bubbles = base.mark_circle(opacity=0.65).encode(
        x=x,
        size=alt.Size("share:Q", legend=None, scale=alt.Scale(range=[0, 420])),
        tooltip=["entry:N", "mark:Q", "votes:Q"],
    )
    means = base.mark_tick(color=WARM, thickness=2, size=18, opacity=1).encode(x="mean:Q")
    return (bubbles + means).properties(height=alt.Step(26))


@Kind
def contests() -> Any:
    base = alt.Chart(ROWS).encode(
        x=alt.X("rival:N", sort=alt.EncodingSortField("rival_position", op="min"), title=None).axis(
            orient="top", labelAngle=-40, labelLimit=110, ticks=False, domain=False
        ),
        y=_ENTRY,
        tooltip=["entry:N", "rival:N", "above:Q", "below:Q", "level:Q"],
    )
    shades = alt.Scale(
        domain=[0, 50, 100], range=["#e8a06c", "#f1efe9", "#6fa6d2"], interpolate="rgb"
    )
    cells = base.mark_rect(stroke=PAPER).encode(
        color=alt.Color("share:Q", legend=None, scale=shades)
    )
    shares = base.mark_text(fontSize=11, color=_ON_A_CELL).encode(text="share:Q")
    return (cells + shares).properties(height=alt.Step(28))


@Kind
def movement() -> Any:
    x = alt.X("rank:Q", title="Rank", axis=whole_numbers(8)).scale(_RANK_SCALE)
    way = alt.Scale(domain=["up", "down", "level", "new"], range=[ACCENT, WARM, MUTED, SOFT])
    base = alt.Chart(ROWS).encode(
        y=_ENTRY, tooltip=["entry:N", "rank:Q", alt.Tooltip("last_year:Q", title="last year")]
    )
    colour = alt.Color("way:N", title=None, scale=way)
    moved = base.transform_filter("isValid(datum.last_year)")
    trails = moved.mark_rule(strokeWidth=2).encode(x=x, x2="last_year:Q", color=colour)
    then = moved.mark_point(size=45, color=MUTED, fill=PAPER, opacity=1).encode(x="last_year:Q")
    now = base.mark_circle(size=90, opacity=1).encode(x=x, color=colour)
    return (trails + then + now).properties(height=alt.Step(22))


@Kind
def firm_ranks() -> Any:
    base = alt.Chart(ROWS).encode(y=_ENTRY, tooltip=["entry:N", "rank:Q", "best:Q", "worst:Q"])
    best = alt.X("best:Q", title="Rank", axis=whole_numbers(8)).scale(_RANK_SCALE)
    spans = base.mark_rule(color=SOFT, strokeWidth=7, strokeCap="round").encode(best, x2="worst:Q")
    return (spans + base.mark_circle(size=70, opacity=1).encode(x="rank:Q")).properties(
        height=alt.Step(22)
    )


def poll_charts(report: PollReport) -> dict[str, Figure]:
    """Those that have something to show, by a short name."""
    tally, title = report.tally, report.title
    top = report.table.frame.drop_nulls("rank").head(LEADERS).with_row_index("position")
    if not tally.box.method.ranked:
        top = top.filter(pl.col("votes") >= FEWEST_SHOWN)
    if top.is_empty() or tally.box.size < FEWEST_SHOWN:
        return {}
    figures = {
        "ranking": _ranking(tally, top, title),
        "marks": _marks(tally, top, title),
        "head-to-head": _contests(tally, top.head(_RIVALS), title),
        "movement": movement_figure(top, title),
        "firmness": _firmness(tally, top, title),
    }
    return {name: figure for name, figure in figures.items() if figure}


def _ranking(tally: Tally, top: pl.DataFrame, title: str) -> Figure:
    method = tally.box.method
    if method.ranked:
        counts = spread(tally, top["entry"].to_list())
        parts = {
            f"place {place}" if len(method.points) > 1 else "votes": pl.col("entry").replace_strict(
                dict(counts.filter(vote=place).select("entry", "votes").rows()), default=0
            )
            * points
            for place, points in enumerate(method.points, 1)
        }
    else:
        parts = {part: pl.col(part) * w / method.divisor for part, w in method.weights.items()}
    decimals = method.decimals if top["score"].dtype.is_float() else 0
    return make_up_figure(top, parts, decimals, f"{title} \u2013 the ranking")


def make_up_figure(
    top: pl.DataFrame, parts: dict[str, pl.Expr], decimals: int, title: str
) -> Figure:
    """`top` has position, entry and score. `parts` are what each score is made of."""
    shown = Table(top.select("score"), decimals=decimals).cells()["score"]
    rows = pl.concat(
        top.select(
            "position",
            "entry",
            shown=shown,
            part=pl.lit(part),
            order=order,
            amount=amount.cast(pl.Float64).round(3),
        )
        for order, (part, amount) in enumerate(parts.items())
    )
    return make_up(rows, title, "What each score is made of." if len(parts) > 1 else "")


def _marks(tally: Tally, top: pl.DataFrame, title: str) -> Figure | None:
    if tally.box.method.ranked:
        return None
    method = tally.box.method
    # Whole steps keep a rare mark such as 7.3 from pointing at whoever gave it.
    step = 10 ** math.floor(math.log10((method.highest_mark - method.lowest_mark) / 4))
    rows = (
        spread(tally, top["entry"].to_list())
        .group_by("entry", mark=((pl.col("vote") / step + 0.5).floor() * step).round(6))
        .agg(pl.col("votes").sum())
        .with_columns(share=pl.col("votes") / pl.col("votes").sum().over("entry"))
        .join(top.select("position", "entry", "mean"), on="entry")
        .with_columns(cs.float().round(3))
        .sort("position", "mark")
    )
    note = (
        "A circle shows the share of the entry's voters who gave that mark."
        f" The bar is the {'trimmed ' * bool(method.trim)}mean."
    )
    return marks(rows, f"{title} \u2013 the spread of marks", note)


def _contests(tally: Tally, top: pl.DataFrame, title: str) -> Figure | None:
    pairs = head_to_head(tally, top["entry"].to_list())
    if pairs.is_empty() or len(tally.box.method.points) == 1:
        return None
    positions = dict(top.select("entry", "position").rows())
    above, below, level = pl.col("above"), pl.col("below"), pl.col("level")
    rows = pairs.with_columns(
        position=pl.col("entry").replace_strict(positions),
        rival_position=pl.col("rival").replace_strict(positions),
        share=(100 * (above + level / 2) / (above + below + level)).round().cast(pl.Int64),
    )
    among = "named either" if tally.box.method.ranked else "marked both"
    note = (
        f"Of the voters who {among}, the percentage who put the row above the column."
        f"{' Equal marks count half.' * (not tally.box.method.ranked)}"
        f" A cell of fewer than {FEWEST_SHOWN} voters is blank."
    )
    return contests(rows, f"{title} \u2013 head to head", note)


def movement_figure(top: pl.DataFrame, title: str) -> Figure | None:
    """`top` has position, entry, rank and perhaps last_year."""
    if "last_year" not in top.columns or not top["last_year"].count():
        return None
    rise = (pl.col("last_year") - pl.col("rank")).sign()
    way = rise.replace_strict({1: "up", -1: "down", 0: "level"}, default="new")
    rows = top.select("position", "entry", "rank", "last_year", way=way)
    return movement(rows, f"{title} \u2013 since last year", "The ring is last year's rank.")


def _firmness(tally: Tally, top: pl.DataFrame, title: str) -> Figure | None:
    if len(top) < 2:
        return None
    rows = top.select("position", "entry").join(firmness(tally), on="entry").sort("position")
    note = (
        f"The ballots were drawn again at random {RESAMPLES} times. Each bar holds nine in ten of"
        " the ranks that came out: a long one could as well have been another rank."
    )
    return firm_ranks(rows, f"{title} \u2013 how firm each rank is", note)
