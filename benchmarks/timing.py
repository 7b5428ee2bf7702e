"""The two ways in which the benchmarks measure: in this process, and as a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

DIPSTATS = Path(sys.executable).with_name("dipstats")


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the command and its workers
    megabytes: float  # at the peak of its largest process


def cpu_seconds(work: Callable[[], object]) -> float:
    """Counting every thread."""
    start = time.process_time()
    work()
    return time.process_time() - start


def run(*command: object, allowed: tuple[int, ...] = (0,)) -> Usage:
    start = time.perf_counter()
    arguments = list(map(str, command))
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert process.stderr
        said = process.stderr.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in allowed:
        sys.exit(f"{' '.join(arguments)} failed:\n{said}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def printed(*command: object) -> str:
    arguments = list(map(str, command))
    return subprocess.run(arguments, capture_output=True, check=True, text=True).stdout
