"""`verify`, `position` and `moves`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from dipstats.cli.common import Format, FormatOption, GameArgument, progress, reading, show, tell
from dipstats.errors import DipstatsError

app = typer.Typer()


@app.command()
def verify(
    context: typer.Context,
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME...]", help="Default: every game.")
    ] = None,
    faults: Annotated[
        bool, typer.Option("--faults", help="List only games that differ or are impossible.")
    ] = False,
    style: FormatOption = Format.table,
) -> None:
    """Replay games, and give each a verdict. Exits with 1 if any differs or is impossible.

    Example: dipstats verify 1983X
    """
    from dipstats.registry.games import find_game, game_order
    from dipstats.registry.verdicts import FAULTS, verdicts
    from dipstats.reports.games import verdicts_table

    with reading(context) as archive, progress("Verifying") as report:
        ids = [find_game(archive, game) for game in games] if games else None
        found = game_order(archive, verdicts(archive, ids, report))
    show(verdicts_table(found, only_faults=faults, every=bool(games)), style)
    if found["verdict"].is_in(FAULTS).any():
        raise typer.Exit(1)


@app.command()
def position(
    context: typer.Context,
    game: GameArgument,
    phase: Annotated[
        str | None, typer.Option(help="The position before this phase: F1905M, or Fall 1905.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the board, as .svg or .png.")
    ] = None,
    style: FormatOption = Format.table,
) -> None:
    """Show a game's final position, or the one at any phase.

    Example: dipstats position 1991AJ --save board.png
    """
    from dipstats.engine.replay import replay
    from dipstats.engine.steps import position_at
    from dipstats.registry import verdicts
    from dipstats.registry.games import find_game, name_of
    from dipstats.registry.invented import is_invented
    from dipstats.reports.games import position_table

    with reading(context) as archive:
        game_id = find_game(archive, game)
        name = name_of(archive, game_id)
        record = verdicts.required_moves(archive, game_id)
        caveat = " (an invented game)" if is_invented(archive) else ""
    found = position_at(*record, _phase_named(phase)) if phase else replay(*record).final
    if found is None:
        raise DipstatsError(f"The record of {name} shows no position.")
    table = position_table(name, found)
    if save:
        from dipstats.reports.board.saving import save_board

        save_board(save, table.title + caveat, found, record, with_orders=bool(phase))
        tell(f"Wrote {save}.")
    show(table, style)


def _phase_named(typed: str) -> str:
    """`Fall 1905` and `F05` are that season's moves, and `Summer 1905` the Spring retreats."""
    from dipstats.registry.calendar import season

    if re.fullmatch(r"[a-z][0-9]+[a-z]", words := typed.lower().strip()):
        return words.upper()  # as the engine names it, which on a user's map may be in any year
    named = season(typed)
    if named.isdigit():
        return f"S{named}M"
    if named[0] == "W":
        return f"{named}A"
    return named + ("R" if words.startswith("su") else "M")


@app.command()
def moves(
    context: typer.Context,
    game: GameArgument,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: print it.")] = None,
) -> None:
    """Export a game as saved-game JSON, which the `diplomacy` package loads.

    Example: dipstats moves 1983X --out 1983X.json
    """
    from dipstats.registry.games import find_game, name_of
    from dipstats.registry.verdicts import required_moves
    from dipstats.reports.saved_game import saved_game

    with reading(context) as archive:
        game_id = find_game(archive, game)
        text = saved_game(name_of(archive, game_id), *required_moves(archive, game_id))
    if out:
        out.write_text(text, encoding="utf-8")
        tell(f"Wrote {out}.")
    else:
        sys.stdout.write(text + "\n")
