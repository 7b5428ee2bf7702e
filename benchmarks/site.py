"""A page of the site beside one Altair SVG export: `python -m benchmarks.site [GAMES...]`.

A page's cost is the CPU time of the whole `dipstats publish` command (starting up, verifying,
rating and writing) over the pages that it wrote. The export is of a game's chart of centres, made
the usual way with Altair, after a first one has warmed the converter up.
"""

import io
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import altair as alt

SIZES = (10_000,)
SEED = 7
EXPORTS = 30
TARGET = 50


def dipstats(folder: str, *arguments: object) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of one command."""
    command = [Path(sys.executable).with_name("dipstats"), *map(str, arguments)]
    log = Path(folder, "log.txt")
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(log.read_text())
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


def export_seconds(game: int) -> float:
    rows = [
        {"power": power, "year": 1901 + year, "centres": (game + n * year) % 18}
        for n, power in enumerate("AEFGIRT")
        for year in range(10)
    ]
    start = time.process_time()
    chart = alt.Chart(alt.Data(values=rows)).mark_line(point=True)
    chart.encode(x="year:Q", y="centres:Q", color="power:N").save(io.StringIO(), format="svg")
    return time.process_time() - start


def measure(games: int) -> str:
    players = min(games * 3 // 10, 20_000)
    with TemporaryDirectory() as folder:
        dipstats(
            folder,
            "simulate",
            "--games",
            games,
            "--players",
            players,
            "--seed",
            SEED,
            "--out",
            "in",
        )
        dipstats(folder, "import", "in")
        seconds, megabytes = dipstats(folder, "publish", "--out", "site")
        pages = sum(1 for _ in Path(folder, "site").rglob("*.html"))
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
