"""Groups of players who never met, even through others."""

import numpy as np

from dipstats.ratings.strength.careers import Indices


def linked_groups(game: Indices, player: Indices, players: int) -> Indices:
    """For each player, the lowest-numbered one to whom a chain of shared games leads."""
    host = np.zeros(game.max(initial=0) + 1, dtype=np.intp)
    host[game] = player
    group = np.arange(players)
    first, second = player, host[game]
    while (apart := first != second).any():
        first, second = first[apart], second[apart]
        np.minimum.at(group, np.maximum(first, second), np.minimum(first, second))
        while (group != group[group]).any():
            group = group[group]
        first, second = group[first], group[second]
    return group
