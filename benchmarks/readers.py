"""Times the readers of zine text and judge results on long real games, by CPU time.

    python -m benchmarks.readers [--games 250] [--seed 1]

Droidippy games of at least 40 phases are typed afresh in each format. Each reader is timed alone,
starting with nothing remembered, and then within whole `import` and `verify` commands.
"""

import argparse
import gc
import random
import tarfile
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.replay import ARCHIVE, RULES
from benchmarks.retyping import BOARD, judge_mailbox, zine_text
from benchmarks.timing import DIPSTATS, cpu_seconds, run
from dipstats.engine.steps import Step, steps
from dipstats.ingest import droidippy, judge_results
from dipstats.ingest.reading import Reading
from dipstats.ingest.zine import reader as zine

FEWEST_PHASES = 40


def long_games(count: int, seed: int) -> list[list[Step]]:
    with tarfile.open(ARCHIVE) as archive:
        texts = (file.read() for member in archive if (file := archive.extractfile(member)))
        long = [text for text in texts if text.count(b"PHASE") > FEWEST_PHASES]
    chosen = random.Random(seed).sample(long, count)
    return [steps(droidippy.read_moves(text.decode()), RULES, BOARD) for text in chosen]


def read_all(read: Callable[[str, str], Reading], texts: list[str]) -> None:
    for text in texts:
        if problems := read(text, "game.txt").problems:
            raise SystemExit(str(problems[0]))


def time_commands(texts: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        files, db = Path(folder) / "games", Path(folder) / "archive.duckdb"
        files.mkdir()
        for number, text in enumerate(texts):
            (files / f"{number}.txt").write_text(text)
        importing = run(DIPSTATS, "--db", db, "import", files)
        # The games were played under godip's rules, and a few differ under a rulebook.
        verifying = run(DIPSTATS, "--db", db, "verify", allowed=(0, 1))
    return importing.cpu_seconds + verifying.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    games = long_games(options.games, options.seed)
    phases = sum(map(len, games))
    formats = {
        "Zine text": (zine.read, [zine_text(f"g{n}", game) for n, game in enumerate(games)]),
        "Judge results": (
            judge_results.read,
            [judge_mailbox(f"g{n}", game) for n, game in enumerate(games)],
        ),
    }
    del games  # so that no reader pays for sweeping them
    gc.set_threshold(200_000)  # as the commands do
    print("| Phases a CPU second | Games | Phases | Reader alone | `import` and `verify` |")
    print("|---|--:|--:|--:|--:|")
    for name, (read, texts) in formats.items():
        alone, whole = cpu_seconds(partial(read_all, read, texts)), time_commands(texts)
        rates = f"{phases / alone:,.0f} | {phases / whole:,.0f}"
        print(f"| {name} | {len(texts):,} | {phases:,} | {rates} |")


if __name__ == "__main__":
    main()
