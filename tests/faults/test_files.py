"""Whatever --db may name."""

import os
import sqlite3
import stat
from contextlib import closing

import duckdb
import pytest

from dipstats.registry import storage
from tests.faults.processes import files_in

COMMANDS = [("games",), ("register",), ("import", "more.csv"), ("forget", "Cy Colebrook", "--yes")]
BLOCK, HEADERS = 262_144, 12_288  # DuckDB's, in bytes


def cut_to(size):
    return lambda db: db.write_bytes(db.read_bytes()[:size])


def zeroed(start, size):
    def damage(db):
        data = bytearray(db.read_bytes())
        data[start : start + size] = bytes(len(data[start : start + size]))
        db.write_bytes(data)

    return damage


def sqlite(db):
    db.unlink()
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("CREATE TABLE dipstats (format INTEGER)")


def duck(sql, afresh=False):
    def change(db):
        if afresh:
            db.unlink()
        with duckdb.connect(db) as connection:
            connection.execute(sql)

    return change


def folder(db):
    db.unlink()
    db.mkdir()


def pipe(db):
    db.unlink()
    os.mkfifo(db)


NOT_OURS = "not a dipstats archive"
REFUSED = {
    "empty": (cut_to(0), NOT_OURS),
    "cut in its header": (cut_to(100), "is damaged"),
    "cut after its headers": (cut_to(HEADERS), "is damaged"),
    "cut in a block": (cut_to(HEADERS + BLOCK // 2), "is damaged"),
    "zeroed headers": (zeroed(4096, 8192), "is damaged"),
    "zeroed blocks": (zeroed(HEADERS, 100 * BLOCK), "is damaged"),
    "a sheet": (lambda db: db.write_text("game,status\n1985A,running\n"), NOT_OURS),
    "SQLite": (sqlite, NOT_OURS),
    "another DuckDB": (duck("CREATE TABLE games AS SELECT 1 AS game", afresh=True), NOT_OURS),
    "a table of our name": (duck("CREATE TABLE dipstats AS SELECT 'x' AS format", True), NOT_OURS),
    "a newer format": (duck("UPDATE dipstats SET format = format + 1"), "upgrade dipstats"),
    "a table dropped": (duck("DROP TABLE games; DROP TABLE names"), "is damaged"),
    "a folder": (folder, "is a folder"),
    "a pipe": (pipe, NOT_OURS),
}


@pytest.mark.parametrize(("spoil", "message"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_by_name_and_left_byte_for_byte(dip, db, spoil, message):
    dip.write("more.csv", "game,status\n1986A,running\n")
    spoil(db)
    before = files_in(db.parent)
    for command in COMMANDS:
        said = dip(*command, code=1).err
        assert said.startswith("data/db/archive.duckdb "), command
        assert message in said, command
        assert files_in(db.parent) == before, command


def test_one_bad_block_is_refused_or_was_not_in_use(dip, db):
    dip.write("more.csv", "game,status\n1986A,running\n")
    sound, games = db.read_bytes(), dip.rows("games")
    for start in range(HEADERS, len(sound), BLOCK):
        for command in COMMANDS:
            db.with_name("archive.duckdb.wal").unlink(missing_ok=True)  # the last command's
            db.write_bytes(sound)
            zeroed(start + 8, BLOCK - 8)(db)
            before = files_in(db.parent)
            if (outcome := dip(*command, code=None)).code:
                assert "is damaged" in outcome.err
                assert files_in(db.parent) == before
            elif (later := dip("games", code=None)).code:  # It reads a block that this did not.
                assert "is damaged" in later.err
            else:
                assert len(dip.rows("games")) >= len(games)


@pytest.mark.parametrize(
    "name",
    [
        *("my games/the archive.duckdb", 'it\'s "ours".duckdb', "what?.duckdb", "a*[b].db", "Łódź"),
        *(":memory:", "md:x", "sqlite:x", "games.csv", "~old.duckdb"),
        *(f"{schema}.duckdb" for schema in ("log", "cache", "main", "memory", "temp", "archive")),
    ],
)
def test_an_odd_name_is_only_a_name(dip, name):
    dip("--db", name, "register", "--year", 1999, "--player", "E=Ann Abelard")
    dip("--db", name, "forget", "Ann Abelard", "--yes")
    dip("--db", name, "register", "--year", 1999)
    dip("--db", name, "undo")
    assert [row["player"] for row in dip.rows("--db", name, "players")] == ["Forgotten Person 1"]
    assert list(files_in(dip.folder)) == [name]


@pytest.mark.parametrize("name", ["why?/a.duckdb", "a\\b.duckdb"])
def test_a_path_that_duckdb_cannot_write_is_refused_at_the_start(dip, name):
    assert "cannot keep an archive" in dip("--db", name, "register", code=1).err
    assert not list(dip.folder.iterdir())


def test_a_folder_whose_name_is_not_utf8(dip, db, monkeypatch):
    db.parent.rename(odd := dip.folder / os.fsdecode(b"Z\xfcrich"))
    monkeypatch.chdir(odd)
    assert "UTF-8" in dip("--db", db.name, "games", code=1).err


def test_a_tilde_is_the_home_folder(dip, monkeypatch):
    monkeypatch.setenv("HOME", str(dip.folder / "home"))
    monkeypatch.setenv("DIPSTATS_DB", "~/a.duckdb")
    dip("register")
    dip("--db=~/a.duckdb", "games")
    assert list(files_in(dip.folder)) == ["home/a.duckdb"]


def test_a_link_stays_a_link_and_a_private_file_private(dip):
    link, target = dip.folder / "link.duckdb", dip.folder / "elsewhere" / "real.duckdb"
    link.symlink_to(target)
    dip("--db", link, "register", "--player", "E=Ann Abelard")
    target.chmod(0o600)
    dip("--db", link, "forget", "Ann Abelard", "--yes")
    assert link.is_symlink()
    assert b"Abelard" not in target.read_bytes()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_link_to_itself_is_left_alone(dip):
    (link := dip.folder / "loop.duckdb").symlink_to("loop.duckdb")
    assert "loop.duckdb" in dip("--db", link, "register", code=1).err
    assert link.is_symlink()


def test_duckdb_fetches_no_extension(db):
    wanted = "autoinstall_known_extensions", "autoload_known_extensions"
    for opening in (storage.reading, storage.writing, storage.rewriting, storage.in_memory):
        with opening(db) as archive:
            assert [archive.value("SELECT current_setting(?)", n) for n in wanted] == [False, False]
