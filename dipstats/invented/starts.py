"""Game starts: a number, a zine, a GM, and who will hold each power if the game lasts."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from numpy.random import Generator

from dipstats.invented.people import Crowd, WaitingList, Zine
from dipstats.invented.shape import Shape
from dipstats.invented.variants import VARIANTS, Variant
from dipstats.registry.numbers import Number, letters_of

_LEAVING_CHANCE = 0.012  # each season, for a player of ordinary flightiness
_MOST_STANDBYS = 4


@dataclass(frozen=True, slots=True)
class Spell:
    """Someone's turn at a seat, or at running the game. Seasons count from 0, two to a year."""

    person: int
    first_season: int = 0


@dataclass(frozen=True, slots=True)
class Start:
    number: str
    variant: Variant
    day: date
    hosts: list[tuple[Zine, Spell]]  # each zine in turn, with its GM
    seats: list[list[Spell]]


def starts_in(year: int, count: int, crowd: Crowd, shape: Shape, rng: Generator) -> list[Start]:
    dice = Random(int(rng.integers(2**62)))  # Far quicker than NumPy for one number at a time.
    waiting, zines = crowd.waiting_list(year, rng), crowd.zines_in(year)
    variants = dice.choices(VARIANTS, [variant.share for variant in VARIANTS], k=count)
    days = sorted(dice.choices(range(365), k=count))
    serials = {True: 0, False: 0}  # Miller numbers have one sequence for all variants.
    starts = []
    for variant, day in zip(variants, days, strict=True):
        regular = variant.designator is None
        serials[regular] += 1
        number = Number(year, letters_of(serials[regular]), variant.designator)
        zine = dice.choice(zines)
        taken = {zine.publisher}
        players = [waiting.call(taken) for _ in variant.powers]
        hosts = [(zine, Spell(zine.publisher)), *_rehousing(zines, taken, dice)]
        seats = [_seat(person, waiting, taken, crowd, shape, dice) for person in players]
        starts.append(Start(str(number), variant, date(year, 1, 1) + timedelta(day), hosts, seats))
    return starts


def _rehousing(zines: list[Zine], taken: set[int], dice: Random) -> list[tuple[Zine, Spell]]:
    """Now and then a zine folds, and another publisher takes the game on."""
    zine = dice.choice(zines)
    if dice.random() > 0.12 or zine.publisher in taken:
        return []
    taken.add(zine.publisher)
    return [(zine, Spell(zine.publisher, dice.randrange(2, 18)))]


def _seat(
    person: int | None,
    waiting: WaitingList,
    taken: set[int],
    crowd: Crowd,
    shape: Shape,
    dice: Random,
) -> list[Spell]:
    spells: list[Spell] = []
    season = 0
    while person is not None:
        spells.append(Spell(person, season))
        chance = _LEAVING_CHANCE * shape.leaving * crowd.flightiness[person]
        if not chance or len(spells) > _MOST_STANDBYS:
            break
        season += 1 + int(dice.expovariate(chance))
        person = waiting.call(taken) if season < 2 * shape.longest_game else None
    return spells
