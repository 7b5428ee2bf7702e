"""Each game's verdict: its cached replay, judged afresh against the recorded result."""

from collections.abc import Iterator, Sequence

import polars as pl

from dipstats.engine.board import Board
from dipstats.engine.checks import judge
from dipstats.engine.record import Moves
from dipstats.engine.replay import Replay
from dipstats.engine.rules import Rules
from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive
from dipstats.registry.cache import REPLAYABLE, Progress
from dipstats.registry.games import among
from dipstats.registry.replaying import Record, board_from

FAULTS = ("differs", "impossible")

_GAMES_AT_ONCE = 10_000
_COLUMNS = {
    "game_id": pl.Int32(),
    **dict.fromkeys(("game", "verdict", "phase", "detail"), pl.String()),
}


def verdicts(
    archive: Archive, ids: Sequence[int] | None = None, progress: Progress | None = None
) -> pl.DataFrame:
    """game_id, game, verdict, phase, detail: for every game, or those given."""
    wanted = sorted(set(archive.column("SELECT game_id FROM games") if ids is None else ids))
    frames = [pl.DataFrame(schema=_COLUMNS)]
    for start in range(0, len(wanted), _GAMES_AT_ONCE):
        judged = list(_judged(archive, among(wanted[start : start + _GAMES_AT_ONCE])))
        frames.append(pl.DataFrame(judged, _COLUMNS, orient="row"))
        if progress:
            progress(start + len(judged), len(wanted))
    return pl.concat(frames)


def fault_of(archive: Archive, game_id: int) -> str | None:
    """What is wrong with a game's record, if anything."""
    *_, verdict, _, detail = verdicts(archive, [game_id]).row(0)
    return str(detail) if verdict in FAULTS else None


def _judged(archive: Archive, where: str) -> Iterator[tuple[object, ...]]:
    seats: dict[int, tuple[dict[str, str], dict[str, int], dict[str, int]]] = {}
    for game_id, power, result, centres, out in archive.rows(
        f"SELECT game_id, power, result, centres, out FROM seats WHERE {where} ORDER BY ALL"
    ):
        facts = seats.get(game_id) or seats.setdefault(game_id, ({}, {}, {}))
        facts[0][power], facts[1][power], facts[2][power] = result, centres, out
    charts: dict[int, dict[str, dict[int, int]]] = {}
    for game_id, power, years, counts in archive.rows(
        f"SELECT game_id, power, list(year), list(centres) FROM centres WHERE {where}"
        " GROUP BY ALL ORDER BY game_id, power"
    ):
        charts.setdefault(game_id, {})[power] = dict(sorted(zip(years, counts, strict=True)))
    boards = _boards(archive)
    for game_id, name, map_name, last_season, conceded, summary in archive.rows(
        "SELECT game_id, g.name, map, g.last_season, g.conceded, summary"
        " FROM games g JOIN registry USING (game_id) LEFT JOIN cache.replays USING (game_id)"
        f" WHERE {where} ORDER BY game_id"
    ):
        results, centres, out = seats.get(game_id, (None, None, None))
        verdict = judge(
            boards.get(map_name),
            summary and Replay.from_json(summary),
            results=results,
            centres=centres,
            out=out,
            chart=charts.get(game_id),
            last_season=last_season,
            conceded=conceded,
        )
        yield game_id, name, *verdict


def _boards(archive: Archive) -> dict[str, Board]:
    maps = [("standard", None), *archive.rows("SELECT name, definition FROM maps")]
    return {name: board_from(definition) for name, definition in maps}


def all_recorded_moves(
    archive: Archive, ids: Sequence[int] | None = None
) -> Iterator[tuple[int, Record]]:
    """Each game that can be replayed. `Record.opened()` gives its moves, rules and board."""
    for game_id, *record in archive.rows(
        f"SELECT game_id, notation, rules, zine, year, map FROM ({REPLAYABLE})"
        f" JOIN moves USING (game_id) WHERE {'true' if ids is None else among(ids)} ORDER BY 1"
    ):
        yield game_id, Record(*record)


def recorded_moves(archive: Archive, game_id: int) -> tuple[Moves, Rules, Board] | None:
    return next((record.opened() for _, record in all_recorded_moves(archive, [game_id])), None)


def required_moves(archive: Archive, game_id: int) -> tuple[Moves, Rules, Board]:
    if found := recorded_moves(archive, game_id):
        return found
    name = archive.value("SELECT name FROM games WHERE game_id = ?", game_id)
    if archive.rows("SELECT 1 FROM moves WHERE game_id = ?", game_id):
        raise DipstatsError(f"There is no map for the variant of {name}. Import one.")
    raise DipstatsError(f"The archive holds no moves or position for {name}.")
