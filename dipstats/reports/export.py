"""The archive as plain files: sheets and moves that anyone may read, and the private backup."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry import backup, exporting, invented
from dipstats.registry.archive import Archive
from dipstats.registry.storage import FORMAT
from dipstats.reports.folder import Kind, replacing
from dipstats.reports.long_sheet import long_sheet
from dipstats.reports.polls import poll_files
from dipstats.reports.printed import printed_files
from dipstats.reports.registers import register_files
from dipstats.reports.tables import as_csv
from dipstats.wording import plural

_MARK = "\ufeff"  # Without it, Excel takes UTF-8 for cp1252.


def write_export(archive: Archive, folder: Path, private: bool) -> list[str]:
    """Gives what was held back, in words."""
    polls, held_back = poll_files(archive, private)
    sheets = register_files(archive) | printed_files(archive) | polls
    digests: dict[str, dict[str, str]] = {"files": {}, "tables": {}}
    with replacing(folder, Kind.backup if private else Kind.export) as draft:
        _refuse_to_lose_changes(archive, folder)

        def write(part: str, name: str, text: str) -> None:
            draft.write(name, text)
            digests[part][name] = backup.digest(text.encode())

        for name, frame in sheets.items():
            if len(frame):
                write("files", name, _MARK + as_csv(frame))
        for name, text in _game_files(archive, private):
            write("files", name, text)
        if invented.is_invented(archive):
            write("files", invented.MARKER, f"{invented.NOTICE}\n")
        if private:
            parts: Counter[str] = Counter()
            for table, frame in backup.parts(archive):
                parts[table] += 1
                write("tables", f"backup/{table}-{parts[table]}.table.csv", as_csv(frame))
            manifest = {"dipstats backup": FORMAT, **digests}
            draft.write("backup/manifest.json", json.dumps(manifest, indent=1) + "\n")
    if secret := exporting.secret_games(archive):
        held_back.append(
            f"the players and notes of {plural(len(secret), 'anonymous game')} in play"
        )
    return [*held_back, "the change log"]


def _refuse_to_lose_changes(archive: Archive, folder: Path) -> None:
    """A backup run against a new, older or other archive would destroy the only good copy."""
    for path in folder.glob("backup/changes-*.table.csv"):
        try:
            is_older = backup.descends_from(archive, backup.read_part(path.read_bytes()))
        except pl.exceptions.PolarsError:
            is_older = False
        if not is_older:
            raise DipstatsError(
                f"{folder} holds a backup with changes that this archive lacks. Check --db, or"
                " name another folder. Nothing was changed."
            )


def _game_files(archive: Archive, private: bool) -> Iterator[tuple[str, str]]:
    for count, batch in enumerate(exporting.game_batches(archive, private), 1):
        yield f"games{f'-{count}' * (count > 1)}.csv", _MARK + as_csv(long_sheet(batch))
    for count, moves in enumerate(exporting.moves_in_parts(archive), 1):
        blocks = (
            f"{exporting.MOVES_HEADING}{json.dumps(heading, ensure_ascii=False)}\n"
            f"{notation.rstrip()}\n"
            for *heading, notation in moves
        )
        yield f"moves/moves-{count}.txt", "".join(blocks)
    # These are read after the games, and so become open conflicts again.
    for count, rivals in enumerate(exporting.rival_claims(archive, private), 1):
        yield f"rival-claims-{count}.csv", _MARK + as_csv(long_sheet(rivals))
