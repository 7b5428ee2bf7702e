"""A page of the site beside one Altair SVG export: `python -m benchmarks.site [GAMES...]`.

A page's cost is the CPU time of the whole `dipstats publish` command (starting up, verifying,
rating and writing) over the pages that it wrote. The export is of a game's chart of centres, made
the usual way with Altair, after a first one has warmed the converter up.
"""

import io
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import altair as alt

from benchmarks.timing import DIPSTATS, cpu_seconds, run

SIZES = (10_000,)
SEED = 7
EXPORTS = 30
TARGET = 50


def export_seconds(game: int) -> float:
    rows = [
        {"power": power, "year": 1901 + year, "centres": (game + n * year) % 18}
        for n, power in enumerate("AEFGIRT")
        for year in range(10)
    ]

    def export() -> None:
        chart = alt.Chart(alt.Data(values=rows)).mark_line(point=True)
        chart.encode(x="year:Q", y="centres:Q", color="power:N").save(io.StringIO(), format="svg")

    return cpu_seconds(export)


def measure(games: int) -> str:
    players = min(games * 3 // 10, 20_000)
    with TemporaryDirectory() as folder:
        hobby, site = Path(folder, "hobby"), Path(folder, "site")
        command = DIPSTATS, "--db", Path(folder, "archive.duckdb")
        shape = "--games", games, "--players", players, "--seed", SEED
        run(*command, "simulate", *shape, "--out", hobby)
        run(*command, "import", hobby)
        _, seconds, megabytes = run(*command, "publish", "--out", site)
        pages = sum(1 for _ in site.rglob("*.html"))
    export = statistics.median(map(export_seconds, range(EXPORTS)))
    ratio = export / (seconds / pages)
    return (
        f"| {games:,} | {players:,} | {pages:,} | {seconds:.1f} | {megabytes:,.0f}"
        f" | {1000 * seconds / pages:.2f} | {1000 * export:.0f} | {ratio:.0f} |"
    )


def main() -> None:
    print(f"CPU time on all threads. The target at 10,000 games is a ratio of {TARGET}.\n")
    print("| Games | Players | Pages | Seconds | Peak MB | Page (ms) | Export (ms) | Ratio |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    for games in map(int, sys.argv[1:]) if sys.argv[1:] else SIZES:
        print(measure(games), flush=True)


if __name__ == "__main__":
    main()
