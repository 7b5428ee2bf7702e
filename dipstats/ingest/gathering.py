"""The first half of an import, which needs no archive: finding out what each file is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from dipstats.errors import BadInput, DipstatsError
from dipstats.ingest import formats, game_report
from dipstats.ingest.backup import Backup
from dipstats.ingest.files import File, decode, listed, read_file, unpacked
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.sheet import Sheet, text_sheet, workbook_sheets
from dipstats.registry import invented
from dipstats.registry.backup import digest
from dipstats.registry.location import MANIFEST
from dipstats.registry.records import Citation

_UNKNOWN_FORMAT = (
    "it is in no format that dipstats reads. A sheet of games needs a column headed 'game';"
    " zine moves need a line such as 'Spring 1901'"
)


@dataclass
class Remarks:
    """What the user must be told of the files, and what is to be set aside."""

    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rejects: list[tuple[str, pl.DataFrame | bytes]] = field(default_factory=list)  # by file name

    def add(self, name: str, reading: Reading) -> None:
        self.problems += reading.problems
        self.notes += reading.notes
        if reading.rejected_rows is not None:
            self.rejects.append((name, reading.rejected_rows))
        elif reading.rejected:
            self.rejects.append((name, reading.rejected.encode(errors="replace")))

    def reject(self, file: File, error: BadInput) -> None:
        self.problems.append(Problem(file.path, error.row, str(error)))
        if file.data:
            self.rejects.append((file.name, file.data))


@dataclass(frozen=True)
class Text:
    path: str
    digest: str
    reading: Reading


@dataclass
class Gathered:
    """Texts are read at once. Sheets wait, because their readers consult the archive."""

    day_first: bool | None = None
    remarks: Remarks = field(default_factory=Remarks)
    texts: list[Text] = field(default_factory=list)
    tables: list[File] = field(default_factory=list)
    backup: Backup = field(default_factory=Backup)
    invented: bool = False

    def take(self, file: File) -> None:
        if file.fault:
            raise BadInput(file.fault)
        if file.name == invented.MARKER:
            self.invented = True
        elif file.name == MANIFEST or self.backup.takes(file):
            pass
        elif file.is_workbook:
            self.tables.append(file)
        elif (text := decode(file.data)).isspace() or not text:
            raise BadInput("the file is empty")
        elif reader := next((each for each in formats.TEXTS if each.fits(text)), None):
            self._read_text(file, text, reader)
        else:
            self.tables.append(file)

    def _read_text(self, file: File, text: str, reader: formats.TextReader) -> None:
        if reader is game_report:  # The one kind of text whose dates may be all figures.
            reading = game_report.read(text, file.path, self.day_first)
        else:
            reading = reader.read(text, file.path)
        self.invented |= invented.NOTICE in text[:5000]
        for game in reading.games:
            game.citations = game.citations or [Citation(file.name)]
        if reading.problems and not reading.rejected:
            reading.rejected = text
        self.remarks.add(file.name, reading)
        self.texts.append(Text(file.path, digest(file.data), reading))

    def sheets(self, file: File) -> Iterator[tuple[Sheet, formats.SheetReader]]:
        """The sheets in one of `tables`, each with its reader."""

        def fits(headings: list[str]) -> bool:
            return any(reader.fits(headings) for reader in formats.SHEETS)

        try:
            found: list[Sheet | str | None] = (
                list(workbook_sheets(file, fits))
                if file.is_workbook
                else [text_sheet(decode(file.data), file.path, fits)]
            )
            if not any(isinstance(sheet, Sheet) for sheet in found):
                raise BadInput(_UNKNOWN_FORMAT)
        except BadInput as error:
            self.remarks.reject(file, error)
            return
        for sheet in found:
            if isinstance(sheet, Sheet):
                readers = (reader for reader in formats.SHEETS if reader.fits(sheet.headings))
                yield sheet, next(readers, formats.SHEETS[-1])
            else:
                self.remarks.notes.append(f"{file.path}: the tab '{sheet}' was ignored.")


def gather(
    paths: list[Path],
    day_first: bool | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Gathered:
    files = listed(paths)
    if not files:
        raise DipstatsError(f"There are no files to import in {', '.join(map(str, paths))}.")
    gathered = Gathered(day_first, invented=_are_invented(files))
    for done, path in enumerate(files, 1):
        for file in unpacked(read_file(path)):
            try:
                gathered.take(file)
            except BadInput as error:
                gathered.remarks.reject(file, error)
        if progress:
            progress(done, len(files))
    return gathered


def _are_invented(files: list[Path]) -> bool:
    """The marker covers its own folder and those just inside it, such as `polls` and `moves`."""
    marked = {
        folder: any((place / invented.MARKER).exists() for place in (folder, folder.parent))
        for folder in {file.absolute().parent for file in files}
    }
    if len(set(marked.values())) > 1:
        made_up, real = max(marked, key=marked.__getitem__), min(marked, key=marked.__getitem__)
        raise DipstatsError(
            f"{made_up} holds an invented hobby and {real} does not. Nothing was imported:"
            " give each an archive of its own."
        )
    return any(marked.values())
