"""The events of a game's life. Each changes a `Game`, or says why it cannot happen."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from dipstats.errors import BadInput, DipstatsError
from dipstats.registry.archive import Archive
from dipstats.registry.calendar import first_day, last_day, season_before, season_year
from dipstats.registry.chains import chain_text, settled
from dipstats.registry.desk import Edit
from dipstats.registry.likeness import name_key
from dipstats.registry.names import PERSON, ZINE, owners_of
from dipstats.registry.numbers import FIRST_YEAR
from dipstats.registry.records import ENDED, Game, Tenure
from dipstats.registry.results import Result


def require_in_play(game: Game) -> None:
    if game.status in ENDED:
        raise DipstatsError(
            f"{game.name} is {game.status}. To change its record, use `dipstats correct`;"
            " to take back a mistake, `dipstats undo`."
        )


def set_status(game: Game, status: str) -> None:
    require_in_play(game)
    if (game.status or "running") == status:
        raise DipstatsError(f"{game.name} is {status} already.")
    game.status = status


def _last_change(chain: Sequence[Tenure]) -> int:
    return max((n for n, tenure in enumerate(chain) if not tenure.shared), default=0)


def hand_over(
    chain: Sequence[Tenure], successors: Sequence[Tenure], last: str | None, reason: str | None
) -> list[Tenure]:
    """The chain after those now holding it leave. `last` is their last season."""
    start = _last_change(chain)
    leaving = chain[start:]
    for tenure in leaving:
        since = tenure.since or (chain[start - 1].until if start else None)
        if last and since and season_before(last, since):
            raise DipstatsError(f"{last} is before {since}, when the last change was made.")
    left = [
        replace(t, until=t.until or last, reason=t.reason or (reason if t.name else None))
        for t in leaving
    ]
    return settled([*chain[:start], *left, *successors])


def replace_player(
    edit: Edit, power: str, standbys: Sequence[Tenure], last: str | None, reason: str | None
) -> None:
    game = edit.game
    require_in_play(game)
    seat = game.seat(power)
    if seat.out or seat.result == "eliminated":
        raise DipstatsError(f"{power} is out of {game.name}, and needs no player.")
    if _hold_it_now(edit.archive, PERSON, seat.players, standbys):
        raise DipstatsError(
            f"{power} is held by {chain_text(standbys)} already. To change the record, use"
            " `dipstats correct`."
        )
    seat.players = hand_over(
        seat.players, [replace(t, standby=True) for t in standbys], last, reason
    )


def _hold_it_now(
    archive: Archive, kind: str, chain: Sequence[Tenure], successors: Sequence[Tenure]
) -> bool:
    """So that news which is entered twice is not taken for two changes."""
    holders = [tenure for tenure in chain[_last_change(chain) :] if not tenure.reason]
    owners = owners_of(archive, kind, [t.name for t in (*holders, *successors) if t.name])
    old, new = (
        {t.name and owners.get(name_key(t.name), t.name) for t in tenures}
        for tenures in (holders, successors)
    )
    return old == new


def rehouse(edit: Edit, zine: str | None, gms: Sequence[Tenure], last: str | None) -> None:
    game = edit.game
    require_in_play(game)
    if zine and not _hold_it_now(edit.archive, ZINE, game.zines, [Tenure(zine)]):
        game.zines = hand_over(game.zines, [Tenure(zine)], last, None)
    if gms and not _hold_it_now(edit.archive, PERSON, game.gms, gms):
        game.gms = hand_over(game.gms, gms, last, None)
    if game.status == "orphaned":
        game.status = "running"


def counts_by_power(edit: Edit, counts: Sequence[str]) -> dict[str, int]:
    """Read `A=5 E=4 ...`, or a bare count for every power in order."""
    words = [word.strip() for text in counts for word in _words(text) if word.strip()]
    if not any("=" in word for word in words):
        if len(words) != len(edit.powers):
            raise BadInput(f"Give counts like A=5, or one for each of {', '.join(edit.powers)}.")
        words = [f"{power}={word}" for power, word in zip(edit.powers, words, strict=True)]
    found: dict[str, int] = {}
    for word in words:
        name, _, count = word.partition("=")
        if not (count.isascii() and count.isdigit() and len(count) < 5):
            raise BadInput(f"'{word}' is not a count of centres: write it like A=5.")
        if (power := edit.power(name)) in found:
            raise BadInput(f"{power} has two counts.")
        found[power] = int(count)
    return found


def _words(text: str) -> list[str]:
    one_power = text.count("=") == 1 and "," not in text  # Its name may hold spaces.
    return [text] if one_power else text.replace(",", " ").split()


def add_year(game: Game, year: int, counts: dict[str, int]) -> None:
    if not game.variant and not 1900 <= year < FIRST_YEAR:
        raise BadInput(f"{year} is not a game year. Give the year on the board, such as 1901.")
    if game.status == "finished" and game.last_season and season_year(game.last_season) < year:
        raise DipstatsError(
            f"{game.name} ended in {game.last_season}. If it went on, first:"
            f' dipstats correct {game.name} "last season" F{year}'
        )
    for power, count in counts.items():
        seat = game.seat(power)
        if seat.chart.get(year, count) != count:
            raise DipstatsError(
                f"{power} already has {seat.chart[year]} centres in {year}. To change that:"
                f' dipstats correct {game.name} "{power} {year}" {count}'
            )
        if count == 0 and seat.out is None and seat.chart.get(year - 1):
            seat.out = year
        seat.chart[year] = count
    if game.status not in ENDED and season_year(game.last_season or "0000") < year:
        game.last_season = f"F{year:04}"


def finish(
    edit: Edit, result: Result, dated: str, season: str | None, centres: dict[str, int]
) -> None:
    """The final centres are those given, or else the chart's for the last Fall played."""
    game = edit.game
    require_in_play(game)
    if not result.victors:
        raise BadInput("Name the winner or the powers in the draw, like 'Russia' or 'E/F draw'.")
    if first_day(dated) > date.today() + timedelta(1):  # It may be tomorrow where the GM lives.
        raise DipstatsError(f"{dated} is in the future, so {game.name} cannot have ended then.")
    if season and game.last_season and season_before(season, game.last_season):
        raise DipstatsError(
            f"{game.name} has reached {game.last_season}, so it cannot end in {season}."
        )
    if game.started and last_day(dated) < first_day(game.started):
        raise DipstatsError(f"{game.name} started on {game.started}, so it cannot end on {dated}.")
    game.status, game.finished, game.last_season = "finished", dated, season or game.last_season
    game.conceded = result.conceded or None
    last_fall = season_year(season) - season.startswith("S") if season else None
    for power in {*edit.powers, *result.victors}:
        seat = game.seat(power)
        if last_fall and power in centres:
            seat.chart.setdefault(last_fall, centres[power])
        gone = seat.result == "eliminated" or seat.out is not None or 0 in seat.chart.values()
        seat.centres = centres.get(power, seat.chart.get(last_fall or 0, 0 if gone else None))
        if power in result.victors:
            seat.result = "won" if len(result.victors) == 1 else "draw"
        else:
            seat.result = {None: "lost", 0: "eliminated"}.get(seat.centres, "survived")


def require_one_seat_each(archive: Archive, game: Game, only: str | None = None) -> None:
    """With `only`, a clash between two other powers is left for `check` to report."""
    held = [(t.name, power) for power, seat in game.seats.items() for t in seat.players if t.name]
    owners = owners_of(archive, PERSON, [name for name, _ in held])
    seats: dict[object, str] = {}
    for name, power in held:
        other = seats.setdefault(owners.get(name_key(name), name_key(name)), power)
        if other != power and only in (None, other, power):
            raise DipstatsError(
                f"{name} cannot hold both {other} and {power}. For another person of that name,"
                f" write '{name} (II)'."
            )
