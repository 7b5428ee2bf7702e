"""What the strength rating predicts, and how well any list predicts."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli import choices
from dipstats.cli.common import Format, FormatOption, progress, reading
from dipstats.errors import WrongCall
from dipstats.ratings.narrowing import day

if TYPE_CHECKING:
    from dipstats.ratings.recipe import Recipe

app = typer.Typer()

StrengthRecipe = Annotated[
    str, typer.Option("--recipe", metavar="FILE", help="Your own copy of the strength recipe.")
]


@app.command()
def chances(
    context: typer.Context,
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER...",
            help="A name for each power, from Austria to Turkey, or POWER=NAME for some of them."
            " '?' and a power left out stand for a newcomer.",
        ),
    ],
    variant: Annotated[
        str | None, typer.Option(metavar="NAME", help="A board of this variant.")
    ] = None,
    recipe: StrengthRecipe = "strength",
    as_of: choices.AsOf = None,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Give each seat's chances on a proposed board, by the strength rating.

    Example: dipstats chances "France=James Wall" "Turkey=Kathy Byrne"
    """
    from dipstats.ratings.scoring import games_for, play_for
    from dipstats.ratings.strength.chances import board_chances
    from dipstats.ratings.strength.fit import fit
    from dipstats.ratings.strength.seating import NEWCOMER, seating, variant_powers
    from dipstats.registry.history import load_history
    from dipstats.registry.names import PERSON, find_name
    from dipstats.reports.strength import chances_table

    chosen, on = _strength_recipe(recipe), day(as_of)
    with reading(context) as archive:
        history = load_history(archive)
        variant, powers = variant_powers(history, variant)
        board = {
            power: None if name == NEWCOMER else find_name(archive, PERSON, name)[0]
            for power, name in seating(players, powers).items()
        }
    if variant:
        games = replace(chosen.games, variants=(*chosen.games.variants, variant))
        chosen = replace(chosen, games=games)
    seats = board_chances(fit(play_for(history, chosen, on), chosen.constants), board, variant)
    table = chances_table(seats, history.people, games_for(history, chosen, on))
    choices.deliver(table, style, out, history.invented)


@app.command()
def handicaps(
    context: typer.Context,
    variant: choices.Variants = None,
    recipe: StrengthRecipe = "strength",
    as_of: choices.AsOf = None,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Show what each power is worth in rating points, allowing for who played it.

    Example: dipstats handicaps --variant all
    """
    from dipstats.ratings.scoring import games_for, play_for
    from dipstats.ratings.strength.fit import fit
    from dipstats.registry.history import load_history
    from dipstats.reports.strength import handicaps_table

    chosen, on = _of_variants(_strength_recipe(recipe), variant), day(as_of)
    with reading(context) as archive:
        history = load_history(archive)
    fitted = fit(play_for(history, chosen, on), chosen.constants)
    table = handicaps_table(fitted, games_for(history, chosen, on))
    choices.deliver(table, style, out, history.invented)


@app.command()
def backtest(
    context: typer.Context,
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[RECIPE]...",
            help="Built-in lists or TOML files. Default: strength, ghost, jdpr, calhamer and ipr.",
        ),
    ] = None,
    after: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Predict the results after this. Default: the later half."
        ),
    ] = None,
    rounds: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="How often each list is drawn up anew.")
    ] = 10,
    variant: choices.Variants = None,
    powers: Annotated[
        bool, typer.Option("--powers", help="Let every list allow for the power played.")
    ] = False,
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Set predictions beside outcomes, in bands.")
    ] = False,
    out: choices.Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Test which lists predict results: fit on earlier games, and predict later ones.

    Example: dipstats backtest strength ghost mine.toml
    """
    from dipstats.ratings import backtest as testing
    from dipstats.ratings.recipe import load_recipe
    from dipstats.registry.history import load_history
    from dipstats.reports.strength import backtest_table, calibration_table

    names = names or ["strength", "ghost", "jdpr", "calhamer", "ipr"]
    recipes = {name: _of_variants(load_recipe(name), variant) for name in names}
    first = day(after)
    with reading(context) as archive:
        history = load_history(archive)
    trial = testing.plan_trial(history, list(recipes.values()), first, rounds)
    listers = {
        name + " (a reconstruction)" * recipe.reconstruction: testing.lister(history, recipe)
        for name, recipe in recipes.items()
    }
    with progress("Backtesting") as advance:
        tested = testing.backtest(trial, listers, powers, advance)
    table = calibration_table(tested) if calibration else backtest_table(tested)
    choices.deliver(table, style, out, history.invented)


def _strength_recipe(name: str) -> Recipe:
    from dipstats.ratings.recipe import load_recipe

    recipe = load_recipe(name)
    if recipe.scoring != "strength":
        raise WrongCall(f"'{name}' is scored as {recipe.scoring}, and this needs strength.")
    return recipe


def _of_variants(recipe: Recipe, variants: list[str] | None) -> Recipe:
    games = replace(recipe.games, variants=tuple(variants or recipe.games.variants))
    return replace(recipe, games=games)
