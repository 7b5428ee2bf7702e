"""The tables of Diplomacy World 39, and a table of one's own."""

from pathlib import Path

import pytest

from dipstats.cli.importing import run_import
from dipstats.registry.printed import printed_places
from dipstats.registry.storage import reading
from dipstats.reports.charts.printed import printed_charts
from dipstats.reports.printed import audit_findings, printed_reports

RAW = Path(__file__).parents[2] / "data" / "raw"
SHEET = """
table,rank,name,score,method,source
Our list,1,Ann Abel,3.50,calhamer,Sample 3
,2,Bob Boyd,2,,
"""


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "archive.duckdb"
    sheets = [RAW / "printed", RAW / "aliases-1985.csv", RAW / "1985-winners.csv"]
    run_import(path, sheets)
    with reading(path) as archive:
        yield archive


@pytest.fixture(scope="module")
def reports(record):
    return {report.title: report for report in printed_reports(record)}


def test_the_audit_of_the_real_tables_finds_these_and_no_more(record):
    powers, wins = "DragonsTooth Great Power ratings", "Winners: wins by power"
    expected = {
        (f"{powers}: Russia", f"adds up to {68 + 37 + 42 + 31 + 19 + 4 + 204 + 282} games"),
        (f"{powers}: Austria", f"adds up to {47 + 28 + 32 + 33 + 11 + 3 + 154 + 368} games"),
        (powers, "5 rows add up to 677 games, where 680"),
        (
            powers,
            f"make {369 + 248 // 2 + 306 // 3 + 252 // 4 + 95 // 5 + 30 // 6} games, where 680",
        ),
        ("DragonsTooth player ratings: Jack Masters", "listed twice, at ranks 2 and 3"),
        ("Influential Player Rankings: Walter Blank", "cannot score 3.0 from 3 wins and 1 draw"),
        ("Marco Poll: subzines", "Mos Eisley Spaceport and Fnord each have last year's rank 1"),
        ("Winners: Calhamer points by power", "add up to 86.76, where 87"),
        ("Winners: results", "46 wins are claimed, where 45 are listed"),
        (f"{wins}: Russia", "12 wins, where 11"),
        (f"{wins}: Austria", "6 wins, where 5"),
        (f"{wins}: Turkey", "5 wins, where 6"),
    }
    findings = audit_findings(record)
    assert len(findings) == len(expected)
    assert set(findings["source"]) == {"Diplomacy World 39"}
    for subject, words in expected:
        assert any(words in problem for problem in findings.filter(subject=subject)["problem"])


def places(record, name):
    name_id = record.value("SELECT name_id FROM spellings WHERE spelling = ?", name)
    return dict(printed_places(record, name_id).select("title", "rank").rows())


def test_a_player_has_a_place_in_each_table(record):
    assert places(record, "Kathy Byrne") == {
        "Calhamer Point Count Rating List": 9,
        "Caruso Poll: players": 1,
        "Caruso Poll: writers": 3,
        "Don Miller Memorial Award 1984: nominations": None,
        "DragonsTooth best countries: France": 4,
        "DragonsTooth best countries: Italy": 1,
        "DragonsTooth player ratings": 25,
        "Influential Player Rankings": 1,
    }


def test_aliases_are_joined_and_namesakes_are_not(record):
    ipr = "Influential Player Rankings"
    assert places(record, "Dan McLellan") == {"DragonsTooth best countries: England": 4, ipr: 20}
    assert places(record, "Russ Rusnak")[ipr] == 18
    assert (places(record, "J. Ron Brown")[ipr], places(record, "Ron J. Brown")[ipr]) == (10, 24)


def test_the_freshman_ranks_recompute_but_for_one_tie(reports):
    tables = [reports[f"Freshman Poll 1984: {kind}"].table.frame for kind in ("zines", "subzines")]
    rows = [
        row for table in tables for row in table.select("name", "rank", "recomputed rank").rows()
    ]
    assert len(rows) == 35 + 4
    assert [row for row in rows if row[1] != row[2]] == [("STABBACK", 9, 8)]  # 8.2 + 2.8 = 7 + 4


def test_the_power_scores_recompute_from_their_counts(reports):
    report = reports["DragonsTooth Great Power ratings"]
    draws = 50 * 31.5 + 56 * 22.5 + 47 * 18 + 13 * 15.3 + 5 * 13.5
    england = (54 * 54 + draws + 241 * 9.5 - 211 * 6.5) / 677
    assert report.table.frame["recomputed score"][0] == pytest.approx(england)
    assert "reconstruction" in " ".join(report.table.notes)


def test_printed_tables_get_the_charts_of_computed_ones(reports):
    kinds = {t: [f.kind.name for f in printed_charts(r).values()] for t, r in reports.items()}
    assert kinds["Influential Player Rankings"] == ["lists.leaders"]
    assert kinds["DragonsTooth Great Power ratings"] == ["lists.leaders", "powers.performance"]
    assert kinds["Marco Poll: zines"] == ["polls.make_up", "polls.movement"]
    assert kinds["Texas Bull 1984: winners"] == []


def test_a_table_typed_again_changes_nothing_unless_accepted(dip):
    dip.load(SHEET)
    before = dip.db.read_bytes()
    dip.load(SHEET.replace("3.50", "3.5").replace("Ann Abel", "ANN ABEL"))
    assert dip.db.read_bytes() == before
    assert "Bob Boyd 2.25" in dip.load(SHEET.replace(",2,,", ",2.25,,")).err
    assert [row["score"] for row in dip.rows("printed", "our")] == [3.5, 2]
    dip.load(SHEET.replace(",2,,", ",2.25,,"), "sheet.csv", "--accept")
    assert [row["score"] for row in dip.rows("printed", "our")] == [3.5, 2.25]


def test_a_table_is_listed_shown_and_removed(dip):
    dip.load(SHEET)
    assert [(row["table"], row["rows"]) for row in dip.rows("printed")] == [("Our list", 2)]
    assert "3.50" in dip("printed", "1").out
    assert "No printed table" in dip("printed", "theirs", code=1).err
    dip("printed", "Our list", "--remove")
    assert dip.rows("printed") == []
