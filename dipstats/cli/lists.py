"""Rating lists: printing, explaining and comparing them, and their recipes."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from dipstats.cli import choices
from dipstats.cli.common import Format, FormatOption, reading, show
from dipstats.ratings.narrowing import day, narrowed

app = typer.Typer()


@app.command("list")
def list_(
    context: typer.Context,
    name: choices.RecipeArgument,
    as_of: choices.AsOf = None,
    since: choices.Since = None,
    best_countries: Annotated[
        bool, typer.Option("--best-countries", help="A list for each power.")
    ] = False,
    variant: choices.Variants = None,
    zine: choices.Zines = None,
    power: choices.Powers = None,
    start: choices.From = None,
    end: choices.To = None,
    issues: choices.Issues = None,
    irregular: choices.Irregular = False,
    min_games: Annotated[
        int | None, typer.Option(min=1, max=10**6, metavar="N", help="The games needed.")
    ] = None,
    top: choices.Top = None,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Print a rating list: calhamer, ipr, dragonstooth, strength... or your own recipe.

    Example: dipstats list calhamer --as-of 1985 --since 1984 --top 20
    """
    from dipstats.ratings.recipe import load_recipe
    from dipstats.reports.asked import asked_list

    recipe = load_recipe(name)
    games = narrowed(recipe.games, variant, zine, power, start, end, issues, irregular)
    table, history = asked_list(
        reading(context), recipe, games, day(as_of), day(since), best_countries, min_games, top
    )
    choices.tell_unknown_variants(history, games)
    choices.deliver(table, style, out, history.invented)


@app.command()
def explain(
    context: typer.Context,
    name: choices.RecipeArgument,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="A name, or part of one.")],
    as_of: choices.AsOf = None,
    variant: choices.Variants = None,
    zine: choices.Zines = None,
    power: choices.Powers = None,
    start: choices.From = None,
    end: choices.To = None,
    issues: choices.Issues = None,
    irregular: choices.Irregular = False,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Show one player's score game by game, with the games left out and why.

    Example: dipstats explain calhamer "James Wall"
    """
    from dipstats.ratings.careers import game_points
    from dipstats.ratings.lists import ranked
    from dipstats.ratings.recipe import load_recipe
    from dipstats.ratings.scoring import score_games
    from dipstats.registry.history import load_history
    from dipstats.registry.names import PERSON, find_name
    from dipstats.reports.lists import explanation_table

    recipe = load_recipe(name)
    games = narrowed(recipe.games, variant, zine, power, start, end, issues, irregular)
    recipe, on = replace(recipe, games=games), day(as_of)
    with reading(context) as archive:
        person = find_name(archive, PERSON, player)
        history = load_history(archive)
    scored = score_games(history, recipe, on)
    theirs = replace(history, tenures=history.tenures.filter(person_id=person[0]))
    table = explanation_table(
        ranked(history, recipe, scored), game_points(theirs, recipe, scored).collect(), person
    )
    choices.tell_unknown_variants(history, games)
    choices.deliver(table, style, out, history.invented)


@app.command()
def compare(
    context: typer.Context,
    first: choices.RecipeArgument,
    second: choices.RecipeArgument,
    as_of: choices.AsOf = None,
    variant: choices.Variants = None,
    zine: choices.Zines = None,
    power: choices.Powers = None,
    start: choices.From = None,
    end: choices.To = None,
    issues: choices.Issues = None,
    irregular: choices.Irregular = False,
    top: choices.Top = None,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Set two rating lists side by side.

    Example: dipstats compare calhamer ipr --top 20
    """
    from dipstats.ratings.lists import rating_list
    from dipstats.ratings.recipe import load_recipe
    from dipstats.registry.history import load_history
    from dipstats.reports.lists import comparison_table

    chosen, on = (variant, zine, power, start, end, issues, irregular), day(as_of)
    recipes = [
        replace(recipe, games=narrowed(recipe.games, *chosen))
        for recipe in map(load_recipe, (first, second))
    ]
    with reading(context) as archive:
        history = load_history(archive)
    a, b = (rating_list(history, recipe, on) for recipe in recipes)
    choices.tell_unknown_variants(history, recipes[0].games)
    choices.deliver(comparison_table(a, b, top), style, out, history.invented)


@app.command()
def recipe(
    name: Annotated[
        str | None, typer.Argument(metavar="[RECIPE]", help="The one to print.")
    ] = None,
    style: FormatOption = Format.table,
) -> None:
    """Name the built-in lists, or print one's recipe to copy and edit.

    Example: dipstats recipe dragonstooth > mine.toml
    """
    from dipstats.ratings.recipe import built_in_names, load_recipe, recipe_text

    if name:
        load_recipe(name)
        sys.stdout.write(recipe_text(name))
        return
    import polars as pl

    from dipstats.reports.tables import Table

    recipes = map(load_recipe, built_in_names())
    frame = pl.DataFrame(
        {"recipe": each.name, "title": each.full_title, "about": each.about} for each in recipes
    )
    notes = ["`dipstats list RECIPE` computes one, and `dipstats recipe RECIPE` prints its file."]
    show(Table(frame, "Built-in lists", notes, frame.drop("about")), style)
