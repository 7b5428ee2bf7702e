"""Printed tables as hobbyists type them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.errors import DipstatsError
from dipstats.ingest import printed
from dipstats.ingest.sheet import text_sheet
from dipstats.ratings.printed.audit import audit
from dipstats.ratings.printed.findings import Evidence
from dipstats.ratings.printed.recompute import recomputed
from dipstats.registry.printed import KINDS, PrintedRow, PrintedTable
from dipstats.reports.printed import as_sheet
from dipstats.reports.tables import as_csv

HEADER = "table,rank,name,score,source,method / "


def read(text):
    return printed.read(text_sheet(text.replace(" / ", "\n"), "t.csv", printed.fits), None)


def test_a_table_keeps_its_figures_symbols_and_other_columns():
    (table,) = read(
        "Table;Rank;Player;Points;Won;Zine;Source;Date;Method"
        " / List;1.;*Ann Abel;8,50;7;Alpha;Sample 3;March 1985;Calhamer / ;2.;Bob Boyd#;7;-;;;;"
    ).entries
    assert (table.title, table.source, table.dated) == ("List", "Sample 3", "1985-03")
    assert table.rows == [
        PrintedRow(
            "Ann Abel",
            "person",
            1,
            None,
            "*",
            None,
            {"score": "8.50", "wins": "7", "Zine": "Alpha"},
        ),
        PrintedRow("Bob Boyd", "person", 2, None, "#", None, {"score": "7"}),
    ]


def test_a_blank_rank_is_a_tie_unless_the_ranks_have_ended():
    rows = "T,1,A,9,S,ipr / ,,B,9 / ,3=,C,8 / ,-,D,8.0 / ,,E,9 / ,,F,9"
    assert [row.rank for row in read(HEADER + rows).entries[0].rows] == [1, 1, 3, 3, None, None]


def test_a_file_holds_several_tables_and_one_title_may_come_from_two_sources():
    rows = "T,1,A,9,,ipr / ,2,B,8,S 1 / U,1,A,9,S 1,ipr / T,1,A,7,S 2,ipr / T,2,B,6"
    assert [(t.title, t.source, len(t.rows)) for t in read(HEADER + rows).entries] == [
        ("T", "S 1", 2),
        ("U", "S 1", 1),
        ("T", "S 2", 2),
    ]


def test_a_tables_rows_may_lie_apart():
    reading = read(HEADER + "T,1,A,9,S,ipr / U,1,A,9,S,ipr / T,2,B,8")
    assert [(table.title, len(table.rows)) for table in reading.entries] == [("T", 2), ("U", 1)]


def test_every_bad_row_is_reported_and_only_its_table_is_set_aside():
    reading = read(
        HEADER + "T,1,A,9.l,S,ipr / ,x,B,8 / ,3,,7 / U,1,A,9,S,ipr / V,1,A,9 / W,1,Al,9,S"
    )
    assert [(problem.row, problem.cause[:26]) for problem in reading.problems] == [
        (2, "score '9.l' is not a numbe"),
        (3, "'x' is not a rank: write a"),
        (4, "the row has no name"),
        (6, "say where 'V' was printed,"),
        (7, "say what the table lists i"),
    ]
    assert [table.title for table in reading.entries] == ["U"]
    assert len(reading.rejected_rows) == 5


def test_a_method_that_the_audit_does_not_know_is_pointed_out():
    (note,) = read("table,name,source,method,kind / T,A,S,marko,people").notes
    assert "no rules for scores by 'marko'" in note


NAMES = st.sampled_from(["Ann Abel", "Rob Ross, Sr.", '"Q"', "=1+1", "007", "Zoë"])
CELLS = st.fixed_dictionaries(
    {"score": st.sampled_from(["1", "-3.50"])},
    optional={"wins": st.just("4"), "Home town": st.just("York")},
)
ROWS = st.builds(
    PrintedRow,
    NAMES,
    st.sampled_from(KINDS),
    st.none() | st.integers(1, 3),
    symbol=st.none() | st.just("*"),
    note=st.none() | NAMES,
    cells=CELLS,
    name_id=st.none(),
)


@settings(max_examples=60)
@given(NAMES, st.lists(ROWS, min_size=1, max_size=6))
def test_what_we_write_reads_back_the_same(title, rows):
    table = PrintedTable(title, "Sample 3", rows, ["score", "wins", "Home town"], "1985", games=12)
    assert read(as_csv(as_sheet(table))).entries == [table]


HEADINGS = st.sampled_from(
    [
        *("rank", "score", "wins", "draws", "2-way", "lost", "games", "votes", "mean", "grid"),
        *("firsts", "category", "kind", "total games", "date", "Player", "Points", ""),
    ]
)
TYPED = st.sampled_from(["", "0", "1", "2.5", "-3", "9999999", "Russia", "-", "power"]) | st.text(
    max_size=3
)


@settings(max_examples=200)
@given(st.lists(HEADINGS, max_size=5), st.data(), st.sampled_from(["ipr", "marco", "freshman"]))
def test_a_mangled_sheet_gives_tables_that_can_be_audited_or_a_message(headings, data, method):
    rows = data.draw(
        st.lists(st.lists(TYPED, min_size=1, max_size=len(headings) + 1), min_size=1, max_size=4)
    )
    out = io.StringIO()
    csv.writer(out).writerow(["table", "source", "method", "name", *headings])
    csv.writer(out).writerows(["T", "S", method, *row] for row in rows)
    try:
        reading = read(out.getvalue())
    except DipstatsError:
        return
    assert reading.entries or reading.problems
    for table in reading.entries:
        assert all(finding.problem for finding in audit(table, Evidence()))
        assert all(len(column) == len(table.rows) for column in recomputed(table, Evidence()))


@pytest.mark.parametrize("score", ["1,234", "1e5", "nan"])
def test_a_doubtful_number_is_refused(score):
    assert read(f'{HEADER}T,1,A,"{score}",S,ipr').problems
