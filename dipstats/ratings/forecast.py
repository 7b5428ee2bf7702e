"""From figures about each seat to its chance of taking the game's point.

A seat's chance is proportional to exp(figures . weights). A win takes the whole point, and each
member of a k-way draw takes 1/k.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Outcomes:
    """One entry for each seat. Games are numbered from 0."""

    game: NDArray[np.intp]
    share: Floats

    def chances(self, merit: Floats) -> Floats:
        best = np.full(self.game.max(initial=0) + 1, -np.inf)
        np.maximum.at(best, self.game, merit)
        odds = np.exp(merit - best[self.game])
        return np.asarray(odds / self._by_game(odds))

    def losses(self, merit: Floats) -> Floats:
        """Each game's log loss."""
        surprise = -self.share * np.log(np.maximum(self.chances(merit), 1e-300))
        return np.bincount(self.game, surprise).astype(np.float64)

    def best_weights(self, figures: Floats, guess: Floats, firmness: float) -> Floats:
        """Those with the least loss, drawn towards `guess` with a precision of `firmness`."""

        def cost(weights: Floats) -> float:
            doubt = firmness * ((weights - guess) ** 2).sum() / 2
            return float(self.losses(figures @ weights).sum() + doubt)

        weights = guess
        for _ in range(50):
            chances = self.chances(figures @ weights)
            means = np.column_stack([self._by_game(chances * figure) for figure in figures.T])
            apart = figures - means
            slope = (self.share - chances) @ apart - firmness * (weights - guess)
            curvature = (apart.T * chances) @ apart + firmness * np.eye(len(guess))
            step = np.linalg.solve(curvature, slope)
            if step @ slope < 1e-9:
                break
            before = cost(weights)
            while cost(weights + step) > before:
                step /= 2
            weights = weights + step
        return weights

    def _by_game(self, values: Floats) -> Floats:
        return np.bincount(self.game, values).astype(np.float64)[self.game]
