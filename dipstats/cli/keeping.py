"""Losing nothing: the change log, conflicts, checks and exports."""

from pathlib import Path
from typing import Annotated

import typer

from dipstats.cli.common import (
    Format,
    FormatOption,
    GameArgument,
    changing,
    reading,
    show,
    tell,
)
from dipstats.errors import WrongCall
from dipstats.wording import plural

app = typer.Typer()

OneGame = Annotated[str | None, typer.Argument(metavar="[GAME]", help="Only this game's.")]


@app.command()
def history(
    context: typer.Context, game: OneGame = None, style: FormatOption = Format.table
) -> None:
    """Show the change log, oldest first. Times are UTC.

    Example: dipstats history 1985AA
    """
    import polars as pl

    from dipstats.registry.changelog import entries
    from dipstats.registry.games import find_game
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        log = entries(archive, find_game(archive, game) if game else None)
    shown = log.select("entry", "made", pl.when("undone").then("undone"), "summary")
    show(Table(log, notes=["Nothing has been changed."] * log.is_empty(), shown=shown), style)


@app.command()
def undo(
    context: typer.Context,
    entry: Annotated[
        int | None,
        typer.Argument(metavar="[ENTRY]", min=1, max=2**31 - 1, help="Default: the latest."),
    ] = None,
) -> None:
    """Revert an entry of the change log. A number that was issued stays used.

    Example: dipstats undo
    """
    from dipstats.registry import changelog, undoing

    with changing(context, "undo") as change:
        undone = undoing.undo(change, entry)
        summary = changelog.summary_of(change.archive, undone)
    tell(f"Undid change {undone}: {summary}\nTo take this back: dipstats undo {change.entry}")


@app.command()
def conflicts(
    context: typer.Context, game: OneGame = None, style: FormatOption = Format.table
) -> None:
    """List the open conflicts, with what each source says.

    Example: dipstats conflicts
    """
    from dipstats.registry.conflicts import open_conflicts
    from dipstats.registry.games import find_game
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        found = open_conflicts(archive, find_game(archive, game) if game else None)
    advice = "`dipstats settle GAME --keep` keeps what is held, and `--take` takes what is claimed."
    show(
        Table(found.drop("game_id"), notes=[advice if len(found) else "No open conflicts."]), style
    )


@app.command()
def settle(
    context: typer.Context,
    game: GameArgument,
    keep: Annotated[bool, typer.Option("--keep", help="What the archive holds is right.")] = False,
    take: Annotated[bool, typer.Option("--take", help="What is claimed is right.")] = False,
    conflict: Annotated[int | None, typer.Option(metavar="N", help="Only this one.")] = None,
) -> None:
    """Settle a game's open conflicts. If neither side is right, use `correct`.

    Example: dipstats settle 1967AJ --keep
    """
    from dipstats.registry import conflicts
    from dipstats.registry.games import find_game, name_of

    if keep == take:
        raise WrongCall("Give --keep or --take. `dipstats conflicts` shows both sides.")
    with changing(context, "settle") as change:
        game_id = find_game(change.archive, game)
        count = plural(conflicts.settle(change, game_id, take, conflict), "conflict")
        outcome = "took what was claimed" if take else "kept what was held"
        change.summary = f"settle {name_of(change.archive, game_id)}: {outcome} in {count}"
    tell(f"Done: {change.summary}.")


@app.command()
def check(context: typer.Context, style: FormatOption = Format.table) -> None:
    """List conflicts and impossibilities in the games and printed tables. Exits with 1 if any.

    Example: dipstats check
    """
    import polars as pl

    from dipstats.registry.checking import findings
    from dipstats.registry.games import game_order
    from dipstats.reports.printed import audit_findings
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        of_games = game_order(archive, findings(archive)).drop("game_id")
        found = pl.concat([of_games, audit_findings(archive)])
    total = f"{plural(len(found), 'problem')}." if len(found) else "No problems found."
    show(Table(found, notes=[total]), style)
    if len(found):
        raise typer.Exit(1)


@app.command()
def export(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    private: Annotated[
        bool, typer.Option("--private", help="The full backup, with secret players and ballots.")
    ] = False,
) -> None:
    """Write the archive as plain files that `import` reads back.

    Without --private, the files are safe to publish.

    Example: dipstats export backup --private
    """
    from dipstats.reports.export import write_export

    with reading(context) as archive:
        held_back = write_export(archive, folder, private)
    if private:
        tell(f"Wrote the full backup to {folder}. It holds secrets: do not publish it.")
    else:
        tell(f"Wrote {folder}. Held back: {'; '.join(held_back)}. For a backup, use --private.")
