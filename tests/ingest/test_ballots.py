"""Ballots as pollsters bring them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.errors import DipstatsError
from dipstats.ingest.ballots.layouts import has_voters
from dipstats.ingest.ballots.reader import Choices, open_ballots, read_ballots
from dipstats.ingest.ballots.spellings import split_votes
from dipstats.ingest.sheet import text_sheet
from dipstats.registry.poll_methods import BUILT_IN, method_named

RANKED = {("Ann", "Alpha", 1), ("Ann", "Beta", 2), ("Bob", "Beta", 1), ("Bob", "Gamma", 2)}
MARKED = {("Ann", "Alpha", 9), ("Ann", "Beta", 5), ("Bob", "Beta", 0)}


def read(text, method="marco", **choices):
    sheet = text_sheet(text.replace(" / ", "\n"), "b.csv", has_voters)
    return read_ballots(sheet, Choices(method_named(method), **choices))


def votes(ballots, category=0):
    return set(ballots.polls[category].votes.select("voter", "entry", "vote").rows())


def problems(ballots):
    return [(problem.row, problem.cause) for problem in ballots.problems]


@pytest.mark.parametrize(
    "text",
    [
        "voter,place,entry / Ann,1,Alpha / Ann,2,Beta / Bob,1,Beta / Bob,2,Gamma",
        "Zine;Rank;Voter / Alpha;1st;Ann / Beta;1.0;Bob / BETA;second;ann / Gamma;#2;Bob",
        "voter,place,entry / Ann,1,Alpha / ,2,Beta / ,3, / Bob,1,Beta / ,2,Gamma / ,3,-",
        "voter,place,title / Ann,1,Alpha / Ann,2,Beta / Bob,1,Beta / Bob,2,Gamma",
        "voter,Alpha,Beta,Gamma / Ann,1,2, / Bob,n/a,1,2",
        "voter,1st choice,2nd choice,3rd choice / Ann,Alpha,Beta, / Bob,Beta,Gamma,",
        "voter,1,2,3 / Ann,Alpha,Beta, / Bob,Beta,Gamma,",
        "Timestamp,Your name,Best [Alpha],Best [Beta],Best [Gamma],Comments"
        " / 1/2/85,Ann,1st,2nd,,2 / 1/3/85,Bob,,1st,2nd,Fine",
    ],
)
def test_every_ranked_layout_gives_the_same_votes(text):
    ballots = read(text)
    assert (votes(ballots), problems(ballots)) == (RANKED, [])
    assert ballots.polls[0].category is None


@pytest.mark.parametrize(
    "text",
    [
        "voter,entry,mark / Ann,Alpha,9 / Ann,Beta,5 / Bob,Beta,0",
        'voter,zine,score / Ann,Alpha,9/10 / Ann,Beta,"5,0" / Bob,Beta,0 (worst) / Bob,Alpha,-',
        "ID,Start time,Email,Name,Alpha,Beta / 1,x,anonymous,Ann,9,5 / 2,x,anonymous,Bob,,0",
    ],
)
def test_every_marked_layout_gives_the_same_votes(text):
    ballots = read(text, "freshman")
    assert (votes(ballots), problems(ballots)) == (MARKED, [])


@pytest.mark.parametrize(
    "text",
    [
        "voter,entry / Ann,Alpha / Bob,Beta",
        "voter,Best zine / Ann,Alpha / Bob,Beta",
        "voter,Alpha,Beta / Ann,x, / Bob,,x",
        "voter,Alpha,Beta / Ann,TRUE,FALSE / Bob,FALSE,TRUE",
        "voter,Alpha,Beta / Ann,1,0 / Bob,0,1",
    ],
)
def test_every_plurality_layout_gives_the_same_votes(text):
    assert votes(read(text, "plurality")) == {("Ann", "Alpha", 1), ("Bob", "Beta", 1)}


def test_plurality_says_that_it_leaves_out_lower_places():
    ballots = read("voter,place,entry / Ann,1,Alpha / Ann,2,Beta", "plurality")
    assert votes(ballots) == {("Ann", "Alpha", 1)}
    assert "lower ones left out: 1" in ballots.notes[0]


def test_a_forms_questions_are_categories():
    ballots = read("voter,Zine 1,Zine 2,Best GM: 1st choice / Ann,Alpha,Beta,Gus Gray")
    assert [(p.category, p.kind) for p in ballots.polls] == [
        ("Zine", "zine"),
        ("Best GM", "person"),
    ]
    assert votes(ballots, 1) == {("Ann", "Gus Gray", 1)}


def test_case_spacing_and_accents_do_not_split_an_entry():
    ballots = read(
        "voter,entry / A,ZOE MULLER / B,Zoë Müller / C,zoe  muller / D,ZoeMuller", "plurality"
    )
    assert set(ballots.polls[0].votes["entry"]) == {"Zoë Müller"}


def test_near_matches_are_found_unless_one_ballot_names_both():
    singles = "Alpha;Alpah;The Prince;Prince;Zine 1;Zine 2;Dan MacLellan;Dan McLellan;Beta;Delta"
    rows = [f"V{n},1,{entry}" for n, entry in enumerate(singles.split(";"))]
    ballots = read(" / ".join(["voter,place,entry", "Ann,1,Alpha", "Ann,2,Alphas", *rows]))
    assert [pair[:2] for pair in split_votes(ballots.polls[0].votes)] == [
        ("Alpah", "Alpha"),
        ("Dan McLellan", "Dan MacLellan"),
        ("Prince", "The Prince"),
    ]


def test_joins_follow_one_another():
    joins = {"alpah": "Alfa", "Alfa": "Alpha"}
    ballots = read("voter,entry / A,Alpah / B,Alfa / C,ALPHA", "plurality", joins=joins)
    assert set(ballots.polls[0].votes["entry"]) == {"Alpha"}


def test_a_join_can_show_that_a_ballot_names_an_entry_twice():
    ballots = read("voter,place,entry / Ann,1,Alpha / Ann,2,Alpah", joins={"Alpah": "Alpha"})
    assert problems(ballots) == [(3, "Ann names Alpah twice (first in row 2)")]


def test_every_problem_is_given_with_its_row_and_spoils_only_its_voter():
    ballots = read(
        "voter,place,entry / Ann,1,Alpha / Ann,2,ALPHA / Bob,1,Alpha / Bob,1,Beta / Cy,4,Alpha"
        " / Di,top,Beta / Ed,1,Beta / ,2,Gamma / Fay,1,Rob Ross, Sr."
        " / Fay,2,Beta / Gus,1,Gamma / ed,1,Alpha"
    )
    assert problems(ballots) == [
        (3, "Ann names ALPHA twice (first in row 2)"),
        (5, "Bob gives place 1 twice: to Alpha and Beta (first in row 4)"),
        (6, "Cy gives Alpha '4', which is not a place from 1 to 3"),
        (7, "Di gives Beta 'top', which is not a place from 1 to 3"),
        (9, "no voter is named"),
        (10, "it has more cells than the header: put quotes round a cell that holds a comma"),
        (13, "a second ballot? ed gives place 1 twice: to Beta and Alpha (first in row 8)"),
    ]
    assert votes(ballots) == {("Gus", "Gamma", 1)}


@pytest.mark.parametrize("mark", ["11", "-1", "7.5", "good", "4/5", "nan", "1e1", ""])
def test_a_mark_that_the_method_does_not_allow(mark):
    ballots = read(f"voter,entry,mark / Ann,Alpha,9 / Bob,Alpha,{mark}", "freshman")
    assert [row for row, _ in problems(ballots)] == [3]


def test_a_second_row_of_a_form_is_a_second_ballot_even_if_it_marks_other_entries():
    ballots = read(
        "voter,Email,Alpha,Beta / Ann,a@x,9, / Bob,b@x,3,4 / ANN,c@x,,5 / Robert,B@x,2,2",
        "freshman",
    )
    assert problems(ballots) == [
        (4, "a second ballot from ANN; the first is in row 2"),
        (5, "a second ballot from the address in row 3, signed Robert"),
    ]


def test_a_row_of_averages_is_not_a_voter():
    ballots = read("voter,Alpha,Beta / Ann,9,5 / Bob,7,3 / Average,8,4", "freshman")
    assert problems(ballots) == [
        (4, "'Average' sums up the ballots, and is not one: delete the row")
    ]


def test_a_form_with_one_entry_in_two_columns():
    ballots = read("voter,Alpha,Alpha / Ann,9,5 / Bob,,4", "freshman")
    assert problems(ballots) == [(2, "Ann names Alpha twice")]


def test_a_ballot_in_two_pieces_is_pointed_out():
    rows = "Ann,Alpha,9 / Bob,Alpha,3 / Cy,Beta,4 / Ann,Beta,2"
    (note,) = read(f"voter,entry,mark / {rows}", "freshman").notes
    assert "Ann's votes start in rows 2 and 5" in note


def test_an_unsigned_form_counts_each_row_and_says_so():
    ballots = read("Timestamp,Alpha,Country / 1,9,UK / 2,9,US", "freshman")
    assert ballots.polls[0].votes["ballot"].to_list() == [1, 2]
    assert "second ballot cannot be noticed" in ballots.notes[0]
    assert "Country" in ballots.notes[1]


def test_addresses_are_not_kept():
    ballots = read("Timestamp,Email Address,Alpha / 1,ann@example.org,9", "freshman")
    assert votes(ballots) == {("Voter 1", "Alpha", 9)}


def test_a_voter_may_vote_in_each_category():
    ballots = read("category,voter,entry / Ally,Ann,Bob / Liar,Ann,Bob / ally,Cy,Bob", "plurality")
    assert [(poll.category, len(poll.votes)) for poll in ballots.polls] == [
        ("Ally", 2),
        ("Liar", 1),
    ]
    assert not ballots.problems


def test_self_votes_are_ones_own_name_or_zine():
    ballots = read("voter,own zine,Ann,Alpha,Beta / ann,Alpha,9,9,9 / Bob,,9,9,9", "freshman")
    own = ballots.polls[0].votes.filter("own").select("voter", "entry").rows()
    assert own == [("ann", "Ann"), ("ann", "Alpha")]


@pytest.mark.parametrize(
    ("text", "method", "cause"),
    [
        ("voter,entry,mark / Ann,Alpha,3", "marco", "counts places, and these ballots have marks"),
        (
            "voter,entry,place / Ann,Alpha,3",
            "freshman",
            "counts marks, and these ballots have places",
        ),
        ("voter,entry / Ann,Alpha", "marco", "neither places nor marks"),
        ("voter,entry,mark", "freshman", "no votes"),
        (
            "voter,entry" + "".join(f" / V{n},E{n}" for n in range(2001)),
            "plurality",
            "2,000 entries",
        ),
    ],
    ids=["marks", "places", "neither", "empty", "too many"],
)
def test_a_file_that_cannot_be_counted_says_why(text, method, cause):
    with pytest.raises(DipstatsError, match=cause):
        read(text, method)


def as_text(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


ENTRIES = ["Alpha", "Rob Ross, Sr.", 'The "Prince"', "Zoë", "007", "^a.*$", "First Strike", "*"]
MARKS = st.dictionaries(st.sampled_from(ENTRIES), st.integers(0, 10), min_size=1)


@settings(max_examples=40)
@given(
    st.dictionaries(st.sampled_from(["Ann", "Bob", "Cy"]), MARKS, min_size=1),
    st.sampled_from(",;\t"),
)
def test_long_and_wide_sheets_read_back_as_written(cast, delimiter):
    expected = {(voter, *vote) for voter, marks in cast.items() for vote in marks.items()}
    long = [("voter", "entry", "mark"), *sorted(expected)]
    wide = [
        ("voter", *ENTRIES),
        *((voter, *map(marks.get, ENTRIES)) for voter, marks in cast.items()),
    ]
    for rows in (long, wide):
        ballots = read(as_text(rows, delimiter), "freshman")
        assert (votes(ballots), problems(ballots)) == (expected, [])


HEADINGS = st.sampled_from(
    [
        "entry",
        "place",
        "mark",
        "category",
        "own",
        "year",
        "poll",
        "Q [A]",
        "1st",
        "Name",
        "Email",
        "",
    ]
)
CELLS = st.sampled_from(["", "1", "2", "11", "Ann", "x", "-", "1985", "first"]) | st.text(
    max_size=4
)


@settings(max_examples=150)
@given(st.lists(HEADINGS, min_size=1, max_size=5), st.data(), st.sampled_from(BUILT_IN))
def test_a_mangled_sheet_gives_sound_votes_or_a_message(headings, data, method):
    row = st.lists(CELLS, min_size=len(headings), max_size=len(headings) + 2)
    rows = data.draw(st.lists(row, max_size=5))
    try:
        ballots = read(as_text([["voter", *headings], *rows]), method)
    except DipstatsError:
        return
    for poll in ballots.polls:
        assert not poll.votes.select("ballot", "entry").is_duplicated().any()
        assert poll.votes["vote"].is_between(0, 10).all()
        assert not poll.votes.null_count().sum_horizontal().item()


def opened(tmp_path, text, method):
    (tmp_path / "b.csv").write_text(text.replace(" / ", "\n"), "utf-8")
    return open_ballots(tmp_path / "b.csv", Choices(method_named(method)))


def test_a_sheet_may_have_a_row_for_each_entry(tmp_path):
    marked = opened(tmp_path, "Zine,Ann,Bob,Average / Alpha,9,,9 / Beta,5,0,2.5", "freshman")
    assert (votes(marked), problems(marked)) == (MARKED, [])
    assert marked.notes == ["These columns were not taken for votes: Average."]
    ranked = opened(tmp_path, "entry,Ann,Bob / Alpha,1, / Beta,2,1 / Gamma,,2", "marco")
    assert (votes(ranked), problems(ranked)) == (RANKED, [])


def test_a_voter_with_two_columns_is_reported(tmp_path):
    ballots = opened(tmp_path, "Zine,Ann,Bob,Ann / Alpha,9,8,7", "freshman")
    assert problems(ballots) == [(2, "a second ballot? Ann names Alpha twice (first in row 2)")]


def test_a_long_sheet_without_voters_is_not_read_by_entry(tmp_path):
    with pytest.raises(DipstatsError, match="no row has the headings of ballots"):
        opened(tmp_path, "entry,mark,category / Alpha,9,Zines", "freshman")


def test_a_side_question_beside_a_grid_or_choices_is_no_vote():
    grid = "voter,Rate [Alpha],Rate [Beta],Years in the hobby / Ann,9,5,3 / Bob,,0,7"
    choices = "voter,1st,2nd,Games played / Ann,Alpha,Beta,3 / Bob,Beta,Gamma,3"
    for ballots, cast in ((read(grid, "freshman"), MARKED), (read(choices), RANKED)):
        assert (votes(ballots), problems(ballots)) == (cast, [])
        assert "not taken for votes" in ballots.notes[0]


@pytest.mark.parametrize(
    ("heading", "answer"),
    [
        ("Postal address", "1 High St"),
        ("Where shall we send the results?", "ann@example.org"),
        ("Mobile", "tel. 0161 496 0000"),
        ("Comments on the poll", "Fine"),
        ("Your say", "As the publisher of Alpha I had to vote for it"),
    ],
)
def test_a_voters_details_and_remarks_are_no_write_ins(heading, answer):
    ballots = read(f"voter,Best zine,{heading} / Ann,Alpha,{answer} / Bob,Beta,", "plurality")
    assert [set(poll.votes["entry"]) for poll in ballots.polls] == [{"Alpha", "Beta"}]


@pytest.mark.parametrize("heading", ["Your own zine (if any)", "Which zine do you publish?"])
def test_a_form_may_ask_for_the_voters_zine(heading):
    ballots = read(f"voter,{heading},1st,2nd / Ann,Beta,Alpha,Beta")
    assert ballots.polls[0].votes.filter("own")["entry"].to_list() == ["Beta"]


def test_two_entries_in_one_cell_are_reported():
    text = 'voter,Best / A,Alpha / B,Beta / C,"Alpha, Beta" / D,Alpha;Gamma / E,"Kendter, Sr."'
    assert problems(read(text, "plurality")) == [
        (4, "C names more than one entry in 'Alpha, Beta'"),
        (5, "D names more than one entry in 'Alpha;Gamma'"),
    ]


def test_halves_and_shrugs():
    text = "voter,A,B,C,D,E / Ann,7\u00bd,6 1/2,\u00bd,?,Haven't seen it."
    assert votes(read(text, "runestone")) == {
        ("Ann", "A", 7.5),
        ("Ann", "B", 6.5),
        ("Ann", "C", 0.5),
    }
    assert votes(read("voter,1st,2nd,3rd / Ann,Alpha,no one,??")) == {("Ann", "Alpha", 1)}


@pytest.mark.parametrize("short", ["A. Abel", "Ann A.", '"Abel, Ann"'])
def test_a_shortened_or_inverted_name_is_offered_for_joining(short):
    ballots = read(f"voter,entry / B,{short} / C,Ann Abel", "plurality")
    assert [pair[:2] for pair in split_votes(ballots.polls[0].votes)] == [
        (short.strip('"'), "Ann Abel")
    ]
