"""The `dipstats` command."""

import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from dipstats.cli.common import tell
from dipstats.errors import DipstatsError, WrongCall

# Each of these modules has a Typer `app`. Help lists their commands in this order.
MODULES: tuple[str, ...] = (
    # Readers
    "browsing",
    "site",
    # Statisticians
    "lists",
    "powers",
    "editions",
    "strength",
    "polls",
    "printed",
    "simulate",
    # Custodians
    "importing",
    "replaying",
    "registering",
    "life",
    "people",
    "keeping",
    "bulletin",
)

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in MODULES:
    app.add_typer(import_module(f"dipstats.cli.{module}").app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dipstats {version('dipstats')}")
        raise typer.Exit


@app.callback()
def dipstats(
    context: typer.Context,
    db: Annotated[
        Path, typer.Option(envvar="DIPSTATS_DB", metavar="FILE", help="The archive.")
    ] = Path("data/db/archive.duckdb"),
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """The statistics and ratings database of the Diplomacy hobby.

    Example: dipstats build
    """
    context.obj = db


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except DipstatsError as error:
        tell(str(error))
        sys.exit(2 if isinstance(error, WrongCall) else 1)
    except OSError as error:
        tell(f"{error.filename or 'dipstats'}: {error.strerror or error}")
        sys.exit(1)
