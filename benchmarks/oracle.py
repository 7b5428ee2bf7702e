"""How well true skill could be recovered at all: `python -m benchmarks.oracle [SEED...]`.

The oracle is told a generator's whole model (its talents, careers, noise and handicaps) and sees
the finishing orders that `strength` sees. Its score is the posterior mean, by Gibbs sampling of
each seat's performance and Metropolis steps on each career. It takes about seven minutes.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from benchmarks.hobbies import GENERATORS, POWER_EDGES, YEARS, World
from benchmarks.peers import boards, openskill_peer
from benchmarks.strength import STRENGTH, last_skills, rank_correlation
from dipstats.ratings.lists import rating_list
from dipstats.ratings.strength.careers import Floats, Indices
from dipstats.reports.tables import Table, render

GAMES = 3000
SWEEPS, WARM_UP = 12_000, 500


@dataclass(frozen=True)
class Model:
    """A career is a row: the player's talent, then whatever shapes it over the years."""

    log_noise: Callable[[Floats], Floats]
    log_talent: Callable[[Floats], Floats]
    start: Floats
    redraw: Callable[[Floats, np.random.Generator], Floats]  # the shapes, from their prior
    gain: Callable[[Floats, Indices, Indices], Floats]  # over talent, by shapes, player and year


def _some_jumps_redrawn(drifts: Floats, rng: np.random.Generator) -> Floats:
    jumps = np.diff(drifts, prepend=0)
    chosen = rng.random(jumps.shape) < 0.4
    jumps[chosen] = rng.normal(0, 0.4, chosen.sum()) * (rng.random(chosen.sum()) < 0.08)
    return jumps.cumsum(axis=1)


MODELS = {
    "Heavy tails": Model(
        log_noise=lambda noise: -2 * np.log1p(noise**2 / 3),
        log_talent=lambda talent: 3 * np.log(talent.clip(1e-99)) - talent / 0.3,
        start=np.array([1.2, YEARS / 2]),
        redraw=lambda primes, rng: rng.uniform(0, YEARS, primes.shape),
        gain=lambda primes, player, year: 0.4 * np.exp(-(((year - primes[player, 0]) / 4) ** 2)),
    ),
    "Sparse careers": Model(
        log_noise=lambda noise: -abs(noise) / 0.8,
        log_talent=lambda talent: -((talent / 0.5) ** 2) / 2,
        start=np.zeros(1 + YEARS),
        redraw=_some_jumps_redrawn,
        gain=lambda drifts, player, year: drifts[player, year],
    ),
}


def oracle(world: World, model: Model) -> pl.DataFrame:
    """person_id, score: as of each player's last game."""
    days, players, places = zip(*boards(world.history), strict=True)
    player, place = np.array(players).T, np.array(places).T  # seats by games
    year = np.tile([day.year - 2000 for day in days], (len(player), 1))
    everyone = np.arange(player.max() + 1)
    last_year = np.zeros_like(everyone)
    np.maximum.at(last_year, player, year)
    rng = np.random.default_rng(0)

    def skill(careers: Floats, who: Indices, when: Indices) -> Floats:
        return careers[who, 0] + model.gain(careers[:, 1:], who, when)

    def means(careers: Floats) -> Floats:
        return skill(careers, player, year) + POWER_EDGES[:, None]

    def merit(careers: Floats) -> Floats:
        fits = model.log_noise(performance - means(careers))
        return np.bincount(player.ravel(), fits.ravel()) + model.log_talent(careers[:, 0])

    careers = np.tile(model.start, (len(everyone), 1))
    performance = model.start[0] + (4 - place) / 2
    total = np.zeros(len(everyone))
    for sweep in range(SWEEPS):
        _perform(performance, means(careers), place, model, rng)
        held = merit(careers)
        for moves_talent in (True, False):
            tried = careers.copy()
            if moves_talent:
                tried[:, 0] += rng.normal(0, 0.45, len(tried))
            else:
                tried[:, 1:] = model.redraw(tried[:, 1:], rng)
            taken = _accepted((found := merit(tried)) - held, rng)
            careers[taken], held[taken] = tried[taken], found[taken]
        if sweep >= WARM_UP:
            total += skill(careers, everyone, last_year)
    return pl.DataFrame({"person_id": everyone.astype(np.int32), "score": total})


def _perform(
    performance: Floats, means: Floats, place: Indices, model: Model, rng: np.random.Generator
) -> None:
    """Draw each seat's performance afresh, between those of the seats ahead of it and behind."""
    noises = np.sinh(np.linspace(-5.5, 5.5, 1500))
    weights = np.exp(model.log_noise(noises)) * np.gradient(noises)
    below = weights.cumsum() - weights / 2
    for seat, mean in enumerate(means):
        low = np.where(place > place[seat], performance, -100).max(axis=0)
        high = np.where(place < place[seat], performance, 100).min(axis=0)
        drawn = rng.uniform(*(np.interp(end - mean, noises, below) for end in (low, high)))
        performance[seat] = (mean + np.interp(drawn, below, noises)).clip(low, high)
    # Seats hem each other in, so a whole board is moved too.
    shift, noise = rng.normal(0, 0.6, performance.shape[1]), performance - means
    rise = (model.log_noise(noise + shift) - model.log_noise(noise)).sum(axis=0)
    performance += shift * _accepted(rise, rng)


def _accepted(rise: Floats, rng: np.random.Generator) -> np.ndarray:
    return np.log(rng.random(len(rise))) < rise


def main() -> None:
    rows = []
    for hobby, model in MODELS.items():
        for seed in list(map(int, sys.argv[1:])) or [1, 2]:
            world = GENERATORS[hobby](GAMES, seed)
            middling = last_skills(world).filter(pl.col("games").is_between(10, 20))
            lists = (
                openskill_peer(boards(world.history))(date.max).scores,
                rating_list(world.history, STRENGTH).frame,
                oracle(world, model),
            )
            rows.append((hobby, seed, *(rank_correlation(middling, scores) for scores in lists)))
    frame = pl.DataFrame(rows, ["hobby", "seed", "openskill", "strength", "oracle"], orient="row")
    title = "Rank correlation with true skill, at 10 to 20 games"
    print(render(Table(frame, title, decimals=3), "markdown"))


if __name__ == "__main__":
    main()
