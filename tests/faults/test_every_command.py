"""No command shows a traceback for anything that a user can cause."""

import json
import os
import shutil
import sys

import pytest

from dipstats.cli.importing import run_import
from dipstats.registry import storage
from tests.examples import commands
from tests.faults.processes import ROOT, files_in, finish, python, run, without_privilege
from tests.faults.sweep import calls

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full and prctl")

CREATORS = {"build", "import", "register", "block add", "variant add", "publisher", "poll add"}
NEED_NO_ARCHIVE = {"recipe", "simulate", "poll tally", "poll method"}
ASCII = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
INPUTS = {
    "results.csv": "game,power,player,result\n1999A,England,Åsa Øberg,won\n",
    "data/raw/games.csv": "game,power,player,result\n1999B,England,Åsa Øberg,won\n",
    "ballots.csv": "voter,1,2\nAnn Abel,Zürich,Beta\nBob Best,Beta,Zürich\n",
    "mine.toml": 'scoring = "calhamer"\n',
}


def write_inputs(folder):
    for name, text in INPUTS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    write_inputs(folder)
    record = [ROOT / "data/raw" / name for name in ("moves", "1985-winners.csv")]
    run_import(folder / "data/db/archive.duckdb", [*record, folder / "results.csv"])
    return folder


def swept(condition, folder, scratch, **settings):
    code, report = "from tests.faults.sweep import sweep; sweep()", scratch / "report.json"
    assert finish(python(code, condition, folder, report, **settings)).returncode == 0
    outcomes = json.loads(report.read_text())
    assert outcomes.keys() == calls().keys()
    assert not [said for code, said in outcomes.values() if code == "crashed"]
    return outcomes


@pytest.mark.parametrize("name", calls())
def test_without_an_archive_and_with_an_empty_one(dip, name):
    write_inputs(dip.folder)
    outcome = dip(*calls()[name], code=0 if name in CREATORS | NEED_NO_ARCHIVE else 1)
    assert dip.db.exists() == dip.db.parent.exists() == (name in CREATORS)
    if outcome.code:
        assert "There is no archive at data/db/archive.duckdb" in outcome.err
        with storage.writing(dip.db, create=True):
            pass
        outcome = dip(*calls()[name], code=None)
        assert outcome.code == 0 or (outcome.code == 1 and outcome.err)


def test_in_an_ascii_locale_and_with_no_network(template, tmp_path):
    outcomes = swept("sound", template, tmp_path, env=ASCII)
    assert {outcomes[name][0] for name in (*CREATORS, *NEED_NO_ARCHIVE, "games", "publish")} == {0}


def test_into_a_closed_pipe(template, tmp_path):
    assert swept("closed pipe", template, tmp_path)["games"] == [1, ""]


def test_onto_a_full_disk(template, tmp_path):
    code, said = swept("full", template, tmp_path)["register"]
    assert code == 1 and "No space left" in said


def test_in_a_read_only_folder(template, tmp_path):
    folder = shutil.copytree(template, tmp_path / "locked")
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o555 if path.is_dir() else 0o444)
    before = files_in(folder)
    outcomes = swept("read-only", folder, tmp_path, preexec_fn=without_privilege)
    assert outcomes["games"][0] == outcomes["list"][0] == 0
    for name in ("register", "forget", "publish", "export", "moves", "simulate"):
        assert outcomes[name][0] == 1 and "Permission denied" in outcomes[name][1], name
    assert files_in(folder) == before


def test_a_process_ends_quietly_whatever_became_of_its_output(db):
    reader, writer = os.pipe()
    os.close(reader)
    assert run("games", stdout=writer).stderr == ""
    os.close(writer)
    with open("/dev/full", "w") as full:  # noqa: PTH123
        assert run("--help", stdout=full).returncode == 1
    assert "closed" in run("register", preexec_fn=lambda: os.close(1)).stderr


def test_output_is_utf8_in_any_locale(dip, db):
    dip("register", "--player", "E=Åsa Øberg")
    assert "Åsa Øberg" in run("players", env=ASCII).stdout


@pytest.mark.parametrize("name", calls())
def test_an_argument_that_is_not_utf8_is_a_wrong_call(dip, name):
    assert "not UTF-8" in dip(*calls()[name], os.fsdecode(b"M\xfcller"), code=2).err


def test_a_file_whose_name_is_not_utf8(dip, db):
    name = os.fsdecode(b"M\xfcller.csv")
    dip.load(INPUTS["results.csv"], name)
    assert dip.rows("game", "1999A")
    dip.write(name, INPUTS["ballots.csv"])
    dip("poll", "tally", name, "--method", "marco")
    assert "not UTF-8" in dip("player", name, code=1).err


@pytest.mark.parametrize("words", commands(), ids=" ".join)
def test_a_wrong_call_exits_with_2(dip, words):
    assert "--nonesuch" in dip(*words, "--nonesuch", code=2).err
