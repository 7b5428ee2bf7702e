"""Reads and checks a map in TOML. docs/replay.md describes the keys."""

import re
import tomllib
from dataclasses import dataclass
from sys import intern
from typing import Any, TypeVar

from dipstats.engine.orders import CODE
from dipstats.engine.position import ARMY, FLEET, KIND_NAMES, Unit, province_of
from dipstats.errors import BadInput

MOST_PROVINCES = 1000
POWER_NAME = r"[^\W\d_][\w .'-]{0,39}"

Borders = dict[tuple[str, str], frozenset[str]]  # (kind of unit, place) -> where it can move
Value = TypeVar("Value")
_TYPE_NAMES = {str: "text", int: "a number", bool: "true or false", list: "a list", dict: "a table"}


@dataclass(frozen=True, slots=True)
class Province:
    name: str
    centre: bool
    sea: bool
    coasts: tuple[str, ...]
    north: float
    east: float


@dataclass(frozen=True, slots=True)
class MapFile:
    name: str
    first_year: int
    victory: int
    provinces: dict[str, Province]
    borders: Borders
    homes: dict[str, frozenset[str]]
    countries: dict[str, frozenset[str]]
    units: list[Unit]


def read_map(text: str) -> MapFile:
    try:
        top = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"the map is not valid TOML: {error}") from None
    _check_keys(top, "the map", "name first_year victory powers provinces")
    provinces, borders = _read_provinces(_value(top, "provinces", dict, "the map"))
    _check_borders(borders)
    centres = sum(province.centre for province in provinces.values())
    source = MapFile(
        name=_value(top, "name", str, "the map"),
        first_year=_value(top, "first_year", int, "the map", 1901),
        victory=_value(top, "victory", int, "the map", centres // 2 + 1),
        provinces=provinces,
        borders=borders,
        homes={},
        countries={},
        units=[],
    )
    if not 1 <= source.victory <= centres:
        raise BadInput(f"victory is {source.victory}, but the map has {centres} centres")
    if not 1 <= source.first_year <= 9000:
        raise BadInput("first_year must be from 1 to 9000")
    powers = _value(top, "powers", dict, "the map")
    if len(powers) < 2:
        raise BadInput("the map needs at least two powers")
    for power in powers:
        _add_power(source, intern(power), _value(powers, power, dict, "powers"))
    return source


def _value(
    table: dict[str, Any], key: str, kind: type[Value], where: str, default: Value | None = None
) -> Value:
    value = table.get(key, default)
    if value is None:
        raise BadInput(f"{where} needs `{key}`")
    if not isinstance(value, kind):
        raise BadInput(f"`{key}` in {where} must be {_TYPE_NAMES[kind]}")
    return value


def _words(table: dict[str, Any], key: str, where: str) -> frozenset[str]:
    """Codes, as a list or as one text with spaces or commas."""
    value = table.get(key, "")
    text = (
        " ".join(map(str, value)) if isinstance(value, list) else _value(table, key, str, where, "")
    )
    return frozenset(map(intern, text.upper().replace(",", " ").split()))


def _check_keys(table: dict[str, Any], where: str, known: str) -> None:
    if unknown := sorted(table.keys() - known.split()):
        raise BadInput(f"{where} has the key `{unknown[0]}`; it takes {', '.join(known.split())}")


def _read_provinces(tables: dict[str, Any]) -> tuple[dict[str, Province], Borders]:
    if len(tables) > MOST_PROVINCES:
        raise BadInput(f"a map may have at most {MOST_PROVINCES} provinces")
    provinces: dict[str, Province] = {}
    borders: Borders = {}
    for key in tables:
        code = intern(key.upper())
        if not re.fullmatch(CODE, code) or code in provinces:
            raise BadInput(
                f"province {key!r} needs a code of its own, of 2 to 12 letters or digits"
            )
        provinces[code] = _read_province(code, _value(tables, key, dict, "provinces"), borders)
    return provinces, borders


def _read_province(code: str, table: dict[str, Any], borders: Borders) -> Province:
    where = f"province {code}"
    _check_keys(table, where, "name centre army fleet coasts at")
    for kind, key in KIND_NAMES.items():
        if key in table:
            borders[kind, code] = _words(table, key, where)
    coasts = _value(table, "coasts", dict, where, {})
    if coasts and ("fleet" in table or "army" not in table):
        raise BadInput(f"{where} has `coasts`, so it needs `army` and must not have `fleet`")
    if "army" not in table and "fleet" not in table:
        raise BadInput(f"{where} needs `army`, `fleet` or both, to say where units can move")
    for coast in coasts:
        if not re.fullmatch("[A-Za-z]{1,2}", coast):
            raise BadInput(f"{where} has the coast {coast!r}; name it like NC or SC")
        borders[FLEET, intern(f"{code}/{coast.upper()}")] = _words(coasts, coast, where)
    at = _value(table, "at", list, where, [0, 0])
    if len(at) != 2 or not all(isinstance(degrees, int | float) for degrees in at):
        raise BadInput(f"`at` in {where} must be two numbers: north and east")
    return Province(
        name=_value(table, "name", str, where, code),
        centre=_value(table, "centre", bool, where, False),
        sea="army" not in table,
        coasts=tuple(intern(f"{code}/{coast.upper()}") for coast in coasts),
        north=at[0],
        east=at[1],
    )


def _check_borders(borders: Borders) -> None:
    for (kind, place), onward in borders.items():
        unit = "an army" if kind == ARMY else "a fleet"
        for other in sorted(onward):
            if (kind, other) not in borders or province_of(other) == province_of(place):
                raise BadInput(f"{place} lets {unit} move to {other}, where it cannot go")
            if place not in borders[kind, other]:
                raise BadInput(f"{unit} can move from {place} to {other} but not back: list both")


def _add_power(source: MapFile, power: str, table: dict[str, Any]) -> None:
    if not re.fullmatch(POWER_NAME, power):
        raise BadInput(f"{power!r} cannot name a power: use up to 40 letters, spaces and hyphens")
    _check_keys(table, power, "homes land units")
    homes, land = _words(table, "homes", power), _words(table, "land", power)
    if not homes:
        raise BadInput(f"{power} needs `homes`")
    for code in sorted(homes | land):
        if code not in source.provinces:
            raise BadInput(f"{power} names {code}, which is not a province")
        if code in homes and not source.provinces[code].centre:
            raise BadInput(f"{code} is a home of {power}, so it needs `centre = true`")
        if any(code in country for country in source.countries.values()):
            raise BadInput(f"{code} belongs to {power} and to another power")
    source.homes[power] = homes
    source.countries[power] = homes | land
    for text in _value(table, "units", list, power):
        kind, _, place = str(text).upper().partition(" ")
        unit = Unit(power, intern(kind), intern(place))
        if (kind, place) not in source.borders:
            raise BadInput(f"{power} opens with {text!r}, which is not a unit that can stand there")
        if any(other.province == unit.province for other in source.units):
            raise BadInput(f"two units open in {unit.province}")
        source.units.append(unit)
