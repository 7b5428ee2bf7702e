"""A write that is killed, interrupted or out of room leaves the old state or the new one."""

import os
from signal import SIGINT, SIGKILL, SIGXFSZ

import pytest

from tests.faults.processes import ROOT, files_in, room_for, run, signalled
from tests.state import facts

COMMANDS = {
    "import": ("import", "more.csv"),
    "merge": ("merge", "Anne Abelard", "Ann Abelard"),
    "forget": ("forget", "Cy Colebrook", "--yes"),
}
MORE = "game,power,player,result\n1986A,Russia,Di Dunstable,won\n1986B,Austria,Di Dunstable,won\n"

FIRST_ROWS = "after", "dipstats.registry.archive.Archive.insert"
CLOSING = "before", "contextlib.closing.__exit__"  # committed, but only to the write-ahead log
COPY_BEGUN = "after", "shutil.copymode"
COPY_MADE = "before", "pathlib.Path.replace"
COPY_IN_PLACE = "after", "pathlib.Path.replace"


@pytest.fixture
def states(dip, db):
    """Gives the record before and after a command, and leaves it as before."""
    dip.write("more.csv", MORE)

    def before_and_after(command):
        original, old = db.read_bytes(), facts(db)
        dip(*COMMANDS[command])
        new = facts(db)
        db.write_bytes(original)
        assert old != new
        return {"old": old, "new": new}

    return before_and_after


def carries_on(dip, db):
    """The next write works, and leaves nothing beside the archive."""
    dip("register", "--year", 1999)
    assert list(db.parent.iterdir()) == [db]


@pytest.mark.parametrize("signal", [SIGKILL, SIGINT], ids=["killed", "interrupted"])
@pytest.mark.parametrize(
    ("command", "point", "state"),
    [
        ("import", FIRST_ROWS, "old"),
        ("import", CLOSING, "new"),
        ("merge", FIRST_ROWS, "old"),
        ("merge", CLOSING, "new"),
        ("forget", COPY_BEGUN, "old"),
        ("forget", COPY_MADE, "old"),
        ("forget", COPY_IN_PLACE, "new"),
    ],
)
def test_a_write_that_is_stopped(dip, db, states, signal, command, point, state):
    expected = states(command)[state]
    outcome = run(*COMMANDS[command], first=signalled(signal, *point))
    assert outcome.returncode == (130 if signal == SIGINT else -SIGKILL)
    assert facts(db) == expected
    if command == "forget" and state == "new":
        assert not any(b"Colebrook" in data for data in files_in(db.parent).values())
    carries_on(dip, db)


@pytest.mark.parametrize("dies", [False, True], ids=["is told", "dies in mid-write"])
@pytest.mark.parametrize("room", [200, 100_000])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_write_that_runs_out_of_room(dip, db, states, command, room, dies):
    old, new = states(command).values()
    fatal = "import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)"
    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}
    outcome = run(*COMMANDS[command], first=fatal * dies, preexec_fn=room_for(room), env=quiet)
    if dies:
        assert outcome.returncode == -SIGXFSZ
        assert facts(db) in (old, new)
    elif outcome.returncode:
        assert outcome.returncode == 1
        assert "archive.duckdb could not be written, and is as it was" in outcome.stderr
        assert facts(db) == old
    else:
        assert facts(db) == new
    carries_on(dip, db)


def test_a_new_archive_that_does_not_fit_is_not_left_half_made(dip):
    outcome = run("register", preexec_fn=room_for(20_000), env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert outcome.returncode == 1
    assert "archive.duckdb could not be created" in outcome.stderr
    assert not dip.db.exists()
    carries_on(dip, dip.db)


def test_killed_while_the_archive_is_created(dip):
    run("register", first=signalled(SIGKILL, *COPY_MADE))
    assert not dip.db.exists()
    carries_on(dip, dip.db)


def test_forget_leaves_no_name_in_what_a_killed_write_left(dip, db):
    dip.write("more.csv", MORE)
    run("import", "more.csv", first=signalled(SIGKILL, *CLOSING))
    assert b"Dunstable" in files_in(db.parent)["archive.duckdb.wal"]
    run("forget", "Cy Colebrook", "--yes", first=signalled(SIGKILL, *COPY_MADE))
    dip("forget", "Di Dunstable", "--yes")
    assert not any(b"Dunstable" in data for data in files_in(db.parent).values())


def test_changes_left_by_a_killed_write_never_enter_another_archive(dip, db):
    run("register", first=signalled(SIGKILL, *CLOSING))
    db.unlink()
    assert "archive.duckdb.wal holds the last changes" in dip("register", code=1).err


def test_an_interrupt_inside_a_query(dip, db):
    slow = """if True:
        import os, signal, threading
        from dipstats.registry import cache
        def refresh(archive, progress):
            threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
            archive.{}("SELECT count(*) FROM range(5e8::BIGINT) WHERE hash(range) = 1")
        cache.refresh = refresh
    """
    old = facts(db)
    for method in ("rows", "frame"):
        assert run("register", first=slow.format(method)).returncode == 130
    assert facts(db) == old


@pytest.mark.skipif(os.cpu_count() < 2, reason="one core never starts workers")
@pytest.mark.parametrize("signal", [SIGKILL, SIGINT], ids=["killed", "interrupted"])
@pytest.mark.parametrize(
    "point",
    [("before", "multiprocessing.pool.Pool.imap"), ("after", "dipstats.registry.cache._add_rows")],
    ids=["as they start", "at work"],
)
def test_stopped_with_workers_replaying(dip, db, signal, point):
    old = facts(db)
    pooled = "from dipstats.registry import replaying; replaying._WORTH_A_POOL = 0\n"
    # This returns only when every worker has let go of the pipes, and so has ended.
    outcome = run("import", ROOT / "data/raw/moves", first=pooled + signalled(signal, *point))
    assert outcome.returncode == (130 if signal == SIGINT else -SIGKILL)
    assert facts(db) == old
    carries_on(dip, db)
