"""Entering games: new ones in bulk, and news of held ones fact by fact."""

import shlex

import polars as pl

from dipstats.registry.batch import Batch
from dipstats.registry.games import add_batch, load_batch, news_in
from dipstats.registry.intake import Intake
from dipstats.registry.merger import Merger
from dipstats.registry.names import PERSON, ZINE, Forgotten, enter_names
from dipstats.registry.variants import Variants

_SHEET = r"(?i)\.(csv|tsv|xlsx?|ods)\b"  # A zine, unlike a file, may be cited by many sheets.
_NEW_AT_ONCE = 20_000
_CHUNK = 5000  # games held as objects at one time


def enter_games(intake: Intake, batch: Batch) -> None:
    archive = intake.change.archive
    batch = _with_names_entered(intake, batch).completed(Variants(archive))
    held_keys = archive.frame("SELECT key, game_id AS held_id FROM numbers")
    names = (
        batch.numbers()
        .join(held_keys, on="key", how="left")
        .with_columns(repeated=pl.col("key").is_duplicated())
        .group_by("game_id")
        .agg(pl.col("held_id").max(), pl.col("repeated").any())
        .sort("game_id")
    )
    is_new = pl.col("held_id").is_null() & ~pl.col("repeated")
    _add_new(intake, batch, names.filter(is_new)["game_id"])

    rest = names.filter(~is_new)
    _point_out_erased(intake, batch, rest)
    intake.met.update(rest["held_id"].drop_nulls())
    merger = Merger(intake) if len(rest) else None
    for chunk in rest.iter_slices(_CHUNK):
        pieces = batch.only(chunk["game_id"])
        same = _restated(intake, pieces, chunk.filter(~pl.col("repeated")))
        news = pieces.only(chunk.filter(~pl.col("game_id").is_in(same.implode()))["game_id"])
        if merger and len(news):
            merger.merge(news.games())
    intake.games["unchanged"] = len(intake.met - intake.touched)


def _add_new(intake: Intake, batch: Batch, ids: pl.Series) -> None:
    """In slices, which bounds the memory and keeps each game's rows close together in the file."""
    for start in range(0, len(ids), _NEW_AT_ONCE):
        some = ids.slice(start, _NEW_AT_ONCE)
        first = intake.change.archive.next_id("games", "game_id")
        new_ids = pl.int_range(first, first + len(some), eager=True)
        add_batch(intake.change, batch.only(some).renumbered(some, new_ids))
        intake.games["added"] += len(some)
        intake.touched.update(new_ids)


def _point_out_erased(intake: Intake, batch: Batch, held: pl.DataFrame) -> None:
    """A blank contradicts nothing, but a result that its own sheet has lost may have been wrong."""
    undecided = batch["games"].filter(pl.col("status").ne_missing("finished"))
    own = batch["citations"].filter(pl.col("source").str.contains(_SHEET))
    silent = held.join(undecided, on="game_id", how="semi").join(own, on="game_id")
    if silent.is_empty():
        return
    with intake.change.archive.lend("silent", silent.select(game_id="held_id", source="source")):
        erased = intake.change.archive.rows("""
            SELECT game_id, name, silent.source FROM silent JOIN games USING (game_id)
            JOIN citations USING (game_id)
            WHERE status = 'finished' AND (seq = 0 OR fact = 'result')
            GROUP BY ALL HAVING arg_max(citations.source, seq) = silent.source ORDER BY 1
        """)
    for game_id, name, source in erased:
        if game_id not in intake.touched:
            advice = f"If it was wrong: dipstats correct {shlex.quote(name)} status running"
            intake.report("note", name, f"{source} no longer gives its result. {advice}")


def _restated(intake: Intake, pieces: Batch, names: pl.DataFrame) -> pl.Series:
    """The pieces of which the archive holds every row. They need no closer look."""
    if intake.accept:  # A corrected file may also take back what it said before.
        return names["game_id"].clear()
    names = names.filter(pl.col("held_id").is_unique())
    archive = intake.change.archive
    held_ids = names["held_id"]
    stated = pieces.only(names["game_id"]).renumbered(names["game_id"], held_ids)
    differing = news_in(stated, load_batch(archive, held_ids))
    return names.filter(~pl.col("held_id").is_in(differing.implode()))["game_id"]


def _with_names_entered(intake: Intake, batch: Batch) -> Batch:
    """Enter the people and zines, and put pseudonyms for anyone who was forgotten."""
    tenures, hosts = batch["tenures"], batch["hosts"]
    is_zine = pl.col("role") == "zine"

    def spellings(*frames: pl.DataFrame) -> list[str]:
        names = pl.concat([frame["name"] for frame in frames])
        return names.drop_nulls().unique(maintain_order=True).to_list()

    stored = enter_names(intake.change, ZINE, spellings(hosts.filter(is_zine)))
    stored |= enter_names(intake.change, PERSON, spellings(tenures, hosts.filter(~is_zine)))
    forgotten = Forgotten(intake.change.archive)
    if not forgotten.salt:
        return batch
    name = pl.col("name").replace(stored)

    def scrubbed(frame: pl.DataFrame, *columns: str) -> pl.DataFrame:
        return frame.with_columns(
            pl.col(c).replace({t: forgotten.scrub(t) for t in frame[c].drop_nulls().unique()})
            for c in columns
        )

    return batch.changed(
        tenures=tenures.with_columns(name),
        hosts=hosts.with_columns(name),
        games=scrubbed(batch["games"], "name", "label", "variant", "irregular", "note"),
        numbers=scrubbed(batch["numbers"], "name"),
        citations=scrubbed(batch["citations"], "source"),
    )
