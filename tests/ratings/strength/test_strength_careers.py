import numpy as np
import pytest

from dipstats.ratings.strength.careers import NONE, Careers, Smoother, Walk, likeliest_walk
from dipstats.ratings.strength.groups import linked_groups

WALK = Walk(spread=0.6, drift=0.2)
# One player with results in years 0, 1 and 5, and another in years 0 and 2.
PLAYER, YEAR = np.array([0, 1, 0, 1, 0]), np.array([0, 0, 1, 2, 5])
CAREERS = Careers(
    step=np.array([0, 0, 1, 1, 2]),
    previous=np.array([NONE, NONE, 0, 1, 2]),
    gap=np.array([0.0, 0, 1, 2, 4]),
)
INFORMATION, PULL = np.array([0.5, 2, 1, 3, 0.1]), np.array([0.3, -1, 0.8, 0.2, -0.4])


def covariance(walk):
    shared = walk.spread**2 + walk.drift**2 * np.minimum.outer(YEAR, YEAR)
    return shared * np.equal.outer(PLAYER, PLAYER)


def test_the_smoother_agrees_with_inverting_the_whole_matrix():
    posterior = np.linalg.inv(np.linalg.inv(covariance(WALK)) + np.diag(INFORMATION))
    smoother = Smoother(CAREERS, WALK, INFORMATION)
    assert smoother.means(PULL) == pytest.approx(posterior @ PULL)
    assert smoother.variances() == pytest.approx(np.diag(posterior))


def test_restraint_is_the_precision_matrix_applied():
    found = CAREERS.restraint(PULL, CAREERS.innovations(WALK))
    assert found == pytest.approx(np.linalg.solve(covariance(WALK), PULL))


def test_log_evidence_is_the_normal_density_of_the_observations():
    seen, total = PULL / INFORMATION, covariance(WALK) + np.diag(1 / INFORMATION)
    density = -(np.linalg.slogdet(total)[1] + seen @ np.linalg.solve(total, seen)) / 2
    assert Smoother(CAREERS, WALK, INFORMATION).log_evidence(PULL) == pytest.approx(density)


@pytest.mark.parametrize("true", [Walk(0.35, 0.2), Walk(0.9, 0.08)])
def test_spread_and_drift_are_learnt_from_many_careers(true):
    rng, years, players = np.random.default_rng(0), 10, 2000
    steps = rng.normal(0, true.drift, (years, players))
    steps[0] = rng.normal(0, true.spread, players)
    seen = (steps.cumsum(axis=0) + rng.normal(0, 0.5, steps.shape)).ravel()
    previous = np.maximum(np.arange(len(seen)) - players, NONE)
    careers = Careers(np.arange(years).repeat(players), previous, np.ones(len(seen)))
    found = likeliest_walk(careers, Walk(0.58, 0.115), np.full(len(seen), 4.0), 4 * seen)
    assert found.spread == pytest.approx(true.spread, rel=0.1)
    assert found.drift == pytest.approx(true.drift, rel=0.15)


def test_groups_follow_chains_of_games():
    boards = [(5, 3), (1, 6), (3, 0), (6, 4), (0, 7)]
    games, players = np.arange(5).repeat(2), np.ravel(boards)
    assert linked_groups(games, players, 8).tolist() == [0, 1, 2, 0, 1, 0, 1, 0]
