import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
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
