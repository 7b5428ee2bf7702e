"""A pollster's year on the command line."""

import csv
import io

import polars as pl
import pytest
import xlsxwriter

from dipstats.registry.storage import reading
from dipstats.reports.charts.polls import poll_charts
from dipstats.reports.polls import poll_files, poll_places, poll_reports
from dipstats.reports.printed import audit_findings
from dipstats.reports.tables import as_csv

VOTERS = ("Vera Voss", "Walt Wynn", "Xena Xu", "Yves Yon")
FIRST_YEAR = "voter,1st,2nd\nVera Voss,Alpha,Beta\nWalt Wynn,Alpha,Gamma\nXena Xu,Beta,Alpha\n"
SECOND_YEAR = "voter,1st,2nd\nVera Voss,BETA,Delta\nWalt Wynn,Beta,Alpha\nYves Yon,Beta,Delta\n"
MARKS = "voter,Alpha,Beta,Gamma\nVera Voss,9,5,7.5\nWalt Wynn,8,4,\nXena Xu,10,6,\n"


def add(dip, text, year, *options, method="marco", code=0):
    file = dip.write("ballots.csv", text)
    named = ("--name", "Zine Poll", "--year", year, "--method", method)
    return dip("poll", "add", file, *named, *options, code=code)


def main_columns(rows):
    return [(row["rank"], row["entry"], row["score"], row["votes"]) for row in rows]


def test_the_example_ballots(dip, examples):
    ranked = dip.rows("poll", "tally", examples / "ballots-ranked.csv", "--method", "marco")
    assert main_columns(ranked) == [
        (1, "Alpha", 7, 3),
        (1, "Beta", 7, 3),
        (3, "Gamma", 3, 2),
        (4, "Delta", 1, 1),
    ]
    marked = dip.rows("poll", "tally", examples / "ballots-marked.csv", "--method", "freshman")
    assert main_columns(marked) == [
        (1, "Alpha", 9.8, 5),
        (2, "Beta", 7.4, 5),
        (None, "Gamma", 12, 1),
    ]


def test_a_tally_is_one_table_for_programs_and_needs_no_archive(dip):
    file = dip.write("b.csv", "voter,Best ally,Best liar\nA,=1+1,Bob\nB,Ann,Bob\nC,Ann,Cy\n")
    out = dip("poll", "tally", file, "--method", "plurality", "--format", "csv").out
    assert list(csv.reader(io.StringIO(out))) == [
        ["rank", "entry", "score", "votes", "firsts", "category"],
        ["1", "Ann", "2", "2", "2", "Best ally"],
        ["2", "'=1+1", "1", "1", "1", "Best ally"],
        ["1", "Bob", "2", "2", "2", "Best liar"],
        ["2", "Cy", "1", "1", "1", "Best liar"],
    ]
    assert not dip.db.exists()


def test_a_bad_ballot_stops_the_count_until_it_is_skipped(dip):
    call = (
        "poll",
        "tally",
        dip.write("b.csv", FIRST_YEAR + "xena xu,Gamma,\n"),
        "--method",
        "marco",
    )
    refused = dip(*call, code=1)
    assert not refused.out
    assert "b.csv, row 5: a second ballot from xena xu; the first is in row 4" in refused.err
    assert "row 5" in dip(*call, "--skip-bad").err
    assert main_columns(dip.rows(*call, "--skip-bad"))[0] == (1, "Alpha", 3 + 3, 2)


@pytest.mark.parametrize("tabs", [1, 2])
def test_a_workbook_is_counted_unless_a_tab_of_ballots_would_be_missed(dip, tabs):
    with xlsxwriter.Workbook("b.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["The rules"])
        for _ in range(tabs):
            tab = book.add_worksheet()
            for n, row in enumerate([["voter", "place", "entry"], ["Ann", 2, 1901]]):
                tab.write_row(n, 0, row)
    call = ("poll", "tally", "b.xlsx", "--method", "marco")
    if tabs == 1:
        assert main_columns(dip.rows(*call)) == [(1, "1901", 2, 1)]
    else:
        assert "2 of its tabs hold ballots" in dip(*call, code=1).err


def test_a_near_match_is_shown_with_the_option_that_joins_it(dip):
    call = (
        "poll",
        "tally",
        dip.write("b.csv", FIRST_YEAR + "Yves Yon,Alpah,\n"),
        "--method",
        "marco",
    )
    assert "--join Alpah=Alpha" in dip(*call).err
    assert main_columns(dip.rows(*call, "--join", "Alpah=Alpha"))[0] == (1, "Alpha", 11, 4)
    assert "no ballot names 'Omega'" in dip(*call, "--join", "Omega=Alpha", code=2).err


def test_a_recipe_can_be_printed_edited_and_used(dip):
    recipe = dip("poll", "method", "marco").out.replace("[3, 2, 1]", "[10, 0.5]")
    call = ("poll", "tally", dip.write("b.csv", FIRST_YEAR), "--method")
    rows = dip.rows(*call, dip.write("mine.toml", recipe), "--minimum-votes", 2)
    assert main_columns(rows) == [
        (1, "Alpha", 20.5, 3),
        (2, "Beta", 10.5, 2),
        (None, "Gamma", 0.5, 1),
    ]
    assert "neither a recipe file nor a method" in dip(*call, "marko", code=2).err


def test_runestone_is_titled_a_reconstruction(dip):
    out = dip("poll", "tally", dip.write("b.csv", MARKS), "--method", "runestone").out
    assert "reconstruction" in out.splitlines()[0]


def test_next_years_poll_shows_last_years_ranks(dip):
    add(dip, FIRST_YEAR, 1984)
    add(dip, SECOND_YEAR, 1985)
    shown = [(row["entry"], row["last_year"]) for row in dip.rows("poll", "show", "zine")]
    assert shown == [("Beta", 2), ("Delta", None), ("Alpha", 1)]
    dip("poll", "remove", "Zine Poll", "--year", 1984)
    assert [row["year"] for row in dip.rows("poll", "list")] == [1985]
    assert "stored for 1985 only" in dip("poll", "show", "zine", "--year", 1984, code=1).err


def test_a_stored_poll_is_replaced_only_on_request(dip):
    add(dip, FIRST_YEAR, 1984)
    assert "already" in add(dip, FIRST_YEAR.upper(), 1984).err
    assert "--accept" in add(dip, SECOND_YEAR, 1984, code=1).err
    assert dip.rows("poll", "show", "zine")[0]["entry"] == "Alpha"
    add(dip, SECOND_YEAR, 1984, "--accept")
    assert dip.rows("poll", "show", "zine")[0]["entry"] == "Beta"


def test_joining_two_zines_mends_a_stored_poll(dip):
    add(dip, FIRST_YEAR, 1984)
    dip.load("kind,name,same as\nzine,Gamma,Alpha\n", "aliases.csv")
    assert main_columns(dip.rows("poll", "show", "zine")) == [(1, "Alpha", 8, 3), (2, "Beta", 5, 2)]
    assert "names one entry in two ways: 1" in dip("poll", "show", "zine").out


def test_import_wants_to_know_the_poll(dip):
    assert "dipstats poll add" in dip.load(FIRST_YEAR, code=1).err
    header = "voter,place,entry,poll,year,method\n"
    assert "row 3" in dip.load(f"{header}A,1,X,P,1985,marco\nA,1,Y,,,\n", code=1).err
    assert not dip.db.exists()
    assert (
        "'Alpah' may be" in dip.load(f"{header}A,1,Alpha,P,1985,marco\nB,1,Alpah,,,\nC,1,Alpha").err
    )


def test_places_are_found_by_name(dip):
    add(dip, FIRST_YEAR, 1984)
    add(dip, SECOND_YEAR, 1985)
    with reading(dip.db) as archive:
        beta = archive.value("SELECT zine_id FROM zines WHERE name = 'Beta'")
        places = poll_places(archive, beta).select("year", "rank", "of", "score").rows()
        assert places == [(1984, 2, 3, 5), (1985, 1, 3, 9)]
        assert len(poll_places(archive)) == 6
        assert poll_places(archive, 999).is_empty()


@pytest.mark.parametrize("private", [False, True])
def test_an_export_reads_back_and_only_a_private_one_has_voters(dip, private):
    add(dip, FIRST_YEAR, 1984, "--exclude-self-votes")
    add(dip, MARKS, 1985, method="runestone")
    with reading(dip.db) as archive:
        files, held_back = poll_files(archive, private)
        before = [report.table.frame.drop("name_id").rows() for report in poll_reports(archive)]
    texts = [dip.write(f"out/{name}", as_csv(frame)).read_text() for name, frame in files.items()]
    assert any(voter in "".join(texts) for voter in VOTERS) == private != bool(held_back)
    dip("--db", "copy.duckdb", "import", "out")
    with reading(dip.folder / "copy.duckdb") as archive:
        after = [report.table.frame.drop("name_id").rows() for report in poll_reports(archive)]
        assert after == (before if private else [])
        assert archive.value("SELECT count(*) FROM printed_rows") == (0 if private else 6)
        assert audit_findings(archive).is_empty()


def test_what_is_published_quotes_no_ballot(dip):
    add(dip, MARKS, 1984, method="runestone")
    add(dip, "voter,entry\nVera Voss,Alpha\n", 1985, method="plurality")
    with reading(dip.db) as archive:
        marked, lone = poll_reports(archive)
        assert not archive.rows("FROM names WHERE name IN (SELECT voter FROM votes)")
    assert marked.table.frame.filter(entry="Gamma").select("score", "mean").row(0) == (None, None)
    assert "Gamma" not in str([figure.rows for figure in poll_charts(marked).values()])
    assert lone.table.frame.is_empty()
    assert not poll_charts(lone)
    dip("publish", "--out", "site")
    pages = [file.read_bytes() for file in (dip.folder / "site").rglob("*") if file.is_file()]
    assert any(b"Zine Poll" in page for page in pages)
    assert not any(voter.encode() in page for voter in VOTERS for page in pages)


def test_charts_add_up_to_the_table(dip):
    add(dip, FIRST_YEAR, 1984)
    add(dip, SECOND_YEAR, 1985)
    with reading(dip.db) as archive:
        figures = poll_charts(poll_reports(archive)[1])
    assert list(figures) == ["ranking", "head-to-head", "movement", "firmness"]
    parts = {(r["entry"], r["part"]): r["amount"] for r in figures["ranking"].rows if r["amount"]}
    assert parts == {("Beta", "place 1"): 9, ("Delta", "place 2"): 4, ("Alpha", "place 2"): 2}
    assert [row["way"] for row in figures["movement"].rows] == ["up", "new", "down"]


@pytest.mark.parametrize(
    ("suffix", "start"), [("svg", b"<svg"), ("png", b"\x89PNG"), ("html", b"<!doc")]
)
def test_charts_are_saved_and_names_stay_text(dip, suffix, start):
    file = dip.write("b.csv", MARKS.replace("Alpha", "</script><b>"))
    dip("poll", "tally", file, "--method", "runestone", "--charts", "c", "--chart-format", suffix)
    saved = [path.read_bytes() for path in (dip.folder / "c").glob(f"*.{suffix}")]
    assert len(saved) == 4
    assert all(chart.startswith(start) and b"</script><b>" not in chart for chart in saved)


def test_a_result_is_saved_as_a_workbook(dip, tmp_path):
    saved = tmp_path / "result.xlsx"
    dip("poll", "tally", dip.write("b.csv", FIRST_YEAR), "--method", "marco", "--out", saved)
    expected = [("Alpha", 8), ("Beta", 5), ("Gamma", 2)]
    assert pl.read_excel(saved).select("entry", "score").rows() == expected
    add(dip, MARKS, 1985, method="runestone")
    dip("poll", "show", "Zine Poll", "--out", saved)
    assert pl.read_excel(saved).filter(entry="Gamma")["mean"].to_list() == [None]


def test_a_result_is_never_saved_over_its_ballots(dip):
    file = dip.write("b.csv", FIRST_YEAR)
    dip("poll", "tally", file, "--method", "marco", "--out", file, code=2)
    assert "Vera Voss" in file.read_text()


def test_saved_text_has_a_table_for_each_category(dip, tmp_path):
    call = (
        "poll",
        "tally",
        dip.write("b.csv", "voter,Ally,Liar\nA,Ann,Bob"),
        "--method",
        "plurality",
    )
    dip(*call, "--out", tmp_path / "result.txt")
    assert (tmp_path / "result.txt").read_text() == dip(*call, "--format", "text").out
