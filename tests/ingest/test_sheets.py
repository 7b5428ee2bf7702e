import csv
import gzip
import io
import random
import tarfile
import zipfile
from datetime import date

import pytest
import xlsxwriter

from dipstats.ingest import files
from tests.sheets import LONG, SPRING, WIDE
from tests.state import everything, facts

ROWS = list(csv.reader(io.StringIO(LONG)))


def delimited(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows)
    return out.getvalue()


def workbook(rows):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "dd/mm/yyyy"}) as book:
        book.add_worksheet("About").write(0, 0, "Kept since 1990")
        sheet = book.add_worksheet("Games")
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                value = date.fromisoformat(cell) if cell.count("-") == 2 else cell
                sheet.write(r + 2, c, int(cell) if cell.isdigit() else value)
    return out.getvalue()


def tarred(data):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:xz") as tape:
        info = tarfile.TarInfo("./games/all.csv")
        info.size = len(data)
        tape.addfile(info, io.BytesIO(data))
    return out.getvalue()


def zipped(data):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as folder:
        folder.writestr("all.csv", data)
        folder.writestr("__MACOSX/._all.csv", b"\0\5")
    return out.getvalue()


AS_SAVED = {
    "wide": WIDE.encode(),
    "semicolons": delimited(ROWS, ";").encode("cp1252"),
    "tabs": delimited(ROWS, "\t").encode("utf-16"),
    "marked": LONG.encode("utf-8-sig"),
    "all quoted": delimited(ROWS, quoting=csv.QUOTE_ALL).encode(),
    "old Mac": LONG.replace("\n", "\r").encode(),
    "title": ("Game\nOur results, 1990\n\n" + LONG).encode(),
    "blank rows": LONG.replace("\n", "\n\n,,,\n").encode(),
    "stray spaces": LONG.replace(",", ", ").replace("Una Upton", "Una\u00a0 Upton ").encode(),
    "headings": LONG.replace("game,", "Boardman Number,")
    .replace("power", "COUNTRY")
    .replace("centres", "Centers")
    .encode(),
    "shorthand": LONG.replace("1990AB,", "90 ab,")
    .replace("Austria", "AUS")
    .replace("F1902", "Fall 02")
    .replace("won", "WIN")
    .encode(),
    "dates": LONG.replace("1990-01-15", "15/01/1990")
    .replace("1991-06-25", "25 June 1991")
    .encode(),
    "footers": (WIDE + "Total,,,,,,,,,,,,,0,6,18,10,0,0,0\n\nSource: our own notes\n").encode(),
    "fenced": f"```csv\n{LONG}```\n".encode(),
    "full width": LONG.replace(",18", ",\uff11\uff18").encode(),
    "pasted twice": (LONG + LONG).encode(),
    "xlsx": workbook(ROWS),
    "gzip": gzip.compress(LONG.encode()),
    "tar.xz": tarred(LONG.encode()),
    "zip": zipped(LONG.encode()),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_really_saved_gives_the_same_archive(dip, form):
    dip.load(LONG)
    (dip.folder / "saved").write_bytes(AS_SAVED[form])
    dip("--db", "other.duckdb", "import", "saved")
    assert facts(dip.folder / "other.duckdb") == facts(dip.db)


def test_what_a_sheet_says_is_what_the_archive_holds(dip):
    dip.load(LONG)
    (game,) = dip.rows("game", "90 A")
    assert game["status"] == "finished"
    assert game["result"] == "Won by France"
    assert game["Germany"] == "Walt West (dro F02), Xena Xu (from W02)"
    assert (game["England"], game["England_centres"]) == ("Vic Vale, Jr.", 6)
    assert [row["status"] for row in dip.rows("games")] == ["finished", "running"]


def test_importing_twice_changes_nothing(dip):
    dip.load(LONG)
    dip.load(SPRING, "spring.txt")
    before = everything(dip.db)
    assert "unchanged" in dip("import", "sheet.csv", "spring.txt").err
    assert everything(dip.db) == before


BAD = """\
game,power,player,result,finished,colour
1991A,Austria,Una Upton,won,1991-02-30,red
1991B,Spain,Una Upton,won,,
1991C,Italy,Una Upton,won,,
1991D,Italy,Una Upton,draw,,
1991E,Italy,Una Upton,won,,
1991E,France,Zed Zane,won,,
1991F,Italy,Vic Vale,won,1991,blue,Jr.
,Italy,Zed Zane,,,
"""


def test_every_bad_row_is_reported_and_nothing_is_imported(dip):
    dip.load(LONG)
    before = everything(dip.db)
    said = dip.load(BAD, "bad.csv", code=1).err
    for expected in (
        "bad.csv, row 2: '1991-02-30' is not a date",
        "row 3: 'Spain' is not one of the powers",
        "row 5: 1991D has a draw of only one power",
        "row 7: 1991E has more than one winner",
        "row 8: it has more cells than the header",
        "row 9: the row names no game",
        "the column 'colour' was ignored",
    ):
        assert expected in said
    assert everything(dip.db) == before


def test_a_failed_first_import_leaves_no_archive(dip):
    dip.load(BAD, code=1)
    assert not dip.db.exists()


def test_skipped_games_go_to_a_file_that_can_be_mended(dip):
    dip.load(BAD, "bad.csv", "--skip-bad")
    assert [row["game"] for row in dip.rows("games")] == ["1991C"]
    rejected = dip.folder / "rejected" / "bad.csv"
    assert "1991C" not in rejected.read_text("utf-8")
    rejected.write_text(rejected.read_text("utf-8").replace("Spain", "Russia"), "utf-8")
    dip("import", rejected, "--skip-bad")
    assert [row["game"] for row in dip.rows("games")] == ["1991B", "1991C"]
    assert "Russia" in rejected.read_text("utf-8")


def test_a_dry_run_writes_nothing(dip):
    assert "2 games added" in dip.load(LONG, "sheet.csv", "--dry-run").err
    assert not dip.db.parent.exists()


def test_day_and_month_are_settled_by_the_file_or_an_option(dip):
    assert "--day-first" in dip.load("game,started\n1991A,02/03/1991\n", code=1).err
    dip("import", "sheet.csv", "--month-first")
    dip.load("game,started\n1991B,02/03/1991\n1991C,13/03/1991\n")
    assert [row["started"] for row in dip.rows("games")] == [
        "1991-02-03",
        "1991-03-02",
        "1991-03-13",
    ]


def test_an_open_quote_does_not_swallow_rows(dip):
    text = 'game,power,player,result\n1991A,Italy,"Una Upton,won\n1991B,Italy,Zed Zane,won\n'
    assert "row 2: a quotation mark is never closed" in dip.load(text, code=1).err


def test_a_winner_alone_leaves_the_others_lost_and_nameless(dip):
    dip.load("game,power,player,result\n007,ENG,*Una Upton,won\n")
    (game,) = dip.rows("game", "007")
    assert (game["England"], game["France"], game["France_result"]) == ("*Una Upton", None, "lost")


def test_a_sheet_of_outcomes(dip):
    text = (
        "Page,ID,Result,A,E,F,G,I,R,T\n"
        "1,11,2,2,0,0,2,0,0,0\n2,11,2,2,0,0,2,0,0,0\n1,12,3,3,0,0,0,0,0,0\n"
    )
    said = dip.load(text, "sheet.csv", "--skip-bad").err
    assert "row 4: the marked powers (1) do not add up to the stated result (3)" in said
    assert [(r["game"], r["result"]) for r in dip.rows("games")] == [
        ("11", "Drawn by Austria, Germany")
    ]


def test_a_number_in_one_case_is_not_taken_for_a_miller_number(dip):
    dip.load("game\n1966Cf\n")
    assert "could be the Miller number 1966Cf" in dip.load("game\n1966CF\n", code=1).err
    dip.load("boardman number\n1966CF\n")
    assert "could be 1966CF or 1966Cf" in dip("game", "1966cf", code=1).err
    assert dip.rows("game", "1966Cf")[0]["variant"] == "f"


def test_a_variant_has_its_own_powers(dip):
    dip.write("in/games.csv", "game,power,player,result\n1991Aww01,AUS,Una Upton,won\n")
    dip.write("in/variants.csv", "designator,variant,powers\nww01,World,Australia; China\n")
    dip("import", "in")
    (game,) = dip.rows("game", "1991Aww01")
    assert (game["variant"], game["result"], game["China_result"]) == (
        "World",
        "Won by Australia",
        "lost",
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"Dear Don, no moves this week.", "no format that dipstats reads"),
        (bytes(range(256)) * 4, "not text"),
        (gzip.compress(LONG.encode())[:60], "cannot be unpacked"),
        (workbook(ROWS)[:-400] + b"xl/workbook", "damaged"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"game\n1A")))), "nested"),
    ],
    ids=["empty", "prose", "binary", "cut short", "workbook", "nested"],
)
def test_files_that_cannot_be_read(dip, data, cause):
    (dip.folder / "odd").write_bytes(data)
    assert cause in dip("import", "odd", code=1).err


def test_files_past_the_limits_are_refused(dip, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 2 * files.MEGABYTE)
    huge = b"game\n" + b"\n" * 3 * files.MEGABYTE
    for data in (huge, gzip.compress(huge), tarred(huge), zipped(huge)):
        (dip.folder / "huge").write_bytes(data)
        assert "larger than the limit of 2 MB" in dip("import", "huge", code=1).err


def test_invented_games_never_join_the_real_record(dip):
    dip.write("made-up/INVENTED.txt", "Invented.")
    dip.write("made-up/games.csv", "game\n1991A\n")
    dip.load(LONG)
    assert "invented" in dip("import", "made-up/games.csv", code=1).err
    dip("--db", "demo.duckdb", "import", "made-up")
    assert "invented" in dip("--db", "demo.duckdb", "import", "sheet.csv", code=1).err


@pytest.mark.parametrize("sheet", [LONG, WIDE], ids=["long", "wide"])
def test_a_mangled_sheet_imports_or_gives_a_message(dip, sheet):
    chance = random.Random(1963)
    outcomes = set()
    for _ in range(25):
        text = list(sheet)
        for _ in range(chance.randint(1, 4)):
            text[chance.randrange(len(text))] = chance.choice(
                ['"', ",", "\n", "", "(", "*", "9", "é"]
            )
        dip.write("mangled.csv", "".join(text))
        outcome = dip("import", "mangled.csv", "--dry-run", code=None)
        assert ("Would import" if outcome.code == 0 else "mangled.csv") in outcome.err
        outcomes.add(outcome.code)
    assert outcomes == {0, 1}


def test_every_example_that_describes_games_imports(dip, examples):
    dip("import", *examples.glob("results-*.csv"), *examples.glob("*.txt"))
    games = {row["game"] for row in dip.rows("games")}
    assert games == {"1981A", "1981AB", "1982C", "1984ZY", "1984ZZ", "1992ZZ", "1994ZZ", "other"}
    assert dip.rows("conflicts") == []


def test_a_game_may_be_named_on_its_first_row_only(dip):
    dip.load(LONG)
    header, *rows = LONG.splitlines()
    merged = [row if "Zine" in row else row[row.index(",") :] for row in rows]
    dip.write("merged.csv", "\n".join([header, *merged]))
    assert "assumed for 8 rows" in dip("--db", "merged.duckdb", "import", "merged.csv").err
    assert facts(dip.folder / "merged.duckdb") == facts(dip.db)
    nameless = "game,power,player\n1991A,A,Al Ash\n,E,Bo Birch\n,A,Cy Cole\n"
    assert "row 4: the row names no game" in dip.load(nameless, code=1).err


def test_ids_that_a_spreadsheet_has_rounded_are_refused(dip):
    sheet = "game,power,player\n1.23457E+11,A,Al Ash\n1.23457E+11,E,Bo Birch\n"
    assert "row 2: a spreadsheet has rounded" in dip.load(sheet, code=1).err


def test_a_long_sheets_player_is_one_person(dip):
    rows = ["A,Al Ash (res S03)", "E,vacant", "F,Bo Birch*", 'G,"""Cy (18)"""']
    sheet = "game,power,player\n" + "".join(f"1991A,{row}\n" for row in rows)
    assert "row 2: 'Al Ash (res S03)' is not one person" in dip.load(sheet, code=1).err
    dip.load(sheet.replace(" (res S03)", ""))
    assert [row["player"] for row in dip.rows("players")] == ["Al Ash", "Bo Birch", "Cy (18)"]
    dip("export", "public")
    dip("--db", "copy.duckdb", "import", "public")
    assert facts(dip.folder / "copy.duckdb") == facts(dip.db)


def test_a_result_beside_a_player_counts_and_must_agree(dip):
    sheet = "game,A,E,F,result\n1991A,Al Ash (won),Bo Birch (elim 04),Cy Cole,{}\n"
    assert "Austria is marked 'won'" in dip.load(sheet.format("France"), code=1).err
    dip.load(sheet.format(""))
    (game,) = dip.rows("game", "1991A")
    assert (game["result"], game["England_out"]) == ("Won by Austria", 1904)


def test_a_label_that_is_nearly_a_number_is_pointed_out(dip):
    assert "'1991A*' was taken for a label" in dip.load("game,zine\n1991A*,Test Zine\n").err


@pytest.mark.parametrize("variant", ["Gun Boat", "anonymous"])
def test_a_variant_that_sounds_anonymous_keeps_its_players_secret(dip, variant):
    dip.load(f"game,variant,power,player\nDark,{variant},Italy,Sly Secret\n")
    assert dip.rows("players") == []


def test_a_number_in_exponent_form_is_read_unless_it_was_rounded(dip):
    sheet = "game,power,centres,issue\n1991A,Italy,1.80E+01,{}\n"
    for inexact in ("1.23E+03", "1.25E+01"):
        assert "not a whole number" in dip.load(sheet.format(inexact), code=1).err
    dip.load(sheet.format("1.23E+02"))
    (game,) = dip.rows("game", "1991A")
    assert (game["Italy_centres"], game["issue"]) == (18, 123)


def test_a_label_is_the_same_however_it_was_saved(dip):
    dip.load("game,result\n101,Italy\nCaf\xe9,France\n")
    dip.load("game,result\n101.0,Italy\nCafe\u0301,France\n")
    assert [row["game"] for row in dip.rows("games")] == ["101", "Caf\xe9"]


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx"])
def test_two_people_on_two_lines_of_a_cell_are_not_one_person(dip, name):
    def load(cell, code):
        rows = [
            ["game", "Austria", "England", "note"],
            ["1990A", cell, "Cy Cole", "Al Ash\nBo Birch"],
        ]
        saved = workbook(rows) if name.endswith("xlsx") else delimited(rows).encode()
        (dip.folder / name).write_bytes(saved)
        return dip("import", name, code=code).err

    assert "'Di Dunn Ed East' is typed on two lines" in load("Di Dunn\nEd East", code=1)
    load("Di\nDunn (dro F1902),\nEd East", code=0)
    assert [row["player"] for row in dip.rows("players")] == ["Cy Cole", "Di Dunn", "Ed East"]


def test_an_error_in_a_workbooks_cell_is_not_a_blank(dip):
    with xlsxwriter.Workbook(dip.folder / "games.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["game", "power", "player", "result"])
        sheet.write_row(1, 0, ["1990A", "Italy", "Al Ash"])
        sheet.write_formula(1, 3, "=Gone!A1", None, "#REF!")
    said = dip("import", "games.xlsx", code=1).err
    assert "row 2" in said and "#REF!" in said
