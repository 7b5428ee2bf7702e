import shutil

import pytest

from dipstats.cli.importing import run_import

SHEET = """\
game,power,player,result
1985A,England,Ann Abelard,won
1985A,France,Bob Bestwick,eliminated
1985B,Italy,Anne Abelard,won
1985B,Turkey,Cy Colebrook,survived
"""


@pytest.fixture(scope="session")
def small_archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "games.csv").write_text(SHEET)
    run_import(folder / "archive.duckdb", [folder / "games.csv"])
    return folder / "archive.duckdb"


@pytest.fixture
def db(dip, small_archive):
    """An archive of two invented games, where the commands look for it."""
    dip.db.parent.mkdir(parents=True)
    return shutil.copy(small_archive, dip.db)
