"""The package as a user installs it."""

import os
import subprocess
import sys
import tomllib
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.faults.processes import ROOT, run


def test_the_wheel_builds_the_site_in_an_empty_folder(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed, empty = tmp_path / "installed", tmp_path / "empty"
    with zipfile.ZipFile(wheel) as files:
        files.extractall(installed)
    empty.mkdir()
    code = "import dipstats.cli.main as m; print(m.__file__); m.main()"
    environment = os.environ | {"PYTHONPATH": str(installed), "DIPSTATS_DB": "archive.duckdb"}
    said = subprocess.check_output(
        [sys.executable, "-c", code, "build"], cwd=empty, env=environment, text=True
    )
    assert said.startswith(str(installed))
    assert "James Wall" in (empty / "site/index.html").read_text("utf-8")


def test_the_version_is_the_packages(dip):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert dip("--version").out == f"dipstats {version}\n"


def test_the_shell_completes_commands_and_options():
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        named = "import sys; sys.argv[0] = 'dipstats'"
        return run(first=named, env=words | {"_DIPSTATS_COMPLETE": "complete_bash"}).stdout.split()

    assert sorted(completions("dipstats pl")) == ["player", "players"]
    assert completions("dipstats list --as") == ["--as-of"]
