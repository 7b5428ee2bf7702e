"""`import`."""

from __future__ import annotations

from collections import Counter
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.common import archive_path, progress, tell
from dipstats.errors import DipstatsError, WrongCall
from dipstats.wording import plural

if TYPE_CHECKING:
    from dipstats.ingest.gathering import Remarks
    from dipstats.registry.intake import Intake

app = typer.Typer()

_EVENTS_SHOWN = 200


@app.command("import")
def import_files(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change.")] = False,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Import the sound games, and set the rest aside.")
    ] = False,
    rejects: Annotated[
        Path, typer.Option(metavar="DIR", help="Where --skip-bad puts what it sets aside.")
    ] = Path("rejected"),
    accept: Annotated[
        bool, typer.Option("--accept", help="Where a file contradicts the archive, take the file.")
    ] = False,
    day_first: Annotated[bool, typer.Option("--day-first", help="02/03/1985 is 2 March.")] = False,
    month_first: Annotated[
        bool, typer.Option("--month-first", help="02/03/1985 is February 3.")
    ] = False,
) -> None:
    """Read sheets, reports, moves and ballots into the archive.

    Files are told apart by their content, and may be in folders or compressed archives. All of
    them go in, or none. A fact that contradicts the archive becomes an open conflict.

    Example: dipstats import results.csv
    """
    if day_first and month_first:
        raise WrongCall("Give --day-first or --month-first, not both.")
    order = day_first if day_first or month_first else None
    run_import(archive_path(context), paths, order, accept, dry_run, rejects if skip_bad else None)


def run_import(
    db: Path,
    paths: list[Path],
    day_first: bool | None = None,
    accept: bool = False,
    dry_run: bool = False,
    rejects: Path | None = None,
) -> None:
    """Import, replay the games with new moves, and tell the user what happened.

    Given a folder for `rejects`, bad games are set aside there and the others go in.
    """
    from dipstats.ingest.gathering import gather
    from dipstats.ingest.importer import BadFiles, Import
    from dipstats.registry import storage
    from dipstats.registry.cache import refresh
    from dipstats.registry.names import without_forgotten

    with progress("Reading") as report:
        files = gather(paths, day_first, report)
    remarks, written = files.remarks, []
    names = ", ".join(path.resolve().name for path in paths[:3]) + ", ..." * (len(paths) > 3)
    opening = (
        storage.in_memory() if dry_run and not db.exists() else storage.writing(db, not dry_run)
    )
    try:
        with opening as archive:
            summary = without_forgotten(
                archive, f"import {names}".encode(errors="replace").decode()
            )
            with archive.change(summary, dry_run) as change:
                intake = Import(files, accept, skip_bad=bool(rejects)).enter(change)
                change.summary += f": {_totals(intake)}"
                if not dry_run:
                    written = _set_aside(remarks, rejects) if rejects else []
                    with progress("Replaying") as report:
                        refresh(archive, report)
    except BadFiles as error:
        for note in remarks.notes:
            tell(note)
        advice = "Mend the file, or import the sound games with --skip-bad."
        raise DipstatsError(f"{error} {advice}") from None
    for line in [*remarks.notes, *map(str, remarks.problems)]:
        tell(line)
    _tell_events(intake, dry_run)
    tell(f"{'Would import' if dry_run else 'Imported'}: {_totals(intake)}.")
    if written:
        place = written[0] if len(written) == 1 else rejects
        tell(
            f"Set aside for {plural(len(remarks.problems), 'problem')}: {place}."
            " Mend and import it."
        )


def _totals(intake: Intake) -> str:
    games = [f"{plural(n, 'game')} {what}" for what, n in sorted(intake.games.items()) if n]
    added = Counter(subject for action, subject, _ in intake.events if action == "added")
    others = sum(added.values())
    conflicts = sum(action == "conflict" for action, _, _ in set(intake.events))
    parts = [
        *games,
        *[f"{plural(others, 'other entry', 'other entries')} added"] * bool(others),
        *[plural(conflicts, "open conflict")] * bool(conflicts),
    ]
    return ", ".join(parts) or "nothing new"


def _tell_events(intake: Intake, dry_run: bool) -> None:
    actions = {action for action, _, _ in intake.events}
    events = [event for event in dict.fromkeys(intake.events) if event[0] != "added" or dry_run]
    events.sort(key=lambda event: event[0] not in ("conflict", "differs"))
    for action, subject, detail in events if dry_run else events[:_EVENTS_SHOWN]:
        label = "kept as decided" if action == "kept" else action
        tell(f"{label}: {subject}: {detail}" if detail else f"{label}: {subject}")
    if len(events) > _EVENTS_SHOWN and not dry_run:
        tell(f"... and {len(events) - _EVENTS_SHOWN:,} more.")
    if actions & {"conflict", "differs"}:
        tell(
            "To take the file's word, import it with --accept."
            + " To decide one at a time, see `dipstats conflicts`." * ("conflict" in actions)
        )


def _set_aside(remarks: Remarks, folder: Path) -> list[Path]:
    """Write the bad games to files that can be mended and imported. No file is overwritten."""
    from dipstats.reports.tables import as_csv

    written = []
    for name, content in remarks.rejects:
        data = content if isinstance(content, bytes) else as_csv(content).encode("utf-8-sig")
        folder.mkdir(parents=True, exist_ok=True)
        first = folder / Path(name.replace("\\", "/")).name
        paths = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
        path.write_bytes(data)
        written.append(path)
    return written
