from tests.sheets import LONG, SPRING
from tests.state import everything, facts

WIN = "game,power,player,result,source\n1991A,{},{},won,{}\n"


def scores(dip):
    return {row["player"]: row["score"] for row in dip.rows("list", "calhamer") if row["score"]}


def disputed(dip):
    dip.load(WIN.format("Italy", "Una Upton", "Zine 1"), "one.csv")
    return dip.load(WIN.format("Turkey", "Zed Zane", "Zine 2"), "two.csv")


def test_a_contradiction_is_kept_with_both_sources_and_counts_nowhere(dip):
    assert "conflict: 1991A" in disputed(dip).err
    (conflict,) = dip.rows("conflicts")
    assert (conflict["held"], conflict["held_source"]) == ("won: Italy", "Zine 1")
    assert (conflict["claimed"], conflict["claimed_source"]) == ("won: Turkey", "Zine 2")
    assert scores(dip) == {}
    assert dip.rows("check", code=1)[0]["source"] == "Zine 1; Zine 2"
    before = everything(dip.db)
    dip("import", "one.csv", "two.csv")
    assert everything(dip.db) == before


def test_a_settlement_outlasts_a_reimport(dip):
    disputed(dip)
    for choice, winner in (("--keep", "Una Upton"), ("--take", "Zed Zane")):
        dip("settle", "1991A", choice)
        dip("import", "one.csv", "two.csv")
        assert scores(dip) == {winner: 1}
        assert dip.rows("check") == []
        dip("undo")


def test_a_corrected_file_shows_its_differences_and_can_be_accepted(dip):
    dip.load(LONG)
    mended = LONG.replace("1991-06-25", "1991-07-25").replace("Zed Zane", "Ned Nunn")
    said = dip.load(mended).err
    assert "finished: sheet.csv had 1991-06-25, and now has 1991-07-25" in said
    assert dip.rows("game", "1990A")[0]["Russia"] == "Zed Zane"
    dip("import", "sheet.csv", "--accept")
    dip("--db", "fresh.duckdb", "import", "sheet.csv")
    assert facts(dip.db) == facts(dip.folder / "fresh.duckdb")


def test_a_standby_struck_from_a_file_is_a_difference(dip):
    rows = "game,power,player\n1991A,Italy,Una Upton\n"
    dip.load(rows + "1991A,Italy,Zed Zane\n")
    assert "differs: 1991A" in dip.load(rows).err
    dip("import", "sheet.csv", "--accept")
    assert dip.rows("game", "1991A")[0]["Italy"] == "Una Upton"


START = "game,status,started,last season,power,player\n1991A,running,1991,S03,Italy,Una Upton\n"
END = """\
game,started,last season,power,player,left,result
1991A,1991-03-02,F08,Italy,UNA UPTON,dropped,
1991A,,,Italy,Zed Zane,,won
"""


def test_later_news_adds_to_a_game_in_either_order(dip):
    dip.write("start.csv", START)
    dip.write("end.csv", END)
    for db, files in (("a", ["start.csv", "end.csv"]), ("b", ["end.csv", "start.csv"])):
        for file in files * 2:
            dip("--db", db, "import", file)
        (game,) = dip.rows("--db", db, "game", "1991A")
        assert (game["status"], game["started"], game["last_season"]) == (
            "finished",
            "1991-03-02",
            "F1908",
        )
        assert (game["Italy"].title(), game["conflicts"]) == ("Una Upton (Dro), Zed Zane", 0)


def test_two_finishers_for_one_seat_are_a_conflict(dip):
    dip.load(WIN.format("Italy", "Una Upton", "Zine 1"))
    dip.load(END, "end.csv")
    assert [row["fact"] for row in dip.rows("conflicts")] == ["Italy players"]


def test_a_correction_outlasts_a_reimport_even_with_accept(dip):
    dip.load(LONG)
    dip("correct", "1990A", "result", "F/G draw")
    dip("correct", "1990A", "gm", "--clear")
    dip("correct", "1990AB", "number", "1990AC")
    dip("orphan", "1990AC")
    corrected = facts(dip.db)
    dip("import", "sheet.csv")
    dip("import", "sheet.csv", "--accept")
    assert facts(dip.db) == corrected
    assert scores(dip) == {"Renée Søby": 0.5, "Xena Xu": 0.5}


def test_merging_two_spellings_closes_their_conflict(dip):
    dip.load(WIN.format("Italy", "Dan McLellan", "Zine 1"))
    dip.load(WIN.format("Italy", "Dan MacLellan", "Zine 2"))
    assert scores(dip) == {}
    dip("merge", "Dan McLellan", "Dan MacLellan")
    assert scores(dip) == {"Dan MacLellan": 1}


def test_a_second_name_joins_two_records_of_one_game(dip):
    dip.load(SPRING.replace("1990AB", "Pique"), "pique.txt")
    dip.load("game,zine\n1991A,Test Zine\n")
    dip.load("game,also\n1991A,Pique\n", "joined.csv")
    assert [row["game"] for row in dip.rows("games")] == ["1991A"]
    assert dip.rows("position", "pique") == dip.rows("position", "1991A")


def test_check_finds_impossibilities(dip):
    dip.load("""
        game,started,finished,power,player,centres
        1991A,1991-05,1991-04-30,Italy,Una Upton,
        1991B,,,Italy,Una Upton,
        1991B,,,France,UNA UPTON,
        1991C,,,Italy,Zed Zane,35
    """)
    found = [(row["subject"], row["problem"]) for row in dip.rows("check", code=1)]
    assert ("1991A", "it finished (1991-04-30) before it started (1991-05)") in found
    assert ("1991B", "Una Upton holds France and Italy") in found
    assert any(game == "1991C" and "35 centres" in problem for game, problem in found)


def test_a_result_that_is_erased_from_its_sheet_is_pointed_out(dip):
    sheet = "game,result\n1991A,{}\n1991B,{}\n"
    dip.load(sheet.format("Italy", ""))
    assert "no longer" not in dip.load(sheet.format("", ""), "other.csv").err
    said = dip.load(sheet.format("", "Italy")).err
    assert "1991A: sheet.csv no longer gives its result" in said
    dip("correct", "1991A", "status", "running")
    assert "no longer" not in dip("import", ".").err
    assert [row["status"] for row in dip.rows("games")] == ["running", "finished"]
