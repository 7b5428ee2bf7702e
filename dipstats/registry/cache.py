"""Keeping the replays in the schema `cache` in step with the games and the engine."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from dipstats.engine.fingerprint import fingerprint
from dipstats.registry import storage
from dipstats.registry.archive import Archive

if TYPE_CHECKING:
    from dipstats.engine.replay import Replay

Progress = Callable[[int, int], None]

# Each game that has moves and a map, with a digest of all that its replay rests on.
REPLAYABLE = """
    SELECT *, md5([digest, rules, zine, year::TEXT, map, last_season]::TEXT) AS inputs FROM (
        SELECT game_id, digest, g.rules, g.last_season, maps.definition AS map, zine,
            coalesce(left(g.started, 4)::INTEGER, numbered, cited) AS year
        FROM moves JOIN games g USING (game_id) JOIN registry r USING (game_id)
        LEFT JOIN maps ON maps.name = r.map
        LEFT JOIN (
            SELECT game_id, arg_max(names.name, seq) AS zine FROM hostings JOIN names USING (name_id)
            SEMI JOIN moves USING (game_id) WHERE role = 'zine' GROUP BY ALL
        ) USING (game_id)
        LEFT JOIN (
            SELECT game_id, min(year) AS numbered FROM numbers SEMI JOIN moves USING (game_id)
            GROUP BY ALL
        ) USING (game_id)
        LEFT JOIN (
            SELECT game_id, min(left(dated, 4)::INTEGER) AS cited FROM citations
            SEMI JOIN moves USING (game_id) WHERE seq = 0 OR fact = 'moves' GROUP BY ALL
        ) USING (game_id)
        WHERE r.map = 'standard' OR maps.name IS NOT NULL
    )
"""
_GAMES_AT_ONCE = 5000


@contextmanager
def up_to_date(path: Path, progress: Progress | None = None) -> Iterator[Archive]:
    """Open an archive to read, after replaying whatever another release of the engine replayed."""
    with storage.reading(path) as archive:
        if not archive.rows("SELECT 1 FROM cache.replays WHERE engine <> ? LIMIT 1", fingerprint()):
            yield archive
            return
    writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    with storage.writing(path) if writable else storage.in_memory(copy_of=path) as archive:
        with archive.transaction():
            refresh(archive, progress)
        yield archive


def refresh(archive: Archive, progress: Progress | None = None) -> None:
    """Replay each game whose cached replay is missing or stale. Every write ends with this.

    With `progress`, which commands give, a long run uses all cores.
    """
    if not archive.rows("(SELECT 1 FROM moves UNION ALL SELECT 1 FROM cache.replays) LIMIT 1"):
        return
    stale = archive.rows(
        f"SELECT game_id, g.inputs, g.last_season FROM ({REPLAYABLE}) g"
        " FULL JOIN cache.replays c USING (game_id)"
        " WHERE g.inputs IS DISTINCT FROM c.inputs OR engine <> ? ORDER BY game_id",
        fingerprint(),
    )
    if not stale:
        return
    for table in ("replays", "seats", "centres"):
        archive.rows(
            f"DELETE FROM cache.{table} WHERE game_id IN (SELECT unnest(?))", [s[0] for s in stale]
        )
    due = [row for row in stale if row[1]]
    for start in range(0, len(due), _GAMES_AT_ONCE):
        _replay(archive, due[start : start + _GAMES_AT_ONCE], start, len(due), progress)


def _replay(
    archive: Archive, due: list[tuple[Any, ...]], done: int, total: int, progress: Progress | None
) -> None:
    from dipstats.registry.replaying import Record, replay_all  # The engine takes time to load.

    records = archive.rows(
        f"SELECT notation, rules, zine, year, map FROM ({REPLAYABLE}) JOIN moves USING (game_id)"
        " WHERE game_id IN (SELECT unnest(?)) ORDER BY game_id",
        [row[0] for row in due],
    )
    replays, seats, centres = [], [], []
    outcomes = replay_all((Record(*row) for row in records), len(due), parallel=bool(progress))
    for (game_id, inputs, stated_end), (rules, replay) in zip(due, outcomes, strict=True):
        last_season = replay.last_phase and replay.last_phase[:-1]
        replays.append(
            (game_id, inputs, fingerprint(), rules, replay.winner, last_season, replay.to_json())
        )
        ends_here = bool(stated_end and last_season and last_season.endswith(stated_end))
        seats += [(game_id, *seat) for seat in _seats(replay, ends_here)]
        centres += [(game_id, p, *count) for p, c in replay.chart.items() for count in c.items()]
        if progress:
            progress(done + len(replays), total)
    for table, rows in {"replays": replays, "seats": seats, "centres": centres}.items():
        schema = archive.frame(f"FROM cache.{table} LIMIT 0").schema
        archive.insert(f"cache.{table}", pl.DataFrame(rows, schema, orient="row"))


def _seats(replay: Replay, ends_here: bool) -> Iterator[tuple[Any, ...]]:
    """A record that merely stops shows neither a result nor anyone's final centres."""
    for power in sorted({*replay.chart, *replay.eliminated, *replay.openings}):
        result = replay.winner and ("won" if power == replay.winner else "lost")
        chart = replay.chart.get(power)
        centres = chart[max(chart)] if chart and (replay.winner or ends_here) else None
        yield power, result, centres, replay.eliminated.get(power), replay.openings.get(power)
