"""What a reader of sheets must know beyond the sheet."""

from dataclasses import dataclass

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.games import held_names
from dipstats.registry.variants import Variants


@dataclass(frozen=True)
class Context:
    archive: Archive
    day_first: bool | None = None  # how to read 02/03/1985, if the user has said

    def variants(self) -> Variants:
        return Variants(self.archive)

    def held(self) -> pl.DataFrame:
        return held_names(self.archive)
