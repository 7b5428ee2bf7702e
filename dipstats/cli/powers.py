"""The statistics of the powers."""

from typing import Annotated

import typer

from dipstats.cli import choices
from dipstats.cli.common import Format, FormatOption, reading
from dipstats.ratings.narrowing import Grouping, Topic, day, narrowed

app = typer.Typer()


@app.command()
def powers(
    context: typer.Context,
    topic: Annotated[Topic, typer.Argument(help="Which table.")] = Topic.results,
    by: Annotated[Grouping | None, typer.Option(help="Split the results.")] = None,
    as_of: choices.AsOf = None,
    variant: choices.Variants = None,
    zine: choices.Zines = None,
    power: choices.Powers = None,
    start: choices.From = None,
    end: choices.To = None,
    issues: choices.Issues = None,
    irregular: choices.Irregular = False,
    top: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, metavar="N", help="Each power's N commonest openings."),
    ] = None,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Show how the powers fare: results, mean centres, lengths of games, draw partners,
    Bourse prices or Spring 1901 openings.

    Example: dipstats powers --by decade
    """
    from dipstats.reports.asked import asked_powers, usual_games

    games = narrowed(usual_games(by), variant, zine, power, start, end, issues, irregular)
    table, history = asked_powers(reading(context), topic, by, games, day(as_of), top)
    choices.tell_unknown_variants(history, games)
    choices.deliver(table, style, out, history.invented)
