"""One colour for each power, the same on every board, chart and page.

The hues are the hobby's traditional ones. Their lightness is spread so that they stay apart under
protanopia, deuteranopia and tritanopia, and so that each shows on a light and on a dark page.
They are for marks and swatches: none is readable as small text on both.
"""

from collections.abc import Iterable
from itertools import cycle

POWER_COLOURS = {
    "Austria": "#cd4f21",
    "England": "#2a5bcb",
    "France": "#4cc3f5",
    "Germany": "#5b6064",
    "Italy": "#339b66",
    "Russia": "#c370b2",
    "Turkey": "#dcbb19",
}
_FURTHER = ("#8c564b", "#f29e7c", "#7a4fb5", "#9acb7d", "#a8325e", "#1b8a9c", "#7d7a1e", "#aaa6d8")


def power_colours(powers: Iterable[str]) -> dict[str, str]:
    """A colour for each of a game's powers, whatever order they are named in.

    A Great Power keeps its own. The others take the colours left over, which repeat beyond fifteen
    powers, so a chart of a large variant needs labels as well.
    """
    named = list(powers)
    unused = [colour for power, colour in POWER_COLOURS.items() if power not in named]
    others = sorted(set(named) - set(POWER_COLOURS))
    colours = POWER_COLOURS | dict(zip(others, cycle([*unused, *_FURTHER]), strict=False))
    return {power: colours[power] for power in named}
