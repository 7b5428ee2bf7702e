"""Replays the same real games here and in `diplomacy` 1.1.2, on one core, by CPU time.

    python -m benchmarks.replay [--games 300] [--seed 1] [--no-commands]

Both engines get the same order text, phase by phase, from the opening position. A game counts
only if both reach its recorded final position. Our tables of parsed orders start empty; the
peer's map is loaded beforehand. The whole commands run on every Droidippy game, from the
compressed archive to the verdicts, and their time includes start-up and all worker processes.
"""

import argparse
import gc
import json
import os
import random
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from diplomacy import Game  # type: ignore[import-untyped]

from benchmarks.timing import DIPSTATS, printed, run
from dipstats.engine.board import standard
from dipstats.engine.orders import PARSED, Orders
from dipstats.engine.play import play
from dipstats.engine.position import Position
from dipstats.engine.rules import RULE_SETS
from dipstats.ingest import droidippy
from dipstats.reports.saved_game import saved_game

ROOT = Path(__file__).parent.parent
ARCHIVE = Path(os.environ.get("DIPSTATS_CORPUS", ROOT.parent / "shared/data")) / "droidippy.tar.xz"
BATCH = 50
RULES = RULE_SETS["godip"]


class Sample(NamedTuple):
    orders: dict[str, Orders]  # by phase
    final_units: set[str]


def archived_games() -> Iterator[str]:
    with tarfile.open(ARCHIVE) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                yield file.read().decode()


def sample_of(text: str) -> Sample:
    """The orders as saved-game text, which both engines read."""
    exported = saved_game("game", droidippy.read_moves(text), RULES, standard())
    *played, last = json.loads(exported)["phases"]
    orders = {
        phase["name"]: {power.title(): texts for power, texts in phase["orders"].items() if texts}
        for phase in played
    }
    units = {unit for units in last["state"]["units"].values() for unit in units if unit[0] != "*"}
    return Sample(orders, units)


def replay_here(sample: Sample) -> tuple[int, Position]:
    board = standard()
    position, phases = board.opening, 0
    for phase, orders in sample.orders.items():
        if phase == position.phase:
            position = play(position, orders, RULES, board)
            phases += 1
    return phases, position


def replay_in_peer(sample: Sample) -> tuple[int, Any]:
    game, phases = Game(), 0
    for phase, orders in sample.orders.items():
        if phase == game.get_current_phase():
            for power, texts in orders.items():
                game.set_orders(power.upper(), texts)
            game.process()
            phases += 1
    return phases, game


def timed(replay: Callable[[Sample], tuple[int, Any]], sample: Sample) -> tuple[float, int, Any]:
    start = time.process_time()
    phases, outcome = replay(sample)
    return time.process_time() - start, phases, outcome


def timed_in_batches(samples: list[Sample]) -> Iterator[tuple[Sample, tuple[float, int, Any]]]:
    """Our runs alternate with the peer's, so that a busy spell on the machine slows both."""
    for start in range(0, len(samples), BATCH):
        batch = samples[start : start + BATCH]
        yield from [(sample, timed(replay_here, sample)) for sample in batch]


def compare_engines(samples: list[Sample]) -> tuple[int, int, float, float]:
    """The games and phases that count, and the seconds taken here and by the peer."""
    Game()
    PARSED.clear()
    standard().ranges.clear()
    gc.freeze()  # so that neither engine pays for sweeping the samples
    games, phases, our_seconds, peer_seconds = 0, 0, 0.0, 0.0
    for sample, (seconds, _, position) in timed_in_batches(samples):
        peer_took, peer_phases, game = timed(replay_in_peer, sample)
        peer_units = {u for units in game.get_units().values() for u in units if u[0] != "*"}
        if {str(unit) for unit in position.units.values()} != sample.final_units:
            raise SystemExit("our replay did not reach the recorded position")
        if peer_units == sample.final_units:
            games += 1
            phases += peer_phases
            our_seconds += seconds
            peer_seconds += peer_took
    return games, phases, our_seconds, peer_seconds


def time_commands(games: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = DIPSTATS, "--db", Path(folder) / "archive.duckdb"
        importing, verifying = run(*command, "import", ARCHIVE), run(*command, "verify")
        verdicts = json.loads(printed(*command, "verify", "--format", "json"))
    if [row["verdict"] for row in verdicts] != ["agrees"] * games:
        raise SystemExit("not every game agrees")
    seconds = importing.cpu_seconds + verifying.cpu_seconds
    return seconds, max(importing.megabytes, verifying.megabytes)


def print_row(name: str, games: int, phases: int, seconds: float, peer_rate: float) -> None:
    rate = phases / seconds
    speed = f"{seconds:.2f} | {rate:,.0f} | {rate / peer_rate:.1f}"
    print(f"| {name} | {games:,} | {phases:,} | {speed} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-commands", action="store_true")
    options = parser.parse_args()
    # Each game's last block is an unfinished turn.
    lengths = [text.count("PHASE") - 1 for text in archived_games()]
    # The commands go first: a child's peak memory starts from that of this process.
    commands = None if options.no_commands else time_commands(len(lengths))
    chosen = set(random.Random(options.seed).sample(range(len(lengths)), options.games))
    samples = [sample_of(text) for index, text in enumerate(archived_games()) if index in chosen]
    games, phases, our_seconds, peer_seconds = compare_engines(samples)
    peer_rate = phases / peer_seconds
    print("| Replay | Games | Phases | CPU seconds | Phases a second | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    print_row("`diplomacy` 1.1.2", games, phases, peer_seconds, peer_rate)
    print_row("dipstats engine", games, phases, our_seconds, peer_rate)
    if commands:
        seconds, megabytes = commands
        name = f"`import` and `verify` ({megabytes:.0f} MB)"
        print_row(name, len(lengths), sum(lengths), seconds, peer_rate)


if __name__ == "__main__":
    main()
