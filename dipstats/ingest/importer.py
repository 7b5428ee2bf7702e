"""The second half of an import: entering all that was gathered, or none of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath

from dipstats.errors import BadInput, DipstatsError
from dipstats.ingest import formats
from dipstats.ingest.context import Context
from dipstats.ingest.gathering import Gathered, Text
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry import invented
from dipstats.registry.archive import Archive, Change
from dipstats.registry.backup import digest, game_count, is_blank
from dipstats.registry.batch import Batch
from dipstats.registry.chains import settled
from dipstats.registry.enter import enter_games
from dipstats.registry.intake import Intake
from dipstats.registry.numbers import game_name, parse_number
from dipstats.registry.records import Game
from dipstats.registry.telltales import telltales
from dipstats.registry.variants import REGULAR, Variants

_GAMES_AT_ONCE = 1000


class BadFiles(DipstatsError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join([*map(str, problems), "Nothing was imported."]))


@dataclass
class Import:
    files: Gathered
    accept: bool = False
    skip_bad: bool = False
    restored: int = 0  # games, from a backup

    def enter(self, change: Change) -> Intake:
        """Raises `BadFiles`, for the caller to roll back, unless bad games are to be skipped."""
        intake = Intake(change, self.accept)
        covered = self._restore(intake)
        had_record = invented.has_record(change.archive)
        public_already = set(change.archive.column("SELECT DISTINCT source FROM citations"))
        texts = [text for text in self.files.texts if text.digest not in covered]
        for text in texts:  # Maps, which sheets may depend on.
            self._keep(intake, text.reading)
        self._enter_sheets(intake, covered)
        games = self._games_in(texts, Variants(change.archive))
        while chunk := list(islice(games, _GAMES_AT_ONCE)):
            self._keep(intake, Reading(batch=Batch.of(chunk)))
        if self._is_doomed:
            raise BadFiles(self.files.remarks.problems)
        _refuse_telltales(change.archive, public_already)
        if intake.games["added"] or (self.files.invented and change.wrote):
            invented.keep_apart(change, self.files.invented, had_record)
        intake.games["added"] += self.restored
        return intake

    @property
    def _is_doomed(self) -> bool:
        return bool(self.files.remarks.problems) and not self.skip_bad

    def _enter_sheets(self, intake: Intake, covered: set[str]) -> None:
        context = Context(intake.change.archive, self.files.day_first)
        waiting = [
            (file, *found)
            for file in self.files.tables
            if not covered or digest(file.data) not in covered
            for found in self.files.sheets(file)
        ]
        waiting.sort(key=lambda each: formats.turn_of(each[2]))
        while waiting:
            file, sheet, reader = waiting.pop(0)
            try:
                reading = reader.read(sheet, context)
                self.files.remarks.add(f"{PurePosixPath(sheet.file).stem}.csv", reading)
                del sheet  # It is far larger than what was read from it.
                self._keep(intake, reading)
            except BadInput as error:
                self.files.remarks.reject(file, error)

    def _games_in(self, texts: list[Text], variants: Variants) -> Iterator[Game]:
        """Each is handed over and dropped, so that a large archive's moves are not held twice."""
        for text in texts:
            games = text.reading.games
            games.reverse()
            while games:
                game = games.pop()
                try:
                    yield _tidy(game, variants)
                except BadInput as error:
                    problem = Problem(text.path, None, f"in {game.name}, {error}")
                    self.files.remarks.problems.append(problem)

    def _restore(self, intake: Intake) -> set[str]:
        """The digests of the files that need not be read, because a backup holds all they say."""
        backup, notes = self.files.backup, self.files.remarks.notes
        if not (backup.manifest or backup.parts):
            return set()
        change = intake.change
        was_blank = is_blank(change.archive)
        covered = backup.restore(change.archive)
        if covered is None:
            notes.append(
                "This archive has a past of its own, so the backup's games were added to it without"
                " its change log, frozen editions and memory of forgotten names. For an identical"
                " archive, import into a new one with --db."
            )
        else:
            notes.append(
                "This is a backup, which is restored whole, with its change log."
                if was_blank
                else "The archive holds all of this backup already."
            )
            self.restored = game_count(change.archive) if was_blank else 0
            change.entry = change.archive.next_entry()
        return covered or set()

    def _keep(self, intake: Intake, reading: Reading) -> None:
        for entry in reading.entries:
            entry.enter(intake)
        if reading.batch and not self._is_doomed:
            enter_games(intake, reading.batch)


def _refuse_telltales(archive: Archive, public_already: set[str]) -> None:
    for _, game, kind, text in telltales(archive):
        if kind == "source" and text not in public_already:
            raise DipstatsError(
                f"The players of {game} are secret, and its source '{text}' would make one public."
                " Nothing was imported. Rename the file, or give a source that names none of them."
            )


def _tidy(game: Game, variants: Variants) -> Game:
    """A reader of text knows nothing of the archive's variants and their powers."""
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
