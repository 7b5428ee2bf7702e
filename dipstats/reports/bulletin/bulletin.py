"""What a bulletin says, whatever its layout."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import polars as pl

from dipstats.ingest.report.layout import FINISHED_GAMES, HELD_BACK, NEW_GAMES
from dipstats.ratings.method import counted
from dipstats.registry.archive import Archive
from dipstats.registry.batch import Batch
from dipstats.registry.bulletins import Contents, Issue
from dipstats.registry.games import load_batch
from dipstats.registry.history import History
from dipstats.registry.invented import NOTICE, is_invented
from dipstats.registry.records import Game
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
    invented: bool


def gather(archive: Archive, history: History, contents: Contents) -> Material:
    ids = pl.concat([contents.new, contents.ended]).unique()
    return Material(contents, history, load_batch(archive, ids, public=True), is_invented(archive))


def compose(material: Material, title: str, heading: Issue | str) -> Bulletin:
    """`heading` is the issue, or for an unrecorded bulletin the words for what it covers."""
    contents = material.contents
    number = heading.number if isinstance(heading, Issue) else None
    preface = [_masthead(heading) if isinstance(heading, Issue) else heading]
    if material.invented:
        preface.append(NOTICE)
    undated = {"start": contents.undated_starts, "result": contents.undated_ends}
    if left_out := [counted(count, noun) for noun, count in undated.items() if count]:
        preface.append(f"Left out for want of a date: {' and '.join(left_out)}.")
    starts = (start_report(game, number) for game in _in_order(material.games, contents.new))
    ends = (finish_report(game, number) for game in _in_order(material.games, contents.ended))
    sections = [
        Section(NEW_GAMES, _new_lead(material), starts),
        Section(FINISHED_GAMES, _finished_lead(contents), ends),
    ]
    history = material.history
    ended = _rows_of(history.games, contents.ended)
    tables = summary_tables(replace(history, games=ended))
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


def _rows_of(games: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    return ids.to_frame().join(games, on="game_id", maintain_order="left")


def _in_order(batch: Batch, ids: pl.Series) -> Iterator[Game]:
    """The games one by one, made a chunk at a time so that memory stays small."""
    chunks = ids.to_frame().with_columns(chunk=pl.int_range(pl.len(), dtype=pl.Int32) // _CHUNK)
    parts = {
        name: frame.join(chunks, on="game_id").partition_by("chunk", as_dict=True)
        for name, frame in batch.tables.items()
    }
    for key, chunk in chunks.partition_by("chunk", as_dict=True).items():
        tables = {name: part.pop(key) for name, part in parts.items() if key in part}
        games = {game.game_id: game for game in Batch(tables).games()}
        yield from (games[game_id] for game_id in chunk["game_id"])
