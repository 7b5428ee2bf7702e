"""A game's life, a short command for each event."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.common import GameArgument, SourceOption, changing, tell, typed
from dipstats.errors import DipstatsError, WrongCall

if TYPE_CHECKING:
    from dipstats.registry.desk import Edit

app = typer.Typer()

Season = Annotated[
    str | None, typer.Option("--season", help="The last season before the change, such as F02.")
]
Reason = Annotated[str | None, typer.Option("--note", help="A note to keep with the game.")]


class Leaving(StrEnum):
    dropped = "dropped"
    resigned = "resigned"


@contextmanager
def _event(
    context: typer.Context, game: str, source: str | None, correction: bool = False
) -> Iterator[Edit]:
    """Edit a game. Only a correction may leave it in a state that could not have arisen in play."""
    from dipstats.registry.cache import refresh
    from dipstats.registry.desk import editing
    from dipstats.registry.games import find_game
    from dipstats.registry.verdicts import fault_of

    with changing(context, "") as change:
        archive = change.archive
        game_id = find_game(archive, game)
        was_sound = not fault_of(archive, game_id)
        with editing(change, game_id, source, correction) as edit:
            yield edit
        refresh(archive)
        fault = was_sound and fault_of(archive, game_id)
        if fault and not correction:
            raise DipstatsError(
                f"{edit.game.name}: {fault} Nothing was changed. If the source really says so,"
                " enter it with `dipstats correct`."
            )
        news = f"{edit.game.name}: {'; '.join(edit.changes) or 'nothing changed'}"
        change.summary = f"{context.info_name} {news}"
    tell(news)
    if fault:
        tell(f"The record now has a fault: {fault}")


def _season(text: str | None) -> str | None:
    from dipstats.registry.calendar import season

    return season(text) if text else None


@app.command()
def replace(
    context: typer.Context,
    game: GameArgument,
    power: Annotated[str, typer.Argument(metavar="POWER")],
    standby: Annotated[
        str, typer.Argument(metavar="STANDBY", help="The new player, or CD for civil disorder.")
    ],
    left: Annotated[Leaving | None, typer.Option(help="How the last player left.")] = None,
    season: Season = None,
    source: SourceOption = None,
) -> None:
    """Hand a power to a standby, or put it into civil disorder.

    Example: dipstats replace 1985AA Germany "Hal Hunt" --left dropped --season F02
    """
    from dipstats.registry import life
    from dipstats.registry.chains import parse_chain

    standbys = parse_chain(standby)
    if not standbys or not all(tenure.shared for tenure in standbys[1:]):
        raise WrongCall(f"'{standby}' is not one player's name.")
    with _event(context, game, source) as edit:
        seat = edit.power(power)
        life.replace_player(edit, seat, standbys, _season(season), left and left.value)
        life.require_one_seat_each(edit.archive, edit.game, seat)


@app.command()
def rehouse(
    context: typer.Context,
    game: GameArgument,
    zine: Annotated[str | None, typer.Option(help="The new zine.")] = None,
    gm: Annotated[str | None, typer.Option(help="The new gamesmaster.")] = None,
    season: Season = None,
    source: SourceOption = None,
) -> None:
    """Change a game's zine, GM or both. An orphan is then running again.

    Example: dipstats rehouse 1985AA --zine Hoodwink --gm "Max Moor" --season F03
    """
    from dipstats.registry import life
    from dipstats.registry.chains import parse_chain

    if not (typed(zine) or typed(gm)):
        raise WrongCall("Give --zine, --gm or both.")
    with _event(context, game, source) as edit:
        life.rehouse(edit, typed(zine), parse_chain(gm or "", "gms"), _season(season))


def _add_status_command(name: str, status: str, purpose: str) -> None:
    def command(
        context: typer.Context, game: GameArgument, note: Reason = None, source: SourceOption = None
    ) -> None:
        from dipstats.registry.life import set_status

        with _event(context, game, source) as edit:
            set_status(edit.game, status)
            edit.game.note = " | ".join(filter(None, (edit.game.note, typed(note)))) or None

    app.command(name, help=f"{purpose}\n\nExample: dipstats {name} 1985AA")(command)


_add_status_command("orphan", "orphaned", "Mark a game as needing a new zine.")
_add_status_command("suspend", "suspended", "Mark a game as suspended.")
_add_status_command("resume", "running", "Mark a suspended or orphaned game as running again.")
_add_status_command("abandon", "abandoned", "End a game that was begun, without a result.")
_add_status_command("cancel", "cancelled", "Cancel a game. Its number is never issued again.")


@app.command()
def centres(
    context: typer.Context,
    game: GameArgument,
    year: Annotated[str, typer.Argument(metavar="YEAR", help="The game year, such as 1901.")],
    counts: Annotated[
        list[str], typer.Argument(metavar="COUNT...", help="Each power's in order, or as A=5.")
    ],
    source: SourceOption = None,
) -> None:
    """Add a year's centre counts to a game's chart.

    Example: dipstats centres 1985AA 1901 5 4 5 5 4 6 4
    """
    from dipstats.registry import life
    from dipstats.registry.values import game_year

    with _event(context, game, source) as edit:
        life.add_year(edit.game, game_year(year), life.counts_by_power(edit, counts))


@app.command()
def finish(
    context: typer.Context,
    game: GameArgument,
    result: Annotated[
        list[str],
        typer.Argument(metavar="RESULT", help="Russia, 'conceded to Russia', or 'E/F/T draw'."),
    ],
    dated: Annotated[str | None, typer.Option("--date", help="Default: today.")] = None,
    season: Annotated[str | None, typer.Option(help="The last one played, such as F06.")] = None,
    counts: Annotated[
        str | None,
        typer.Option("--centres", help="The final counts. Default: the chart's for --season."),
    ] = None,
    source: SourceOption = None,
) -> None:
    """Record a win, a concession or a draw.

    Example: dipstats finish 1985AA "E/F/T draw" --season F08 --centres "0 12 11 0 1 0 10"
    """
    from dipstats.registry import life
    from dipstats.registry.calendar import typed_date

    day = typed_date(dated) if dated else date.today().isoformat()
    with _event(context, game, source) as edit:
        final = life.counts_by_power(edit, [counts]) if counts else {}
        life.finish(edit, edit.result(" ".join(result)), day, _season(season), final)


@app.command()
def irregular(
    context: typer.Context,
    game: GameArgument,
    reason: Annotated[str, typer.Argument(metavar="REASON")],
    source: SourceOption = None,
) -> None:
    """Rule a game irregular, so that lists leave it out unless their recipe says otherwise.

    Example: dipstats irregular 1982C "all players local"
    """
    if not typed(reason):
        raise WrongCall("Give the reason for the ruling.")
    with _event(context, game, source, correction=True) as edit:
        edit.game.irregular = typed(reason)


@app.command()
def correct(
    context: typer.Context,
    game: GameArgument,
    fact: Annotated[str, typer.Argument(metavar="FACT")],
    value: Annotated[str | None, typer.Argument(metavar="[VALUE]")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Make the fact unknown.")] = False,
    source: SourceOption = None,
) -> None:
    """Set any fact of a game. A correction outlasts a re-import of the mistake.

    FACT is anonymous, conceded, finished, gm, irregular, issue, label, "last season", moves (only
    to clear them), note, number, result, rules, "start issue", started, status, variant or zine; or
    a power followed by players, result, centres, out or a game year.

    Example: dipstats correct 1985AA "Germany players" "Gus Gray (res S03), Hal Hunt"
    """
    from dipstats.registry import corrections

    if clear == bool(typed(value)):
        raise WrongCall("Give either a value or --clear.")
    with _event(context, game, source, correction=True) as edit:
        corrections.correct(edit, fact, typed(value))
