"""A proposed board, as someone types it."""

from collections.abc import Sequence

import polars as pl

from dipstats.errors import DipstatsError, WrongCall
from dipstats.ratings.recipe import REGULAR, Games
from dipstats.ratings.selection import kind_reasons
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD, power_named

NEWCOMER = "?"


def variant_powers(history: History, typed: str | None) -> tuple[str | None, Sequence[str]]:
    """The variant's name in the archive (None for the regular game), and its powers."""
    if typed is None or typed.lower() == REGULAR:
        return None, STANDARD
    (_, other_variant), *_ = kind_reasons(history, Games(variants=(typed,)))
    seats = history.games.filter(~other_variant).join(history.seats, on="game_id")
    if seats["variant"].n_unique() != 1 or seats["power"].n_unique() < 2:
        known = history.games.join(history.seats, on="game_id", how="semi")["variant"]
        names = ", ".join([REGULAR, *known.drop_nulls().unique().sort()])
        raise DipstatsError(f"'{typed}' is not one variant whose powers are known. Try: {names}.")
    return seats["variant"][0], seats.select(pl.col("power").unique().sort()).to_series().to_list()


def seating(typed: Sequence[str], powers: Sequence[str]) -> dict[str, str]:
    """Each power's player, from a name for each in turn, or from some `POWER=NAME`."""
    if not all("=" in text for text in typed):
        if len(typed) != len(powers) or any("=" in text for text in typed):
            raise WrongCall(
                f"Name a player for each of {', '.join(powers)}, in that order and each in quotes,"
                f' or write them all like "{powers[0]}=NAME".'
            )
        return {power: name.strip() or NEWCOMER for power, name in zip(powers, typed, strict=True)}
    named: dict[str, str] = {}
    for text in typed:
        label, _, name = text.partition("=")
        if not (power := power_named(label, powers)):
            raise WrongCall(f"'{label}' is not a power. The powers are {', '.join(powers)}.")
        if power in named:
            raise WrongCall(f"{power} is given twice.")
        named[power] = name.strip()
    return {power: named.get(power) or NEWCOMER for power in powers}
