import random

import pytest

from tests.sheets import LONG, POWERS, SPRING
from tests.state import everything, facts

NAMES = ("Una Upton", "Vic Vale", "Bob Blübaum", "Walt West", "Yves Young", "Zed Zane", "Olive Oak")
ROSTER = [f"--player={power}={name}" for power, name in zip(POWERS, NAMES, strict=True)]


def issue(dip, *options):
    return dip("register", "--year", "1994", *options).out


def test_one_game_through_its_whole_life(dip):
    assert issue(dip, "--zine", "Test Zine", "--gm", "Nora North", *ROSTER) == "1994A\n"
    dip("centres", "94 A", "1901", *["5", "4", "6", "5", "4", "6", "4"])
    dip("replace", "1994A", "G", "Xena Xu", "--left", "dropped", "--season", "S02")
    dip("orphan", "1994A")
    assert [row["game"] for row in dip.rows("games", "--orphans")] == ["1994A"]
    dip("rehouse", "1994A", "--zine", "Other Zine", "--gm", "Max Moor", "--season", "S02")
    dip("suspend", "1994A")
    dip("resume", "1994A")
    dip("centres", "1994A", "1902", "A=0", "E=5", "F=8", "G=5", "I=5", "R=7", "T=4")
    dip("replace", "1994A", "Italy", "CD", "--left", "resigned", "--season", "F02")

    dip("finish", "1994A", "E/R draw", "--season", "F02", "--date", "1995-03-02")
    dip("undo")
    assert dip.rows("game", "1994A")[0]["status"] == "running"
    dip("finish", "1994A", "conceded to France", "--season", "F02", "--date", "1995-03-02")

    (game,) = dip.rows("game", "1994A")
    assert (game["result"], game["verdict"]) == ("Conceded to France", "plausible")
    assert game["zine"] == "Test Zine (to S02), Other Zine"
    assert game["Germany"] == "Walt West (dro S02), Xena Xu"
    assert game["Italy"] == "Yves Young (res F02), CD"
    assert (game["Austria_result"], game["Austria_out"], game["Russia_centres"]) == (
        "eliminated",
        1902,
        7,
    )

    def leaders():
        return {row["player"]: row["score"] for row in dip.rows("list", "calhamer") if row["score"]}

    issue(dip, "--player", "T=Robert Blübaum")
    dip("finish", "1994B", "Turkey")
    assert len(dip.rows("duplicates")) == 1
    dip("merge", "Bob Blübaum", "Robert Blubaum")
    assert leaders() == {"Robert Blübaum": 2}
    dip("split", "Bob Blübaum")
    assert leaders() == {"Bob Blübaum": 1, "Robert Blübaum": 1}
    dip("irregular", "1994B", "all players local")
    assert leaders() == {"Bob Blübaum": 1}
    assert dip.rows("check") == []
    assert [row["undone"] for row in dip.rows("history", "1994A")].count(True) == 1


def test_numbers_follow_the_highest_and_skip_lent_blocks(dip):
    dip("block", "add", "KA-LZ", "Internet", "--year", "1994")
    dip.load("game\n1994C\n1994JY\n1994KF\n1995ZZ\n")
    assert [issue(dip), issue(dip)] == ["1994JZ\n", "1994MA\n"]
    assert issue(dip, "--block", "internet") == "1994KG\n"
    assert issue(dip, "--number", "94 lz") == "1994LZ\n"
    assert "No number is left" in dip("register", "--year", "94", "--block", "KA-LZ", code=1).err
    assert "overlaps" in dip("block", "add", "LA-MZ", "Europe", "--year", "1994", code=1).err


def test_miller_capitals_are_one_sequence_across_variants(dip):
    dip(
        "variant", "add", "Hundred", "--designator", "hw01", "--powers", "Burgundy, England, France"
    )
    assert issue(dip, "--variant", "gunboat") == "1994Arb32\n"
    assert issue(dip, "--variant", "Hundred", "--player", "B=Una Upton") == "1994Bhw01\n"
    assert issue(dip) == "1994A\n"
    assert "variant add" in dip("register", "--variant", "Gunbot", code=1).err
    assert [row["game"] for row in dip.rows("games", "--variant", "rb32")] == ["1994Arb32"]


def test_a_number_is_never_issued_twice(dip):
    issue(dip)
    dip("cancel", "1994A")
    assert issue(dip) == "1994B\n"
    dip("undo")
    assert issue(dip) == "1994C\n"
    for number in ("1994A", "1994B"):
        assert "never issued twice" in dip("register", "--number", number, code=1).err


def test_a_game_can_get_its_number_later(dip):
    dip.load(SPRING.replace("1990AB", "Pique"), "pique.txt")
    assert issue(dip, "--game", "pique") == "1994A\n"
    dip("import", "pique.txt")
    assert [row["game"] for row in dip.rows("games")] == ["1994A"]
    assert "already" in dip("register", "--game", "1994A", code=1).err
    assert dip("register", "--no-number", "--label", "Nonsuch").out == "Nonsuch\n"


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (("replace", "1990A", "Italy", "Ned Nunn"), "dipstats correct"),
        (("replace", "1990AB", "Spain", "Ned Nunn"), "Austria, England"),
        (("replace", "1990AB", "Italy", "UNA UPTON"), "cannot hold both"),
        (("centres", "1990AB", "1901", "A=9"), "doubles"),
        (("centres", "1990AB", "1901", "5", "4"), "one for each"),
        (("finish", "1990AB", "E/F draw", "--centres", "E=0 F=9"), "eliminated"),
        (("finish", "1990AB", "Italy", "--date", "1989"), "cannot end"),
        (("finish", "1990AB", "Italy", "--date", "2190"), "future"),
        (("finish", "1990AB", "Italy", "--date", "2/3/1991"), "write it like"),
        (("centres", "1990AB", "1991", "A=3"), "year on the board"),
        (("register", "--year", "1994", "--number", "1995C"), "not a number of 1994"),
        (("register", "--variant", "Gunboat", "--number", "1995Czz01"), "Gunboat is rb32"),
        (("block", "add", "KA-LZ", " "), "name of the custodian"),
        (("variant", "add", ""), "needs a name"),
        (("variant", "add", "Odd", "--map", "nowhere"), "Import its file"),
        (("resume", "1990AB"), "running already"),
        (("orphan", "1990Z"), "dipstats games"),
        (("correct", "1990A", "colour", "red"), "Choose from"),
        (("settle", "1990A", "--keep"), "no open conflict"),
    ],
)
def test_a_refusal_says_what_to_do_and_changes_nothing(dip, command, advice):
    dip.load(LONG)
    before = everything(dip.db)
    assert advice in dip(*command, code=1).err
    assert everything(dip.db) == before


def test_games_filters(dip):
    dip.load(LONG)
    issue(dip)

    def found(*options):
        return [row["game"] for row in dip.rows("games", *options)]

    assert found("--year", "90") == found("--gm", "Nora North") == ["1990A", "1990AB"]
    assert found("--zine", "other zine") == found("--silent", "12") == ["1990AB"]
    assert found("--player", "Walt West") == found("--status", "finished") == ["1990A"]


WRITES = [
    ("import", "spring.txt"),
    ("import", "rival.csv"),
    ("import", "rival.csv", "--accept"),
    ("settle", "1990A", "--take"),
    ("register", "--year", "1990", "--player", "A=Ned Nunn"),
    ("replace", "1990AB", "A", "Ned Nunn"),
    ("finish", "1990AB", "Italy"),
    ("correct", "1990A", "zine", "Third Zine"),
    ("merge", "Nora North", "Zed Zane"),
    ("split", "Nora North"),
    ("rename", "Una Upton", "Una Downton"),
    ("block", "add", "KA-LZ", "Internet"),
    ("variant", "add", "Gunboat", "--designator", "rb33"),
]


@pytest.mark.parametrize("seed", range(3))
def test_undo_retraces_any_run_of_writes(dip, seed):
    dip.load(LONG)
    dip.write("spring.txt", SPRING)
    dip.write("rival.csv", "game,finished,power,player\n1990A,1992,Italy,Ned Nunn\n")
    states = [everything(dip.db, log=False)]
    for command in random.Random(seed).sample(WRITES, len(WRITES)):
        dip(*command, code=None)
        if (state := everything(dip.db, log=False)) != states[-1]:
            states.append(state)
    assert len(states) > 8
    while len(states) > 1:
        dip("undo")
        dip("undo", dip.rows("history")[-1]["entry"])
        assert everything(dip.db, log=False) == states.pop()
        dip("undo")
        assert everything(dip.db, log=False) == states[-1]


def test_an_earlier_entry_can_be_undone_unless_later_work_rests_on_it(dip):
    dip.load(LONG)
    issue(dip, "--player", "A=Una Upton")
    dip("orphan", "1990AB")
    assert "Change 3 rests on change 1" in dip("undo", "1", code=1).err
    dip("undo", "3")
    dip("undo", "1")
    assert [row["game"] for row in dip.rows("player", "Una Upton")] == ["1994A"]
    assert [row["player"] for row in dip.rows("players")] == ["Una Upton"]


@pytest.fixture
def lived_in(dip):
    dip.load(LONG)
    dip.write("spring.txt", SPRING)
    dip.write("rival.csv", "game,finished,power,player\n1990A,1992,Italy,Ned Nunn\n")
    dip("import", "spring.txt", "rival.csv")
    dip("block", "add", "KA-LZ", "Internet")
    dip("variant", "add", "Odd", "--designator", "zz01", "--powers", "O'Neill; The [Rest], Etc")
    issue(
        dip, "--zine", "North Sealth, West George", "--player", "A==1+1", "--player", 'E="Al & Bo"'
    )
    dip("replace", "1994A", "A", "Ned Nunn & Zed Zane", "--season", "F01")
    dip("centres", "1994A", "1901", "A=5")
    dip("merge", "Nora North", "Yves Young")
    issue(dip)
    dip("undo")
    return dip


def test_a_private_export_imports_into_an_identical_archive(lived_in):
    dip = lived_in
    issue(dip, "--variant", "Gunboat", "--player", "A=Sly Secret")
    dip("forget", "Walt West", "--yes")
    dip("export", "backup", "--private")
    for _ in range(2):
        dip("--db", "copy.duckdb", "import", "backup")
        assert everything(dip.folder / "copy.duckdb") == everything(dip.db)
    assert dip.rows("--db", "copy.duckdb", "verify") == dip.rows("verify")
    assert dip("--db", "copy.duckdb", "register", "--year", "1994").out == "1994C\n"


def test_a_public_export_reads_back_with_its_conflicts_and_runs_no_formula(lived_in):
    dip = lived_in
    assert "Held back" in dip("export", "public").err
    assert ",'=1+1," in (dip.folder / "public" / "games.csv").read_text("utf-8")
    dip("--db", "copy.duckdb", "import", "public")
    assert facts(dip.folder / "copy.duckdb") == facts(dip.db)


def test_a_damaged_backup_is_refused(lived_in):
    lived_in("export", "backup", "--private")
    (lived_in.folder / "backup" / "backup" / "seats-1.table.csv").unlink()
    assert "missing" in lived_in("--db", "copy.duckdb", "import", "backup", code=1).err
    assert not (lived_in.folder / "copy.duckdb").exists()


def test_a_backup_is_never_replaced_by_something_less(lived_in):
    lived_in("export", "backup", "--private")
    for command in (("export", "backup"), ("publish", "--out", "backup")):
        assert "holds a backup" in lived_in(*command, code=1).err
    lived_in("--db", "new.duckdb", "register")
    refused = lived_in("--db", "new.duckdb", "export", "backup", "--private", code=1)
    assert "this archive lacks" in refused.err
    lived_in("forget", "Yves Young", "--yes")
    lived_in("export", "backup", "--private")


def test_a_backup_is_never_put_where_it_would_be_published(lived_in):
    lived_in("export", "public")
    for folder in ("public", "public/safe"):
        assert "holds a public export" in lived_in("export", folder, "--private", code=1).err
    lived_in("export", "www/safe", "--private")
    assert "holds a backup" in lived_in("export", "www", code=1).err


def test_news_that_is_entered_twice_is_one_change(dip):
    issue(dip, "--zine", "Test Zine", "--gm", "Nora North", *ROSTER)
    dip("replace", "1994A", "G", "Xena Xu", "--left", "dropped", "--season", "S02")
    assert "already" in dip("replace", "1994A", "G", "XENA XU", code=1).err
    dip("rehouse", "1994A", "--zine", "test zine", "--gm", "Max Moor")
    (game,) = dip.rows("game", "1994A")
    assert (game["zine"], game["gm"]) == ("Test Zine", "Nora North, Max Moor")


def test_a_games_end_and_its_chart_must_agree(dip):
    issue(dip)
    dip("centres", "1994A", "1903", "A=5")
    assert "has reached F1903" in dip("finish", "1994A", "A/E", "--season", "F02", code=1).err
    dip("finish", "1994A", "A/E", "--season", "F03")
    assert "ended in F1903" in dip("centres", "1994A", "1904", "A=5", code=1).err
    dip("correct", "1994A", "last season", "F02")
    assert [row["problem"] for row in dip.rows("check", code=1)] == [
        "its chart goes on to 1903, after the end (F1902)"
    ]
    dip("correct", "1994A", "status", "running")
    assert dip.rows("check") == []


def test_a_wrong_designator_is_corrected_under_the_same_capitals(dip):
    issue(dip, "--variant", "Gunboat")
    assert "number first" in dip("correct", "1994Arb32", "variant", "regular", code=1).err
    dip("correct", "1994Arb32", "number", "1994Arb59")
    assert [(g["game"], g["variant"]) for g in dip.rows("games")] == [("1994Arb59", "Gunboat II")]
    assert dip.rows("check") == []


def test_a_backup_added_to_another_archive_brings_its_used_numbers(lived_in):
    dip = lived_in
    dip("export", "backup", "--private")
    assert "3 games added" in dip("--db", "new.duckdb", "import", "backup").err
    dip("--db", "other.duckdb", "register", "--year", "1970")
    dip("--db", "other.duckdb", "import", "backup")
    assert dip("--db", "other.duckdb", "register", "--year", "1994").out == "1994C\n"
