import pytest

from tests.registry.test_people import games_of
from tests.sheets import LONG
from tests.state import everything, facts


@pytest.fixture
def forgotten(dip):
    dip.load(LONG, "renee-soby.csv")
    dip.load("game,note,power,player\n1991A,Ask Renée Søby.,Italy,Rene Sobye\n", "more.csv")
    dip.load("game,power,player\n1991B,Italy,J. Renée Søby\n1990A,Italy,RENEE SOBY\n", "other.csv")
    dip("merge", "Rene Sobye", "Renée Søby")
    dip("correct", "1991B", "Italy players", "Ned Nunn")
    dip("forget", "J. Renée Søby", "--yes")
    dip("forget", "Renee Soby", "--yes")
    return dip


def test_forget_reaches_the_log_and_the_bytes(forgotten):
    assert [f.name for f in forgotten.db.parent.iterdir()] == ["archive.duckdb"]
    for text in (repr(everything(forgotten.db)).encode(), forgotten.db.read_bytes()):
        assert not any(part in text.lower() for part in (b"soby", "søby".encode()))
    assert games_of(forgotten, "Forgotten Person 2") == ["1990A", "1991A"]


def test_neither_a_reimport_nor_an_undo_brings_a_name_back(forgotten):
    before = facts(forgotten.db)
    forgotten("import", "renee-soby.csv", "more.csv", "other.csv")
    assert facts(forgotten.db) == before
    assert "cannot be undone" in forgotten("undo", "7", code=1).err
    forgotten("undo", "5")
    assert "oby" not in repr(everything(forgotten.db)).lower()
    assert forgotten.rows("game", "1991B")[0]["Italy"] == "Forgotten Person 1"


def test_forget_spares_a_name_that_holds_the_forgotten_one(dip):
    dip.load("game,power,player\n1991A,Italy,Ron Brown\n1991A,France,J. Ron Brown\n")
    assert "theirs too: J. Ron Brown" in dip("forget", "Ron Brown", "--yes").err
    assert [row["player"] for row in dip.rows("players")] == ["Forgotten Person 1", "J. Ron Brown"]


def traces(dip, word):
    return word in repr(everything(dip.db)).lower() or word.encode() in dip.db.read_bytes().lower()


BALLOTS = "voter,entry,mark\nPat Quill,Test Zine,9\nJ. Ron Brown,Test Zine,7\n"
POLL = ("poll", "add", "b.csv", "--method", "runestone", "--name", "Zine Poll", "--year", "1991")
TABLE = "table,source,kind,name,score\nBest,Test Zine 4,{},Pat Quill,3\n,,,Ned Nunn,2\n"
WON = "game,power,player,result\n1991A,Italy,Pat Quill,won\n"


@pytest.mark.parametrize(
    ("sheet", "commands"),
    [
        (None, [POLL]),
        (None, [POLL, ("undo",)]),
        (None, [("block", "add", "KA-LZ", "Pat Quill")]),
        (TABLE.format("person"), []),
        (TABLE.format("other"), []),
        (WON, [("undo",)]),
        (WON, [("edition", "freeze", "calhamer"), ("undo", "2")]),
        ("game,note\n1991A,Told by pat quill.\n", []),
    ],
    ids=["voter", "past voter", "custodian", "printed", "other", "undone", "edition", "note"],
)
def test_someone_who_holds_no_seat_can_be_forgotten(dip, sheet, commands):
    dip.load(LONG, "long.csv")
    dip.write("b.csv", BALLOTS)
    if sheet:
        dip.load(sheet)
    for command in commands:
        dip(*command)
    assert traces(dip, "quill")
    dip("forget", "PAT QUILL", "--yes")
    assert not traces(dip, "quill")
    if sheet:
        dip.load(sheet)
    for command in commands[:1] * (not sheet):
        dip(*command)
    assert not traces(dip, "quill")
    assert "forgotten before" in dip("forget", "Pat Quill", "--yes", code=1).err


def test_forget_takes_no_part_of_a_name_and_no_zine_for_a_person(dip):
    dip.load(LONG)
    dip.load("game,note\n1991A,Told by J. Ron Brown\n", "note.csv")
    dip.write("b.csv", BALLOTS)
    dip(*POLL)
    for text in ("Brown", "Ron Brown", "Test Zine", "", "? ?"):
        assert "no person" in dip("forget", text, "--yes", code=1).err


def test_a_forgotten_name_in_a_title_a_register_or_a_conflict(dip):
    sheets = {
        "1.csv": "game,zine,power,player\n1991A,Pat Quill Jr Times,Italy,Ned Nunn\n"
        "1991B,PAT QUILL JR Times,,\n",
        "2.csv": 'game,power,player\n1991A,Italy,"Pat Quill, Jr."\n',
        "3.csv": 'zine,publisher\nPat Quill Jr Times,"Pat Quill, Jr."\n',
        "4.csv": "block,year,custodian\nKA-LZ,1991,Pat Quill Jr\n",
        "5.csv": "variant,designator,anonymous\nPat Quill Jr Blind,zz01,yes\n",
        "6.csv": "game,variant,power,player\nDark,Pat Quill Jr Blind,Italy,Sly Secret\n",
    }
    for name, text in sheets.items():
        dip.load(text, name)
    dip("forget", "Pat Quill Jr", "--yes")
    before = facts(dip.db)
    dip("import", *sheets)
    assert facts(dip.db) == before
    assert not traces(dip, "quill")
    assert [(z["zine"], z["games"]) for z in dip.rows("zines")] == [("Forgotten Person 1 Times", 2)]
    dip("settle", "1991A", "--take")
    assert [row["player"] for row in dip.rows("players")] == ["Forgotten Person 1"]
    assert games_of(dip, "Forgotten Person 1") == ["1991A"]


def test_two_whom_only_a_hyphen_parts_must_be_merged_first(dip):
    dip.load("game,power,player\n1991A,Italy,Mary-Ann Moor\n1991B,Italy,Mary Ann Moor\n")
    assert "merge" in dip("forget", "Mary Ann Moor", "--yes", code=1).err
