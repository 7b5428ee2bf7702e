"""The recorded games in parts small enough to write and to import again."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.batch import Batch
from dipstats.registry.facts import NO_REASON, decoded, set_fact
from dipstats.registry.games import among, load_batch
from dipstats.registry.records import Citation, Game

MOVES_HEADING = "== dipstats moves "  # followed by the game's name and source, as JSON

_GAMES_A_SHEET = 25_000
_MOVES_A_FILE = 500


def secret_games(archive: Archive) -> list[int]:
    return archive.column("SELECT game_id FROM registry WHERE secret")


def maps(archive: Archive) -> list[str]:
    """The definition of each map that was imported."""
    return archive.column("SELECT definition FROM maps ORDER BY name")


def _in_parts(ids: list[int], size: int) -> Iterator[list[int]]:
    return (ids[start : start + size] for start in range(0, len(ids), size))


def game_batches(archive: Archive, private: bool) -> Iterator[Batch]:
    """A game's one source in a sheet is that of its result, which lists may take its date from."""
    for ids in _in_parts(archive.column("SELECT game_id FROM games ORDER BY 1"), _GAMES_A_SHEET):
        batch = load_batch(archive, ids, moves=False)
        cited = batch["citations"].filter((pl.col("seq") == 0) | (pl.col("fact") == "result"))
        cited = cited.sort("seq").unique("game_id", keep="last").with_columns(seq=0)
        yield _guarded(archive, batch.changed(citations=cited), private)


def _guarded(archive: Archive, batch: Batch, private: bool) -> Batch:
    is_open = ~pl.col("game_id").is_in([] if private else secret_games(archive))
    return batch.changed(
        tenures=batch["tenures"].filter(is_open),
        games=batch["games"].with_columns(
            note=pl.when(is_open).then("note"),
            irregular=pl.when(is_open | pl.col("irregular").is_null())
            .then("irregular")
            .otherwise(pl.lit(NO_REASON)),
        ),
    )


def rival_claims(archive: Archive, private: bool) -> Iterator[Batch]:
    """What the other side of each open conflict says. A batch states each game once."""
    rivals: dict[tuple[int, str, int], Game] = {}
    repeats: Counter[tuple[int, str, str]] = Counter()
    for game_id, name, variant, fact, value, source, dated in archive.rows(
        "SELECT game_id, name, variant, fact, value, source, dated FROM claims JOIN games"
        " USING (game_id) WHERE state = 'open' AND fact <> 'moves' ORDER BY claim_id"
    ):
        repeats[game_id, source, fact] += 1
        blank = Game(name, variant=variant, citations=[Citation(source, dated)], game_id=game_id)
        game = rivals.setdefault((game_id, source, repeats[game_id, source, fact]), blank)
        set_fact(game, fact, decoded(fact, value))
    sheets: dict[int, list[Game]] = defaultdict(list)
    stated: Counter[int] = Counter()
    for (game_id, _, _), game in rivals.items():
        stated[game_id] += 1
        sheets[stated[game_id]].append(game)
    return (_guarded(archive, Batch.of(games), private) for games in sheets.values())


def moves_in_parts(archive: Archive) -> Iterator[list[tuple[str, str, str | None, str]]]:
    """(game, source, date, notation). Records that are disputed follow those that are held."""
    for ids in _in_parts(archive.column("SELECT game_id FROM moves ORDER BY 1"), _MOVES_A_FILE):
        yield archive.rows(f"""
            SELECT name, source, dated, notation FROM (
                SELECT game_id, 0 AS rival, source, dated, notation
                FROM moves JOIN citations USING (game_id)
                WHERE {among(ids)} AND (seq = 0 OR fact = 'moves')
                QUALIFY seq = max(seq) OVER (PARTITION BY game_id)
                UNION ALL
                SELECT game_id, claim_id, source, dated, value ->> '$' FROM claims
                WHERE {among(ids)} AND fact = 'moves' AND state = 'open'
            ) JOIN games USING (game_id) ORDER BY game_id, rival
        """)
