"""Runs inside a process under test: every command's example, each on a fresh copy of a folder."""

import json
import os
import shutil
import sys
import traceback
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from dipstats.cli.main import main
from tests.examples import every_example

QUICKER = {
    "build": ["build"],
    "simulate": ["simulate", "--games", "3", "--seed", "1", "--out", "demo"],
    "chart": ["chart", "leaders", "calhamer", "--out", "leaders.html"],
    "position": ["position", "1991AJ", "--save", "board.svg"],
}


def calls():
    return every_example() | QUICKER


def _refuse_the_network(event, _):
    if event.startswith("socket.") and event != "socket.gethostname":
        raise AssertionError(f"used the network: {event}")


def _closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer


def sweep():
    """Writes each command's exit status and messages, or its traceback, to a JSON file."""
    condition, template, report = sys.argv[1], *map(Path, sys.argv[2:])
    sys.addaudithook(_refuse_the_network)
    outcomes, stdout = {}, sys.stdout
    for count, (name, arguments) in enumerate(calls().items()):
        folder = template if condition == "read-only" else report.with_name(str(count))
        if folder != template:
            shutil.copytree(template, folder)
        os.chdir(folder)
        if condition == "closed pipe":
            os.dup2(_closed_pipe(), 1)
        else:
            os.dup2(os.open("/dev/full" if condition == "full" else os.devnull, os.O_WRONLY), 1)
        sys.argv, sys.stdout = ["dipstats", *arguments], stdout
        try:
            with redirect_stderr(StringIO()) as said:
                main()
        except SystemExit as end:
            outcomes[name] = end.code or 0, said.getvalue()
        except BaseException:
            outcomes[name] = "crashed", traceback.format_exc()
        # A real process would have ended, and taken what it could not write with it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        stdout.flush()
        if folder != template:
            shutil.rmtree(folder)
    report.write_text(json.dumps(outcomes))
