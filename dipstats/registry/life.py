"""The events of a game's life. Each changes a `Game`, or says why it cannot happen."""

from collections.abc import Sequence
from dataclasses import replace

from dipstats.errors import BadInput, DipstatsError
from dipstats.registry.archive import Archive
from dipstats.registry.calendar import first_day, last_day, season_before, season_year
from dipstats.registry.chains import settled
from dipstats.registry.desk import Edit
from dipstats.registry.likeness import name_key
from dipstats.registry.names import PERSON, owners_of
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


def hand_over(
    chain: Sequence[Tenure], successors: Sequence[Tenure], last: str | None, reason: str | None
) -> list[Tenure]:
    """The chain after those now holding it leave. `last` is their last season."""
    start = max((n for n, tenure in enumerate(chain) if not tenure.shared), default=0)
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
    game: Game, power: str, standbys: Sequence[Tenure], last: str | None, reason: str | None
) -> None:
    require_in_play(game)
    seat = game.seat(power)
    if seat.out or seat.result == "eliminated":
        raise DipstatsError(f"{power} is out of {game.name}, and needs no player.")
    seat.players = hand_over(
        seat.players, [replace(t, standby=True) for t in standbys], last, reason
    )


def rehouse(game: Game, zine: str | None, gms: Sequence[Tenure], last: str | None) -> None:
    require_in_play(game)
    if zine:
        game.zines = hand_over(game.zines, [Tenure(zine)], last, None)
    if gms:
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
