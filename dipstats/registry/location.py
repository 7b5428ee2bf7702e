"""Where our files are. The command line needs this before it loads anything heavy."""

import os
from pathlib import Path

VARIABLE = "DIPSTATS_DB"
DEFAULT = Path("data/db/archive.duckdb")
MANIFEST = "dipstats-manifest.txt"  # In a site or an export: the list of its own files.


def locate(given: str | os.PathLike[str] | None = None) -> Path:
    """The file that was given, else the one in the environment, else the default."""
    # Unlike Path.expanduser, this leaves a name such as ~old.duckdb alone.
    return Path(os.path.expanduser(given or os.environ.get(VARIABLE) or DEFAULT))  # noqa: PTH111
