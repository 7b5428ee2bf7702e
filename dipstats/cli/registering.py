"""`register`, and the blocks and variants that numbers depend on."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.common import (
    Format,
    FormatOption,
    SourceOption,
    changing,
    reading,
    show,
    tell,
    typed,
)
from dipstats.errors import DipstatsError, WrongCall

if TYPE_CHECKING:
    from dipstats.registry.issuing import Block

app = typer.Typer()
blocks = typer.Typer(no_args_is_help=True)
variants = typer.Typer(no_args_is_help=True)
app.add_typer(blocks, name="block", help="Lend runs of numbers.\n\nExample: dipstats block list")
app.add_typer(variants, name="variant", help="Keep the variants.\n\nExample: dipstats variant list")

Year = Annotated[int | None, typer.Option(min=0, max=2199, help="Default: this year.")]
Letters = Annotated[str, typer.Argument(metavar="LETTERS", help="The first and last, as KA-LZ.")]
IsMiller = Annotated[bool, typer.Option("--miller", help="Miller numbers, not Boardman numbers.")]


@app.command()
def register(
    context: typer.Context,
    year: Year = None,
    variant: Annotated[str | None, typer.Option(help="A variant's name or designator.")] = None,
    zine: Annotated[str | None, typer.Option(help="The zine that carries the game.")] = None,
    gm: Annotated[str | None, typer.Option(help="The gamesmaster.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="POWER=NAME", help="Repeat for each power.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="What the zine calls the game.")] = None,
    started: Annotated[str | None, typer.Option(metavar="DATE", help="When it started.")] = None,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Keep the players secret until it ends.")
    ] = False,
    block: Annotated[
        str | None, typer.Option(help="Issue from a lent block: its letters or custodian.")
    ] = None,
    number: Annotated[str | None, typer.Option(help="Record a number given elsewhere.")] = None,
    game: Annotated[str | None, typer.Option(help="Number a game that is held already.")] = None,
    no_number: Annotated[
        bool, typer.Option("--no-number", help="Enter the game under its --label for now.")
    ] = False,
    source: SourceOption = None,
) -> None:
    """Issue the next Boardman number, or Miller number of a variant, and print it.

    Example: dipstats register --zine Graustark --gm "John Boardman" --player "A=Ann Abel"
    """
    from dipstats.registry import registering

    if sum(map(bool, (block, number, no_number))) > 1 or (no_number and (game or not label)):
        raise WrongCall("Give one of --block, --number and --no-number; the last needs --label.")
    facts = {"zine": zine, "gm": gm, "label": label, "started": started}
    facts["anonymous"] = "yes" if anonymous else None
    for seat in player or ():
        power, _, name = seat.replace(":", "=", "=" not in seat).partition("=")
        if not name.strip() or f"{power} players" in facts:
            raise WrongCall(f"Write each power once, like --player \"A=Ann Abel\", not '{seat}'.")
        facts[f"{power} players"] = name
    request = registering.Request(
        None if year is None else _year(year), typed(variant), block, number, game, not no_number
    )
    known = {fact: value for fact, text in facts.items() if (value := typed(text))}
    with changing(context, "register", create=True) as change:
        issued = registering.register(change, request, known, source)
    print(issued)


def _year(year: int | None) -> int:
    from dipstats.registry.numbers import full_year

    if year is not None and 100 <= year < 1900:
        raise WrongCall(f"{year} is not a year of the hobby.")
    return date.today().year if year is None else full_year(year)


def _block(letters: str, year: int | None, miller: bool, custodian: str = "anyone") -> Block:
    from dipstats.registry.issuing import parse_block
    from dipstats.registry.numbers import BOARDMAN, MILLER

    return parse_block(MILLER if miller else BOARDMAN, _year(year), letters, custodian)


@blocks.command("add")
def add_block(
    context: typer.Context,
    letters: Letters,
    custodian: Annotated[str, typer.Argument(metavar="CUSTODIAN", help="Who borrows it.")],
    year: Year = None,
    miller: IsMiller = False,
) -> None:
    """Lend a block of a year's numbers, which `register` then skips.

    Example: dipstats block add KA-LZ Internet --year 1994
    """
    from dipstats.registry.issuing import lend

    block = _block(letters, year, miller, custodian)
    summary = f"lend {block.year}{block.letters} to {custodian}"
    with changing(context, summary, create=True) as change:
        lend(change, block)
    tell(f"{block.year}{block.letters} is lent to {custodian}.")


@blocks.command("remove")
def remove_block(
    context: typer.Context, letters: Letters, year: Year = None, miller: IsMiller = False
) -> None:
    """Take a block back. Numbers issued from it then count as this custodian's own.

    Example: dipstats block remove KA-LZ --year 1994
    """
    from dipstats.registry.issuing import take_back

    block = _block(letters, year, miller)
    with changing(context, f"take back {block.year}{block.letters}") as change:
        take_back(change, block)
    tell(f"{block.year}{block.letters} is no longer lent.")


@blocks.command("list")
def list_blocks(context: typer.Context, style: FormatOption = Format.table) -> None:
    """List the blocks that are lent.

    Example: dipstats block list
    """
    from dipstats.reports.registers import blocks_frame
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        frame = blocks_frame(archive)
    show(Table(frame, notes=["No blocks are lent."] * frame.is_empty()), style)


@variants.command("add")
def add_variant(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    designator: Annotated[str | None, typer.Option(help="Such as rb32.")] = None,
    powers: Annotated[str | None, typer.Option(help="Separated by commas.")] = None,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Its players are secret until a game ends.")
    ] = False,
    map_name: Annotated[
        str | None, typer.Option("--map", help="`standard`, or a map that was imported.")
    ] = None,
) -> None:
    """Add a variant, or change what is known of one.

    Example: dipstats variant add Hundred --designator hw01 --powers "Burgundy, England, France"
    """
    from dipstats.registry.desk import CUSTODIAN
    from dipstats.registry.entries import VariantList
    from dipstats.registry.intake import Intake
    from dipstats.registry.variants import map_names, new_variant

    variant = new_variant(typed(name) or "", designator, powers, anonymous, map_name, CUSTODIAN)
    with changing(context, f"variant {variant.name}", create=True) as change:
        if variant.map not in (None, "standard", *map_names(change.archive)):
            raise DipstatsError(f"There is no map '{variant.map}'. Import its file first.")
        VariantList([variant]).enter(Intake(change, accept=True))
    tell(f"{variant.name} is {'recorded' if change.wrote else 'known already'}.")


@variants.command("list")
def list_variants(context: typer.Context, style: FormatOption = Format.table) -> None:
    """List the variants.

    Example: dipstats variant list
    """
    from dipstats.reports.registers import variants_frame
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        frame = variants_frame(archive)
    show(Table(frame, shown=frame.drop("source")), style)
