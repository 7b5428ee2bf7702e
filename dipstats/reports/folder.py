"""Putting a site or an export into a folder that may hold an earlier one, and other people's files.

The new one is written in full beside the folder. A stand-in, made of hard links to it and to
the files that are not ours, then changes places with the folder in one step. The folder is brought
up to date out of sight and changes places again, so a shell or a server inside it is undisturbed.
"""

import ctypes
import errno
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

from filelock import FileLock

from dipstats.errors import DipstatsError
from dipstats.registry.location import MANIFEST

_CANNOT_SWAP = {errno.EPERM, errno.EACCES, errno.EXDEV, errno.EINVAL, errno.ENOSYS, errno.ENOTSUP}


class Kind(StrEnum):
    """What a folder holds. It is replaced only by its like."""

    site = "publish"
    export = "export"
    backup = "backup"

    @property
    def noun(self) -> str:
        return "a public export" if self is Kind.export else f"a {self.name}"

    @property
    def preface(self) -> str:
        return (
            f"# Written by dipstats. The next {self} replaces or removes these files,"
            " and no others."
        )


class Draft:
    """The `files` that are being written. Only the `fresh` ones are in `folder`: the
    others are in `out` already, and are left alone so that an upload can skip them."""

    def __init__(self, folder: Path, out: Path, kind: Kind) -> None:
        self.folder = folder
        self.kind = kind
        self.files: set[str] = set()
        self.fresh: set[str] = set()
        self._out = out
        self._earlier = _listed(out)
        self._made: set[str] = set()

    def keep(self, name: str) -> bool:
        """Take a file over from the earlier site, if that has it."""
        if found := name in self._earlier and (self._out / name).is_file():
            self.files.add(name)
        return found

    def write(self, name: str, text: str) -> None:
        content = text.encode()
        self.files.add(name)
        if name in self._earlier and name != MANIFEST:
            with suppress(OSError):
                if (self._out / name).read_bytes() == content:
                    return
        parent = name.rpartition("/")[0]
        if parent not in self._made:
            (self.folder / parent).mkdir(parents=True, exist_ok=True)
            self._made.add(parent)
        (self.folder / name).write_bytes(content)
        self.fresh.add(name)


@contextmanager
def replacing(out: Path, kind: Kind = Kind.site) -> Iterator[Draft]:
    """Gives a draft, which takes the place of what is in `out` if the block ends well."""
    out = out.resolve()
    if out.exists() and not out.is_dir():
        raise DipstatsError(f"{out} is a file. Name a folder for {kind.noun}.")
    for outer in out.parents if kind is Kind.backup else ():
        if (public := _kind_of(outer)) and public is not Kind.backup:
            raise _refusal(f"{outer} holds {public.noun}, and a backup in it would be published")
    out.parent.mkdir(parents=True, exist_ok=True)
    beside = os.access(out.parent, os.W_OK) and not os.path.ismount(out)
    work = (out.parent if beside else out) / f".{out.name}.publishing"
    lock = f"dipstats-{hashlib.sha256(bytes(out)).hexdigest()[:16]}.lock"
    with FileLock(Path(tempfile.gettempdir(), lock), mode=0o666):
        _clear(work, out)
        if (held := _kind_of(out)) and held is not kind:
            raise _refusal(f"{out} holds {held.noun}, which {kind.noun} must not replace")
        try:
            draft = Draft(work / "draft", out, kind)
            yield draft
            draft.write(MANIFEST, _manifest(kind, draft.files))
            _install(draft, out, work / "swap" if beside else None)
        finally:
            _clear(work, out)


def _refusal(cause: str) -> DipstatsError:
    return DipstatsError(f"{cause}. Move it away, or name another folder. Nothing was changed.")


def _manifest(kind: Kind, files: set[str]) -> str:
    return "\n".join([kind.preface, *sorted(files | {MANIFEST}), ""])


def _lines(folder: Path) -> list[str]:
    path = folder / MANIFEST
    return path.read_text("utf-8", "replace").splitlines() if path.is_file() else []


def _kind_of(folder: Path) -> Kind | None:
    preface = _lines(folder)[:1]
    return next((kind for kind in Kind if kind.preface in preface), None)


def _listed(folder: Path) -> set[str]:
    return set(_lines(folder)[1:]) if _kind_of(folder) else set()


def _contents(folder: Path, prefix: str = "") -> tuple[set[str], set[str]]:
    """The files and the folders under a folder. A symbolic link counts as a file."""
    files, folders = set(), set()
    with os.scandir(folder) as entries:
        for entry in entries:
            name = prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                inner_files, inner_folders = _contents(Path(entry.path), f"{name}/")
                files |= inner_files
                folders |= inner_folders | {name}
            else:
                files.add(name)
    return files, folders


def _parents(files: set[str]) -> set[str]:
    nearest = {name.rpartition("/")[0] for name in files} - {""}
    return nearest | _parents(nearest) if nearest else set()


def _install(draft: Draft, out: Path, swap: Path | None) -> None:
    if not out.exists():
        draft.folder.rename(out)
        return
    files, folders = _contents(out)
    ours = files & _listed(out)  # Only what was found there: a manifest cannot point outside.
    theirs = files - ours
    if clashes := theirs & (draft.files | _parents(draft.files)) | folders & draft.files:
        raise _refusal(f"{out / min(clashes)} was not written by dipstats, which needs its name")
    for inner in sorted(folders - _parents(ours)) if draft.kind is not Kind.backup else ():
        if f"{inner}/{MANIFEST}" in theirs and _kind_of(out / inner) is Kind.backup:
            raise _refusal(f"{out / inner} holds a backup, which would be published too")
    if ours == draft.files and draft.fresh == {MANIFEST}:
        return
    if swap and _stand_in(draft, out, swap, theirs, folders - _parents(ours)):
        # Renaming over a file makes Linux write it to the disk first, which is ten times slower.
        for name in ours & draft.fresh - {MANIFEST}:
            (swap / name).unlink()
        _update(swap, draft, ours)
        _exchange(swap, out)
    else:
        _update(out, draft, ours)


def _stand_in(draft: Draft, out: Path, swap: Path, theirs: set[str], folders: set[str]) -> bool:
    """Show the new site at `out`, and move the folder itself to `swap`, if this disk can."""
    try:
        for name in ["", *sorted(folders | _parents(theirs | draft.files))]:
            (swap / name).mkdir(exist_ok=True)
            if (out / name).is_dir():
                shutil.copymode(out / name, swap / name)
        for source, names in (
            (draft.folder, draft.fresh),
            (out, theirs | draft.files - draft.fresh),
        ):
            for name in sorted(names, key=lambda name: name != MANIFEST):
                os.link(f"{source}/{name}", f"{swap}/{name}", follow_symlinks=False)
        _exchange(swap, out)
    except OSError as error:
        if error.errno in _CANNOT_SWAP:
            return False
        raise
    return True


def _update(folder: Path, draft: Draft, old: set[str]) -> None:
    """Move the draft in. Until that is done, the manifest claims both sites' files."""
    both = draft.folder.with_name("both")
    both.write_text(_manifest(draft.kind, old | draft.files), "utf-8")
    both.replace(folder / MANIFEST)
    for name in sorted(_parents(draft.files)):
        (folder / name).mkdir(exist_ok=True)
    for name in draft.fresh - {MANIFEST}:
        (draft.folder / name).replace(folder / name)
    for name in old - draft.files:
        (folder / name).unlink()
    (draft.folder / MANIFEST).replace(folder / MANIFEST)
    for name in sorted(_parents(old) - _parents(draft.files), reverse=True):
        with suppress(OSError):  # It holds someone else's file.
            (folder / name).rmdir()


def _clear(work: Path, out: Path) -> None:
    """Remove the work folder, first rescuing any file that was saved into it during a swap."""
    swap = work / "swap"
    if swap.is_dir():
        for name in _contents(swap)[0] - _listed(swap):
            if not os.path.lexists(out / name):
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (swap / name).rename(out / name)
        swap.rename(work / "rubbish")  # Half removed, its manifest might be gone before its pages.
    if work.exists():
        shutil.rmtree(work)


def _exchange(first: Path, second: Path) -> None:
    """Swap two folders in one step, which Python's own library does not offer."""
    here, swap = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    library = ctypes.CDLL(None, use_errno=True) if os.name == "posix" else None
    if sys.platform == "darwin" and library:
        failed = library.renamex_np(bytes(first), bytes(second), swap)
    elif library and hasattr(library, "renameat2"):
        failed = library.renameat2(here, bytes(first), here, bytes(second), swap)
    else:
        raise OSError(errno.ENOSYS, "this system cannot swap two folders")
    if failed:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(second))
