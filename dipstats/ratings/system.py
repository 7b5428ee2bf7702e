"""What a scoring system is. To add one, write `systems/NAME.py` and `recipes/NAME.toml`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.registry.powers import STANDARD

# A reason to leave a game out -> true of a seat that lacks what the system needs.
Needs = Mapping[str, pl.Expr]

_RESULT = pl.col("result")
VICTOR = (_RESULT == "won") | (_RESULT == "draw")
SOLO = pl.col("victors") == 1

# From a record of bare outcomes only the draws of all seven, which have no losers, would remain.
_MOSTLY_UNTOLD = 2 * (_RESULT == "lost").sum() > (~VICTOR).sum()
UNTOLD = (_RESULT == "lost") | (_MOSTLY_UNTOLD & (pl.col("victors") >= len(STANDARD)))
KIND_OF_LOSS: Needs = {"survivals not told from eliminations": UNTOLD}
NO_CENTRES = "final centres unknown"


@dataclass(frozen=True)
class Play:
    """The games that a rating counts, in the order in which they ended. All rosters are complete.

    games: game_id, game, variant, finished, last_season, order (from 0; undated games first)
    seats: game_id, order, power, result, centres, out, victors (1, or the size of the draw)
    entries: a row for each player rated in a seat: game_id, order, power, person_id, standby,
        left (dropped, resigned, replaced or null), until, part (a half, if two shared the seat),
        weight (of a game, by the recipe's credit), forfeit (left, and loses for it), result (the
        power's, or eliminated on a forfeit), victors, centres, out
    """

    games: pl.DataFrame
    seats: pl.DataFrame
    entries: pl.DataFrame

    def boards(self) -> Iterator[tuple[int, int]]:
        """Where each game's rows start and stop in `entries`."""
        return pairwise([0, *self.entries["order"].rle().struct.field("len").cum_sum().to_list()])

    def rated(self, points: list[float], ratings: list[float]) -> "Rated":
        """The outcome of a sequential rating, from what it made of each entry."""
        entries = self.entries.select("game_id", "power", "person_id").with_columns(
            points=pl.Series(points, dtype=pl.Float64), rating=pl.Series(ratings, dtype=pl.Float64)
        )
        return Rated(entries.group_by("person_id").agg(score=pl.col("rating").last()), entries)


@dataclass(frozen=True)
class Rated:
    """What a rating makes of a `Play`.

    players: person_id, score, and any columns of the system's own (low, high, provisional...)
    entries: game_id, power, person_id, points (what the game earned or cost), rating (after it),
        and any columns of the system's own (low, high...)
    """

    players: pl.DataFrame
    entries: pl.DataFrame
    notes: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class System:
    needs: Callable[[Constants], Needs] = lambda constants: {}


@dataclass(frozen=True, kw_only=True)
class PointSystem(System):
    """Scores each board on its own. The recipe totals or averages the points.

    `points` is an expression over the seats of whole games: game_id, power, result, victors,
    centres, out, last_year. `factor` multiplies a player's score, given the column `games`.
    `steps` are further columns, added one after another before `points` is worked out.
    With `solo`, a winner scores that and the others nothing, and `points` is for draws alone.
    """

    points: Callable[[Constants], pl.Expr]
    steps: Sequence[pl.Expr] = ()
    solo: Callable[[Constants], float] | None = None
    forfeit: Callable[[Constants], float] = lambda constants: 0.0
    factor: Callable[[Constants], pl.Expr] = lambda constants: pl.lit(1.0)


@dataclass(frozen=True, kw_only=True)
class RatingSystem(System):
    """Rates players by whom they met, so it takes the whole history at once."""

    rate: Callable[[Play, Constants], Rated]


def system_named(scoring: str) -> PointSystem | RatingSystem:
    module = import_module(f"dipstats.ratings.systems.{scoring.replace('-', '_')}")
    system: PointSystem | RatingSystem = module.SYSTEM
    return system
