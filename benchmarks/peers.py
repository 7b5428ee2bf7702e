"""The rating libraries, fed the same finishing orders as `strength`."""

from collections.abc import Callable
from datetime import date

import polars as pl
import trueskill
from openskill.models import PlackettLuce

from dipstats.ratings.backtest import Standing
from dipstats.registry.history import History

Board = tuple[date, list[int], list[int]]  # finished, players, places


def boards(history: History) -> list[Board]:
    """In order of finish. The libraries know no standbys, so a seat is its original player's."""
    result = pl.col("result")
    merit = (
        pl.when(result.is_in(["won", "draw"]))
        .then(10_000)
        .when(result == "survived")
        .then(5000 + pl.col("centres"))
        .otherwise("out")
    )
    return (
        history.seats.join(history.tenures.filter(seq=0), on=["game_id", "power"])
        .join(history.games.filter(pl.col("irregular").is_null()), on="game_id")
        .sort("finished", "game_id", "power")
        .group_by("finished", "game_id", maintain_order=True)
        .agg("person_id", place=merit.rank("min", descending=True))
        .drop("game_id")
        .rows()
    )


class Peer:
    """Rates games one by one, and can be asked for its list on later and later dates."""

    def __init__(self, games: list[Board], newcomer: Callable, rate: Callable) -> None:
        self._waiting = games[::-1]
        self._newcomer, self._rate = newcomer, rate
        self._ratings = {}

    def __call__(self, day: date) -> Standing:
        ratings = self._ratings
        while self._waiting and self._waiting[-1][0] <= day:
            _, players, places = self._waiting.pop()
            teams = [[ratings[who] if who in ratings else self._newcomer()] for who in players]
            for who, (rating,) in zip(players, self._rate(teams, ranks=places), strict=True):
                ratings[who] = rating
        scores = [(who, rating.mu) for who, rating in ratings.items()]
        schema = {"person_id": pl.Int32, "score": pl.Float64}
        return Standing(pl.DataFrame(scores, schema, orient="row"))


def openskill_peer(games: list[Board], model: Callable = PlackettLuce, **settings: float) -> Peer:
    chosen = model(**settings)
    return Peer(games, chosen.rating, chosen.rate)


def trueskill_peer(games: list[Board]) -> Peer:
    chosen = trueskill.TrueSkill()
    return Peer(games, chosen.create_rating, chosen.rate)
