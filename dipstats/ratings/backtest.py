"""How well lists predict: each is drawn up on a series of dates, and tried on later games.

A list's scores become chances through a scale, and a value for players who are not listed. Both are
tuned on that list's own forecasts for earlier rounds, so nothing is learnt from the game at hand.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.forecast import Floats, Outcomes
from dipstats.ratings.lists import rating_list
from dipstats.ratings.recipe import Games, Recipe
from dipstats.ratings.scoring import play_for
from dipstats.ratings.selection import Selection, select_games
from dipstats.ratings.strength.fit import fit
from dipstats.ratings.system import VICTOR
from dipstats.registry.history import History

NO_SKILL = "no skill"
_FEWEST_GAMES = 10  # on each side of the first date
_TUNING_ROUNDS = 4
_MOST_TUNING_GAMES = 5000  # The latest so many are plenty for a few weights.
_FIRMNESS = 4.0  # Keeps a scale that rests on a handful of games near zero.
_BANDS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.5)


@dataclass(frozen=True)
class Standing:
    """What a list says on one date."""

    scores: pl.DataFrame  # person_id, score
    handicaps: pl.DataFrame | None = None  # variant, power, handicap


Lister = Callable[[date], Standing]


@dataclass(frozen=True)
class Trial:
    """`seats`: order, game, round, variant, power, person_id (the original player), share.

    Round n has the games that finished after `cuts[n]`, up to the next. Those before
    `first_round` are for tuning only.
    """

    seats: pl.DataFrame
    cuts: list[date]
    first_round: int
    games: int  # earlier and later
    left_out: dict[str, int]


@dataclass(frozen=True)
class Backtest:
    trial: Trial
    forecasts: pl.DataFrame  # list, order, game, power, chance, share

    @property
    def summary(self) -> pl.DataFrame:
        """list, games, log_loss, gain (on no skill) with its 95% interval, calibration_error."""
        losses = self.forecasts.group_by("list", "order", maintain_order=True).agg(
            loss=-(pl.col("share") * pl.col("chance").clip(1e-300).log()).sum(),
            even=pl.len().log(),
        )
        gain = (pl.col("even") - pl.col("loss")).round(12)
        reach = 1.96 * gain.std() / pl.len().sqrt()
        miss = (pl.col("predicted") - pl.col("actual")).abs().round(12)
        errors = self.calibration.group_by("list").agg(
            calibration_error=(miss * pl.col("seats")).sum() / pl.col("seats").sum()
        )
        figures = losses.group_by("list").agg(
            games=pl.len(),
            log_loss=pl.col("loss").mean(),
            gain=gain.mean(),
            gain_low=gain.mean() - reach,
            gain_high=gain.mean() + reach,
        )
        return figures.join(errors, on="list").sort(-pl.col("gain"), "list")

    @property
    def calibration(self) -> pl.DataFrame:
        """list, chance_from, chance_to, seats, predicted, actual: mean shares of the point."""
        edges = pl.Series([0.0, *_BANDS, 1.0])
        band = np.searchsorted(_BANDS, self.forecasts["chance"].to_numpy())
        return (
            self.forecasts.with_columns(chance_from=edges[band], chance_to=edges[band + 1])
            .group_by("list", "chance_from", "chance_to")
            .agg(seats=pl.len(), predicted=pl.col("chance").mean(), actual=pl.col("share").mean())
            .sort("list", "chance_from")
        )


def lister(history: History, recipe: Recipe) -> Lister:
    def standing(day: date) -> Standing:
        if recipe.scoring != "strength":
            return Standing(rating_list(history, recipe, day).frame)
        fitted = fit(play_for(history, recipe, day), recipe.constants)
        return Standing(fitted.players, fitted.handicaps)

    return standing


def plan_trial(
    history: History, recipes: Sequence[Recipe], after: date | None = None, rounds: int = 10
) -> Trial:
    """The games that finished after a date (by default, the later half), in equal rounds."""
    selection = _common_games(history, recipes)
    games = selection.counted.sort("finished", "game")
    days = games["finished"]
    if after is None and len(days):
        middle = days[(len(days) - 1) // 2]
        after = middle if middle < days[-1] else middle - timedelta(1)
    earlier = days.filter(days <= after) if after else days
    later = days[len(earlier) :]
    if after is None or min(len(earlier), len(later)) < _FEWEST_GAMES:
        raise DipstatsError(
            f"A backtest needs {_FEWEST_GAMES} earlier and {_FEWEST_GAMES} later games, with full"
            f" rosters, dated results and a place in every list. There are {len(earlier)} earlier"
            f" and {len(later)} later."
        )
    tuning = [cut for cut in _cuts(earlier[len(earlier) // 2 :], _TUNING_ROUNDS) if cut < after]
    tuning = [cut for cut in tuning if cut >= days[0]] or [days[0]]
    if tuning[0] >= earlier[-1]:
        raise DipstatsError(
            f"Every game up to {after} has the same date, so no list's scale can be tuned."
            " Choose a later date with --after."
        )
    cuts = [*tuning, after, *_cuts(later, rounds)[1:]]
    round_of = np.searchsorted(np.array(cuts, "datetime64[D]"), days.to_numpy()) - 1
    games = games.with_columns(round=pl.Series(round_of)).filter(pl.col("round") >= 0)
    return Trial(_seats(history, games), cuts, len(tuning), selection.count, selection.left_out)


def backtest(
    trial: Trial,
    listers: Mapping[str, Lister],
    powers: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Backtest:
    """`powers` lets every list allow for the power played, as tuned on the earlier rounds."""
    tested = trial.seats.filter(pl.col("round") >= trial.first_round)
    chances = {NO_SKILL: tested.select(1 / pl.len().over("order")).to_series().to_numpy()}
    for done, (name, standing) in enumerate(listers.items()):
        rounds = []
        for number, cut in enumerate(trial.cuts):
            rounds.append(_rated(trial.seats.filter(round=number), standing(cut)))
            progress(done * len(trial.cuts) + number + 1, len(listers) * len(trial.cuts))
        forecasts = (
            _forecast(pl.concat(rounds[: number + 1]), number, powers)
            for number in range(trial.first_round, len(rounds))
        )
        chances[name] = np.concatenate(list(forecasts))
    frames = (
        tested.select(
            pl.lit(name).alias("list"), "order", "game", "power", "share", chance=pl.Series(chance)
        )
        for name, chance in chances.items()
    )
    return Backtest(trial, pl.concat(frames))


def _common_games(history: History, recipes: Sequence[Recipe]) -> Selection:
    """Those of a kind that every list counts, whatever period it covers."""
    kinds = dict.fromkeys(
        Games(r.games.variants, r.games.irregular, r.games.zines) for r in recipes
    )
    selection, *others = (select_games(history, kind) for kind in kinds)
    for other in others:
        missing = other.games.filter(pl.col("left_out").is_not_null())
        selection = selection.without(missing["game_id"], "not counted by every list")
    undated = history.games.filter(pl.col("finished").is_null())["game_id"]
    return selection.with_full_rosters(history, originals=True).without(undated, "undated")


def _cuts(days: pl.Series, rounds: int) -> list[date]:
    """The eve of each round's first day. Games of one day stay together."""
    firsts = days.gather([len(days) * number // rounds for number in range(rounds)])
    return [day - timedelta(1) for day in firsts.unique().sort()]


def _seats(history: History, games: pl.DataFrame) -> pl.DataFrame:
    originals = history.tenures.filter(seq=0).select("game_id", "power", "person_id")
    return (
        games.with_row_index("order")
        .join(history.seats, on="game_id")
        .join(originals, on=["game_id", "power"], how="left")
        .select(
            *("order", "game", "round", "variant", "power", "person_id"),
            share=VICTOR.fill_null(False) / pl.col("victors"),
        )
        .sort("order", "power")
    )


def _rated(seats: pl.DataFrame, standing: Standing) -> pl.DataFrame:
    scores = standing.scores.select("person_id", pl.col("score").cast(pl.Float64))
    seats = seats.join(scores, on="person_id", how="left", maintain_order="left")
    if standing.handicaps is None:
        return seats.with_columns(handicap=0.0)
    keys = ["variant", "power"]
    handicaps = standing.handicaps.select(*keys, "handicap")
    seats = seats.join(handicaps, on=keys, how="left", nulls_equal=True, maintain_order="left")
    return seats.with_columns(pl.col("handicap").fill_null(0.0))


def _forecast(seats: pl.DataFrame, number: int, powers: bool) -> Floats:
    """The chances in round `number`, on whichever scale suited the rounds before it."""
    order = pl.col("order").cast(pl.Int64)
    seats = seats.filter(order > _earlier(order, number).max() - _MOST_TUNING_GAMES)
    past = (seats["round"] < number).to_numpy()
    earlier, now = _outcomes(seats.filter(past)), _outcomes(seats.filter(~past))
    score = pl.col("score")
    # Some lists, such as Ghost, mean ratios rather than differences. This is a logarithm that
    # also takes zero and negative scores.
    logarithm = (10 * score / _earlier(score.abs(), number).mean()).arcsinh()
    candidates = []
    for scale in (score, logarithm):
        figures = _figures(seats, scale, number, powers)
        weights = earlier.best_weights(figures[past], np.zeros(figures.shape[1]), _FIRMNESS)
        merit = figures @ weights
        candidates.append((earlier.losses(merit[past]).sum(), now.chances(merit[~past])))
    return min(candidates, key=lambda candidate: candidate[0])[1]


def _figures(seats: pl.DataFrame, score: pl.Expr, number: int, powers: bool) -> Floats:
    def standardised(figure: pl.Expr) -> pl.Expr:
        past = _earlier(figure, number)
        scaled = (figure - past.mean()) / past.std()
        return pl.when(past.std() > 1e-9).then(scaled).fill_nan(None).fill_null(0.0)

    figures = seats.select(
        score=standardised(score),
        unlisted=pl.col("score").is_null().cast(pl.Float64),
        handicap=standardised(pl.col("handicap")),
    )
    return (figures.hstack(seats["power"].to_dummies() / 2) if powers else figures).to_numpy()


def _earlier(figure: pl.Expr, number: int) -> pl.Expr:
    return figure.filter(pl.col("round") < number)


def _outcomes(seats: pl.DataFrame) -> Outcomes:
    game = seats["order"].rle_id().to_numpy().astype(np.intp)
    return Outcomes(game, seats["share"].to_numpy())
