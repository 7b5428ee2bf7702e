from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipstats.engine.merge import Contradiction, merge
from dipstats.engine.notation import dump, load
from dipstats.engine.record import Mark, Moves, Shown, Turn
from dipstats.errors import BadInput

# Archives hold text like this, so it must never stop meaning the record below.
VERSION_1 = """\
moves 1 zine
F1903M
units Austria: A GAL, F TRI; England: 
centres Austria: BUD, TRI
orders Austria: F TRI - VEN, A GAL - WAR
marks adjusts: Austria, -1; bounce: TRI; retreats: WAR, MOS, UKR
units-after Russia: *A WAR
centres-after Austria: BUD
F1903R unplayed
centres as before
orders : WAR R UKR
"""  # noqa: W291
CENTRES = {"Austria": ["BUD", "TRI"]}
RECORD = Moves(
    "zine",
    [
        Turn(
            "F1903M",
            Shown({"Austria": ["A GAL", "F TRI"], "England": []}, CENTRES),
            {"Austria": ["F TRI - VEN", "A GAL - WAR"]},
            [
                Mark("adjusts", "Austria", ("-1",)),
                Mark("bounce", "TRI"),
                Mark("retreats", "WAR", ("MOS", "UKR")),
            ],
            Shown({"Russia": ["*A WAR"]}, {"Austria": ["BUD"]}),
        ),
        Turn("F1903R", Shown({}, CENTRES), {"": ["WAR R UKR"]}, played=False),
    ],
)


def test_version_1():
    assert load(VERSION_1) == RECORD
    assert dump(RECORD) == VERSION_1


def test_an_editor_may_change_line_ends_and_trailing_spaces():
    assert load(VERSION_1.replace(" \n", "\n").replace("\n", "\r\n")) == RECORD


@given(st.lists(st.text(), min_size=1, max_size=4))
def test_any_order_is_kept_as_one_order(orders):
    text = dump(Moves("zine", [Turn("S1901M", orders={"Italy": orders})]))
    assert len(load(text).turns[0].orders["Italy"]) == len(orders)
    assert dump(load(text)) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Spring 1901", "begin with"),
        ("moves 2 zine\n", "later dipstats"),
        ("moves 1 zine\nS1901X\n", "not a phase"),
        ("moves 1 zine\nF1901M\nS1901M\n", "in order of play"),
        ("moves 1 zine\nunits Italy: A ROM\n", "cannot read"),
        ("moves 1 zine\nS1901M\nunits Italy: B ROM\n", "not a unit"),
        ("moves 1 zine\nS1901M\nmarks centres: Italy, many\n", "whole number"),
        ("moves 1 zine\n" + "".join(f"S{year}M\n" for year in range(1001)), "at most 1,000"),
    ],
    ids=lambda text: text[-20:],
)
def test_bad_text_is_refused(text, words):
    with pytest.raises(BadInput, match=words):
        dump(load(text))


HEAD = "moves 1 judge\n"
MAILS = [
    "S1902M\norders Italy: A ROM - VEN\n",
    "S1902R\norders Austria: A VEN R TYR\n",
    "F1902M\nunits Italy: A VEN\n",
]


@pytest.mark.parametrize("mails", list(permutations(MAILS)))
def test_pieces_join_in_any_order_and_only_once(mails):
    held = HEAD + mails[0]
    for mail in mails + mails:
        held = merge(held, HEAD + mail)
    assert held == HEAD + "".join(MAILS)


def test_a_played_turn_replaces_its_unfinished_orders():
    unfinished = HEAD + "S1902M unplayed\norders Italy: A ROM - NAP\n"
    assert (
        merge(unfinished, HEAD + MAILS[0]) == merge(HEAD + MAILS[0], unfinished) == HEAD + MAILS[0]
    )


def test_the_same_orders_in_another_format_are_no_contradiction():
    other = "moves 1 droidippy\nS1902M\norders : ROM - VEN, NAP H\n"
    assert merge(HEAD + MAILS[0], other) == HEAD + MAILS[0]


def test_a_contradiction_names_the_first_phase():
    held = HEAD + "".join(MAILS)
    with pytest.raises(Contradiction, match=r"S1902R.*A VEN R TYR.*A VEN R TRI"):
        merge(held, held.replace("TYR", "TRI").replace("A VEN\n", "F VEN\n"))
