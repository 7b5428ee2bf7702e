"""What finishing orders say about the strength of each seat.

Every two seats at a board are compared: the one that is stronger by d finishes ahead with chance
1 / (1 + exp(-d)), and a tie is half a win for each. The comparisons of one game overlap, so they
are weighted down until their curvature equals the variance of the places. For n seats in full
order that weight is 3 / (n + 1).
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dipstats.ratings.strength.careers import Floats, Indices

_NOTIONAL_GAMES = 20  # without ties, so that a few draws do not set the weights


class Boards:
    """All the games of one size. Arrays are seats by games."""

    def __init__(self, place: Indices, vague: NDArray[np.bool_]) -> None:
        """Equal places are a tie, unless `vague`: then the order of those seats is not known."""
        self.shape = place.shape
        self._weights = self._weigh(place, vague)
        self._won = np.zeros(place.shape)
        for (seat, rest), weights in zip(self._pairs(), self._weights, strict=True):
            won = weights * (np.sign(place[rest] - place[seat]) + 1) / 2
            self._won[seat] += won.sum(axis=0)
            self._won[rest] -= won

    def surprise(self, strength: Floats) -> Floats:
        """By how much each seat beat its expectation: the gradient of the log likelihood."""
        surprise = self._won.copy()
        for seat, rest, weights, chance in self._chances(strength):
            chance *= weights
            surprise[seat] -= chance.sum(axis=0)
            surprise[rest] += chance
        return surprise

    def information(self, strength: Floats) -> Floats:
        information = np.zeros(self.shape)
        for seat, rest, weights, chance in self._chances(strength):
            curvature = weights * chance * (1 - chance)
            information[seat] += curvature.sum(axis=0)
            information[rest] += curvature
        return information

    def most_curvature(self, change: Floats) -> float:
        """A bound on the log likelihood's curvature along `change`, whatever the strengths."""
        total = 0.0
        for (seat, rest), weights in zip(self._pairs(), self._weights, strict=True):
            apart = change[seat] - change[rest]
            total += float(np.einsum("ij,ij,ij", weights, apart, apart))
        return total / 4

    def _weigh(self, place: Indices, vague: NDArray[np.bool_]) -> list[Floats]:
        size, games = self.shape
        compared = []
        level = np.ones(self.shape)  # each seat, with those in the same place
        for seat, rest in self._pairs():
            same = place[seat] == place[rest]
            level[seat] += same.sum(axis=0)
            level[rest] += same
            compared.append(~(same & vague[seat]))
        unordered = np.where(vague, level, 1)
        share_compared = 1 - (unordered - 1).sum(axis=0) / (size**2 - size)
        variance = _variance_left(unordered)
        # Ties narrow the places too. That is averaged, as one game's ties are part of its result.
        narrowing = (_variance_left(level) / variance).sum()
        narrowing = (narrowing + _NOTIONAL_GAMES) / (games + _NOTIONAL_GAMES)
        weight = 3 / (size + 1) * share_compared / (variance * narrowing)
        return [known * weight for known in compared]

    def _chances(self, strength: Floats) -> Iterator[tuple[int, slice, Floats, Floats]]:
        odds = np.exp(strength)
        for (seat, rest), weights in zip(self._pairs(), self._weights, strict=True):
            yield seat, rest, weights, odds[seat] / (odds[seat] + odds[rest])

    def _pairs(self) -> Iterator[tuple[int, slice]]:
        return ((seat, slice(seat + 1, None)) for seat in range(self.shape[0] - 1))


class Results:
    """Games of all sizes. Seats come in one flat array: by size, then seat, then game."""

    def __init__(self, size: Indices, place: Indices, vague: NDArray[np.bool_]) -> None:
        self._blocks: list[tuple[slice, Boards]] = []
        for seats in np.flatnonzero(np.bincount(size)).tolist():
            block = slice(*np.searchsorted(size, [seats, seats + 1]))
            boards = Boards(place[block].reshape(seats, -1), vague[block].reshape(seats, -1))
            self._blocks.append((block, boards))

    def surprise(self, strength: Floats) -> Floats:
        return _flat([boards.surprise(values) for boards, values in self._split(strength)])

    def information(self, strength: Floats) -> Floats:
        return _flat([boards.information(values) for boards, values in self._split(strength)])

    def most_curvature(self, change: Floats) -> float:
        return sum(boards.most_curvature(values) for boards, values in self._split(change))

    def products(self, values: Floats) -> Floats:
        """For each game, the mean product of the values of two different seats."""
        return _flat(
            [
                (part.sum(axis=0) ** 2 - (part**2).sum(axis=0)) / (len(part) * (len(part) - 1))
                for _, part in self._split(values)
            ]
        )

    def _split(self, values: Floats) -> Iterator[tuple[Boards, Floats]]:
        return ((boards, values[block].reshape(boards.shape)) for block, boards in self._blocks)


def _variance_left(level: Floats) -> Floats:
    """The variance of each game's places, as a share of that of a full order."""
    size = len(level)
    return np.asarray(1 - (level**2 - 1).sum(axis=0) / (size**3 - size))


def _flat(blocks: list[Floats]) -> Floats:
    return np.concatenate([np.zeros(0), *(block.ravel() for block in blocks)])
