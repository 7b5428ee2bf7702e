"""The names printed against a power, turn after turn, as the players of its seat."""

import re
from dataclasses import replace

from dipstats.ingest.zine.headings import SEASONS, Season
from dipstats.ingest.zine.speakers import CIVIL_DISORDER
from dipstats.registry.records import Seat, Tenure

_LETTERS = dict(zip(SEASONS, "SSFFW", strict=True))


def seat_player(seat: Seat, printed: str, season: Season | None) -> None:
    """A new name against a power is a standby."""
    name = None if printed == CIVIL_DISORDER else printed
    players = seat.players
    if not players:
        players.append(Tenure(name))
    elif not _is_same_player(players[-1].name, name):
        since = f"{_LETTERS[season.name]}{season.year}" if season else None
        players[-1] = replace(players[-1], reason="replaced" if players[-1].name else None)
        standby = name is not None and not _is_same_player(players[0].name, name)
        players.append(Tenure(name, since=since, standby=standby))
    elif name and len(name) > len(players[-1].name or ""):
        players[-1] = replace(players[-1], name=name)


def _is_same_player(one: str | None, other: str | None) -> bool:
    """Some turns may give the surname or the first name alone, or an initial."""
    if not one or not other:
        return one == other
    short, full = (re.findall(r"\w+", name.casefold()) for name in sorted((one, other), key=len))
    if len(short) == 1:
        return short[0] in full
    return len(short) == len(full) and all(
        a == b or (len(a) == 1 and b.startswith(a)) for a, b in zip(short, full, strict=True)
    )
