"""The statistics of the powers."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from dipstats.cli import choices
from dipstats.cli.common import Format, FormatOption, reading
from dipstats.errors import WrongCall

app = typer.Typer()


class Topic(StrEnum):
    results = "results"
    centres = "centres"
    lengths = "lengths"
    partners = "partners"
    bourse = "bourse"
    openings = "openings"


class Grouping(StrEnum):
    year = "year"
    decade = "decade"
    zine = "zine"
    variant = "variant"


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
    from dipstats.ratings import patterns
    from dipstats.ratings.method import describe_games
    from dipstats.ratings.powers import only_powers, power_table, select_boards
    from dipstats.ratings.recipe import EVERY_VARIANT, Games
    from dipstats.registry.history import Part, load_charts, load_history, load_openings
    from dipstats.reports import powers as tables

    if by and topic != Topic.results:
        raise WrongCall(f"--by splits the results. For {topic}, use --from, --zine or --variant.")
    if top and topic != Topic.openings:
        raise WrongCall("--top goes with `powers openings`.")
    if power and topic == Topic.lengths:
        raise WrongCall("--power does not go with `powers lengths`: all play the same games.")
    default = Games(variants=(EVERY_VARIANT,)) if by == Grouping.variant else Games()
    games = choices.narrowed(default, variant, zine, power, start, end, issues, irregular)
    on = choices.day(as_of)
    unused: list[Part] = ["players"]
    if not games.zines and by != Grouping.zine:
        unused.append("zines")
    if topic != Topic.centres:
        unused.append("centres")
    with reading(context) as archive:
        history = load_history(archive, without=unused)
        if topic in (Topic.centres, Topic.openings):
            more = (load_charts if topic == Topic.centres else load_openings)(archive)
    choices.tell_unknown_variants(history, games)
    selection = select_boards(history, games, on)
    match topic:
        case Topic.results:
            statistic = power_table(history, selection, by and by.value)
            tabled = tables.powers_table
        case Topic.centres:
            statistic = patterns.mean_centres(history, selection, more)
            tabled = tables.centres_table
        case Topic.lengths:
            statistic, tabled = patterns.game_lengths(selection), tables.lengths_table
        case Topic.partners:
            statistic, tabled = patterns.draw_partners(history, selection), tables.partners_table
        case Topic.bourse:
            statistic, tabled = patterns.bourse_prices(history, selection), tables.bourse_table
        case Topic.openings:
            statistic = patterns.opening_results(history, selection, more, top)
            tabled = tables.openings_table
    table = tabled(only_powers(statistic, history, games.powers))
    table = replace(table, notes=[*table.notes, f"The table counts {describe_games(games)}."])
    choices.deliver(table, style, out, history.invented)
