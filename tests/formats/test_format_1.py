"""Every release opens a format 1 archive whole, and imports a format 1 export."""

import csv
import re
import runpy
import shutil
from pathlib import Path

import pytest

from dipstats.registry import storage
from tests.state import everything, facts

FROZEN = Path(__file__).with_name("1")
EXPORT = FROZEN / "export"


def build(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    runpy.run_path(str(FROZEN / "build.py"))["build"](path)
    return path


@pytest.fixture(params=["archive", "backup"])
def old(request, dip):
    """The desk, on the old archive itself or on one restored from its backup."""
    if request.param == "archive":
        build(dip.db)
    else:
        dip("import", EXPORT)
    return dip


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_all_that_it_held_is_there(old):
    assert dict(columns(old.rows("games"), "game", "status")) == {
        **dict.fromkeys(("1982Z", "1983Arb32"), "running"),
        **dict.fromkeys(("1983A", "1983B", "1983C", "1983D"), "finished"),
    }
    game = old("game", "1983A").out
    for fact in ("Gus Gray (dro F02), Hal Hunt", "Ida Innes (res S03), CD", "Tom Tate & Una Tate"):
        assert fact in game
    assert "Sample Zine (to F02), Second Zine" in game
    assert columns(old.rows("player", "Dan McLellan"), "game", "power", "result") == [
        ("1983A", "Russia", "survived"),
        ("1983B", "England", "draw"),
    ]
    assert columns(old.rows("conflicts"), "game", "held", "claimed") == [
        ("1983C", "won: Italy", "won: Turkey")
    ]
    for leaders in (old.rows("list", "calhamer"), old.rows("edition", "show", "calhamer", 1)):
        assert columns(leaders[:2], "player", "score") == [
            ("Hal Hunt", 1 + 1 / 2),
            ("Dan MacLellan", 1 / 2),
        ]
    assert columns(old.rows("poll", "show", "Zine Poll"), "entry", "score") == [
        ("Sample Zine", 3 + 3),
        ("Second Zine", 2 + 3),
    ]
    assert "1.50" in old("printed", "Invented Point Count").out
    assert "1983B" in old("bulletin", "--issue", 1).out
    assert ("Austria", "fleet", "GRE") in columns(
        old.rows("position", "1982Z"), "power", "kind", "province"
    )
    assert len(old.rows("history")) == 10


def test_the_desk_goes_on_where_it_stopped(old):
    old("undo")
    assert "1983-01" in old("game", "1983A").out
    # D is the highest, E to K are lent, and L was issued and undone.
    assert old("register", "--year", 1983).out == "1983M\n"

    assert old.rows("players", "Sam") == []
    old("finish", "1983Arb32", "Austria")
    assert columns(old.rows("players", "Sam"), "player") == [("Sam Secret",)]

    old("split", "Dan McLellan")
    assert columns(old.rows("player", "Dan McLellan"), "game") == [("1983B",)]

    old("replace", "1982Z", "Russia", "Vic Vane")
    assert "Forgotten Person 1" in old("game", "1982Z").out


def test_no_row_is_lost(old):
    old("check", code=1)  # Whatever a release does on opening an archive, it has now done.
    held = everything(old.db)
    files = sorted((EXPORT / "backup").glob("*.table.csv"))
    assert len(files) == 33
    for file in files:
        with file.open(encoding="utf-8", newline="") as rows:
            assert len(held[file.name.rpartition("-")[0]]) == len(list(csv.DictReader(rows))), file


@pytest.mark.parametrize("left_out", [(), ("backup",)], ids=["whole", "sheets alone"])
def test_the_export_imports_to_the_archives_facts(dip, left_out):
    built = build(dip.folder / "old.duckdb")
    dip("--db", built, "games")
    dip("import", shutil.copytree(EXPORT, "export", ignore=shutil.ignore_patterns(*left_out)))
    assert facts(dip.db) == facts(built)


def test_a_change_to_the_schema_takes_a_new_format_number():
    def words(*files):
        sql = "\n".join(file.read_text("utf-8") for file in files)
        return " ".join(re.sub(r"--.*", "", sql).split())

    current = words(*sorted(Path(storage.__file__).with_name("schema").glob("*.sql")))
    frozen, _, _ = words(FROZEN / "schema.sql").partition(" INSERT INTO dipstats ")
    assert storage.FORMAT > 1 or current == frozen
