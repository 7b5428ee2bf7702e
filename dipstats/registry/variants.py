"""Variants, with their own powers, and the maps that games are replayed on."""

import re
from dataclasses import dataclass

from dipstats.errors import BadInput
from dipstats.registry.archive import Archive
from dipstats.registry.numbers import parse_number
from dipstats.registry.powers import STANDARD, power_named
from dipstats.registry.records import ENDED, Game

REGULAR = ("regular", "standard", "classic", "diplomacy", "none", "no")
_SOUNDS_ANONYMOUS = re.compile("(?i)gun.?boat|anonym")  # as the view `registry` has it


@dataclass(frozen=True)
class Variant:
    designator: str | None
    name: str
    powers: list[str] | None = None
    anonymous: bool = False
    map: str | None = None
    source: str | None = None


class Variants:
    """The variants that an archive knows, by name or designator."""

    def __init__(self, archive: Archive) -> None:
        rows = archive.rows("SELECT * EXCLUDE (change_id) FROM variants ORDER BY name")
        self.all = [Variant(*row) for row in rows]
        self._by_key = {
            key.lower(): variant
            for variant in self.all
            for key in filter(None, (variant.name, variant.designator))
        }

    def get(self, text: str | None) -> Variant | None:
        return self._by_key.get(text.lower()) if text else None

    def name(self, text: str) -> str:
        return known.name if (known := self.get(text)) else text

    def secret(self, game: Game) -> bool:
        """Whether a game's players are still to be hidden, as the view `registry` has it."""
        known = self.get(game.variant)
        usually = known.anonymous if known else _sounds_anonymous(game.variant or "")
        return (usually if game.anonymous is None else game.anonymous) and game.status not in ENDED

    def powers(self, text: str | None) -> tuple[str, ...] | None:
        """The powers of a variant, or of the regular game for None; None if they are unknown."""
        if known := self.get(text):
            return tuple(known.powers) if known.powers else None
        return STANDARD if text is None or text.lower().startswith("gunboat") else None

    def power(self, variant: str | None, text: str) -> str:
        """The full name of a power. A variant whose powers are unknown may have any."""
        powers = self.powers(variant)
        if powers is None:
            plain = text.title() if text.isupper() or text.islower() else text
            return (len(text) > 2 and power_named(text)) or plain
        if power := power_named(text, powers):
            return power
        raise BadInput(f"'{text}' is not one of the powers: {', '.join(powers)}")


def map_names(archive: Archive) -> list[str]:
    return archive.column("SELECT name FROM maps")


def _sounds_anonymous(name: str) -> bool:
    return bool(_SOUNDS_ANONYMOUS.search(name))


def new_variant(
    name: str,
    designator: str | None = None,
    powers: str | None = None,
    anonymous: bool = False,
    map_name: str | None = None,
    source: str | None = None,
) -> Variant:
    """`powers` are separated by semicolons, or else by commas."""
    designator = designator and designator.lower()
    if designator and str(parse_number(f"1990A{designator}")) != f"1990A{designator}":
        raise BadInput(f"'{designator}' is not a designator: write it like bq, rb32 or ab01/07")
    if not name:
        raise BadInput("a variant needs a name")
    if name.lower() in REGULAR:
        raise BadInput(f"'{name}' is the regular game, not a variant")
    names = [
        n.strip() for n in (powers or "").split(";" if ";" in (powers or "") else ",") if n.strip()
    ]
    if powers and (len(names) < 2 or len({n.lower() for n in names}) < len(names)):
        raise BadInput(f"a variant needs two or more different powers, not '{powers}'")
    if map_name and map_name.lower() == "standard":
        map_name, names = "standard", names or list(STANDARD)
    anonymous = anonymous or _sounds_anonymous(name)
    return Variant(designator, name, names or None, anonymous, map_name, source)
