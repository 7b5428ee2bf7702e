"""Running dipstats as a real process, in bad conditions."""

import ctypes
import os
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
PATIENCE = 120  # seconds; only a process that hangs comes near it

_MAIN = "from dipstats.cli.main import main; main()"
_HIDDEN = ("DIPSTATS_DB", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")


def python(code, *arguments, env=(), **settings):
    environment = {name: value for name, value in os.environ.items() if name not in _HIDDEN}
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        env=environment | {"PYTHONPATH": str(ROOT)} | dict(env),
        start_new_session=True,  # A signal to its group reaches its workers, and nothing else.
        encoding="utf-8",
        errors="replace",
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        | settings,
    )


def start(*arguments, first="", **settings):
    """`first` is Python code for the process to run before the command."""
    return python(f"{first}\n{_MAIN}", *arguments, **settings)


def finish(process):
    """Its exit status, output and messages, which must hold no traceback."""
    try:
        out, err = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert "Traceback" not in err and "Exception ignored" not in err, err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(*arguments, **settings):
    return finish(start(*arguments, **settings))


def signalled(signal, when, function):
    """Code for `first`: the process group gets a signal just before or after a function runs."""
    return f"from tests.faults.trap import trap; trap({int(signal)}, {when!r}, {function!r})"


def room_for(size):
    """For `preexec_fn`: a disk on which no file can grow past so many bytes."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    return limit


def without_privilege():
    """For `preexec_fn`: root, too, must heed a file's permissions."""
    pr_capbset_drop, cap_dac_override = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0):
        raise OSError("could not drop the privilege")


def files_in(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
