"""SVG path data, written short because every game's page carries it."""

from itertools import pairwise

from dipstats.reports.board.geometry import Line


def smooth(*lines: Line) -> str:
    """One path along lines that join end to end, with the corners inside each line rounded.

    A line gives the same curve in either direction, so neighbours fit exactly.
    """
    x, y = lines[0][0]
    return f"M{x} {y}" + "".join(_curve(line) for line in lines)


def loop(line: Line) -> str:
    return smooth([*line, line[0]]) + "z"


def _curve(line: Line) -> str:
    (x, y), (next_x, next_y) = line[:2]
    if len(line) == 2:
        return "l" + _numbers([next_x - x, next_y - y])
    # The curve touches the middle of each edge, so `t` infers every control point but the first.
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(line[1:-1])]
    stops = [line[0], *middles, line[-1]]
    steps = [step for (ax, ay), (bx, by) in pairwise(stops) for step in (bx - ax, by - ay)]
    first = "q" + _numbers([next_x - x, next_y - y, *steps[:2]])
    return first + ("t" + _numbers(steps[2:]) if middles else "")


def _numbers(numbers: list[float]) -> str:
    return " ".join(f"{number:g}" for number in numbers).replace(" -", "-")
