"""Replaying many games, on all cores when there are enough of them.

Worker processes import this module, so it imports nothing but the engine.
"""

import multiprocessing
import os
import signal
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from dipstats.engine.board import Board, standard
from dipstats.engine.notation import load, source_of
from dipstats.engine.record import Moves
from dipstats.engine.replay import Replay, replay
from dipstats.engine.rules import Rules, default_rules, rules_named

_WORTH_A_POOL = 300  # games; starting the workers takes about as long as replaying these


class Record(NamedTuple):
    """All that a replay rests on."""

    notation: str
    rules: str | None
    zine: str | None
    year: int | None
    map: str | None  # the definition of a user's map; None is the standard one

    def rule_set(self) -> Rules:
        default = default_rules(source_of(self.notation), self.zine, self.year)
        return rules_named(self.rules or default)

    def opened(self) -> tuple[Moves, Rules, Board]:
        return load(self.notation), self.rule_set(), board_from(self.map)


@cache
def board_from(definition: str | None) -> Board:
    return standard() if definition is None else Board.parse(definition)


def replay_all(
    records: Iterable[Record], count: int, parallel: bool
) -> Iterator[tuple[str, Replay]]:
    """The name of the rule set and the replay of each, in order."""
    if not parallel or count < _WORTH_A_POOL or (os.cpu_count() or 1) < 2:
        yield from map(_replayed, records)
        return
    # Forking a process in which DuckDB has threads is not safe. Ctrl-C is the parent's to handle.
    spawning = multiprocessing.get_context("spawn")
    with spawning.Pool(None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_replayed, records, chunksize=16)


def _replayed(record: Record) -> tuple[str, Replay]:
    moves, rules, board = record.opened()
    return rules.name, replay(moves, rules, board)
