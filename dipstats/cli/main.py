"""The `dipstats` command."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from dipstats.cli.catalogue import Catalogue
from dipstats.cli.common import tell
from dipstats.errors import DipstatsError, WrongCall
from dipstats.registry.location import DEFAULT, VARIABLE, locate

app = typer.Typer(
    cls=Catalogue, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dipstats {version('dipstats')}")
        raise typer.Exit


@app.callback()
def dipstats(
    context: typer.Context,
    db: Annotated[
        Path, typer.Option(envvar=VARIABLE, metavar="FILE", help="The archive.")
    ] = DEFAULT,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """The statistics and ratings database of the Diplomacy hobby.

    Example: dipstats build
    """
    context.obj = locate(db)


def main() -> None:
    # A run makes many objects and few cycles, so searching them is mostly wasted, at exit too.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run()
    except DipstatsError as error:
        tell(str(error))
        sys.exit(2 if isinstance(error, WrongCall) else 1)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        sys.exit(1)
    except OSError as error:
        tell(f"{error.filename or 'dipstats'}: {error.strerror or error}")
        sys.exit(1)


def _run() -> None:
    if sys.stdout is None:
        raise WrongCall("Standard output is closed. To discard it, use > /dev/null.")
    for argument in sys.argv[1:]:
        shown = argument.encode(errors="replace").decode()
        if shown != argument and not os.path.lexists(argument):
            raise WrongCall(f"'{shown}' is not UTF-8 text. Set the terminal's encoding to UTF-8.")
    try:
        app()
    finally:
        _flush()


def _flush() -> None:
    """Meet a full disk or a closed pipe here, and not again when Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
