"""The small registers as the sheets that `import` reads: blocks, variants, zines and aliases."""

import polars as pl

from dipstats.registry import directory, issuing
from dipstats.registry.archive import Archive
from dipstats.registry.variants import Variants


def blocks_frame(archive: Archive) -> pl.DataFrame:
    rows = [(b.letters, b.year, b.custodian, b.kind) for b in issuing.blocks(archive)]
    columns = {
        "block": pl.String(),
        "year": pl.Int32(),
        "custodian": pl.String(),
        "kind": pl.String(),
    }
    return pl.DataFrame(rows, columns, orient="row")


def variants_frame(archive: Archive) -> pl.DataFrame:
    rows = [
        (v.designator, v.name, v.anonymous, v.map, v.powers and "; ".join(v.powers), v.source)
        for v in Variants(archive).all
    ]
    columns = dict.fromkeys(
        ("designator", "variant", "anonymous", "map", "powers", "source"), pl.String
    )
    return pl.DataFrame(rows, {**columns, "anonymous": pl.Boolean}, orient="row")


def register_files(archive: Archive) -> dict[str, pl.DataFrame]:
    return {
        "variants.csv": variants_frame(archive),
        "blocks.csv": blocks_frame(archive),
        "zines.csv": directory.publishers(archive),
        "aliases.csv": directory.aliases(archive),
    }
