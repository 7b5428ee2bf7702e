"""Runs every benchmark, each in its own process, and prints their tables as Markdown."""

import os
import platform
import subprocess
import sys

HARDER_HOBBY = "commands --sizes 10000 100000 --seed 5 --leaving 4 --length 2 --similar-names 0.3"

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for call in ("replay", "readers", "lists", "strength", "site", "commands", HARDER_HOBBY):
    print(f"\n## {call}\n", flush=True)
    subprocess.run([sys.executable, "-m", *f"benchmarks.{call}".split()], check=True)
