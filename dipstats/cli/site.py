"""`build`, `publish` and `chart`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.common import archive_path, progress, reading, tell
from dipstats.cli.importing import run_import
from dipstats.wording import plural

if TYPE_CHECKING:
    from dipstats.reports.site.settings import Settings

app = typer.Typer()

DEMO_GAMES, DEMO_SEED, DEMO_EDITIONS = 2000, 1, 3

OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The site's folder.")]
SettingsOption = Annotated[
    Path | None,
    typer.Option("--settings", metavar="FILE", help="The title and lists. Default: site.toml."),
]


class Chart(StrEnum):
    centres = "centres"
    career = "career"
    leaders = "leaders"
    race = "race"
    powers = "powers"
    growth = "growth"
    lengths = "lengths"
    partners = "partners"
    openings = "openings"
    years = "years"


@app.command()
def build(
    context: typer.Context,
    out: OutOption = Path("site"),
    demo: Annotated[
        bool, typer.Option("--demo", help="Also publish an invented hobby, in the folder demo.")
    ] = False,
    settings_file: SettingsOption = None,
) -> None:
    """Import the printed record, verify it and publish the site.

    The record is data/raw under the current folder, or else the copy that comes with dipstats.

    Example: dipstats build --demo
    """
    from dipstats.reports.site.publish import DEMO
    from dipstats.reports.site.settings import read_settings

    settings = read_settings(settings_file)
    run_import(archive_path(context), [_raw_record()])
    if demo:
        _publish_demo(out / DEMO)
    _publish(archive_path(context), out, settings)
    print(f"Open {(out / 'index.html').resolve()}")


@app.command()
def publish(
    context: typer.Context, out: OutOption = Path("site"), settings_file: SettingsOption = None
) -> None:
    """Verify the archive and write its site, which needs no server and no network.

    Only files that an earlier publish wrote are replaced or removed.

    Example: dipstats publish --out site
    """
    from dipstats.reports.site.settings import read_settings

    _publish(archive_path(context), out, read_settings(settings_file))
    print(f"Open {(out / 'index.html').resolve()}")


@app.command()
def chart(
    context: typer.Context,
    kind: Annotated[Chart, typer.Argument(metavar="CHART", help="One of those above.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Ending in .svg, .png or .html.")],
    subject: Annotated[str | None, typer.Argument(metavar="[SUBJECT]", help="As above.")] = None,
    recipe: Annotated[
        str, typer.Option("--list", metavar="RECIPE", help="The list that a career is rated by.")
    ] = "strength",
) -> None:
    """Save one of the site's charts, for a zine.

    \b
    centres GAME     centres by year         powers           points a game, by power
    career PLAYER    a rating over time      growth           mean centres by year
    leaders LIST     the top twenty          lengths          how long games last
    race LIST        the leaders over time   partners         who draws with whom
    years [ZINE]     games by year           openings POWER   Spring 1901 orders

    For polls and printed tables use --charts with `poll` or `printed`, and for a board
    `position --save`.

    Example: dipstats chart leaders calhamer --out leaders.png
    """
    from dipstats.reports.charts.choosing import chosen_figure
    from dipstats.reports.charts.saving import check_suffix, save

    check_suffix(out)
    with reading(context) as archive:
        figure = chosen_figure(archive, kind, subject, recipe)
    save(figure, out)
    tell(f"Wrote {out}.")


def _raw_record() -> Path:
    package = Path(__file__).parent.parent
    own, in_a_wheel, in_a_checkout = Path("data/raw"), package / "raw", package.parent / "data/raw"
    return next((folder for folder in (own, in_a_wheel) if folder.is_dir()), in_a_checkout)


def _publish(db: Path, out: Path, settings: Settings) -> None:
    from dipstats.reports.site.publish import publish

    with progress("Publishing") as report:
        published = publish(db, out, settings, report)
    verdicts = ", ".join(f"{count:,} {name}" for name, count in sorted(published.verdicts.items()))
    tell(f"Verdicts: {verdicts or 'no games yet'}.")
    if published.faulty:
        names = ", ".join(published.faulty[:10]) + ", ..." * (len(published.faulty) > 10)
        tell(f"The record does not fit the rules in {names}: see `dipstats verify --faults`.")
    if published.conflicts:
        tell(f"{plural(published.conflicts, 'open conflict')}: see `dipstats conflicts`.")
    tell(f"Published {plural(published.pages, 'page')} in {out}.")


def _publish_demo(out: Path) -> None:
    """The invented hobby has an archive of its own, which is thrown away afterwards."""
    from dipstats.invented.folder import simulate
    from dipstats.invented.shape import Shape
    from dipstats.reports.site.settings import demo_settings

    tell(f"Inventing a hobby of {DEMO_GAMES:,} games, to show what a full record can do.")
    with TemporaryDirectory(prefix="dipstats-demo-") as scratch:
        sheets, db = Path(scratch, "invented"), Path(scratch, "demo.duckdb")
        simulate(Shape(DEMO_GAMES, DEMO_SEED), sheets)
        run_import(db, [sheets])
        _freeze_editions(db)
        _publish(db, out, demo_settings())
    tell("Now the real record.")


def _freeze_editions(db: Path) -> None:
    """Editions for the years before the last, as the invented hobby's statistician left them."""
    from dataclasses import replace
    from datetime import date

    from dipstats.ratings.lists import rating_list
    from dipstats.ratings.recipe import load_recipe
    from dipstats.registry import editions, storage
    from dipstats.registry.history import load_history
    from dipstats.reports.lists import as_edition

    with storage.writing(db, False) as archive, archive.change("freeze editions") as change:
        history = load_history(archive)
        for recipe in map(load_recipe, ("calhamer", "ipr")):
            latest = rating_list(history, recipe, None).as_of
            for year in range(latest.year - DEMO_EDITIONS, latest.year) if latest else ():
                listed = rating_list(history, recipe, date(year, 12, 31))
                if len(listed.frame):
                    editions.freeze(change, replace(as_edition(listed), frozen=f"{year + 1}-01-01"))
