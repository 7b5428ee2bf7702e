"""The archive's file: creating it, recognising it, and waiting for one's turn at it."""

import os
import random
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive

FORMAT = 1
PATIENCE_SECONDS = 3600

_SCHEMA = Path(__file__).with_name("schema")
_TROUBLE = (duckdb.OperationalError, duckdb.FatalException, duckdb.InternalError)
_DAMAGE = ("corrupt", "could not read enough", "serialization", "catalog error")
_BUSY = ("Could not set lock on file", "File is already open in")  # POSIX, Windows
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,  # Nothing touches the network.
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "storage_compatibility_version": "v1.4.0",  # Users' older DuckDB tools can open the file.
    "temp_directory": "",  # A killed process would leave names in it.
}
# A file's lock belongs to the whole process, so the first thread to finish would give it up.
_THREADS_TURN = threading.RLock()


@contextmanager
def reading(path: Path) -> Iterator[Archive]:
    """Open an archive that must exist, without changing it."""
    with _opened(path, write=False, create=False) as archive:
        yield archive


@contextmanager
def writing(path: Path, create: bool = False) -> Iterator[Archive]:
    """Open an archive for this process alone. One created for work that fails is removed."""
    created = create and _create(path)
    with _opened(path, write=True, create=create) as archive:
        _discard(_beside(path, "copy"))  # left by a `forget` that was killed
        try:
            yield archive
        except (DipstatsError, OSError, KeyboardInterrupt, RuntimeError):
            if created and os.name == "posix" and not archive.value("SELECT count(*) FROM changes"):
                _real(path).unlink()
            raise


@contextmanager
def in_memory(copy_of: Path | None = None) -> Iterator[Archive]:
    """An archive that is never saved: an empty one, or a copy of a file."""
    with reading(copy_of) if copy_of else _connected() as archive:
        if copy_of:
            archive.rows("COPY FROM DATABASE archive TO memory; USE memory; DETACH archive")
        else:
            _lay_out(archive)
        yield archive


@contextmanager
def rewriting(path: Path) -> Iterator[Archive]:
    """Work on a copy in memory, which then replaces the file. No deleted value stays in it."""
    real, draft = _real(path), _beside(path, "copy")
    with writing(path) as archive:
        archive.rows("COPY FROM DATABASE archive TO memory; CHECKPOINT archive; USE memory")
        yield archive
        try:
            _save(archive, draft, mode_of=real)
            if os.name != "posix":  # Windows will not move a file that is open.
                archive.rows("DETACH draft; DETACH archive")
            draft.replace(real)  # Elsewhere both locks are held, so no writer can slip in.
            archive.rows("DETACH DATABASE IF EXISTS archive")  # Its lock must be the first to go.
        finally:
            _discard(draft)


def _real(path: Path) -> Path:
    """An absolute path, which DuckDB cannot take for `:memory:` or a server such as `md:x`."""
    real = Path(os.path.realpath(path))
    if real.is_symlink():
        raise DipstatsError(f"{path} is a link that leads back to itself.")
    shown = str(real).encode(errors="replace").decode()
    if shown != str(real) or "?" in str(real.parent) or "\\" in real.name:
        raise DipstatsError(
            f"DuckDB cannot keep an archive at {shown}. Choose a path that is UTF-8, with no"
            " question mark in a folder's name and no backslash in the file's."
        )
    return real


def _beside(path: Path, suffix: str) -> Path:
    real = _real(path)
    return real.with_name(f".{real.name.replace('?', '_')}.{suffix}")


def _discard(draft: Path) -> None:
    for file in (draft.with_name(f"{draft.name}.wal"), draft):
        if file.exists():
            file.unlink()


@contextmanager
def _connected() -> Iterator[Archive]:
    with closing(duckdb.connect(config=_SETTINGS)) as connection:
        connection.execute("SET enable_progress_bar = false")  # It would go to standard output.
        yield Archive(connection)


def _attach(archive: Archive, path: Path, name: str, option: str) -> None:
    """The name is ours to give, because the file's own might be a schema's, like log.duckdb."""
    literal = str(_real(path)).replace("'", "''")
    archive.rows(f"ATTACH '{literal}' AS {name} (TYPE duckdb, {option})")


def _save(archive: Archive, draft: Path, mode_of: Path | None = None) -> None:
    _attach(archive, draft, "draft", "STORAGE_VERSION 'v1.4.0'")
    if mode_of:
        shutil.copymode(mode_of, draft)
    archive.rows("COPY FROM DATABASE memory TO draft; CHECKPOINT draft")


def _lay_out(archive: Archive) -> None:
    with archive.transaction():
        archive.rows("\n".join(file.read_text("utf-8") for file in sorted(_SCHEMA.glob("*.sql"))))
        archive.rows("INSERT INTO dipstats VALUES (?)", FORMAT)
        archive.rows("CREATE SCHEMA log")
        for table in archive.column(
            "SELECT table_name FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)"
            " WHERE column_name = 'change_id' ORDER BY 1"
        ):
            archive.rows(
                f"CREATE TABLE log.{table} AS SELECT *, 0 AS removed_by FROM {table} LIMIT 0"
            )


def _create(path: Path) -> bool:
    """Gives whether it was this call that created the archive."""
    if path.exists():
        return False
    from filelock import FileLock  # Slow to import, and needed only once in an archive's life.

    real, draft, lock = _real(path), _beside(path, "new"), _beside(path, "lock")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock):
            if missing := not real.exists():
                _create_alone(real, draft)
    except (OSError, *_TROUBLE) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise DipstatsError(f"{path} could not be created: {cause}") from error
    lock.unlink(missing_ok=True)
    return missing


def _create_alone(path: Path, draft: Path) -> None:
    if (orphan := path.with_name(f"{path.name}.wal")).exists():
        raise DipstatsError(
            f"{orphan} holds the last changes to an archive that is no longer beside it."
            " Move it to that archive, or delete it if the archive is gone."
        )
    _discard(draft)
    try:
        with in_memory() as empty:
            _save(empty, draft)
        draft.replace(path)
    finally:
        _discard(draft)


@contextmanager
def _opened(path: Path, write: bool, create: bool) -> Iterator[Archive]:
    try:
        with _THREADS_TURN, _connected() as archive:
            _wait_for(archive, path, write, create)
            _check_format(archive, path)
            yield archive
    except duckdb.Error as error:
        if message := _explained(error, path, write):
            raise DipstatsError(message) from error
        raise
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB's way to pass on Ctrl-C
            raise KeyboardInterrupt from None
        raise


def _explained(error: Exception, path: Path, write: bool) -> str | None:
    """None if the fault is ours."""
    cause = str(error).splitlines()[0]
    words = cause.replace(str(_real(path)), "").lower()
    if "is durable" in words:
        return f"The change is saved, but {path} could not be tidied. Is the disk full? {cause}"
    if any(sign in words for sign in _DAMAGE):
        return f"{path} is damaged, and was left untouched. Restore it from a backup. ({cause})"
    if "cannot encode str as utf-8" in words:
        return "A name that you gave is not UTF-8 text."
    if isinstance(error, _TROUBLE):
        return f"{path} could not be {'written' if write else 'read'}, and is as it was: {cause}"
    return None


def _wait_for(archive: Archive, path: Path, write: bool, create: bool) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    told = False
    while time.monotonic() < deadline:
        if create:
            _create(path)
        inode = _recognise(path)
        try:
            _attach(archive, path, "archive", "READ_WRITE" if write else "READ_ONLY")
        except duckdb.IOException as error:
            if not any(sign in str(error) for sign in _BUSY):
                raise
            if not told:
                print(f"{path} is busy; waiting for a turn.", file=sys.stderr)
                told = True
            time.sleep(random.uniform(0.02, 0.15))
            continue
        # `forget` replaces the file, and a lock on the old one is worth nothing.
        if path.exists() and path.stat().st_ino == inode:
            archive.rows("USE archive")
            return
        archive.rows("DETACH archive")
    raise DipstatsError(f"{path} is still busy. Close the program that has it open.")


def _recognise(path: Path) -> int:
    """DuckDB would open a CSV file as a database, so look before it does. Gives the inode."""
    if not path.exists():
        raise DipstatsError(
            f"There is no archive at {path}. Start one with `dipstats import` or `dipstats build`,"
            " or name another with --db."
        )
    if not path.is_file():
        what = "a folder" if path.is_dir() else "a device or a pipe"
        raise DipstatsError(f"{path} is {what}, not a dipstats archive. Give --db a file's name.")
    with path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":
            raise _not_ours(path)
        return os.fstat(file.fileno()).st_ino


def _not_ours(path: Path) -> DipstatsError:
    return DipstatsError(f"{path} is not a dipstats archive. It was left untouched.")


def _check_format(archive: Archive, path: Path) -> None:
    try:
        found = archive.value("SELECT format FROM archive.main.dipstats")
    except (duckdb.CatalogException, duckdb.BinderException):
        found = None
    if not isinstance(found, int):
        raise _not_ours(path)
    if found > FORMAT:
        raise DipstatsError(
            f"{path} has format {found}, and this dipstats knows only up to {FORMAT}."
            " It was left untouched: upgrade dipstats to open it."
        )
