"""Builds a format 1 archive at the path given, with no help from dipstats."""

import sys
from pathlib import Path

import duckdb

HERE = Path(__file__).parent


def build(path):
    settings = {"storage_compatibility_version": "v1.4.0", "autoinstall_known_extensions": False}
    with duckdb.connect(path, config=settings) as archive:
        archive.execute((HERE / "schema.sql").read_text("utf-8"))
        archive.execute("DELETE FROM variants")  # The rows include the built-in ones.
        for file in sorted(HERE.rglob("*.table.csv")):
            archive.execute(
                f"INSERT INTO {file.name.rpartition('-')[0]} BY NAME"
                " FROM read_csv(?, header = true, delim = ',', all_varchar = true)",
                [str(file)],
            )


if __name__ == "__main__":
    build(sys.argv[1])
