"""Putting an invented hobby in a folder without harming anything else that is there."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from dipstats.errors import DipstatsError
from dipstats.invented.hobby import Hobby
from dipstats.invented.shape import Shape
from dipstats.invented.sheets import write_files

MARKER = "INVENTED.txt"
_NOTICE = """\
Everything in this folder is invented. None of these games was played, and none of these people
or zines exists. `dipstats simulate` wrote it, and replaces a file only if it is listed here.

"""
_LISTED = re.compile(r"^([0-9a-f]{64})  (.+)$", re.MULTILINE)

Manifest = set[tuple[str, str]]  # (SHA-256, file name)


def simulate(shape: Shape, folder: Path) -> None:
    """Write a hobby into a new or empty folder, or in place of an earlier one that is unedited."""
    earlier = _earlier_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".simulate-", dir=folder) as name:
        draft = Path(name)
        write_files(Hobby(shape), draft)
        files = set(_entries(draft))
        # Listing both sets first lets a run that is cut short be repeated.
        _mark(folder, draft, earlier | files)
        for _, file in earlier:
            (folder / file).unlink()
        for _, file in files:
            (folder / file).parent.mkdir(exist_ok=True)
            (draft / file).replace(folder / file)
        _mark(folder, draft, files)


def _earlier_files(folder: Path) -> Manifest:
    marker = folder / MARKER
    text = marker.read_text("utf-8", errors="replace") if marker.exists() else _NOTICE
    if not text.startswith(_NOTICE):
        raise _not_ours(folder, MARKER)
    listed = set(_LISTED.findall(text))
    found = set()
    for entry in _entries(folder):
        if entry not in listed:
            raise _not_ours(folder, entry[1])
        found.add(entry)
    return found


def _not_ours(folder: Path, name: str) -> DipstatsError:
    return DipstatsError(
        f"{folder} holds {name}, which `simulate` did not write or which has been edited since."
        " Nothing was changed: name a new or empty folder."
    )


def _entries(folder: Path) -> Iterator[tuple[str, str]]:
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and name != MARKER and not name.startswith("."):
            with path.open("rb") as file:
                yield hashlib.file_digest(file, "sha256").hexdigest(), name


def _mark(folder: Path, draft: Path, files: Manifest) -> None:
    lines = (f"{digest}  {name}\n" for digest, name in sorted(files, key=lambda f: f[::-1]))
    (draft / MARKER).write_text(_NOTICE + "".join(lines), encoding="utf-8", newline="\n")
    (draft / MARKER).replace(folder / MARKER)
