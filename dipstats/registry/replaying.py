"""Replaying many games, on all cores when there are enough of them.

Worker processes import this module, so it imports nothing but the engine.
"""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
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


ReplayAll = Callable[[Iterable[Record]], Iterator[tuple[str, Replay]]]


@cache
def board_from(definition: str | None) -> Board:
    return standard() if definition is None else Board.parse(definition)


@contextmanager
def replayer(parallel: bool, games: int) -> Iterator[ReplayAll]:
    """Gives a function that replays records, in order, and names the rule set of each."""
    if not parallel or games < _WORTH_A_POOL or (os.cpu_count() or 1) < 2:
        yield partial(map, _replayed)
        return
    # Ctrl-C is ours to handle, and workers inherit our ignoring it from their first moment.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        # Forking a process in which DuckDB has threads is not safe.
        pool = multiprocessing.get_context("spawn").Pool(initializer=_prepare_worker)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield partial(pool.imap, _replayed, chunksize=8)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on.
    gc.set_threshold(200_000)  # A replay makes many objects and no cycles.


def _replayed(record: Record) -> tuple[str, Replay]:
    moves, rules, board = record.opened()
    return rules.name, replay(moves, rules, board)
