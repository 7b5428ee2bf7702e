"""Finding, loading and storing games."""

from collections.abc import Iterable, Sequence

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.batch import COLUMNS, Batch
from dipstats.registry.numbers import parse_number
from dipstats.registry.records import Game
from dipstats.registry.variants import Variants

_PUBLIC = {
    "games": "registry",
    "seats": "results",
    "centres": "charts",
    "tenures": "(SELECT rosters.* REPLACE (names.name AS name)"
    " FROM rosters LEFT JOIN names ON name_id = person_id)",
    "hosts": "(SELECT hostings.* REPLACE (names.name AS name)"
    " FROM hostings JOIN names USING (name_id))",
}


def game_key(name: str) -> str:
    """What `numbers.key` holds for a name."""
    return str(parse_number(name) or " ".join(name.split()).lower())


def find_game(archive: Archive, text: str) -> int:
    """The game with that number, however it is written, or else with that label."""
    key = game_key(text)
    rows = archive.rows("SELECT game_id, name FROM numbers WHERE lower(key) = lower(?)", key)
    # Case alone tells 1966CF from 1966Cf, so a number in one case may fit a Miller number too.
    typed_exactly = key == "".join(text.split()) or not (text.isupper() or text.islower())
    exact = [row for row in rows if game_key(row[1]) == key]
    if exact and (typed_exactly or len(rows) == 1):
        return int(exact[0][0])
    if rows and not exact and len(rows) == 1:
        raise DipstatsError(f"There is no game {key}. Did you mean {rows[0][1]}? Case matters.")
    rows = rows or archive.rows(
        "SELECT game_id, name FROM games WHERE lower(label) = lower(?)", text.strip()
    )
    if len(rows) == 1:
        return int(rows[0][0])
    if rows:
        names = sorted(name for _, name in rows)
        raise DipstatsError(f"'{text}' could be {' or '.join(names[:12])}. Write the one you mean.")
    raise DipstatsError(f"There is no game '{text}'. `dipstats games` lists those there are.")


def among(ids: Iterable[int]) -> str:
    """A condition on game_id. It is spelled out so that DuckDB can skip the other rows."""
    wanted = sorted(map(int, ids))
    if not wanted:
        return "false"
    between = f"game_id BETWEEN {wanted[0]} AND {wanted[-1]}"
    if wanted[-1] - wanted[0] < len(set(wanted)):
        return between
    return f"{between} AND game_id IN (SELECT unnest('{wanted}'::INTEGER[]))"


def load_batch(
    archive: Archive, ids: Iterable[int] | None = None, public: bool = False, moves: bool = True
) -> Batch:
    where = "true" if ids is None else among(ids)
    views = _PUBLIC if public else {}
    batch = Batch(
        {
            table: archive.frame(
                f"SELECT {', '.join(columns)} FROM {views.get(table, table)} WHERE {where}"
            )
            for table, columns in COLUMNS.items()
            if moves or table != "moves"
        }
    )
    return batch.changed(games=batch["games"].sort("game_id"))


def load_games(archive: Archive, ids: Iterable[int] | None = None) -> list[Game]:
    """Games just as they were recorded, secret players included."""
    return load_batch(archive, ids).games()


def public_games(archive: Archive, ids: Iterable[int] | None = None) -> list[Game]:
    """Games as readers see them: replayed facts filled in, main spellings, no secret players.

    Moves are left out: see `verdicts.recorded_moves`.
    """
    return load_batch(archive, ids, public=True, moves=False).games()


def add_batch(change: Change, batch: Batch) -> None:
    """Store a completed batch whose game ids are final."""
    for table, frame in (batch.tables | {"numbers": batch.numbers()}).items():
        change.add(table, frame)


def add_games(change: Change, games: Sequence[Game]) -> None:
    add_batch(change, Batch.of(games).completed(Variants(change.archive)))


def remove_games(change: Change, ids: Iterable[int]) -> None:
    where = among(ids)
    for table in COLUMNS:
        change.remove(table, where)


def save_games(change: Change, games: Sequence[Game]) -> None:
    """Store games that have ids, in place of what is held. Only tables that differ are written."""
    batch = Batch.of(games).completed(Variants(change.archive))
    held = load_batch(change.archive, batch["games"]["game_id"])
    for table, frame in batch.tables.items():
        differing = pl.concat([_lacking(frame, held[table]), _lacking(held[table], frame)])
        if len(differing):
            change.remove(table, among(differing))
            rows = batch.numbers() if table == "numbers" else frame
            change.add(table, rows.filter(pl.col("game_id").is_in(differing.implode())))


def news_in(batch: Batch, held: Batch) -> pl.Series:
    """The ids of the games of which `batch` has a row that `held` lacks."""
    return pl.concat([_lacking(batch[table], held[table]) for table in COLUMNS]).unique()


def _lacking(frame: pl.DataFrame, other: pl.DataFrame) -> pl.Series:
    return frame.join(other, on=frame.columns, how="anti", nulls_equal=True)["game_id"].unique()


def held_names(archive: Archive) -> pl.DataFrame:
    """key, kind, variant: every name that a held game answers to."""
    return archive.frame("SELECT key, kind, variant FROM numbers JOIN games USING (game_id)")


def name_of(archive: Archive, game_id: int) -> str:
    return str(archive.value("SELECT name FROM games WHERE game_id = ?", game_id))


def game_order(archive: Archive, frame: pl.DataFrame) -> pl.DataFrame:
    """Sort a frame that has game_id: by year, Boardman before Miller, 1968Z before 1968AA."""
    places = archive.frame(
        "SELECT game_id, year, kind, serial, name FROM numbers JOIN games USING (game_id, name)"
        f" WHERE {among(frame['game_id'].unique())}"
    )
    order = places.sort("year", "kind", "serial", "name", nulls_last=True).select("game_id")
    return order.join(frame, on="game_id", maintain_order="left_right")
