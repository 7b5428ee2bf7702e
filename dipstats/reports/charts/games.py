"""Charts of one game, and of the registry."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import altair as alt

from dipstats.registry.records import IN_PLAY
from dipstats.reports.charts.figures import ROWS, Figure, Kind, key_columns
from dipstats.reports.charts.theme import ACCENT, SERIES, SOFT
from dipstats.reports.palette import power_colours

_STANDINGS = {"won": ACCENT, "drawn": SOFT, "in play": SERIES[1], "other": SERIES[-1]}
_LINE_OF_TEXT = 0.048  # as a share of a chart's height


def lines_by_power(base: Any, year: str) -> Any:
    """A dotted line of `centres` for each power in the rows' own `colour`, with a key."""
    key = alt.Legend(symbolType="stroke", symbolStrokeWidth=4, columns=key_columns(72))
    colour = alt.Color(
        "power:N", title=None, scale=alt.Scale(range={"field": "colour"}), legend=key
    )
    dots = base.mark_circle(size=36, opacity=1).encode(fill=alt.Fill("colour:N", scale=None))
    return base.mark_line(strokeWidth=2.5).encode(color=colour) + dots + _line_ends(base, year)


def _line_ends(base: Any, year: str) -> Any:
    """Names at the lines' ends, since a zine prints in grey and lines often coincide.

    Those that end in one year are spread apart: each stands midway between where it would be if
    all gave way upwards, and if all gave way downwards.
    """
    upwards = {"groupby": [year], "sort": [alt.SortField("centres"), alt.SortField("power")]}
    return (
        base.transform_joinaggregate(most="max(centres)", least="min(centres)")
        .transform_joinaggregate(last=f"max({year})", groupby=["power"])
        .transform_filter(f"datum.{year} == datum.last")
        .transform_window(nth="row_number()", **upwards)
        .transform_calculate(gap=f"{_LINE_OF_TEXT} * (datum.most - datum.least)")
        .transform_calculate(sunk="datum.centres - datum.nth * datum.gap")
        .transform_window(raised="max(sunk)", frame=[None, 0], **upwards)
        .transform_window(lowered="min(sunk)", frame=[0, None], **upwards)
        .transform_calculate(lowered="max(datum.lowered, datum.least - datum.gap)")
        .transform_calculate(
            centres="(datum.raised + datum.lowered) / 2 + datum.nth * datum.gap",
            short="slice(datum.power, 0, 3)",
        )
        .mark_text(align="left", dx=7, fontSize=11, aria=False)
        .encode(text="short:N", tooltip=alt.value(None))
    )


def whole_numbers(most: int = 8, **more: Any) -> alt.Axis:
    unless_a_fraction = "datum.value % 1 ? '' : datum.label"
    return alt.Axis(format="d", tickMinStep=1, tickCount=most, labelExpr=unless_a_fraction, **more)


@Kind
def centres() -> Any:
    return lines_by_power(
        alt.Chart(ROWS, height=300)
        .transform_flatten(["years", "centres"])
        .encode(
            x=alt.X("years:Q", title=None, axis=whole_numbers(grid=False)).scale(
                zero=False, nice=False, padding=8
            ),
            y=alt.Y("centres:Q", title="Centres", axis=whole_numbers()),
            tooltip=["power:N", alt.Tooltip("years:Q", title="year", format="d"), "centres:Q"],
        ),
        "years",
    )


def centres_figure(title: str, charts: Sequence[Any], powers: Iterable[str]) -> Figure | None:
    """`charts` are a game's rows of `load_centre_charts`. One year makes no line."""
    if not any(len(chart.years) > 1 for chart in charts):
        return None
    colours = power_colours([*powers, *(chart.power for chart in charts)])
    rows = []
    for chart in charts:
        when, held = zip(*sorted(zip(chart.years, chart.centres, strict=True)), strict=True)
        rows.append(
            {"power": chart.power, "colour": colours[chart.power], "years": when, "centres": held}
        )
    return centres(rows, title, "Supply centres held after each Fall.")


@Kind
def years() -> Any:
    scale = alt.Scale(domain=list(_STANDINGS), range=list(_STANDINGS.values()))
    return (
        alt.Chart(ROWS, height=220)
        .transform_joinaggregate(first="min(year)", last="max(year)")
        # A few years are not stretched into slabs.
        .transform_calculate(half="min(0.42, (datum.last - datum.first) / 20)")
        .transform_calculate(start="datum.year - datum.half", end="datum.year + datum.half")
        .transform_stack(["lo", "hi"], "games", ["year"], sort=[alt.SortField("order")])
        .mark_rect()
        .encode(
            x=alt.X("start:Q", title=None, axis=whole_numbers(grid=False)).scale(
                zero=False, nice=False, padding=8
            ),
            x2="end:Q",
            y=alt.Y("hi:Q", title="Games", axis=whole_numbers(5)).scale(zero=True),
            y2="lo:Q",
            color=alt.Color("standing:N", title=None, scale=scale),
            tooltip=[alt.Tooltip("year:Q", format="d"), "standing:N", "games:Q"],
        )
    )


def standing(status: str, result: str | None) -> str:
    if result:
        return "won" if result == "won" else "drawn"
    return "in play" if status in IN_PLAY else "other"


def years_figure(title: str, games: Iterable[Any]) -> Figure | None:
    """`games` have a year, a status and a result."""
    counts: Mapping[tuple[int, str], int] = Counter(
        (game.year, standing(game.status, game.result)) for game in games if game.year
    )
    if len({year for year, _ in counts}) < 3:
        return None
    order = list(_STANDINGS)
    rows = [
        {"year": year, "standing": name, "order": order.index(name), "games": count}
        for (year, name), count in sorted(counts.items())
    ]
    note = "By the year of the number, as last reported. Other: abandoned, cancelled or unknown."
    return years(rows, title, note)
