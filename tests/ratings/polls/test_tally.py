"""Each method against hand arithmetic, and against a slow count written from its description."""

from dataclasses import replace
from statistics import mean

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.errors import BadInput
from dipstats.ratings.polls.analysis import firmness, head_to_head
from dipstats.ratings.polls.tally import tally
from dipstats.registry.poll_methods import BUILT_IN, method_named, parse_recipe


def cast(ballots):
    """A ballot is entries in order of place, or a dict of marks. Ballot n is by voter `Vn`."""
    marks = [b if isinstance(b, dict) else {e: n for n, e in enumerate(b, 1)} for b in ballots]
    rows = [(n, e, float(v), e == f"V{n}") for n, b in enumerate(marks) for e, v in b.items()]
    return pl.DataFrame(rows, ["ballot", "entry", "vote", "own"], orient="row")


def count(ballots, method, **changes):
    return tally(cast(ballots), replace(method_named(method), **changes))


def result(*arguments, **changes):
    return count(*arguments, **changes).table.select("rank", "entry", "score", "votes").rows()


def test_equal_points_share_a_rank_and_are_listed_by_mentions_then_firsts():
    assert result(["AZ", "BXZ", "YXC", "YCW"], "marco") == [
        (1, "Y", 3 + 3, 2),
        (2, "X", 2 + 2, 2),
        (3, "C", 1 + 2, 2),
        (3, "Z", 2 + 1, 2),
        (3, "A", 3, 1),
        (3, "B", 3, 1),
        (7, "W", 1, 1),
    ]
    assert [row[1] for row in result(["ZA", "BAZ"], "marco")] == ["Z", "A", "B"]


def test_caruso_and_plurality():
    assert [row[2] for row in result(["ABCDE", "AB"], "caruso")] == [5 + 5, 4 + 4, 3, 2, 1]
    assert result(["A", "B", "B"], "plurality") == [(1, "B", 2, 2), (2, "A", 1, 1)]


def test_freshman_adds_the_grid_and_leaves_the_little_known_unranked():
    ballots = [{"A": 8, "B": 8}] * 4 + [{"A": 3, "B": 6, "C": 10}]
    assert result(ballots, "freshman") == [
        (1, "B", pytest.approx(38 / 5 + 10 / 5), 5),
        (2, "A", pytest.approx(35 / 5 + 9 / 5), 5),
        (None, "C", 10 + 3, 1),
    ]


def test_runestone_drops_a_tenth_from_each_end_and_counts_contests():
    ballots = [{"A": 0, "B": 5}, {"A": 10, "B": 5}, {"A": 7, "C": 7}, *[{"A": 7, "B": 5}] * 7]
    scores = {entry: score for _, entry, score, _ in result(ballots, "runestone")}
    assert scores == pytest.approx(
        {"A": (2 * 7 + 10 * 1.5 / 2) / 3, "B": (2 * 5 + 0) / 3, "C": (2 * 7 + 10 * 0.5) / 3}
    )


def test_scores_that_print_the_same_share_a_rank():
    ballots = [{"A": 7.001}, {"B": 7.002}, {"C": 6}]
    assert [row[0] for row in result(ballots, "runestone")] == [1, 1, 3]


def test_self_votes_can_be_left_out():
    ballots = [["V0", "A"], ["V0", "V1"]]
    assert result(ballots, "marco")[0] == (1, "V0", 6, 2)
    assert result(ballots, "marco", self_votes=False) == [(1, "V0", 3, 1), (2, "A", 2, 1)]
    assert result([["V0"]], "marco", self_votes=False) == []


def slow_score(entry, ballots, method):
    own = [ballot for ballot in ballots if entry in ballot]
    marks = sorted(ballot[entry] for ballot in own)
    if method == "freshman":
        return mean(marks) + mean(sum(m <= b[entry] for m in b.values()) for b in own)
    outcomes = []
    for rival in {name for ballot in own for name in ballot} - {entry}:
        lead = sum((b[entry] > b[rival]) - (b[entry] < b[rival]) for b in own if rival in b)
        outcomes.append(1 if lead > 0 else 0.5 if lead == 0 else 0)
    tenth = len(marks) // 10
    return (2 * mean(marks[tenth : len(marks) - tenth]) + 10 * mean(outcomes or [0.5])) / 3


BALLOT = st.dictionaries(st.sampled_from("ABCD"), st.integers(0, 10), min_size=1)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(BALLOT, st.integers(1, 6)), min_size=1, max_size=10),
    st.sampled_from(["freshman", "runestone"]),
)
def test_marked_scores_and_their_resamples_match_a_slow_count(drawn, method):
    repeated = [ballot for ballot, times in drawn for _ in range(times)]
    box = count([ballot for ballot, _ in drawn], method).box
    expected = [slow_score(entry, repeated, method) for entry in box.entries]
    weights = np.array([[float(times)] for _, times in drawn])
    assert box.figures(weights)["score"][:, 0] == pytest.approx(expected)
    assert count(repeated, method).table.sort("entry")["score"].to_list() == pytest.approx(expected)
    assert result(repeated, method) == result(repeated[::-1], method)


def test_head_to_head_counts_a_place_above_none_and_hides_small_cells():
    pairs = head_to_head(count(["AB", "BA", "A", "C"], "marco"), ["A", "B"])
    assert pairs.rows() == [("A", "B", 2, 1, 0), ("B", "A", 1, 2, 0)]
    marked = count([{"A": 1, "B": 2}, {"A": 3, "B": 3}, {"A": 9}], "runestone")
    assert head_to_head(marked, ["A", "B"]).is_empty()


def test_a_landslide_is_firm_and_a_near_tie_is_not():
    firm = firmness(count(["A"] * 80 + ["B"] * 11 + ["C"] * 10, "plurality"))
    assert firm.rows() == [("A", 1, 1, 1), ("B", 2, 2, 3), ("C", 3, 2, 3)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_method_reads_back_from_one_line(name):
    assert method_named(method_named(name).as_text()) == method_named(name)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ("point = [3, 2]", "did you mean points"),
        ("points = 3", "a list of numbers"),
        ("points = [nan]", "a list of numbers"),
        ("points = [1, 2]", "from the most to the least"),
        ("points = [1]\nmean_weight = 1", "either points"),
        ("", "either points"),
        ("mean_weight = 1\ndivisor = 0", "divisor above 0"),
        ("mean_weight = 1\ntrim = 0.5", "trim from 0"),
        ("points = [1]\nminimum_votes = 'two'", "a whole number"),
        ("points = [", "not TOML"),
    ],
)
def test_a_bad_recipe_says_why(recipe, cause):
    with pytest.raises(BadInput, match=cause):
        parse_recipe(recipe)
