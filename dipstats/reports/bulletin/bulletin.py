"""What a bulletin says, whatever its layout."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from dipstats.ingest.report.layout import FINISHED_GAMES, HELD_BACK, NEW_GAMES
from dipstats.ratings.method import counted
from dipstats.registry.archive import Archive
from dipstats.registry.batch import Batch
from dipstats.registry.bulletins import Contents, Issue
from dipstats.registry.games import load_batch
from dipstats.registry.history import History
from dipstats.registry.invented import NOTICE
from dipstats.registry.records import ENDED, Game
from dipstats.reports.bulletin.summary import summary_tables
from dipstats.reports.bulletin.wording import GameReport, finish_report, start_report
from dipstats.reports.tables import Table

_CHUNK = 2000  # games held as objects at one time


@dataclass(frozen=True)
class Section:
    heading: str
    lead: str
    reports: Iterator[GameReport]


@dataclass(frozen=True)
class Bulletin:
    title: str
    preface: list[str]  # the issue's number or the period covered, and any warning
    sections: list[Section]
    tables: list[Table]


@dataclass(frozen=True)
class Material:
    """All that a bulletin needs from the archive, which can then be closed."""

    contents: Contents
    history: History
    games: Batch


def gather(archive: Archive, history: History, contents: Contents) -> Material:
    ids = pl.concat([contents.new, contents.ended]).unique()
    return Material(contents, history, load_batch(archive, ids, public=True))


def compose(material: Material, title: str, heading: Issue | str) -> Bulletin:
    """`heading` is the issue, or for an unrecorded bulletin the words for what it covers."""
    contents = material.contents
    number = heading.number if isinstance(heading, Issue) else None
    preface = [_masthead(heading) if isinstance(heading, Issue) else heading]
    if material.history.invented:
        preface.append(NOTICE)
    undated = {"start": contents.undated_starts, "result": contents.undated_ends}
    if left_out := [counted(count, noun) for noun, count in undated.items() if count]:
        preface.append(f"Left out for want of a date: {' and '.join(left_out)}.")
    starts = (start_report(game, number) for game in _in_order(_as_starts(material), contents.new))
    ends = (finish_report(game, number) for game in _in_order(material.games, contents.ended))
    sections = [
        Section(NEW_GAMES, _new_lead(material), starts),
        Section(FINISHED_GAMES, _finished_lead(contents), ends),
    ]
    tables = summary_tables(_history_of(material.history, contents.ended))
    return Bulletin(title, preface, sections, [*_held_back(material), *tables])


def _masthead(issue: Issue) -> str:
    return f"Issue {issue.number}" + (f", {issue.dated}" if issue.dated else "")


def _games(count: int) -> str:
    return counted(count, "game") if count else "None"


def _new_lead(material: Material) -> str:
    lead = f"{_games(len(material.contents.new))}."
    if len(_rows_of(material.games["games"], material.contents.new).filter("anonymous")):
        lead += " The players of an anonymous game are secret until it ends."
    return lead


def _finished_lead(contents: Contents) -> str:
    lead = f"{_games(len(contents.ended))}."
    if len(contents.ended):
        lead += " dro = dropped, res = resigned, out = eliminated, CD = civil disorder."
    return lead


def _held_back(material: Material) -> list[Table]:
    if material.contents.held_back.is_empty():
        return []
    frame = _rows_of(material.history.games, material.contents.held_back).select("game")
    note = "Sources disagree about these games. Their results will follow once that is settled."
    return [Table(frame, HELD_BACK, [note])]


def _as_starts(material: Material) -> Batch:
    """A start report has no use for the chart of a game that has ended."""
    batch = material.games
    in_play = batch["games"].filter(~pl.col("status").is_in(ENDED))
    return batch.changed(centres=batch["centres"].join(in_play, on="game_id", how="semi"))


def _history_of(history: History, ids: pl.Series) -> History:
    games, seats, tenures = (
        _rows_of(frame, ids) for frame in (history.games, history.seats, history.tenures)
    )
    return History(games, seats, tenures, history.people)


def _rows_of(frame: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    return ids.to_frame().join(frame, on="game_id", maintain_order="left")


def _in_order(batch: Batch, ids: pl.Series) -> Iterator[Game]:
    """The games one by one, made a chunk at a time so that memory stays small."""
    chunks = ids.to_frame().with_columns(chunk=pl.int_range(pl.len(), dtype=pl.Int32) // _CHUNK)
    places = {name: _places(frame, chunks) for name, frame in batch.tables.items()}
    for number, chunk in enumerate(chunks.iter_slices(_CHUNK)):
        tables = {
            name: batch[name][rows[number]] for name, rows in places.items() if number in rows
        }
        games = {game.game_id: game for game in Batch(tables).games()}
        yield from (games[game_id] for game_id in chunk["game_id"])


def _places(frame: pl.DataFrame, chunks: pl.DataFrame) -> dict[int, pl.Series]:
    """The numbers of the frame's rows that belong to each chunk."""
    rows = frame.select("game_id").with_row_index().join(chunks, on="game_id")
    grouped = rows.group_by("chunk").agg("index")
    return dict(zip(grouped["chunk"], grouped["index"], strict=True))
