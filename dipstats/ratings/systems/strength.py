"""One Bayesian fit of every player's drifting skill, and every power's handicap, to all results."""

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.ratings.strength.fit import POINTS, Fit, fit
from dipstats.ratings.system import Play, Rated, RatingSystem


def rate(play: Play, constants: Constants) -> Rated:
    return rated(fit(play, constants))


def rated(fitted: Fit) -> Rated:
    players, walk = fitted.players, fitted.solution.walk
    if players.is_empty():
        return Rated(players.drop("group"), fitted.entries)
    notes = [
        "Low and high bound a 90% interval, as of the player's last result."
        f" The fit takes newcomers to differ by {POINTS * walk.spread:.0f} points, and skill to"
        f" drift by {POINTS * walk.drift:.0f} a year (standard deviations)."
    ]
    groups = players["group"].n_unique()
    if groups == 1:
        return Rated(players.drop("group"), fitted.entries, notes)
    outside = len(players.filter(pl.col("group") > 1))
    notes.append(
        f"These players form {groups:,} groups that never met, even through others ({outside:,}"
        f" of {len(players):,} are outside group 1). Compare scores only within a group."
    )
    return Rated(players, fitted.entries, notes)


SYSTEM = RatingSystem(rate=rate)
