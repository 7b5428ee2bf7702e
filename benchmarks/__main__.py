"""Runs every benchmark, each in its own process, and prints their tables as Markdown."""

import os
import platform
import subprocess
import sys

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in ("replay", "readers", "lists", "strength", "site", "commands"):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
