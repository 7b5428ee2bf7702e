"""Each seat's chances on a proposed board."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import polars as pl

from dipstats.errors import WrongCall
from dipstats.ratings.forecast import Outcomes
from dipstats.ratings.strength.careers import Floats
from dipstats.ratings.strength.fit import AVERAGE, POINTS, Fit

# How steeply chances rise with strength, and how many games are won outright, until the archive
# says otherwise. The second is that of the power table in Diplomacy World 39.
_SLOPE, _SLOPE_FIRMNESS = 1.1, 16.0
_WINS, _WINS_FIRMNESS = 369 / 680, 10


def board_chances(
    fitted: Fit, board: Mapping[str, int | None], variant: str | None = None
) -> pl.DataFrame:
    """`board` gives each power's person_id, or None for a newcomer.

    power, person_id, score, provisional, group, handicap, win (the chance of winning outright),
    share (the Calhamer points to expect), place (the finishing place to expect)
    """
    counts = Counter[int | None](person for person in board.values() if person is not None)
    if twice := [power for power, person in board.items() if counts[person] > 1]:
        raise WrongCall(f"One person cannot play {' and '.join(twice)}.")
    handicaps = fitted.handicaps.filter(pl.col("variant").eq_missing(pl.lit(variant, pl.String)))
    schema = {"power": pl.String(), "person_id": fitted.players["person_id"].dtype}
    seats = (
        pl.DataFrame(list(board.items()), schema, orient="row")
        .join(fitted.players, on="person_id", how="left", maintain_order="left")
        .join(handicaps.select("power", "handicap"), on="power", how="left", maintain_order="left")
        .select(
            *("power", "person_id"),
            pl.col("score").fill_null(AVERAGE),
            pl.col("provisional").fill_null(True),
            "group",
            pl.col("handicap").fill_null(0.0),
        )
    )
    strength = (seats["score"] + seats["handicap"] - AVERAGE).to_numpy() / POINTS
    past = fitted.evidence.seats.with_columns(strength=pl.Series(_foreseen(fitted)))
    solos = past.filter(pl.col("victors") == 1)
    wins, games = solos["order"].n_unique(), past["order"].n_unique()
    outright = (wins + _WINS * _WINS_FIRMNESS) / (games + _WINS_FIRMNESS)
    win = outright * _odds(strength, solos)
    drawn = (1 - outright) * _odds(strength, past.filter(pl.col("victors") > 1))
    behind = 1 / (1 + np.exp(strength[:, None] - strength))
    return seats.with_columns(
        win=pl.Series(win), share=pl.Series(win + drawn), place=pl.Series(behind.sum(axis=1) + 0.5)
    )


def _odds(strength: Floats, past: pl.DataFrame) -> Floats:
    """Shares of one point, rising with strength as steeply as they did in the `past` seats."""
    outcomes = Outcomes(
        past["order"].to_numpy().astype(np.intp), (past["victor"] / past["victors"]).to_numpy()
    )
    figures = past["strength"].to_numpy()[:, None]
    (slope,) = outcomes.best_weights(figures, np.array([_SLOPE]), _SLOPE_FIRMNESS)
    odds = np.exp(max(slope, 0) * (strength - strength.max()))
    return np.asarray(odds / odds.sum())


def _foreseen(fitted: Fit) -> Floats:
    """Each past seat's strength as it would be had its own game not been counted."""
    problem, solution = fitted.evidence.problem, fitted.solution
    variance = problem.part**2 * solution.skill_variance[problem.player_year]
    sway = np.bincount(problem.seat, variance, len(solution.strength))
    leverage = np.minimum(sway * problem.results.information(solution.strength), 0.9)
    return np.asarray(solution.strength - sway / (1 - leverage) * solution.surprise)
