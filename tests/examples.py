"""The example in each command's help."""

import shlex

from typer.core import TyperGroup
from typer.main import get_command

from dipstats.cli.catalogue import walk
from dipstats.cli.main import app


def commands():
    return dict(walk(get_command(app)))


def example_of(command):
    """Its arguments, without `dipstats` or a redirection."""
    program, *words = shlex.split(command.help.partition("Example:")[2].partition(" > ")[0])
    assert program == "dipstats"
    return words


def every_example():
    return {
        " ".join(words): example_of(command)
        for words, command in commands().items()
        if not isinstance(command, TyperGroup)
    }
