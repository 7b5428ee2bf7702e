"""Rule sets: the points on which rulebooks, servers and zines differ. See docs/replay.md."""

from dataclasses import dataclass, replace
from typing import Literal

from dipstats.errors import DipstatsError

Removal = Literal["nearest home", "nearest centre", "by code", "godip", "diplomania", "excelsior"]


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the 2023 rulebook as the DATC reads it. Numbers are DATC rule issues."""

    name: str
    title: str
    # 4.A.3: an army ordered next door goes by sea only to change places ("exchange"), when it
    # says so or its own fleet convoys it ("intent"), or only when it says so ("stated").
    adjacent_convoy: Literal["exchange", "intent", "stated"] = "intent"
    land_fallback: bool = False  # 4.A.3: with no convoy ordered, it goes by land after all
    any_route_disrupts: bool = False  # 4.A.1
    # 4.A.2: a convoyed army never cuts support for an action where a fleet is convoying.
    convoy_spares_support: bool = False
    exchange_by_convoy: bool = True
    strict_writing: bool = False  # 4.B.2, 4.B.5, 4.C.2: a wrong letter or coast voids the order
    support_names_coast: bool = True  # 4.B.4: a support for one coast is no help on the other
    removal: Removal = "nearest centre"  # 4.D.8
    victory_by_units: bool = False


_2023 = Rules("2023", "the 2023 rulebook")
_2000 = Rules("2000", "the 2000 rulebook", land_fallback=True, removal="nearest home")
_1982 = replace(_2000, name="1982", title="the 1982 rulebook", convoy_spares_support=True)
_1971 = replace(
    _2000,
    name="1971",
    title="the 1971 rulebook",
    adjacent_convoy="exchange",
    any_route_disrupts=True,
)

RULE_SETS = {
    rules.name: rules
    for rules in (
        _1971,
        _1982,
        _2000,
        _2023,
        replace(
            _2000,
            name="webdiplomacy",
            title="webDiplomacy's rules",
            adjacent_convoy="stated",
            support_names_coast=False,
            removal="by code",
        ),
        replace(_2000, name="godip", title="godip's rules", removal="godip"),
        replace(
            _1971,
            name="diplomania",
            title="Diplomania's house rules",
            exchange_by_convoy=False,
            strict_writing=True,
            removal="diplomania",
            victory_by_units=True,
        ),
        replace(_1982, name="excelsior", title="Excelsior's house rules", removal="excelsior"),
    )
}

_BY_FORMAT = {"droidippy": "godip", "saved-game": "webdiplomacy"}
_BY_ZINE = {"diplomania": "diplomania", "diplophobia": "diplomania", "excelsior": "excelsior"}
_EDITIONS = (2023, 2000, 1982, 1971)


def rules_named(name: str) -> Rules:
    try:
        return RULE_SETS[name.strip().lower()]
    except KeyError:
        known = ", ".join(RULE_SETS)
        raise DipstatsError(f"there is no rule set {name!r}: choose from {known}") from None


def default_rules(source_format: str, zine: str | None = None, year: int | None = None) -> str:
    """The rule set of a game that states none. `year` is the calendar year in which it began."""
    if source_format in _BY_FORMAT:
        return _BY_FORMAT[source_format]
    for word in (zine or "").lower().split():
        if word in _BY_ZINE:
            return _BY_ZINE[word]
    if year is None:
        return str(_EDITIONS[0])
    return str(next((edition for edition in _EDITIONS if edition <= year), _EDITIONS[-1]))
