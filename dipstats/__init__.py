"""The statistics and ratings database of the Diplomacy hobby.

The functions give the commands' tables as Polars frames. They load on first use, so that the
command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dipstats.errors import DipstatsError

if TYPE_CHECKING:
    from dipstats.api import (
        check,
        game,
        games,
        player,
        players,
        poll_tally,
        position,
        powers,
        rating_list,
        sql,
        verify,
        zines,
    )

__all__ = [
    "DipstatsError",
    "check",
    "game",
    "games",
    "player",
    "players",
    "poll_tally",
    "position",
    "powers",
    "rating_list",
    "sql",
    "verify",
    "zines",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'dipstats' has no attribute '{name}'")
    return getattr(import_module("dipstats.api"), name)


def __dir__() -> list[str]:
    return __all__
