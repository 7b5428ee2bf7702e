import json
import os
import textwrap
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def corpus():
    """The folder of outside game archives and adjudicator test cases."""
    folder = Path(os.environ.get("DIPSTATS_CORPUS", ROOT.parent / "shared" / "data")).resolve()
    if not folder.is_dir():
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing(f"no corpus at {folder}: set DIPSTATS_CORPUS")
    return folder


@pytest.fixture(scope="session")
def examples(corpus):
    """Small invented inputs with known answers, kept beside the corpus."""
    return corpus.parent / "examples"


@dataclass
class Outcome:
    code: int
    out: str
    err: str


class Desk:
    """Runs `dipstats` in this process, in an empty folder."""

    def __init__(self, folder, capsys):
        self.folder = folder
        self.db = folder / "data" / "db" / "archive.duckdb"
        self._capsys = capsys

    def __call__(self, *arguments, code=0):
        from dipstats.cli.main import main

        self._capsys.readouterr()
        with (
            patch("sys.argv", ["dipstats", *map(str, arguments)]),
            pytest.raises(SystemExit) as end,
        ):
            main()
        outcome = Outcome(end.value.code or 0, *self._capsys.readouterr())
        assert code in (None, outcome.code), outcome.out + outcome.err
        return outcome

    def rows(self, *arguments, code=0):
        return json.loads(self(*arguments, "--format", "json", code=code).out)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def load(self, text, name="sheet.csv", *options, code=0):
        return self("import", self.write(name, text), *options, code=code)


@pytest.fixture
def dip(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DIPSTATS_DB", raising=False)
    return Desk(tmp_path, capsys)
