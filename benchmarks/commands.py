"""Times whole commands and API calls on invented hobbies of three sizes."""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.timing import DIPSTATS, Usage, printed, run

BASELINE = (sys.executable, "-c", "import duckdb, polars, typer")
# Only the load itself is timed, without starting Python.
BARE_LOAD = """
import sys, time, duckdb
start = time.perf_counter()
with duckdb.connect(sys.argv[1]) as connection:
    connection.execute("SET enable_progress_bar = false")
    connection.execute("CREATE TABLE bare AS FROM read_csv(?)", [sys.argv[2]])
print(time.perf_counter() - start)
"""
QUICK_RUNS = 5
QUICK_SECONDS = 1.5


def best(measure: Callable[[], Usage]) -> Usage:
    runs = [measure()]
    while len(runs) < QUICK_RUNS and runs[0].seconds < QUICK_SECONDS:
        runs.append(measure())
    return min(runs)


def timings(folder: Path, games: int, shape: list[str]) -> Iterator[tuple[str, Usage]]:
    hobby, db = folder / "hobby", folder / "archive.duckdb"

    def once(*arguments: object) -> Usage:
        return run(
            DIPSTATS, "--db", db, *arguments, allowed=(0, 1) if "check" in arguments else (0,)
        )

    def often(*arguments: object) -> Usage:
        return best(lambda: once(*arguments))

    def api(call: str) -> Usage:
        return best(
            lambda: run(sys.executable, "-c", f"import dipstats; db = r'{db}'; dipstats.{call}")
        )

    def rows(*arguments: object) -> list[dict[str, object]]:
        return list(json.loads(printed(DIPSTATS, "--db", db, *arguments, "--format", "json")))

    yield "simulate", once("simulate", "--games", games, "--out", hobby, "--with-moves", 0, *shape)
    sheet = hobby / "games.csv"
    once("import", hobby / "variants.csv")
    yield "import", once("import", sheet)
    bare = float(printed(sys.executable, "-c", BARE_LOAD, folder / "bare.duckdb", sheet))
    yield "DuckDB's own load", Usage(bare, bare, 0)
    yield "import, unchanged", once("import", sheet)
    yield "undo of the import", once("undo")
    once("import", hobby)

    people = sorted(rows("players"), key=lambda person: -int(str(person["games"])))
    busiest, second = people[0]["player"], people[1]["player"]
    # Not all games: a command's peak memory starts from this process's own.
    finished = rows("games", "--status", "finished", "--player", second)
    game = finished[len(finished) // 2]["game"]
    yield "baseline", best(lambda: run(*BASELINE))
    yield "--help", often("--help")
    yield "player", often("player", busiest)
    yield "player, misspelt", often("player", str(busiest)[:-1])
    yield "player --versus", often("player", busiest, "--versus", second)
    yield "game", often("game", game)
    yield "register", often("register", "--year", 1963, "--zine", "New", "--player", f"A={busiest}")
    yield "replace", once("replace", "1963A", "A", "A Standby")
    yield "finish", once("finish", "1963A", "Austria", "--date", "1964")
    yield "undo", once("undo")
    for recipe in ("calhamer", "ipr", "calhamer-average", "dragonstooth", "ghost", "strength"):
        yield f"list {recipe}", often("list", recipe)
    yield "explain calhamer", often("explain", "calhamer", busiest)
    for command in ("powers", "games", "players", "zines", "history", "duplicates", "bulletin"):
        yield command, often(command)
    for command in ("verify", "check"):
        yield command, once(command)
    yield "API: player", api(f"player({busiest!r}, db=db)")
    yield "API: rating_list", api("rating_list('calhamer', db=db)")
    yield "API: games", api("games(db=db)")
    yield "merge", once("merge", "A Standby", people[-1]["player"])
    yield "forget", once("forget", second, "--yes")
    yield "export --private", once("export", folder / "backup", "--private")
    yield (
        "import of that backup",
        run(DIPSTATS, "--db", folder / "copy", "import", folder / "backup"),
    )
    shutil.rmtree(folder / "backup")
    yield "publish", once("publish", "--out", folder / "site")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `simulate`.")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--seed", default="2027")
    parser.add_argument("--until", help="Stop each size after this row.")
    options, shape = parser.parse_known_args()
    measured: list[dict[str, Usage]] = []
    for games in options.sizes:
        measured.append({})
        with tempfile.TemporaryDirectory() as folder:
            for name, usage in timings(Path(folder), games, ["--seed", options.seed, *shape]):
                measured[-1][name] = usage
                print(f"{games:,} games, {name}: {usage.seconds:.2f} s", file=sys.stderr)
                if name == options.until:
                    break

    largest, smaller = measured[-1], measured[max(len(measured) - 2, 0)]
    sizes = " | ".join(f"{games:,} games" for games in options.sizes)
    print(f"| Seconds | {sizes} | Growth | MB | Times baseline |")
    print("|---|" + "--:|" * (len(measured) + 3))
    for name, usage in largest.items():
        against = largest["DuckDB's own load" if name == "import" else "baseline"]
        times = " | ".join(f"{each[name].seconds:.2f}" for each in measured)
        growth, ratio = usage.seconds / smaller[name].seconds, usage.seconds / against.seconds
        megabytes = f"{usage.megabytes:,.0f}" if usage.megabytes else ""
        print(f"| {name} | {times} | {growth:.1f} | {megabytes} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
