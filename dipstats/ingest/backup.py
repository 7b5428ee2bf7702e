"""The folder `backup` of a private export: a manifest, and the archive's tables as CSV."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.files import File
from dipstats.registry import backup
from dipstats.registry.archive import Archive
from dipstats.registry.storage import FORMAT

MANIFEST_START = b'{\n "dipstats backup"'


@dataclass
class Backup:
    manifest: File | None = None
    parts: dict[str, File] = field(default_factory=dict)

    def takes(self, file: File) -> bool:
        if file.data.replace(b"\r", b"", 1).startswith(MANIFEST_START):
            if self.manifest:
                raise BadInput(f"{self.manifest.path} is a backup too: import one at a time")
            self.manifest = file
        elif file.name.endswith(".table.csv"):
            self.parts[file.name] = file
        else:
            return False
        return True

    def restore(self, archive: Archive) -> set[str] | None:
        """Restore into a blank archive, and give the digests of the files that this covers.

        Gives None if the archive has a past of its own, which a backup must not replace.
        """
        if self.manifest is None:
            raise BadInput("these tables are part of a backup: import the whole exported folder")
        try:
            manifest = json.loads(self.manifest.data)
            version, tables, files = (
                manifest[key] for key in ("dipstats backup", "tables", "files")
            )
            expected = {PurePosixPath(name).name: value for name, value in tables.items()}
            if version > FORMAT:
                raise BadInput(f"the backup has format {version}: upgrade dipstats to read it")
            covered = set(files.values())
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise BadInput("the backup's manifest is damaged") from error
        for name, wanted in expected.items():
            if name not in self.parts or backup.digest(self.parts[name].data) != wanted:
                raise BadInput(f"the backup's file {name} is missing or has been changed")
        if backup.is_blank(archive):
            backup.restore(archive, self._tables(list(expected)))
            return covered
        logs = self._tables([name for name in expected if name.startswith("changes-")])
        if all(backup.descends_from(archive, log) for _, log in logs):
            return covered
        for _, ledger in self._tables([name for name in expected if name.startswith("issued-")]):
            backup.keep_issued(archive, ledger)
        return None

    def _tables(self, names: list[str]) -> Iterator[tuple[str, pl.DataFrame]]:
        for name in names:
            yield name.rpartition("-")[0], backup.read_part(self.parts.pop(name).data)
