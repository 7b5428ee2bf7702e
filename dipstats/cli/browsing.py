"""Looking up games, players and zines."""

from datetime import date, timedelta
from enum import StrEnum
from typing import Annotated

import typer

from dipstats.cli.common import (
    Format,
    FormatOption,
    GameArgument,
    reading,
    show,
    show_all,
    tell,
    typed,
)
from dipstats.errors import WrongCall
from dipstats.registry.records import STATUSES
from dipstats.wording import plural

app = typer.Typer()

Status = StrEnum("Status", {status: status for status in STATUSES})  # type: ignore[misc]
_DAYS_A_MONTH = 30.44


@app.command()
def games(
    context: typer.Context,
    year: Annotated[int | None, typer.Option(min=0, max=9999, help="Its number's year.")] = None,
    zine: Annotated[str | None, typer.Option(help="Any zine that has carried it.")] = None,
    gm: Annotated[str | None, typer.Option(help="Any GM that it has had.")] = None,
    player: Annotated[str | None, typer.Option(help="Anyone who has played in it.")] = None,
    variant: Annotated[str | None, typer.Option(help="A name, a designator or `regular`.")] = None,
    status: Annotated[Status | None, typer.Option(case_sensitive=False)] = None,
    orphans: Annotated[bool, typer.Option("--orphans", help="Games that need a zine.")] = False,
    silent: Annotated[
        int | None,
        typer.Option(metavar="MONTHS", min=0, max=1200, help="In play, with no news for so long."),
    ] = None,
    style: FormatOption = Format.table,
) -> None:
    """List the registry of games.

    Example: dipstats games --year 1983 --status finished
    """
    from dipstats.registry import lookups
    from dipstats.registry.names import PERSON, ZINE, find_name
    from dipstats.registry.numbers import full_year
    from dipstats.reports.games import games_table

    if orphans and status:
        raise WrongCall("Give --orphans or --status, not both.")
    since = None if silent is None else date.today() - timedelta(silent * _DAYS_A_MONTH)
    with reading(context) as archive:

        def id_of(kind: str, text: str | None) -> int | None:
            if not text:
                return None
            name_id, name = find_name(archive, kind, text)
            if name.lower() != text.lower():
                tell(f"Taking '{text}' as {name}.")
            return name_id

        wanted = lookups.GameFilter(
            year=None if year is None else full_year(year),
            zine_id=id_of(ZINE, zine),
            gm_id=id_of(PERSON, gm),
            player_id=id_of(PERSON, player),
            variant=typed(variant),
            status="orphaned" if orphans else status and status.value,
            silent_since=since,
        )
        found = lookups.games(archive, wanted)
    show(games_table(found), style)


@app.command()
def game(context: typer.Context, game: GameArgument, style: FormatOption = Format.table) -> None:
    """Show one game: its players, result, centres, sources and verdict.

    Example: dipstats game "85 AA"
    """
    from dipstats.registry.games import find_game
    from dipstats.reports.game import game_sheet

    with reading(context) as archive:
        sheet = game_sheet(archive, find_game(archive, game))
    show_all([sheet.as_row()] if style.for_programs else sheet.tables(), style)


@app.command()
def players(
    context: typer.Context,
    containing: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="Only names that hold this.")
    ] = None,
    style: FormatOption = Format.table,
) -> None:
    """List the people in the archive.

    Example: dipstats players brown
    """
    from dipstats.registry import directory
    from dipstats.reports.tables import Table, without_blank_columns

    with reading(context) as archive:
        found = directory.players(archive, containing)
    shown = without_blank_columns(found.drop("person_id"))
    show(Table(found, notes=[f"{plural(len(found), 'person', 'people')}."], shown=shown), style)


@app.command()
def player(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name, or part of one.")],
    power: Annotated[str | None, typer.Option(help="Only games with this power.")] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="Only games from this date.")
    ] = None,
    end: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="Only games up to this date.")
    ] = None,
    versus: Annotated[
        str | None, typer.Option(metavar="NAME", help="Head to head with this player.")
    ] = None,
    places: Annotated[
        bool, typer.Option("--places", help="Only the places in printed tables and polls.")
    ] = False,
    style: FormatOption = Format.table,
) -> None:
    """Show a person's games, and their places in printed tables and polls.

    A game's date is that of its finish or, while it runs, of its start.

    Example: dipstats player "James Wall"
    """
    from dipstats.registry.careers import CareerFilter
    from dipstats.registry.names import PERSON, find_name
    from dipstats.reports import people

    wanted = CareerFilter(power, start, end)
    with reading(context) as archive:
        person = find_name(archive, PERSON, name)
        if versus:
            tables = [
                people.head_to_head(archive, person, find_name(archive, PERSON, versus), wanted)
            ]
        elif places:
            tables = [people.places_table(archive, person)]
        else:
            tables = [people.career_table(archive, person, wanted)]
            if not style.for_programs and wanted == CareerFilter():
                tables += [t for t in [people.places_table(archive, person)] if len(t.frame)]
    show_all(tables, style)


@app.command()
def zines(context: typer.Context, style: FormatOption = Format.table) -> None:
    """List the zines, with their publishers. `games --zine` lists one zine's games.

    Example: dipstats zines
    """
    from dipstats.registry import directory
    from dipstats.reports.tables import Table, without_blank_columns

    with reading(context) as archive:
        found = directory.zines(archive)
    notes = [f"{plural(len(found), 'zine')}."]
    show(Table(found, notes=notes, shown=without_blank_columns(found)), style)
