"""Each rule on a table with one planted fault, and on sound tables."""

import csv
import io
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.ingest import printed
from dipstats.ingest.sheet import text_sheet
from dipstats.ratings.printed.audit import audit, evidence_for
from dipstats.registry.powers import STANDARD


def table(text, title="T", **facts):
    facts = {"table": title, "source": "S", "kind": "person"} | facts
    header, *rows = (line.split(",") for line in text.split(" / "))
    out = io.StringIO()
    csv.writer(out).writerow([*header, *facts])
    csv.writer(out).writerows([*row, *facts.values()] for row in rows)
    (read,) = printed.read(text_sheet(out.getvalue(), "t.csv", printed.fits), None).entries
    return read


def found(first, *others, victors=()):
    evidence = evidence_for(first, [first, *others], {"S": victors})
    return [" ".join(filter(None, [f.name, f.problem])) for f in audit(first, evidence)]


RANKS = "rank,name,score / "
IPR = "name,score,wins and draws,wins / "
POLL = "name,points,mentions,firsts / "
MARKS = "rank,name,votes,mean,grid / "


@pytest.mark.parametrize(
    ("method", "text", "finding"),
    [
        (
            "",
            RANKS + "1,Zoë,3 / 2,B,2 / 3,ZOE,1",
            "Zoë is listed twice, at ranks 1 and 3, as Zoë and ZOE",
        ),
        ("", RANKS + "1,A,9 / 2,B,7 / 3,C,8 / 4,D,1", "C has 8, yet is ranked below B, who has 7"),
        ("", RANKS + "1,A,9 / ,B,8 / 3,C,7", "B shares rank 1 with A, but has 8 to 9"),
        ("ipr", RANKS + "1,A,9 / 2,B,9", "B has the same score as A, 9, but a lower rank"),
        ("", RANKS + "1,A,9 / 2,B,8 / 8,C,7 / 4,D,6", "C has rank 8, where 3 comes next"),
        ("", RANKS + "1,A,9 / 3,B,8 / 4,C,7", "B has rank 3, where 2 comes next"),
        ("ipr", IPR + "A,2.0,3,2", "A cannot score 2.0 from 2 wins and 1 draw"),
        ("ipr", IPR + "A,2.4,3,2", "A cannot score 2.4 from 2 wins and 1 draw"),
        ("ipr", IPR + "A,2.2,2,2", "A cannot score 2.2 from 2 wins and 0 draws"),
        ("ipr", IPR + "A,3.0,2,3", "A has 3 wins out of 2 wins and draws"),
        ("calhamer", "name,score,wins / A,4.05,4", "A cannot score 4.05 from 4 wins and any draws"),
        ("calhamer", "name,score,wins / A,3.50,4", "A cannot score 3.50 from 4 wins"),
        ("calhamer", "name,score,wins,draws / A,999999,0,150", "A cannot score 999999 from 0 wins"),
        (
            "marco",
            POLL + "A,9,3,2",
            "A cannot score 9 from 3 mentions with 2 first places, which give 7 to 8",
        ),
        ("caruso", POLL + "A,5,2,1", "which give 6 to 9"),
        ("marco", POLL + "A,9,2,3", "A has 3 firsts out of 2 votes"),
        ("marco", "name,last year / A,3 / B,3 / C,4", "A and B each have last year's rank 3"),
        ("freshman", MARKS + "1,A,5,8.10,2.20", "A cannot have a mean of 8.10 from 5 votes"),
        ("freshman", MARKS + "1,A,5,11.00,2.20", "A has a mean of 11.00 from marks of 0 to 10"),
        ("freshman", MARKS + "1,A,4,8.25,2.00", "A is ranked on 4 of the 5 votes needed"),
        (
            "freshman",
            MARKS + "1,A,5,8.0,1.0 / 2,B,5,7.0,3.0",
            "B has mean and grid that make 10.00",
        ),
        (
            "",
            "name,games,wins,draws,lost / A,7,1,2,3",
            "A has results that add up to 6, in 7 games",
        ),
    ],
)
def test_one_fault_gives_one_finding(method, text, finding):
    (only,) = found(table(text, method=method))
    assert finding in only


@pytest.mark.parametrize(
    ("method", "text"),
    [
        ("ipr", RANKS + "1,A,9 / ,B,9.0 / 3,C,8"),
        ("", RANKS + "1,A,9 / 1,B,9 / 2,C,8"),  # no rank is skipped
        ("", RANKS + "29,A,9 / 30,B,8"),  # the second page
        ("", RANKS + "1,A,2 / 2,B,3 / 3,C,5"),  # the least is the best
        ("", RANKS + "1,A,9 / 2,B,9"),  # a tie broken by what is not printed
        ("", RANKS + "2,A,8 / 1,B,9 / 4,C,6 / 3,D,7"),  # in alphabetical order
        ("", "category,rank,name,score / Ally,1,A,3 / ,2,B,2 / Liar,1,A,9"),
        ("calhamer", "name,score,wins,draws / A,0.66,0,2 / B,0.67,0,2 / C,0.99,0,3 / D,1,0,3"),
        ("marco", "name,last year / A,3 / B,3 / C,5"),
        ("freshman", MARKS + "1,A,7,8.29,9.43 / 2,B,5,8.2,2.8 / ,C,2,9.5,9"),
    ],
)
def test_a_sound_table_gives_none(method, text):
    assert found(table(text, method=method)) == []


@settings(max_examples=100)
@given(
    st.integers(0, 30),
    st.lists(st.integers(2, 7), max_size=25),
    st.sampled_from([1, 2]),
    st.booleans(),
)
def test_a_true_calhamer_score_is_never_faulted(wins, sizes, decimals, rounded):
    exact = wins + sum(Fraction(1, size) for size in sizes)
    score = int(exact * 10**decimals + Fraction(rounded, 2)) / 10**decimals
    for draws in (len(sizes), ""):
        text = f"name,score,wins,draws / A,{score:.{decimals}f},{wins},{draws}"
        assert found(table(text, method="calhamer")) == []


def powers(columns, usual, games, method="", **odd):
    rows = " / ".join(f"{power},{odd.get(power, usual)}" for power in STANDARD)
    return table(f"name,{columns} / {rows}", kind="power", method=method, **{"total games": games})


def test_the_powers_rows_share_a_total():
    columns = "wins,2-way,survived,eliminated"
    assert found(powers(columns, "1,2,5,6", 14)) == []
    assert found(powers(columns, "1,2,5,6", 14, Italy="1,2,5,9")) == [
        "Italy adds up to 17 games, where 6 other rows have 14"
    ]
    assert found(powers(columns, "1,2,5,6", 14, Italy="1,1,6,6"))[0] == (
        "the 2-way draws add up to 13, no multiple of 2"
    )
    assert found(powers(columns, "1,2,5,6", 15)) == [
        "7 rows add up to 14 games, where 15 are stated",
        "the wins and draws make 14 games, where 15 are stated",
    ]


def results(games, listed=""):
    facts = {"total games": games, "games listed": listed}
    return table("name,games / Wins,7 / Three-way draws,3 / Total,10", "R", kind="result", **facts)


def test_a_row_of_totals_is_checked_and_is_no_power():
    rows = " / ".join(f"{power},1,2,11" for power in STANDARD)
    assert found(table(f"name,wins,2-way,lost / {rows} / Total,7,14,77", kind="power")) == []
    assert found(table(f"name,wins,2-way,lost / {rows} / Total,8,14,77", kind="power")) == [
        "the column 'wins' adds up to 7, not 8"
    ]


def test_a_variants_powers_share_a_total_too():
    rows = "name,wins,draws,lost / China,1,2,3 / Brazil,2,2,2 / Peru,3,0,4"
    assert found(table(rows, kind="power")) == [
        "Peru adds up to 7 games, where 2 other rows have 6"
    ]


def test_totals_against_each_other():
    assert found(results(10)) == []
    assert found(results(11)) == ["the wins and draws make 10 games, where 11 are stated"]
    assert found(powers("wins", 1, 10), results(10)) == []
    assert found(powers("wins", 1, 10, Italy=2), results(10)) == [
        "the wins add up to 8, where 'R' has 7"
    ]
    assert found(powers("score", 1.33, 10, "calhamer", Italy=1.99), results(10)) == []
    assert "add up to 9.31" in found(powers("score", 1.33, 10, "calhamer"), results(10))[0]


def test_totals_against_the_games_listed():
    six_wins = [[power] for power in STANDARD[:6]]
    assert found(results(10, "wins"), victors=six_wins) == [
        "7 wins are claimed, where 6 are listed"
    ]
    assert found(results(10, "wins"), victors=[*six_wins, ["Turkey"]]) == []
    assert len(found(results(10, "all"), victors=[*six_wins, ["Turkey"]])) == 1
    assert found(results(10), victors=six_wins) == []
    assert found(results(10, "wins")) == []  # The games have not been imported.
