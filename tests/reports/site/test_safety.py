import csv
import io
import re

import pytest

MARKUP = '</script><zz a="b">'


def sheet(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def files(site):
    found = (path for path in site.folder.rglob("*") if path.is_file())
    return {path.relative_to(site.folder).as_posix(): path.read_bytes() for path in found}


@pytest.mark.parametrize("text", [MARKUP, "../../x", "=1+1"])
def test_every_free_text_stays_text(dip, text):
    headings = "game,power,player,result,zine,gm,label,variant,note,source,irregular,1901,1902"
    dip.load(
        sheet(
            headings.split(","),
            [f"{text} game", f"{text} north", text, "won", *[text] * 7, 3, 9],
            [f"{text} game", f"{text} south", "Ann Abel", "lost", *[""] * 7, 3, 1],
        )
    )
    dip.load(
        sheet(["game", "label", "source"], [f"{text} game", f"{text} too", f"{text} 2"]), "b.csv"
    )
    votes = [[f"Voter {n}", f"{text} {k}", k, text, text, 1988] for n in range(5) for k in (1, 2)]
    headings = ["voter", "entry", "place", "poll", "category", "year", "method"]
    dip.load(sheet(headings, *([*vote, "marco"] for vote in votes)), "ballots.csv")
    places = [
        [text, n, f"{text} {'abcdefghijkl'[n]}", 20 - n, "person", text, text] for n in range(1, 12)
    ]
    headings = ["table", "rank", "name", "score", "kind", "source", f"{text} column"]
    dip.load(sheet(headings, *places), "printed.csv")
    dip.write("site.toml", f"title = '{text}'\nintroduction = '{text}'\n")
    before = set(dip.folder.iterdir())
    dip("publish")
    assert set(dip.folder.iterdir()) - before == {dip.folder / "site"}
    written = [path for path in (dip.folder / "site").rglob("*") if path.is_file()]
    assert {"poll", "printed", "zine", "player"} <= {path.parent.name for path in written}
    for path in written:
        content = path.read_text("utf-8")
        assert re.fullmatch(r"[a-z0-9.-]+", path.name)
        if path.suffix == ".csv":
            cells = [cell for row in csv.reader(io.StringIO(content)) for cell in row]
            assert not any(cell.startswith("=") for cell in cells), path
        else:
            assert "<zz" not in content, path


def test_a_secret_roster_changes_no_byte_of_the_site(desk):
    """Not a count, a mark in a list, a spelling or a conflict may give a player away."""
    desk.load("game,variant,status,started\n1988Brb32,Gunboat,running,1988-01\n", "number.csv")
    desk("publish")
    before = files(desk.site)
    roster = """game,power,player,to,left,note
1988Brb32,Austria,Anne Able,,,Yan Unseen is late
1988Brb32,England,HAL HUNT,F1902,dropped,
1988Brb32,England,Yan Unseen,,,
"""
    desk.load(roster, "number.csv")
    desk("publish")
    after = files(desk.site)
    game = desk.site.page("1988Brb32").relative_to(desk.site.folder).as_posix()
    assert {name for name in before | after if before.get(name) != after.get(name)} <= {game}
    desk.load("game,power,player\n1988Brb32,Austria,Xia Unseen\n", "number.csv")
    desk("publish")
    assert "The sources disagree" in desk.site.text("1988Brb32")
    assert not re.search(r"(?i)unseen|able\b|hunt", desk.site.text("1988Brb32"))


def test_forgetting_reaches_notes_conflicts_polls_and_printed_tables(desk):
    desk.load("game,note\n1985B,Hal Hunt missed two moves\n", "note.csv")
    desk.load("game,power,player\n1966CF,Italy,Hal Hunt\n", "rival.csv")
    desk.load("zine,publisher\nSample Zine,Hal Hunt\n", "zines.csv")
    desk.load("table,rank,name,score,kind,source\nBest,1,Hal Hunt,3,person,Z\n", "t.csv")
    votes = "".join(f"Voter {n},Hal Hunt,1,Player Poll,1988,marco,person\n" for n in range(5))
    desk.load(f"voter,entry,place,poll,year,method,kind\n{votes}", "ballots.csv")
    desk("publish")
    named = {path.parent.name for path in desk.site.mentions("Hal Hunt")}
    assert {"game", "zine", "poll", "printed", "search"} <= named
    desk("forget", "Hal Hunt", "--yes")
    desk("publish")
    assert desk.site.mentions("Hal Hunt") == []
    assert desk.site.broken_links() == []


def test_a_heading_made_safe_for_a_spreadsheet_comes_back_as_printed(dip):
    dip.load("table,rank,name,score,+/-,kind,source\nBest,1,Hal Hunt,3,2,person,Z\n", "t.csv")
    dip("export", "copy")
    (sheet_of_it,) = (dip.folder / "copy" / "printed").iterdir()
    assert ",'+/-," in sheet_of_it.read_text("utf-8")
    dip("--db", "again.duckdb", "import", "copy")
    assert "+/-" in dip.rows("--db", "again.duckdb", "printed", "Best")[0]
