import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import polars as pl
import pytest

import dipstats
from dipstats.cli.importing import run_import
from dipstats.registry import storage

RECORD = Path(__file__).parent.parent / "data" / "raw"
BALLOTS = """
    voter,1,2,3
    Ann Abel,Alpha,Beta,Gamma
    Bob Best,Beta,Alpah,Gamma
    Cy Cole,Alpha,Gamma,Delta
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    db = tmp_path_factory.mktemp("api") / "record.duckdb"
    run_import(db, [RECORD])
    return db


@pytest.fixture
def dip(dip, imported):
    dip.db.parent.mkdir(parents=True)
    shutil.copy(imported, dip.db)
    dip.write("ballots.csv", BALLOTS)
    return dip


SAME = [
    ("games", lambda: dipstats.games()),
    ("games --year 83 --status finished", lambda: dipstats.games(year=83, status="Finished")),
    ("game 1983X", lambda: dipstats.game("83 X")),
    ("players", lambda: dipstats.players()),
    ("players brown", lambda: dipstats.players("brown")),
    ("player Wilcox", lambda: dipstats.player("Wilcox")),
    ("player Wilcox --power E", lambda: dipstats.player("Wilcox", power="E")),
    ("zines", lambda: dipstats.zines()),
    ("list calhamer", lambda: dipstats.rating_list("calhamer")),
    (
        "list calhamer --as-of 1985-12-31 --since 1970 --power England",
        lambda: dipstats.rating_list(
            "calhamer", as_of=date(1985, 12, 31), since=1970, power="England"
        ),
    ),
    (
        "list calhamer --best-countries",
        lambda: dipstats.rating_list("calhamer", best_countries=True),
    ),
    ("powers", lambda: dipstats.powers()),
    ("powers --by decade --to 1980", lambda: dipstats.powers(by="decade", end=1980)),
    ("powers bourse", lambda: dipstats.powers("bourse")),
    ("verify", lambda: dipstats.verify()),
    ("verify 1983X 1991AJ", lambda: dipstats.verify("1983X", "1991AJ")),
    ("position 1991AJ", lambda: dipstats.position("1991AJ")),
    ("position 1983X --phase F1906M", lambda: dipstats.position("1983X", "f1906m")),
    ("check", lambda: dipstats.check()),
    (
        "poll tally ballots.csv --method marco --join Alpah=Alpha --minimum-votes 2",
        lambda: dipstats.poll_tally(
            "ballots.csv", "marco", join={"Alpah": "Alpha"}, minimum_votes=2
        ),
    ),
]


@pytest.mark.parametrize(("command", "call"), SAME, ids=[command for command, _ in SAME])
def test_a_frame_is_the_commands_table(dip, command, call):
    printed = dip.rows(*command.split(), code=None)
    assert printed
    assert json.loads(call().write_json()) == printed


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, dipstats; print({'duckdb', 'polars', 'typer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_every_public_name_is_there():
    assert all(getattr(dipstats, name).__doc__ for name in dir(dipstats))
    assert not hasattr(dipstats, "nonesuch")


def test_the_archive_is_the_argument_else_the_variable_else_the_default(dip, monkeypatch):
    dip("--db", "other.duckdb", "register", "--year", 1999)
    assert len(dipstats.games()) > 1
    monkeypatch.setenv("DIPSTATS_DB", "other.duckdb")
    assert dipstats.games()["game"].to_list() == ["1999A"]
    assert len(dipstats.games(db=dip.db)) > 1


def test_no_lock_is_held_between_calls(dip):
    before = dipstats.games()
    with pytest.raises(dipstats.DipstatsError):
        dipstats.game("1999A")
    code = "import duckdb, sys; duckdb.connect(sys.argv[1]).close()"
    subprocess.run([sys.executable, "-c", code, dip.db], check=True)
    dip("register", "--year", 1999)
    assert len(dipstats.games()) == len(before) + 1


def test_threads_may_call_at_once(dip):
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(dipstats.game, ["1983X", "1991AJ"] * 2))
    assert [frame["game"].item() for frame in found] == ["1983X", "1991AJ"] * 2


def test_sql_takes_parameters_and_sums_are_integers(dip):
    answer = dipstats.sql(
        "SELECT sum(3) AS total FROM registry WHERE name IN (?, ?)", "1983X", "x'"
    )
    assert answer.schema == {"total": pl.Int64}
    assert answer.item() == 3


def test_sql_cannot_write_even_when_replays_are_stale(dip):
    count = len(dipstats.games())
    with storage.writing(dip.db) as archive:
        archive.rows("UPDATE cache.replays SET engine = 'older'")
    with pytest.raises(dipstats.DipstatsError, match="read-only"):
        dipstats.sql("DELETE FROM games")
    assert len(dipstats.games()) == count


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dipstats.games(db="none.duckdb"), "no archive at none.duckdb"),
        (lambda: dipstats.games(db="ballots.csv"), "not a dipstats archive"),
        (lambda: dipstats.games(status="over"), "not one of"),
        (lambda: dipstats.player("Zzyzx"), "Zzyzx"),
        (lambda: dipstats.rating_list("calhamer", as_of="soon"), "soon"),
        (lambda: dipstats.rating_list("none.toml"), "none.toml"),
        (lambda: dipstats.powers("luck"), "not one of"),
        (lambda: dipstats.poll_tally("none.csv", "marco"), "none.csv"),
        (lambda: dipstats.sql("SELEKT 1"), "syntax error"),
        (lambda: dipstats.sql("SELECT name::INTEGER FROM games"), "Conversion"),
    ],
)
def test_failures_are_dipstats_errors(dip, call, message):
    with pytest.raises(dipstats.DipstatsError, match=message):
        call()


def test_a_bad_ballot_stops_the_count_unless_it_is_skipped(dip):
    dip.write("ballots.csv", BALLOTS + "    Di Dunn,Alpha,Alpha,Beta\n")
    with pytest.raises(dipstats.DipstatsError, match="Alpha"):
        dipstats.poll_tally("ballots.csv", "marco")
    with pytest.warns(UserWarning, match="left out"):
        counted = dipstats.poll_tally("ballots.csv", "marco", skip_bad=True)
    assert counted["votes"].sum() == 9


def test_a_mistyped_variant_is_pointed_out(dip):
    with pytest.warns(UserWarning, match="Gunbot"):
        dipstats.powers(variant="Gunbot")
