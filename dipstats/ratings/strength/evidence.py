"""The counted games as the arrays that the solver works on."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dipstats.ratings.strength.boards import Results
from dipstats.ratings.strength.careers import NONE, Careers, Indices
from dipstats.ratings.strength.solver import Problem
from dipstats.ratings.system import VICTOR, Play

UNDATED = 0  # the year of a player none of whose games has a date
_LEAST_PART = 1e-6  # Someone who left without moving is rated, on next to no evidence.
_TIER = 10**6  # more than any count of centres, or any game year


@dataclass(frozen=True)
class Evidence:
    problem: Problem
    seats: pl.DataFrame  # order, victors, victor: in the order of the problem's seats
    entries: pl.DataFrame  # game_id, order, power, person_id: in the order of its entries
    player_years: pl.DataFrame  # person_id, year, player (from 0), last (the player's latest)
    powers: pl.DataFrame  # variant, power, games


def gather(play: Play) -> Evidence:
    names = play.seats["power"].unique().sort()
    seats = play.seats.with_columns(key=_seat_key(names)).sort("key")
    key, game = _indices(seats["key"]), _indices(seats["order"])
    sizes = np.bincount(game)
    number = np.arange(len(game)) - (sizes.cumsum() - sizes)[game]
    layout, position = _sorted_by(sizes[game] * sizes.max(initial=0) + number)

    games = play.games.sort("order")
    entries = play.entries
    entry_seat = np.searchsorted(key, _indices(entries.select(_seat_key(names)).to_series()))
    years = _indices(games["finished"].dt.year().fill_null(UNDATED))[game[entry_seat]]
    careers, player_years, player_year = _careers(_indices(entries["person_id"]), years)
    powers, seat_power = _powers(games["variant"], names, game, key % max(len(names), 1))
    place, vague = _places(seats, game)
    problem = Problem(
        Results(sizes[game][layout], place[layout], vague[layout]),
        careers,
        len(powers),
        seat_power[layout],
        position[entry_seat],
        player_year,
        entries["weight"].clip(_LEAST_PART).to_numpy(),
    )
    return Evidence(
        problem,
        seats.select("order", "victors", victor=VICTOR)[layout],
        entries.select("game_id", "order", "power", "person_id"),
        player_years,
        powers,
    )


def _places(seats: pl.DataFrame, game: Indices) -> tuple[Indices, NDArray[np.bool_]]:
    """Victors, then survivors by centres, then the eliminated by year; lower is better.

    Where the record cannot order a tier, all its seats get one place, which is marked as vague.
    """
    result, centres, out = pl.col("result"), pl.col("centres"), pl.col("out")
    tiers = (
        pl.when(VICTOR)
        .then(0)
        .when((result == "survived") | ((result == "lost") & (centres > 0)))
        .then(1)
        .when((result == "eliminated") | (centres == 0) | out.is_not_null())
        .then(2)
        .otherwise(3)
    )
    standing = pl.when(pl.col("tier") == 1).then(centres).when(pl.col("tier") == 2).then(out)
    frame = seats.with_columns(tier=tiers).select("tier", standing=standing)
    tier = _indices(frame["tier"])
    only_lost = _anywhere(game, tier == 3) & (tier > 0)
    unknown = frame["standing"].is_null().to_numpy() & (tier > 0)
    vague = only_lost | _anywhere(4 * game + tier, unknown)
    within = np.where(vague, 0, _indices(frame["standing"].fill_null(0)))
    return np.where(only_lost, 1, tier) * _TIER - within, vague


def _careers(person: Indices, year: Indices) -> tuple[Careers, pl.DataFrame, Indices]:
    """An undated game counts in its player's first year."""
    people, player = _numbered(person)
    never = np.iinfo(np.intp).max
    first = np.full(len(people), never)
    np.minimum.at(first, player, np.where(year == UNDATED, never, year))
    first[first == never] = UNDATED
    years, year_number = _numbered(np.maximum(year, first[player]))
    pairs, player_year = _numbered(player * len(years) + year_number)
    player, year = pairs // max(len(years), 1), years[pairs % max(len(years), 1)]

    counts = np.bincount(player)
    step = np.arange(len(pairs)) - (counts.cumsum() - counts)[player]
    layout, position = _sorted_by(step)
    previous = np.where(step == 0, NONE, np.roll(position, 1))
    gap = (year - np.roll(year, 1)).astype(np.float64)
    frame = pl.DataFrame(
        {
            "person_id": people[player],
            "year": year,
            "player": player,
            "last": step == counts[player] - 1,
        }
    )
    careers = Careers(step[layout], previous[layout], gap[layout])
    return careers, frame[layout], position[player_year]


def _powers(
    variants: pl.Series, names: pl.Series, game: Indices, power: Indices
) -> tuple[pl.DataFrame, Indices]:
    """Each variant's powers have handicaps of their own."""
    variant = _indices(variants.rank("dense").fill_null(0))
    codes, seat_power = _numbered(variant[game] * len(names) + power)
    example = np.zeros(len(codes), dtype=np.intp)
    example[seat_power] = np.arange(len(game))
    columns = {
        "variant": variants.gather(game[example]),
        "power": names.gather(power[example]),
        "games": np.bincount(seat_power),
    }
    return pl.DataFrame(columns), seat_power


def _seat_key(names: pl.Series) -> pl.Expr:
    power = pl.col("power").cast(pl.Enum(names)).to_physical().cast(pl.Int64)
    return pl.col("order").cast(pl.Int64) * len(names) + power


def _numbered(values: Indices) -> tuple[Indices, Indices]:
    """The distinct values, and each value's place among them: `np.unique` without its sort."""
    present = np.zeros(values.max(initial=0) + 1, dtype=np.bool_)
    present[values] = True
    return np.flatnonzero(present), (present.cumsum() - 1)[values]


def _sorted_by(keys: Indices) -> tuple[Indices, Indices]:
    """Which item goes in each place, and which place each item goes in."""
    small = keys.astype(np.min_scalar_type(keys.max(initial=0)))  # for NumPy's radix sort
    layout = np.argsort(small, kind="stable")
    position = np.empty_like(layout)
    position[layout] = np.arange(len(layout))
    return layout, position


def _anywhere(group: Indices, holds: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether it holds of any member of each one's group."""
    found = np.zeros(group.max(initial=0) + 1, dtype=np.bool_)
    found[group[holds]] = True
    return found[group]


def _indices(column: pl.Series) -> Indices:
    return column.cast(pl.Int64).to_numpy()
