"""Frozen editions of rating lists."""

from dataclasses import replace
from typing import Annotated

import typer

from dipstats.cli import choices
from dipstats.cli.common import Format, FormatOption, changing, reading, show, tell
from dipstats.errors import DipstatsError
from dipstats.ratings.narrowing import day, narrowed

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="edition")


@group.callback()
def edition() -> None:
    """Freeze a rating list as a numbered edition, and read earlier ones.

    Example: dipstats edition freeze calhamer
    """


@group.command()
def freeze(
    context: typer.Context,
    name: choices.RecipeArgument,
    as_of: choices.AsOf = None,
    since: choices.Since = None,
    variant: choices.Variants = None,
    zine: choices.Zines = None,
    power: choices.Powers = None,
    start: choices.From = None,
    end: choices.To = None,
    issues: choices.Issues = None,
    irregular: choices.Irregular = False,
    style: FormatOption = Format.table,
) -> None:
    """Publish a list: print it, and keep it as an edition that later corrections leave alone.

    Example: dipstats edition freeze calhamer --as-of 1985-06
    """
    from dipstats.ratings.lists import rating_list
    from dipstats.ratings.recipe import load_recipe
    from dipstats.registry import editions
    from dipstats.registry.history import load_history
    from dipstats.reports.lists import as_edition, edition_table

    recipe, on, earlier = load_recipe(name), day(as_of), day(since)
    games = narrowed(recipe.games, variant, zine, power, start, end, issues, irregular)
    recipe = replace(recipe, games=games)
    with changing(context, f"freeze an edition of {recipe.name}") as change:
        history = load_history(change.archive)
        draft = as_edition(rating_list(history, recipe, on, since=earlier))
        if draft.frame.is_empty():
            raise DipstatsError(f"No edition was frozen. {draft.notes[0]}")
        number = editions.freeze(change, draft)
        frozen = editions.load_edition(change.archive, recipe.name, number)
    choices.deliver(edition_table(frozen), style, None, history.invented)
    tell(f"{'Froze' if change.wrote else 'Nothing has changed since'} edition {number}.")


@group.command("list")
def list_(context: typer.Context, style: FormatOption = Format.table) -> None:
    """Name the editions that have been frozen.

    Example: dipstats edition list
    """
    from dipstats.registry.editions import editions
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        frame = editions(archive)
    notes = [] if len(frame) else ["There are none yet. `dipstats edition freeze` makes one."]
    show(Table(frame, "Editions", notes), style)


@group.command("show")
def show_(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="LIST", help="The recipe's name.")],
    number: Annotated[
        int | None, typer.Argument(min=1, max=10**6, help="Which edition. Default: the latest.")
    ] = None,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Print an edition as it was frozen.

    Example: dipstats edition show calhamer 1
    """
    from dipstats.ratings.recipe import recipe_name
    from dipstats.registry.editions import load_edition
    from dipstats.registry.invented import is_invented
    from dipstats.reports.lists import edition_table

    with reading(context) as archive:
        frozen, invented = load_edition(archive, recipe_name(name), number), is_invented(archive)
    choices.deliver(edition_table(frozen), style, out, invented)
