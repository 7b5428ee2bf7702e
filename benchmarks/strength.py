"""Tries `strength` beside the hobby's lists and the rating libraries, on simulated hobbies.

    python -m benchmarks.strength [--games 3000] [--seeds 101 102 103] [--only accuracy|speed]

It takes about six minutes. Settings were chosen on seeds 1 and 2, so report on others.
Log loss is that of `dipstats backtest`.
Rank correlation is Spearman's, with skill at each player's last game, among those who played 10 to
20 games. A generator's skill has no natural unit, so to test the intervals it is put into points
by the one slope that best fits all finishing orders to the true skills.
"""

import argparse
from collections.abc import Callable
from datetime import date
from functools import cache

import numpy as np
import polars as pl
from openskill.models import BradleyTerryFull

from benchmarks.hobbies import GENERATORS, World
from benchmarks.peers import boards, openskill_peer, trueskill_peer
from benchmarks.timing import cpu_seconds
from dipstats.ratings.backtest import NO_SKILL, Lister, backtest, lister, plan_trial
from dipstats.ratings.lists import rating_list
from dipstats.ratings.recipe import load_recipe
from dipstats.ratings.scoring import play_for
from dipstats.ratings.strength.fit import AVERAGE, POINTS, Fit, fit
from dipstats.ratings.system import Play
from dipstats.reports.tables import Table, render

STRENGTH = load_recipe("strength")
TIMED_GAMES = 20_000


def contenders(world: World) -> dict[str, Lister]:
    history, games = world.history, boards(world.history)
    listers = {name: lister(history, load_recipe(name)) for name in ("strength", "ghost", "jdpr")}
    listers |= {
        "openskill": openskill_peer(games),
        "trueskill": trueskill_peer(games),
        # The best of three models and four betas on seed 1. A larger beta did not help trueskill.
        "openskill, tuned": openskill_peer(games, BradleyTerryFull, beta=12.0),
    }
    return {name: cache(standing) for name, standing in listers.items()}


def measure(world: World) -> dict[str, dict[str, float]]:
    listers = contenders(world)
    trial = plan_trial(world.history, [STRENGTH])
    alone, helped = (
        dict(backtest(trial, listers, powers).summary.select("list", "log_loss").rows())
        for powers in (False, True)
    )
    careers = last_skills(world)
    middling = careers.filter(pl.col("games").is_between(10, 20))
    play = play_for(world.history, STRENGTH)
    return {
        "Held-out log loss": {name: alone[name] for name in (NO_SKILL, *listers)},
        "Held-out log loss, when every list is told the powers": {n: helped[n] for n in listers},
        "Rank correlation with true skill, at 10 to 20 games": {
            name: rank_correlation(middling, standing(date.max).scores)
            for name, standing in listers.items()
        },
        "Share of true skills within the 90% intervals": coverage(world, play, careers),
    }


def last_skills(world: World) -> pl.DataFrame:
    counted = world.history.games.filter(pl.col("irregular").is_null())
    return (
        world.truth.join(counted, on="game_id")
        .sort("finished", "game_id")
        .group_by("person_id")
        .agg(pl.col("skill").last(), games=pl.len())
    )


def rank_correlation(careers: pl.DataFrame, scores: pl.DataFrame) -> float:
    both = careers.join(scores.select("person_id", "score"), on="person_id")
    return both.select(pl.corr("skill", "score", method="spearman")).item()


def coverage(world: World, play: Play, careers: pl.DataFrame) -> dict[str, float]:
    fitted = fit(play, STRENGTH.constants)
    level = world.truth.group_by("person_id").agg(pl.col("skill").mean())["skill"].mean()
    true = AVERAGE + POINTS * true_slope(world, fitted, level) * (pl.col("skill") - level)
    inside = true.is_between("low", "high")
    players = fitted.players.join(careers, on="person_id")
    shares = {
        "all players": inside.mean(),
        "10 games or more": inside.filter(pl.col("games") >= 10).mean(),
    }
    return players.select(**shares).row(0, named=True)


def true_slope(world: World, fitted: Fit, level: float) -> float:
    problem = fitted.evidence.problem
    keys = ["game_id", "power", "person_id"]
    skill = fitted.evidence.entries.join(world.truth, on=keys, maintain_order="left")["skill"]
    seats = np.bincount(
        problem.seat, problem.part * (skill - level).to_numpy(), len(problem.seat_power)
    )
    handicaps = fitted.solution.handicap[problem.seat_power]
    slope = 0.0
    for _ in range(30):
        rise = problem.results.surprise(slope * seats + handicaps) @ seats
        slope += rise / problem.results.most_curvature(seats)
    return slope


def accuracy(games: int, seeds: list[int]) -> None:
    rows = [
        (title, name, hobby, value)
        for hobby, generator in GENERATORS.items()
        for seed in seeds
        for title, values in measure(generator(games, seed)).items()
        for name, value in values.items()
    ]
    results = pl.DataFrame(rows, ["title", " ", "hobby", "value"], orient="row")
    print(f"About {games:,} games in each hobby; the mean of seeds {seeds}.\n")
    for (title,), part in results.group_by("title", maintain_order=True):
        table = part.pivot("hobby", index=" ", values="value", aggregate_function="mean")
        print(render(Table(table, title, decimals=3), "markdown"))


def least_seconds(work: Callable[[], object]) -> float:
    return min(cpu_seconds(work) for _ in range(3))


def speed(seed: int) -> None:
    """openskill is handed ready-made places, and the fit its counted games. The whole list also
    chooses the games, works out each standby's part, tallies and ranks."""
    rows = []
    for hobby, generator in GENERATORS.items():
        history = generator(TIMED_GAMES, seed).history
        games, play = boards(history), play_for(history, STRENGTH)
        peer = least_seconds(lambda games=games: openskill_peer(games)(date.max))
        own = least_seconds(lambda play=play: fit(play, STRENGTH.constants).players)
        whole = least_seconds(lambda history=history: rating_list(history, STRENGTH))
        rates = [round(len(games) / seconds) for seconds in (peer, own, whole)]
        rows.append((hobby, len(games), *rates, peer / own, peer / whole))
    columns = ["hobby", "games", "openskill", "fit", "whole list", "fit, times", "list, times"]
    frame = pl.DataFrame(rows, columns, orient="row")
    print(render(Table(frame, "Games per second of CPU time", decimals=1), "markdown"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103])
    parser.add_argument("--only", choices=["accuracy", "speed"])
    arguments = parser.parse_args()
    if arguments.only != "speed":
        accuracy(arguments.games, arguments.seeds)
    if arguments.only != "accuracy":
        speed(arguments.seeds[0])


if __name__ == "__main__":
    main()
