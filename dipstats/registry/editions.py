"""Frozen, numbered editions of rating lists, which later corrections leave alone."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change


@dataclass(frozen=True)
class Edition:
    """`frame` is the list's own. Its `person_id` is whoever goes by that name today."""

    list: str
    title: str
    as_of: str | None
    notes: Sequence[str]
    layout: Mapping[str, Any]
    frame: pl.DataFrame
    number: int | None = None  # given when it is frozen
    frozen: str | None = None


def freeze(change: Change, edition: Edition) -> int:
    """Store the next edition and give its number, or that of the last if nothing has changed."""
    archive = change.archive
    last = archive.value("SELECT max(edition) FROM editions WHERE list = ?", edition.list)
    if last and _content(load_edition(archive, edition.list, last)) == _content(edition):
        return int(last)
    # An edition that was undone may have been printed, so its number is not used again.
    undone = archive.value("SELECT max(edition) FROM log.editions WHERE list = ?", edition.list)
    number = int(max(last or 0, undone or 0)) + 1
    heading = {
        "list": edition.list,
        "edition": number,
        "title": edition.title,
        "as_of": edition.as_of,
        "frozen": edition.frozen or date.today().isoformat(),
        "notes": "\n".join(edition.notes),
        "layout": json.dumps(edition.layout),
    }
    change.add("editions", [heading])
    rows = _rows(edition).with_row_index("seq")
    change.add("edition_rows", rows.with_columns(list=pl.lit(edition.list), edition=number))
    return number


def editions(archive: Archive) -> pl.DataFrame:
    """list, edition, title, as_of, frozen, players."""
    return archive.frame("""
        SELECT list, edition, title, as_of, frozen, count(*) AS players
        FROM editions JOIN edition_rows USING (list, edition) GROUP BY ALL ORDER BY list, edition
    """)


def load_edition(archive: Archive, name: str, number: int | None = None) -> Edition:
    """One edition of a list: the latest, unless `number` says which."""
    found = archive.rows(
        "SELECT edition, title, as_of, frozen, notes, layout FROM editions"
        " WHERE list = ? AND edition = coalesce(?, edition) ORDER BY edition DESC LIMIT 1",
        *(name, number),
    )
    if not found:
        raise DipstatsError(
            f"There is no edition {f'{number} ' if number else ''}of '{name}'."
            " `dipstats edition list` shows those that there are."
        )
    number, title, as_of, frozen, notes, layout = found[0]
    rows = archive.frame(
        "SELECT player, figures, name_id AS person_id FROM edition_rows"
        " LEFT JOIN (FROM spellings WHERE kind = 'person') ON spelling = player"
        " WHERE list = ? AND edition = ? ORDER BY seq",
        *(name, number),
    )
    figures = pl.read_ndjson(io.StringIO("\n".join(rows["figures"])), infer_schema_length=None)
    frame = figures.hstack(rows.drop("figures")).select(
        "rank", "player", pl.exclude("rank", "player")
    )
    return Edition(name, title, as_of, notes.split("\n"), json.loads(layout), frame, number, frozen)


def _rows(edition: Edition) -> pl.DataFrame:
    figures = pl.struct(pl.exclude("player", "person_id")).struct.json_encode()
    return edition.frame.select("player", figures=figures)


def _content(edition: Edition) -> object:
    return edition.title, list(edition.notes), json.dumps(edition.layout), _rows(edition).rows()
