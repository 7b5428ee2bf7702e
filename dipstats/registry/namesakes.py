"""Two people of one name."""

from collections.abc import Sequence
from dataclasses import replace

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.desk import editing
from dipstats.registry.identity import declare_distinct
from dipstats.registry.names import PERSON, exact_name, known_name, spellings_of

_LATER = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")  # as British lists marked them


def part_namesake(
    change: Change, text: str, game_ids: Sequence[int], power: str | None, called: str | None
) -> str:
    """Give the person's part in those games to another, whose name this returns."""
    archive = change.archive
    person_id, name = exact_name(archive, PERSON, text)
    other = called or _next_mark(archive, name)
    if (known_name(archive, PERSON, other) or (None,))[0] == person_id:
        raise DipstatsError(f"'{other}' is {name} still. Choose a name such as '{name} (II)'.")
    spellings = spellings_of(archive, person_id)
    for game_id in dict.fromkeys(game_ids):
        with editing(change, game_id, correction=True) as edit:
            game = edit.game
            seats = [game.seat(edit.power(power))] if power else game.seats.values()
            chains = [seat.players for seat in seats] + [game.gms] * (not power)
            theirs = [chain for chain in chains if any(t.name in spellings for t in chain)]
            if len(theirs) != 1:
                fault = "has two parts: choose with --power" if theirs else "has no such part"
                raise DipstatsError(f"In {game.name}, {name} {fault}.")
            theirs[0][:] = [replace(t, name=other) if t.name in spellings else t for t in theirs[0]]
    declare_distinct(change, person_id, exact_name(archive, PERSON, other)[0])
    return other


def _next_mark(archive: Archive, name: str) -> str:
    for mark in _LATER:
        if not known_name(archive, PERSON, f"{name} ({mark})"):
            return f"{name} ({mark})"
    raise DipstatsError("Choose the other person's name with --as.")
