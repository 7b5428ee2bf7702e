"""Processes that want the archive at the same moment."""

from dipstats.registry import storage
from tests.faults.processes import finish, start


def test_twelve_registers_on_a_new_archive_get_twelve_numbers(dip):
    outcomes = [finish(p) for p in [start("register", "--year", 1999) for _ in range(12)]]
    expected = [f"1999{letter}" for letter in "ABCDEFGHIJKL"]
    assert sorted(outcome.stdout.strip() for outcome in outcomes) == expected
    assert [row["game"] for row in dip.rows("games")] == expected
    assert list(dip.db.parent.iterdir()) == [dip.db]


def test_one_that_waits_says_so(db):
    with storage.writing(db):
        waiting = [start("register", "--year", 1999), start("games")]
        for process in waiting:
            assert "is busy; waiting" in process.stderr.readline()
    assert [finish(process).returncode for process in waiting] == [0, 0]


def test_a_write_that_waited_for_forget_goes_into_the_new_file(dip, db):
    with storage.rewriting(db):
        waiting = start("register", "--year", 1999)
        assert "is busy" in waiting.stderr.readline()
    assert finish(waiting).stdout == "1999A\n"
    assert dip.rows("game", "1999A")


def test_readers_and_writers_all_finish_and_no_write_is_lost(dip, db):
    dip.write("more.csv", "game,power,player,result\n1986A,Russia,Di Dunstable,won\n")
    commands = [
        ("register", "--year", 1999),
        ("games",),
        ("forget", "Cy Colebrook", "--yes"),
        ("list", "calhamer"),
        ("import", "more.csv"),
        ("forget", "Bob Bestwick", "--yes"),
        ("export", "backup", "--private"),
        ("merge", "Anne Abelard", "Ann Abelard"),
        ("register", "--year", 1999),
    ]
    for outcome in [finish(p) for p in [start(*command) for command in commands]]:
        assert outcome.returncode == 0, outcome.stderr
    games = [row["game"] for row in dip.rows("games")]
    assert games == ["1985A", "1985B", "1986A", "1999A", "1999B"]
    assert {row["player"] for row in dip.rows("players")} == {
        *("Ann Abelard", "Di Dunstable", "Forgotten Person 1", "Forgotten Person 2")
    }
    assert list(db.parent.iterdir()) == [db]
