"""An invented hobby, for trying things out."""

from pathlib import Path
from typing import Annotated

import typer

from dipstats.cli.common import tell

app = typer.Typer()


@app.command()
def simulate(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    games: Annotated[int, typer.Option(min=1, max=500_000, help="How many games.")] = 2000,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same files.")] = 1,
    players: Annotated[
        int | None,
        typer.Option(min=10, max=150_000, help="How many people. Default: one to five games."),
    ] = None,
    leaving: Annotated[
        float, typer.Option(min=0, max=20, help="How often players leave; 1 is lifelike.")
    ] = 1.0,
    length: Annotated[
        float, typer.Option(min=1, max=4, help="How long games last; 1 is lifelike.")
    ] = 1.0,
    similar_names: Annotated[
        float, typer.Option(min=0, max=0.5, help="The share of people named like another.")
    ] = 0.03,
    charts: Annotated[bool, typer.Option(help="Give each game its centre chart.")] = True,
    with_moves: Annotated[
        int | None,
        typer.Option(min=0, help="How many games bots play out. Default: 1 in 80, up to 24."),
    ] = None,
) -> None:
    """Write an invented hobby as files that `import` reads.

    Import them into an archive of their own: invented games are never mixed with real ones.

    Example: dipstats simulate --games 2000 --seed 1 --out demo
    """
    from dipstats.invented import folder
    from dipstats.invented.shape import Shape

    shape = Shape(games, seed, players, leaving, length, similar_names, charts, with_moves)
    folder.simulate(shape, out)
    tell(f"Wrote {games:,} invented games to {out}.")
    tell(f"Next: dipstats --db invented.duckdb import {out}")
