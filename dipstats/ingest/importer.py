"""One import: read every file, and enter all of it or none."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import polars as pl

from dipstats.errors import BadInput, DipstatsError
from dipstats.ingest import formats, game_report
from dipstats.ingest.backup import Backup
from dipstats.ingest.context import Context
from dipstats.ingest.files import File, decode, listed, read_file, unpacked
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.sheet import Sheet, text_sheet, workbook_sheets
from dipstats.registry import invented
from dipstats.registry.archive import Change
from dipstats.registry.backup import digest
from dipstats.registry.batch import Batch
from dipstats.registry.chains import settled
from dipstats.registry.enter import enter_games
from dipstats.registry.intake import Intake
from dipstats.registry.numbers import game_name, parse_number
from dipstats.registry.records import Citation, Game
from dipstats.registry.variants import REGULAR, Variants

FOLDER_MANIFEST = "dipstats-manifest.txt"  # An export's list of its own files.
_GAMES_AT_ONCE = 2000
_UNKNOWN_FORMAT = (
    "it is in no format that dipstats reads. A sheet of games needs a column headed 'game';"
    " zine moves need a line such as 'Spring 1901'"
)


@dataclass(frozen=True)
class Options:
    accept: bool = False
    skip_bad: bool = False
    day_first: bool | None = None


class BadFiles(DipstatsError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join([*map(str, problems), "Nothing was imported."]))
        self.problems = problems


@dataclass
class Import:
    """`gather` needs no archive, so slow unpacking keeps nobody waiting. `enter` then writes."""

    options: Options = Options()
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rejects: list[tuple[str, pl.DataFrame | bytes]] = field(default_factory=list)  # by file name
    _texts: list[tuple[str, str, Reading]] = field(default_factory=list)  # digest, path
    _tables: list[File] = field(default_factory=list)
    _backup: Backup = field(default_factory=Backup)
    _invented: bool = False

    def gather(self, paths: list[Path], progress: Callable[[int, int], None] | None = None) -> None:
        files = listed(paths)
        if not files:
            raise DipstatsError(f"There are no files to import in {', '.join(map(str, paths))}.")
        folders = {file.parent for file in files}
        self._invented = any((folder / invented.MARKER).exists() for folder in folders)
        for done, path in enumerate(files, 1):
            for file in unpacked(read_file(path)):
                try:
                    self._take(file)
                except BadInput as error:
                    self._reject(file, error)
            if progress:
                progress(done, len(files))

    def enter(self, change: Change) -> Intake:
        """Raises `BadFiles`, for the caller to roll back, unless bad games are to be skipped."""
        intake = Intake(change, self.options.accept)
        covered = self._restore(change)
        had_games = invented.has_games(change.archive)
        context = Context(change.archive, self.options.day_first)
        texts = [(path, reading) for key, path, reading in self._texts if key not in covered]
        for _, reading in texts:
            self._keep(intake, reading)
        sheets = [
            (file, sheet, next(r for r in formats.SHEETS if r.fits(sheet.headings)))
            for file in self._tables
            if not covered or digest(file.data) not in covered
            for sheet in self._sheets(file)
        ]
        sheets.sort(key=lambda found: (found[2] not in formats.REGISTERS, -_rank(found[2])))
        for file, sheet, reader in sheets:
            try:
                reading = reader.read(sheet, context)
                self._note(f"{PurePosixPath(sheet.file).stem}.csv", reading)
                self._keep(intake, reading)
            except BadInput as error:
                self._reject(file, error)
        variants = Variants(change.archive)
        games = [game for file, reading in texts for game in self._fitted(file, reading, variants)]
        for start in range(0, len(games), _GAMES_AT_ONCE):
            chunk = games[start : start + _GAMES_AT_ONCE]
            self._keep(intake, Reading(batch=Batch.of(chunk)))
        if self.problems and not self.options.skip_bad:
            raise BadFiles(self.problems)
        if intake.games["added"]:
            invented.keep_apart(change, self._invented, had_games)
        return intake

    def _take(self, file: File) -> None:
        if file.fault:
            raise BadInput(file.fault)
        if file.name == invented.MARKER:
            self._invented = True
        elif file.name == FOLDER_MANIFEST or self._backup.takes(file):
            pass
        elif file.is_workbook:
            self._tables.append(file)
        elif not (text := decode(file.data)).strip():
            raise BadInput("the file is empty")
        elif reader := next((each for each in formats.TEXTS if each.fits(text)), None):
            dated = {"day_first": self.options.day_first} if reader is game_report else {}
            reading = reader.read(text, file.path, **dated)
            self._invented |= invented.NOTICE in text[:5000]
            for game in reading.games:
                game.citations = game.citations or [Citation(file.name)]
            if reading.problems and not reading.rejected:
                reading.rejected = text
            self._note(file.name, reading)
            self._texts.append((digest(file.data), file.path, reading))
        else:
            self._tables.append(file)

    def _sheets(self, file: File) -> Iterator[Sheet]:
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
            self._reject(file, error)
            return
        for sheet in found:
            if isinstance(sheet, Sheet):
                yield sheet
            else:
                self.notes.append(f"{file.path}: the tab '{sheet}' was ignored.")

    def _fitted(self, path: str, reading: Reading, variants: Variants) -> Iterator[Game]:
        """A reader of text knows nothing of the archive's variants and their powers."""
        for game in reading.games:
            try:
                yield _tidy(game, variants)
            except BadInput as error:
                self.problems.append(Problem(path, None, f"in {game.name}, {error}"))

    def _restore(self, change: Change) -> set[str]:
        """The digests of the files that need not be read, because a backup holds all they say."""
        if not (self._backup.manifest or self._backup.parts):
            return set()
        covered = self._backup.restore(change.archive)
        if covered is None:
            self.notes.append(
                "This archive has a past of its own, so the backup's games were added to it, without"
                " their change log. For an identical archive, import into a new one with --db."
            )
        else:
            self.notes.append("The archive now holds all of the backup.")
            change.entry = change.archive.next_entry()
        return covered or set()

    def _keep(self, intake: Intake, reading: Reading) -> None:
        if self.problems and not self.options.skip_bad and reading.batch is not None:
            return  # It would all be rolled back.
        for entry in reading.entries:
            entry.enter(intake)
        if reading.batch:
            enter_games(intake, reading.batch)

    def _note(self, name: str, reading: Reading) -> None:
        self.problems += reading.problems
        self.notes += reading.notes
        if reading.rejected_rows is not None:
            self.rejects.append((name, reading.rejected_rows))
        elif reading.rejected:
            self.rejects.append((name, reading.rejected.encode(errors="replace")))

    def _reject(self, file: File, error: BadInput) -> None:
        self.problems.append(Problem(file.path, error.row, str(error)))
        if file.data:
            self.rejects.append((file.name, file.data))


def _rank(reader: formats.SheetReader) -> int:
    """Games come before polls and printed tables, whose spellings are the less careful."""
    return reader in formats.GAME_SHEETS


def _tidy(game: Game, variants: Variants) -> Game:
    game.name = game_name(game.name)
    game.other_names = [game_name(name) for name in game.other_names]
    if game.variant:
        game.variant = None if game.variant.lower() in REGULAR else variants.name(game.variant)
    game.zines, game.gms = settled(game.zines), settled(game.gms)
    numbers = filter(None, map(parse_number, [game.name, *game.other_names]))
    played_as = game.variant or next((n.designator for n in numbers if n.designator), None)
    if played_as and variants.powers(played_as):
        game.seats = {variants.power(played_as, name): seat for name, seat in game.seats.items()}
    for seat in game.seats.values():
        seat.players = settled(seat.players)
    return game
