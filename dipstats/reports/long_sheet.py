"""Games as the long sheet that `import` reads back."""

import polars as pl

from dipstats.registry.batch import GAME_FACTS, Batch
from dipstats.registry.chains import CIVIL_DISORDER, NO_NAME, NOBODY, Holders, chain_text
from dipstats.registry.records import Tenure

_SEAT = ["game_id", "power"]


def long_sheet(batch: Batch) -> pl.DataFrame:
    """A game's own columns stand on its first row, and a power's on its last."""
    name = pl.col("name")
    awkward = name.str.to_lowercase().is_in(CIVIL_DISORDER) | name.str.contains(
        f'{NOBODY}|{NO_NAME}|^[*"]|\\*$| & '
    )
    tenures = batch["tenures"].select(
        *_SEAT,
        "seq",
        player=pl.when(awkward).then('"' + name + '"').otherwise(name).fill_null("CD"),
        **{"from": "since", "to": "until", "left": "reason"},
        standby=pl.when("standby").then(pl.lit("yes")),
        shared=pl.when("shared").then(pl.lit("yes")),
    )
    seats = batch["seats"].join(_charts(batch), on=_SEAT, how="left")
    games = _games(batch)
    rows = (
        games.select("game_id", "game")
        .join(seats.select(_SEAT).join(tenures, on=_SEAT, how="left"), on="game_id", how="left")
        .sort(*_SEAT, "seq")
        .with_columns(
            first=pl.col("game_id").is_first_distinct(), last=pl.struct(_SEAT).is_last_distinct()
        )
        .join(seats.with_columns(last=True), on=[*_SEAT, "last"], how="left", maintain_order="left")
        .join(
            games.drop("game").with_columns(first=True),
            on=["game_id", "first"],
            how="left",
            maintain_order="left",
        )
        .drop("game_id", "seq", "first", "last")
    )
    years = [column for column in rows.columns if column.isdigit()]
    rows = rows.select(pl.exclude(years), *years).rename(lambda column: column.replace("_", " "))
    return rows.select(c for c in rows if c.name in ("game", "power") or c.is_not_null().any())


def _charts(batch: Batch) -> pl.DataFrame:
    years = batch["centres"]["year"].unique().sort()
    count = pl.col("centres")
    return (
        batch["centres"]
        .group_by(_SEAT)
        .agg(count.filter(pl.col("year") == year).first().alias(f"{year:04}") for year in years)
    )


def _games(batch: Batch) -> pl.DataFrame:
    games = batch["games"]
    also = batch["numbers"].join(games, on=["game_id", "name"], how="anti").sort("name")
    extras = [
        also.group_by("game_id").agg(also=pl.col("name").str.join("; ")),
        _hosts(batch, "zine", "zines"),
        _hosts(batch, "gm", "gms"),
        batch["citations"].filter(seq=0).select("game_id", "source", source_date="dated"),
    ]
    games = games.select("game_id", *GAME_FACTS, game="name")
    for extra in extras:
        games = games.join(extra, on="game_id", how="left")
    return games


def _hosts(batch: Batch, role: str, holders: Holders) -> pl.DataFrame:
    chains: dict[int, list[Tenure]] = {}
    for game_id, _, _, *tenure in batch["hosts"].filter(role=role).sort("seq").rows():
        chains.setdefault(game_id, []).append(Tenure(*tenure))
    texts = {chain: chain_text(chain, holders) for chain in set(map(tuple, chains.values()))}
    rows = [(game_id, texts[tuple(chain)]) for game_id, chain in chains.items()]
    return pl.DataFrame(rows, {"game_id": pl.Int32(), role: pl.String()}, orient="row")
