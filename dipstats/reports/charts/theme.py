"""The look of every chart.

Charts are drawn in the light colours named here. On a dark screen the stylesheet swaps each of
them, so a chart follows the reader's setting, and prints light, without being drawn again.
"""

from typing import Any

INK = "#23272b"
MUTED = "#646a71"
GRID = "#e6e2d9"
PAPER = "#fffefb"
ACCENT = "#27608f"
SOFT = "#a9c5dc"  # a band or a bar behind a mark in ACCENT
WARM = "#b4531d"  # the opposite of ACCENT

# For things that are not powers: players in a race, or kinds of game.
SERIES = ("#27608f", "#e08a2e", "#3f9b78", "#b8568f", "#7b68c4", "#9a7b4f", "#56b0dd", "#8a9099")

_DARK = {
    INK: "#e7e4dc",
    MUTED: "#a2a7ad",
    GRID: "#33383e",
    PAPER: "#1d2024",
    ACCENT: "#7db4e2",
    SOFT: "#38556e",
    WARM: "#eb9a63",
}
_FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
_LABELS = {"labelColor": MUTED, "labelFontSize": 12, "titleColor": MUTED, "titleFontSize": 12}

CONFIG: dict[str, Any] = {
    "font": _FONT,
    "background": None,
    "view": {"stroke": None},
    "mark": {"color": ACCENT},
    "text": {"color": INK, "fontSize": 12},
    "rule": {"color": MUTED},
    "range": {"category": list(SERIES)},
    "title": {
        "color": INK,
        "subtitleColor": MUTED,
        "anchor": "start",
        "fontSize": 16,
        "offset": 12,
    },
    "axis": {
        **_LABELS,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "labelLimit": 170,
        "gridColor": GRID,
        "domainColor": GRID,
        "tickColor": GRID,
    },
    "axisYDiscrete": {"labelColor": INK, "ticks": False, "domain": False, "labelPadding": 8},
    "legend": {**_LABELS, "titleFontWeight": "normal", "orient": "bottom"},
    "header": {**_LABELS, "labelColor": INK},
}


def stylesheet() -> str:
    swaps = "".join(
        f'.chart [{paint}="{light}"]{{{paint}:{dark}}}'
        for light, dark in _DARK.items()
        for paint in ("fill", "stroke")
    )
    return f"@media screen and (prefers-color-scheme: dark){{{swaps}}}\n"
