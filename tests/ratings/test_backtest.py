import math
from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest

from benchmarks.hobbies import heavy_tails
from dipstats.errors import DipstatsError
from dipstats.ratings.backtest import NO_SKILL, Standing, backtest, lister, plan_trial
from dipstats.ratings.forecast import Outcomes
from dipstats.ratings.recipe import load_recipe
from tests.ratings.hobby import game, history

STRENGTH = load_recipe("strength")


@pytest.fixture(scope="module")
def world():
    return heavy_tails(600, 7)


def losses(tested):
    return dict(tested.summary.select("list", "log_loss").rows())


def test_a_draw_shares_the_log_loss():
    outcomes = Outcomes(np.array([0, 0, 0]), np.array([0.5, 0.5, 0]))
    (loss,) = outcomes.losses(np.log([5, 3, 2]))
    assert loss == pytest.approx(-(math.log(0.5) + math.log(0.3)) / 2)


def test_the_best_weight_gives_the_observed_odds():
    # The marked seat wins three duels in four.
    outcomes = Outcomes(np.arange(4).repeat(2), np.array([1.0, 0, 1, 0, 1, 0, 0, 1]))
    marked = np.array([[1.0], [0]] * 4)
    assert outcomes.best_weights(marked, np.zeros(1), 1e-9) == pytest.approx([math.log(3)], 1e-3)


def test_true_skill_beats_no_skill_on_any_scale_and_a_blank_list_equals_it(world):
    truth = world.truth.group_by("person_id").agg(score=pl.col("skill").mean())
    listers = {
        "truth": lambda day: Standing(truth),
        "scaled": lambda day: Standing(truth.with_columns(pl.col("score") * 1000)),
        "blank": lambda day: Standing(truth.clear()),
    }
    found = losses(backtest(plan_trial(world.history, [STRENGTH]), listers))
    assert found[NO_SKILL] == found["blank"] == pytest.approx(math.log(7))
    assert found["truth"] == pytest.approx(found["scaled"])
    assert found["truth"] < math.log(7) - 0.04


def test_no_forecast_depends_on_its_own_round_or_a_later_one(world):
    def first_round(past):
        trial = plan_trial(past, [STRENGTH], rounds=2)
        listers = {name: lister(past, load_recipe(name)) for name in ("strength", "calhamer")}
        games = trial.seats.filter(round=trial.first_round)["game"].implode()
        forecasts = backtest(trial, listers, powers=True).forecasts
        return forecasts.filter(pl.col("game").is_in(games))

    honest = first_round(world.history)
    ending = pl.col("result", "centres", "out")
    upset = pl.when(pl.col("game_id") >= 300).then(ending.reverse().over("game_id"))
    seats = world.history.seats.with_columns(upset.otherwise(ending))
    altered = first_round(replace(world.history, seats=seats))
    assert honest["game"].n_unique() == 150
    assert honest["share"].to_list() != altered["share"].to_list()
    assert honest["chance"].to_list() == pytest.approx(altered["chance"].to_list(), abs=1e-9)


def test_calibration_covers_every_seat(world):
    trial = plan_trial(world.history, [STRENGTH], after=date(2011, 12, 31), rounds=2)
    bands = backtest(trial, {"s": lister(world.history, STRENGTH)}).calibration.filter(list="s")
    assert bands["seats"].sum() == 7 * 120
    assert bands.select(pl.col("predicted").is_between("chance_from", "chance_to").all()).item()
    assert (bands["actual"] * bands["seats"]).sum() == pytest.approx(120)


def test_games_dated_only_by_the_year_stay_together():
    games = [game("W L L L L L L", finished=f"{1980 + n // 15}-12-31") for n in range(45)]
    past = history(*games, game("W L L L L L L", finished=None))
    trial = plan_trial(past, [STRENGTH])
    summary = backtest(trial, {"c": lister(past, load_recipe("calhamer"))}).summary
    assert summary.select("list", "games").rows() == [("c", 15), (NO_SKILL, 15)]
    assert trial.left_out == {"undated": 1}


@pytest.mark.parametrize(
    ("years", "message"),
    [([], "0 earlier"), (range(1980, 1990), "5 earlier"), ([1980, 1981] * 15, "same date")],
)
def test_too_little_history_is_explained(years, message):
    past = history(*(game("W L L L L L L", finished=f"{year}-12-31") for year in years))
    with pytest.raises(DipstatsError, match=message):
        plan_trial(past, [STRENGTH])
