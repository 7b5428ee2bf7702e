"""A game as its custodian would have it on the hobby's last day."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from dipstats.engine.notation import dump
from dipstats.invented.courses import Course
from dipstats.invented.shape import LAST_YEAR, Shape
from dipstats.invented.starts import Spell, Start
from dipstats.registry.records import Citation, Game, Seat, Tenure

FIRST_GAME_YEAR = 1901
_TODAY = date(LAST_YEAR, 12, 31)
_LONGEST_YEAR = 100  # days to a game year, at the slowest
_IRREGULARITIES = ("all players local", "two players in one household", "played by telephone")


def surely_ends(start: Start, game_years: int) -> bool:
    return start.day + timedelta(game_years * _LONGEST_YEAR) <= _TODAY


def report(start: Start, course: Course, names: list[str], shape: Shape, dice: Random) -> Game:
    whole = course.moves is not None  # Bots neither abandon a game nor stop ordering.
    pace = dice.uniform(50, _LONGEST_YEAR)
    finish = start.day + timedelta(round(len(course.chart) * pace))
    status, years = "finished", len(course.chart)
    if finish > _TODAY:
        status = "orphaned" if dice.random() < 0.08 else "running"
        years = min(int((_TODAY - start.day).days / pace), years - 1)
    elif not whole and dice.random() < 0.04:
        status, years = "abandoned", dice.randrange(1, years)
    hosts = [(zine, gm) for zine, gm in start.hosts if gm.first_season < max(2 * years, 1)]
    gms = [gm for _, gm in hosts]
    game = Game(
        name=start.number,
        variant=start.variant.name,
        status=status,
        started=start.day.isoformat(),
        start_issue=_issue(start.day, shape),
        last_season=f"F{FIRST_GAME_YEAR + years - 1}" if years else None,
        zines=_chain([zine.name for zine, _ in hosts], gms),
        gms=_chain([names[gm.person] for gm in gms], gms),
        moves=dump(course.moves) if course.moves else None,
        citations=[Citation(f"Invented by dipstats simulate, seed {shape.seed}")],
    )
    if start.variant.name is None and dice.random() < 0.03:
        game.irregular = dice.choice(_IRREGULARITIES)
    for place, power in enumerate(start.variant.powers):
        counts = [year[place] for year in course.chart[:years]]
        seat = game.seats[power] = _standing(counts, shape.charts)
        if status == "finished":
            seat.centres, seat.result = counts[-1], _result(place, course)
        hopeless = not whole and seat.result in ("survived", "eliminated")
        seat.players = _players(start.seats[place], counts, hopeless, names, dice)
    if status == "finished":
        game.finished, game.issue = finish.isoformat(), _issue(finish, shape)
        if len(course.victors) == 1:
            game.conceded = max(course.chart[-1]) < start.variant.victory or None
    return game


def _issue(day: date, shape: Shape) -> int:
    """The custodian's bulletin is a quarterly."""
    return 4 * (day.year - shape.years.start) + (day.month - 1) // 3 + 1


def _standing(counts: list[int], charted: bool) -> Seat:
    seat = Seat()
    if 0 in counts:
        counts = counts[: counts.index(0) + 1]
        seat.out = FIRST_GAME_YEAR + len(counts) - 1
    if charted:
        seat.chart = dict(enumerate(counts, FIRST_GAME_YEAR))
    return seat


def _result(place: int, course: Course) -> str:
    if place in course.victors:
        return "won" if len(course.victors) == 1 else "draw"
    return "survived" if course.chart[-1][place] else "eliminated"


def _players(
    spells: list[Spell], counts: list[int], hopeless: bool, names: list[str], dice: Random
) -> list[Tenure]:
    """Those whose turn came while the power lived. No standby takes on a lost cause."""
    seasons = 2 * (counts.index(0) + 1 if 0 in counts else len(counts))
    spells = [spell for spell in spells if spell.first_season < max(seasons, 1)]
    holders: list[str | None] = [names[spell.person] for spell in spells]
    if hopeless and len(spells) > 1 and max(counts[max(spells[-1].first_season // 2 - 1, 0) :]) < 3:
        holders[-1] = None
    reasons = ["resigned" if dice.random() < 0.3 else "dropped" for _ in spells[1:]]
    return _chain(holders, spells, reasons)


def _chain(
    names: Sequence[str | None], spells: list[Spell], reasons: list[str] | None = None
) -> list[Tenure]:
    if len(spells) == 1:
        return [Tenure(names[0])]
    handovers = [spell.first_season for spell in spells[1:]]
    since = [None, *map(_season, handovers)]
    until = [*(_season(season - 1) for season in handovers), None]
    why = [*reasons, None] if reasons else [None] * len(spells)
    return [Tenure(*facts) for facts in zip(names, since, until, why, strict=True)]


def _season(count: int) -> str:
    year, half = divmod(count, 2)
    return f"{'SF'[half]}{FIRST_GAME_YEAR + year}"
