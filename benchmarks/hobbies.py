"""Simulated hobbies with known skills. None of them follows the model that `strength` fits.

That model has normal skills, a normal random walk, and logistic comparisons between seats.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl

from dipstats.invented.hobby import Hobby
from dipstats.invented.shape import Shape
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD

GAMES_A_PLAYER = 15
YEARS = 15
# Wins and draws of each size in the power table of Diplomacy World 39.
RESULT_SIZES = np.array([369, 124, 102, 63, 17, 5]) / 680
POWER_EDGES = np.array([-0.25, 0.2, 0.2, -0.05, -0.2, 0.05, 0.05])

_GAMES = {
    "game_id": pl.Int32,
    "game": pl.String,
    "started": pl.Date,
    "finished": pl.Date,
    "last_season": pl.String,
}
_SEATS = {
    "game_id": pl.Int32,
    "power": pl.String,
    "result": pl.String,
    "centres": pl.Int32,
    "out": pl.Int32,
}
_TENURES = {
    "game_id": pl.Int32,
    "power": pl.String,
    "seq": pl.Int32,
    "person_id": pl.Int32,
    "since": pl.String,
    "until": pl.String,
    "reason": pl.String,
}


@dataclass(frozen=True)
class World:
    history: History
    truth: pl.DataFrame  # game_id, power, person_id, skill (in the generator's own units)


def centre_battles(games: int, seed: int) -> World:
    """`dipstats simulate`: centres won and lost year by year, novices, standbys and drop-outs."""
    people = games * 7 // GAMES_A_PLAYER
    hobby = Hobby(Shape(games * 4 // 3, seed, people, charts=False, with_moves=0))
    person = {name: number for number, name in enumerate(hobby.crowd.names)}
    rows, seats, tenures, truth = [], [], [], []
    finished = (game for game in hobby.games() if game.finished and not game.variant)
    for game_id, game in enumerate(finished):
        started = date.fromisoformat(game.started)
        skill = hobby.crowd.skill[:, hobby.shape.years.index(started.year)]
        rows.append(
            (game_id, game.name, started, date.fromisoformat(game.finished), game.last_season)
        )
        for power, seat in game.seats.items():
            seats.append((game_id, power, seat.result, seat.centres, seat.out))
            for seq, held in enumerate(seat.players):
                who = person.get(held.name)
                tenures.append((game_id, power, seq, who, held.since, held.until, held.reason))
                if who is not None:
                    truth.append((game_id, power, who, skill[who]))
    return _world(rows, seats, tenures, truth)


def heavy_tails(games: int, seed: int) -> World:
    """Student's t noise; skewed talent; skill that rises and falls in an arc."""
    rng = np.random.default_rng(seed)
    count = games * 7 // GAMES_A_PLAYER
    talent, prime = 0.3 * rng.gamma(4, size=count), rng.uniform(0, YEARS, count)
    skill = talent + 0.4 * np.exp(-(((np.arange(YEARS)[:, None] - prime) / 4) ** 2))
    keenness = rng.lognormal(0, 0.4, (1, count)).repeat(YEARS, axis=0)
    boards = _boards(games, keenness, rng)
    return _performances(boards, skill, rng.standard_t(3, boards.shape), rng)


def strong_meet_strong(games: int, seed: int) -> World:
    """Boards are made up of players of like reputation; normal noise; uniform, fixed skill."""
    rng = np.random.default_rng(seed)
    count = games * 7 // GAMES_A_PLAYER
    skill = rng.uniform(-1, 1, count)
    boards = []
    while len(boards) < games:
        by_repute = np.argsort(skill + rng.normal(0, 0.6, count))
        boards += list(rng.permutation(by_repute[: count // 7 * 7].reshape(-1, 7)))
    seated = rng.permuted(np.array(boards[:games]), axis=1)
    return _performances(seated, np.tile(skill, (YEARS, 1)), rng.normal(size=seated.shape), rng)


def sparse_careers(games: int, seed: int) -> World:
    """Most play a few games, with years off; Laplace noise; skill that moves in rare jumps."""
    rng = np.random.default_rng(seed)
    count = games * 2
    jumps = rng.normal(0, 0.4, (YEARS, count)) * (rng.random((YEARS, count)) < 0.08)
    skill = rng.normal(0, 0.5, count) + jumps.cumsum(axis=0)
    keenness = rng.lognormal(0, 1.3, count) * (rng.random((YEARS, count)) < 0.3)
    boards = _boards(games, keenness, rng)
    return _performances(boards, skill, rng.laplace(0, 0.8, boards.shape), rng)


GENERATORS: dict[str, Callable[[int, int], World]] = {
    "Centre battles": centre_battles,
    "Heavy tails": heavy_tails,
    "Strong meet strong": strong_meet_strong,
    "Sparse careers": sparse_careers,
}


def _boards(games, keenness, rng):
    """Seven different players for each game, by their keenness in its year."""
    running = (keenness / keenness.sum(axis=1, keepdims=True)).cumsum(axis=1)
    boards = []
    for game in range(games):
        board = {}
        while len(board) < 7:
            board[np.searchsorted(running[game * YEARS // games, :-1], rng.random())] = None
        boards.append(rng.permutation(list(board)))
    return np.array(boards)


def _performances(boards, skill, noise, rng) -> World:
    """The best performers share the result, the next survive, and the worst go out first."""
    rows, seats, tenures, truth = [], [], [], []
    for game_id, board in enumerate(boards):
        year, fraction = divmod(game_id * YEARS / len(boards), 1)
        finished = date(2000 + int(year), 1, 1) + timedelta(int(fraction * 365))
        rows.append((game_id, f"Game {game_id}", finished - timedelta(500), finished, "F1910"))
        skills = skill[int(year), board]
        victors = rng.choice(6, p=RESULT_SIZES) + 1
        survivors = victors + rng.binomial(7 - victors, 0.44)
        centres = np.sort(rng.multinomial(34 - survivors, rng.dirichlet([2] * survivors)) + 1)[::-1]
        outs = np.sort(rng.integers(1903, 1911, 7 - survivors))[::-1]
        for place, seat in enumerate(np.argsort(-(skills + POWER_EDGES + noise[game_id]))):
            if place >= survivors:
                ending = ("eliminated", 0, outs[place - survivors])
            else:
                result = "survived" if place >= victors else "won" if victors == 1 else "draw"
                ending = (result, centres[place], None)
            seats.append((game_id, STANDARD[seat], *ending))
            tenures.append((game_id, STANDARD[seat], 0, board[seat], None, None, None))
            truth.append((game_id, STANDARD[seat], board[seat], skills[seat]))
    return _world(rows, seats, tenures, truth)


def _world(games, seats, tenures, truth) -> World:
    text, number = pl.lit(None, pl.String), pl.lit(None, pl.Int32)
    rosters = pl.DataFrame(tenures, _TENURES, orient="row")
    people = rosters.select(pl.col("person_id").drop_nulls().unique().sort())
    history = History(
        games=pl.DataFrame(games, _GAMES, orient="row").with_columns(
            variant=text,
            status=pl.lit("finished"),
            irregular=text,
            disputed=False,
            conceded=False,
            issue=number,
            start_issue=number,
        ),
        seats=pl.DataFrame(seats, _SEATS, orient="row"),
        tenures=rosters.with_columns(standby=pl.col("seq") > 0, shared=False),
        people=people.with_columns(player=pl.format("Player {}", "person_id")),
    )
    schema = {"game_id": pl.Int32, "power": pl.String, "person_id": pl.Int32, "skill": pl.Float64}
    return World(history, pl.DataFrame(truth, schema, orient="row"))
