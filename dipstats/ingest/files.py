"""The files behind the paths that a user gives: folders walked, archives unpacked in memory."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from charset_normalizer import from_bytes

from dipstats.errors import BadInput, DipstatsError

MEGABYTE = 1 << 20
LARGEST_FILE = 256 * MEGABYTE
LARGEST_UNPACKED = 4096 * MEGABYTE
MOST_MEMBERS = 500_000
DEEPEST_NESTING = 3

_BZIP2 = {b"BZh%d1AY" % level: bz2.open for level in range(1, 10)}
_COMPRESSED = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, **_BZIP2}
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError)
_ARCHIVE = (".duckdb", ".duckdb.wal")  # It may be in the folder that is imported.
_CLUTTER = ("readme", "license", "licence", "thumbs.db", "desktop.ini", "__macosx", ".", "~$")


@dataclass(frozen=True)
class File:
    path: str  # as shown in messages
    data: bytes = b""
    fault: str | None = None  # why it could not be had

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @property
    def is_workbook(self) -> bool:
        """xlsx and ods are zip files; xls is a compound document."""
        if self.data.startswith(b"PK"):
            return b"xl/workbook" in self.data or b"opendocument.spreadsheet" in self.data[:200]
        return self.data.startswith(b"\xd0\xcf\x11\xe0")


def decode(data: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or cp1252."""
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,  # A mail's charset header says nothing of how it was saved.
        threshold=100,  # Charts and grids look like noise to it.
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise BadInput("this is not text: save it as UTF-8, or as xlsx if it is a spreadsheet")
    return text.lstrip("\ufeff")


def read_file(path: Path) -> File:
    shown = path.as_posix().encode(errors="replace").decode()
    if path.stat().st_size > LARGEST_FILE:
        return File(shown, fault=_too_large(LARGEST_FILE))
    with path.open("rb") as stream:
        return _whole(shown, stream)


def listed(paths: list[Path]) -> list[Path]:
    """The files named and those under the folders named, less hidden files and READMEs."""
    found = []
    for path in paths:
        if not path.exists():
            raise DipstatsError(f"{path}: there is no such file or folder.")
        inside = (f for f in path.rglob("*") if f.is_file() and _wanted(f.relative_to(path).parts))
        found += sorted(inside) if path.is_dir() else [path]
    return list(dict.fromkeys(found))


def unpacked(file: File, depth: int = 0) -> Iterator[File]:
    """The file itself, or what it holds if it is compressed."""
    if not _is_packed(file):
        yield file
    elif depth >= DEEPEST_NESTING:
        yield File(file.path, fault=f"archives are nested more than {DEEPEST_NESTING} deep")
    else:
        size = 0
        try:
            for count, packed in enumerate(_members(file)):
                for member in unpacked(packed, depth + 1):
                    size += LARGEST_FILE if member.fault else len(member.data)
                    if size > LARGEST_UNPACKED or count >= MOST_MEMBERS:
                        limit = f"{LARGEST_UNPACKED // MEGABYTE:,} MB or {MOST_MEMBERS:,} files"
                        raise BadInput(f"it unpacks to more than {limit}: split it")
                    yield member
        except BadInput as error:
            yield File(file.path, fault=str(error))
        except (*_DAMAGE, RuntimeError, ValueError) as error:
            yield File(file.path, fault=f"it cannot be unpacked: {error}")


def _is_packed(file: File) -> bool:
    zipped = file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not file.is_workbook
    return zipped or file.data.startswith(tuple(_COMPRESSED)) or _is_tar(file.data)


def _is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar" and b"\0" in start[:257]


def _members(file: File) -> Iterator[File]:
    if file.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(file.data)) as folder:
            for entry in sorted(folder.infolist(), key=lambda entry: entry.filename):
                if not entry.is_dir() and _wanted(PurePosixPath(entry.filename).parts):
                    yield _member(file, entry.filename, entry.file_size, folder.open(entry))
        return
    stream: IO[bytes] = io.BytesIO(file.data)
    for magic, opener in _COMPRESSED.items():
        if file.data.startswith(magic):
            stream = opener(stream)  # type: ignore[operator]
    is_tar = _is_tar(stream.read(512))
    stream.seek(0)
    if not is_tar:
        yield _whole(str(PurePosixPath(file.path).with_suffix("")), stream)
        return
    with tarfile.open(fileobj=stream, mode="r:", errors="replace") as tape:
        for item in tape:
            if item.size > LARGEST_FILE:  # Even to pass over it would mean unpacking it.
                raise BadInput(f"{item.name}: {_too_large(LARGEST_FILE)}")
            content = tape.extractfile(item) if item.isfile() else None
            if content and _wanted(PurePosixPath(item.name).parts):
                yield _member(file, item.name, item.size, content)


def _member(file: File, name: str, size: int, stream: IO[bytes]) -> File:
    path = f"{file.path}/{name}"
    return (
        File(path, fault=_too_large(LARGEST_FILE)) if size > LARGEST_FILE else _whole(path, stream)
    )


def _whole(path: str, stream: IO[bytes]) -> File:
    data = stream.read(MEGABYTE)  # Asking for the limit at once would allocate it for every file.
    if len(data) == MEGABYTE:
        data += stream.read(LARGEST_FILE + 1 - MEGABYTE)
    return (
        File(path, fault=_too_large(LARGEST_FILE)) if len(data) > LARGEST_FILE else File(path, data)
    )


def _too_large(limit: int) -> str:
    return f"it is larger than the limit of {limit // MEGABYTE:,} MB: split it"


def _wanted(parts: tuple[str, ...]) -> bool:
    if parts and parts[-1].endswith(_ARCHIVE):
        return False
    return not any(part.lower().startswith(_CLUTTER) and part != ".." for part in parts)
