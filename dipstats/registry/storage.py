"""The archive's file: creating it, recognising it, and waiting for one's turn at it."""

import os
import random
import shutil
import sys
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
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,  # Nothing touches the network.
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "storage_compatibility_version": "v1.4.0",  # Users' older DuckDB tools can open the file.
}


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
        try:
            yield archive
        except DipstatsError:
            if created and os.name == "posix" and not archive.value("SELECT count(*) FROM changes"):
                path.unlink()
            raise


@contextmanager
def in_memory(copy_of: Path | None = None) -> Iterator[Archive]:
    """An archive that is never saved: an empty one, or a copy of a file."""
    with closing(duckdb.connect(config=_SETTINGS)) as connection:
        if copy_of:
            connection.execute(
                f"ATTACH {_literal(copy_of)} AS original (TYPE duckdb, READ_ONLY);"
                " COPY FROM DATABASE original TO memory; DETACH original"
            )
        yield Archive(connection) if copy_of else _lay_out(connection)


def _literal(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


@contextmanager
def rewriting(path: Path) -> Iterator[Archive]:
    """Work on a copy in memory, which then replaces the file. No deleted value stays in its bytes."""
    path = path.resolve()
    draft = _draft_of(path)
    try:
        with writing(path) as archive:
            original = archive.value("SELECT current_database()").replace('"', '""')
            archive.connection.execute(
                "CHECKPOINT; ATTACH ':memory:' AS \"in memory\";"
                f' COPY FROM DATABASE "{original}" TO "in memory"; USE "in memory"'
            )
            yield archive
            _copy(archive, draft)
            shutil.copymode(path, draft)
            if os.name == "posix":  # Holding both locks, so that no writer can slip in between.
                draft.replace(path)
                archive.rows(f'DETACH "{original}"')
        if os.name != "posix":  # Windows will not move a file that is open.
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.new")


def _copy(archive: Archive, path: Path) -> None:
    name = archive.value("SELECT current_database()")
    archive.connection.execute(
        f"ATTACH {_literal(path)} AS \"new file\" (TYPE duckdb, STORAGE_VERSION 'v1.4.0');"
        f' COPY FROM DATABASE "{name}" TO "new file"; CHECKPOINT "new file"'
    )


def _lay_out(connection: duckdb.DuckDBPyConnection) -> Archive:
    archive = Archive(connection)
    with archive.transaction():
        connection.execute("\n".join(f.read_text("utf-8") for f in sorted(_SCHEMA.glob("*.sql"))))
        archive.rows("INSERT INTO dipstats VALUES (?)", FORMAT)
        archive.rows("CREATE SCHEMA log")
        for table in archive.column(
            "SELECT table_name FROM duckdb_columns() JOIN duckdb_tables() USING (table_oid, table_name)"
            " WHERE column_name = 'change_id' ORDER BY 1"
        ):
            archive.rows(
                f"CREATE TABLE log.{table} AS SELECT *, 0 AS removed_by FROM {table} LIMIT 0"
            )
    return archive


def _create(path: Path) -> bool:
    if path.exists():
        return False
    from filelock import FileLock  # Slow to import, and needed only once in an archive's life.

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f".{path.name}.lock")
    with FileLock(lock):
        if path.exists():
            return False
        draft = _draft_of(path)
        try:
            with in_memory() as empty:
                _copy(empty, draft)
            draft.replace(path)
        except _TROUBLE as error:
            raise DipstatsError(f"{path} could not be created: {error}") from error
        finally:
            draft.unlink(missing_ok=True)
    lock.unlink(missing_ok=True)
    return True


@contextmanager
def _opened(path: Path, write: bool, create: bool) -> Iterator[Archive]:
    try:
        with closing(_wait_for(path, write, create)) as connection:
            archive = Archive(connection)
            _check_format(archive, path)
            yield archive
    except _TROUBLE as error:
        raise DipstatsError(
            f"{path} could not be {'written' if write else 'read'}, and is as it was: {error}"
        ) from error


def _wait_for(path: Path, write: bool, create: bool) -> duckdb.DuckDBPyConnection:
    deadline = time.monotonic() + PATIENCE_SECONDS
    told = False
    while time.monotonic() < deadline:
        if create:
            _create(path)
        inode = _recognise(path)
        try:
            connection = duckdb.connect(f"duckdb:{path}", read_only=not write, config=_SETTINGS)
        except duckdb.IOException as error:
            if "lock" not in str(error).replace("block", "").replace(str(path.resolve()), ""):
                raise
            if not told:
                print(f"{path} is busy; waiting for a turn.", file=sys.stderr)
                told = True
            time.sleep(random.uniform(0.02, 0.15))
            continue
        # `forget` replaces the file, and a lock on the old one is worth nothing.
        if path.exists() and path.stat().st_ino == inode:
            return connection
        connection.close()
    raise DipstatsError(f"{path} is still busy. Close the program that has it open.")


def _recognise(path: Path) -> int:
    """DuckDB would open a CSV file as a database, so look before it does. Gives the inode."""
    if not path.exists():
        raise DipstatsError(
            f"There is no archive at {path}. Start one with `dipstats import` or `dipstats build`,"
            " or name another with --db."
        )
    with path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":
            raise DipstatsError(f"{path} is not a dipstats archive. It was left untouched.")
        return os.fstat(file.fileno()).st_ino


def _check_format(archive: Archive, path: Path) -> None:
    try:
        found = archive.value("SELECT format FROM main.dipstats")
    except (duckdb.CatalogException, duckdb.BinderException):
        found = None
    if not isinstance(found, int):
        raise DipstatsError(f"{path} is not a dipstats archive. It was left untouched.")
    if found > FORMAT:
        raise DipstatsError(
            f"{path} has format {found}, and this dipstats knows only up to {FORMAT}."
            " It was left untouched: upgrade dipstats to open it."
        )
