"""A recipe: the TOML file that says which games a list counts, for whom, and how."""

import math
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from dipstats.errors import BadInput, DipstatsError, WrongCall
from dipstats.registry.calendar import first_day, last_day, parse_date

Constants = Mapping[str, Any]  # numbers, and lists of numbers

REGULAR, EVERY_VARIANT = "regular", "all"
TALLIES = (
    *("games", "wins", "draws", "wins_and_draws", "survivals", "eliminations", "losses"),
    *("dropouts", "starts"),
)

_BUILT_IN = Path(__file__).with_name("recipes")
_TABLES = ("games", "credit", "marks", "constants")
_LARGEST_FILE = 100_000
_LARGEST_CONSTANT = 1e9


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise BadInput("must be text in quotes")
    return " ".join(value.split())


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list) else [value]))


def _variants(value: object) -> tuple[str, ...]:
    if not (names := _texts(value)):
        raise BadInput('must name at least one, such as "regular"')
    return names


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput("must be true or false")
    return value


def _whole(most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if type(value) is not int or not 0 <= value <= most:
            raise BadInput(f"must be a whole number from 0 to {most}")
        return value

    return read


def _one_of(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        for choice in choices:
            if _as_a_word(choice) == _as_a_word(value):
                return choice
        raise BadInput("must be one of " + ", ".join(f'"{choice}"' for choice in choices))

    return read


def _as_a_word(value: object) -> object:
    """`Pro rata` as `pro-rata`."""
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


def _columns(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_one_of(*TALLIES), _texts(value))))


def _day(of_period: Callable[[str], date]) -> Callable[[object], date]:
    return lambda value: of_period(parse_date(str(value)))


def _issues(value: object) -> tuple[int, int]:
    match value:
        case [int(first), int(last)] if 0 <= first <= last < 10**6:
            return first, last
    raise BadInput("must be the first and last issue, like [48, 63]")


@dataclass(frozen=True)
class Games:
    """Which finished games count."""

    variants: Annotated[tuple[str, ...], _variants] = (REGULAR,)
    irregular: Annotated[bool, _flag] = False
    zines: Annotated[tuple[str, ...], _texts] = ()
    powers: Annotated[tuple[str, ...], _texts] = ()
    finished_from: Annotated[date | None, _day(first_day)] = None
    finished_to: Annotated[date | None, _day(last_day)] = None
    years: Annotated[int, _whole(200)] = 0  # back from the list's date; 0 is a lifetime
    issues: Annotated[tuple[int, int] | None, _issues] = None  # replaces `years`


@dataclass(frozen=True)
class Credit:
    """Who is rated for a power that changed hands."""

    to: Annotated[str, _one_of("finisher", "original", "pro-rata")] = "finisher"
    leavers: Annotated[str | None, _one_of("lose", "keep", "skip")] = None
    minimum_seasons: Annotated[int, _whole(1000)] = 0  # for a standby

    @property
    def leavers_fate(self) -> str:
        return self.leavers or ("lose" if self.to == "finisher" else "keep")

    @property
    def counts_seasons(self) -> bool:
        return self.to == "pro-rata" or self.minimum_seasons > 0


@dataclass(frozen=True)
class Marks:
    """The signs printed beside names. Nought or nothing turns one off."""

    risen_years: Annotated[int, _whole(200)] = 0
    inactive_years: Annotated[int, _whole(200)] = 0
    network_zines: Annotated[tuple[str, ...], _texts] = ()
    starts_years: Annotated[int, _whole(200)] = 1
    starts_issues: Annotated[int, _whole(1000)] = 4


@dataclass(frozen=True)
class Recipe:
    name: str
    games: Games
    credit: Credit
    marks: Marks
    constants: Constants
    scoring: Annotated[str, _text] = ""
    title: Annotated[str, _text] = ""
    about: Annotated[str, _text] = ""
    reconstruction: Annotated[bool, _flag] = False
    combine: Annotated[str, _one_of("total", "average")] = "total"
    minimum_games: Annotated[int, _whole(100_000)] = 1
    decimals: Annotated[int, _whole(6)] = 2
    rounding: Annotated[str, _one_of("nearest", "down")] = "nearest"
    columns: Annotated[tuple[str, ...], _columns] = ("games", "wins", "draws")

    @property
    def full_title(self) -> str:
        unsaid = self.reconstruction and "reconstruction" not in self.title.lower()
        return self.title + (" (a reconstruction)" if unsaid else "")


def built_in_names() -> list[str]:
    return sorted(file.stem for file in _BUILT_IN.glob("*.toml"))


def recipe_name(name: str | Path) -> str:
    return Path(name).name.lower().removesuffix(".toml")


def recipe_text(name: str | Path) -> str:
    """The TOML of a built-in recipe, or of the file that `name` is the path of."""
    if (built_in := str(name).lower()) in built_in_names():
        return (_BUILT_IN / f"{built_in}.toml").read_text("utf-8")
    path = Path(name)
    if not path.is_file():
        raise WrongCall(
            f"'{name}' is neither a built-in list nor a recipe file."
            f"{_hint(str(name), built_in_names())} The lists are {', '.join(built_in_names())}."
        )
    if path.stat().st_size > _LARGEST_FILE:
        raise DipstatsError(f"{path} is too large to be a recipe.")
    return _decoded(path.read_bytes())


def load_recipe(name: str | Path) -> Recipe:
    """A built-in recipe, or a file. What it leaves unsaid is as in its scoring's own recipe."""
    try:
        return _recipe(recipe_name(name), tomllib.loads(recipe_text(name)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'Write each line like title = "My list", with text in straight quotes.'
        raise DipstatsError(f"{name} is not a TOML recipe: {error}. {advice}") from error
    except BadInput as error:
        raise DipstatsError("\n".join(f"{name}: {x}" for x in str(error).split("\n"))) from error


def _decoded(content: bytes) -> str:
    if content[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _recipe(name: str, own: dict[str, Any]) -> Recipe:
    keys = _with_defaults(own)
    games, credit, marks, constants = (keys.pop(table) for table in _TABLES)
    known_constants = _built_in(keys["scoring"]).get("constants", {})
    faults: list[str] = []  # All are told at once, to save a run for each.
    recipe = Recipe(
        name,
        **_section(Recipe, "", {"title": name} | keys, faults),
        games=Games(**_section(Games, "games", games, faults)),
        credit=Credit(**_section(Credit, "credit", credit, faults)),
        marks=Marks(**_section(Marks, "marks", marks, faults)),
        constants=constants,
    )
    faults += filter(None, (_unfit(key, constants[key], known_constants) for key in constants))
    if faults:
        raise BadInput("\n".join(faults))
    return recipe


def _with_defaults(own: dict[str, Any]) -> dict[str, Any]:
    """Lay a recipe over the built-in one that its `scoring` names."""
    scoring = _as_a_word(own.get("scoring"))
    if scoring is None and (slip := get_close_matches("scoring", list(own), 1)):
        raise BadInput(f"there is no key '{slip[0]}'. Did you mean 'scoring'?")
    if scoring not in built_in_names():
        found = "is missing" if scoring is None else f"cannot be '{scoring}'"
        raise BadInput(f"'scoring' {found}: it must be one of {', '.join(built_in_names())}.")
    base = _built_in(str(scoring))
    if base["scoring"] != scoring:
        base = _with_defaults(base)
    # A changed key could make the base's title and description untrue.
    keys = {key: base[key] for key in base.keys() - {"title", "about"}} | own
    for table in _TABLES:
        if not isinstance(own.get(table, {}), dict):
            raise BadInput(f"'{table}' must be a section, headed [{table}].")
        keys[table] = base.get(table, {}) | own.get(table, {})
    return keys | {"scoring": base["scoring"]}


def _built_in(name: str) -> dict[str, Any]:
    return tomllib.loads(recipe_text(name))


def _section(
    kind: type, table: str, values: Mapping[str, Any], faults: list[str]
) -> dict[str, Any]:
    readers, ready = _readers(kind), {}
    for key, value in values.items():
        if key not in readers:
            faults.append(_no_such_key(key, table, [*readers, *([] if table else _TABLES)]))
            continue
        try:
            ready[key] = readers[key](value)
        except BadInput as error:
            faults.append(f"'{key}'{_within(table)}: {error}.")
    return ready


def _readers(kind: Any) -> dict[str, Callable[[object], Any]]:
    """A key's annotation carries the function that reads it."""
    keys = kind.__annotations__.items()
    return {key: hint.__metadata__[0] for key, hint in keys if hasattr(hint, "__metadata__")}


def _unfit(key: str, value: Any, known: Constants) -> str | None:
    """What is wrong with a constant."""
    if key not in known:
        return _no_such_key(key, "constants", known)
    several = isinstance(known[key], list)
    numbers = value if several and isinstance(value, list) else [value]
    if several != isinstance(value, list) or not all(map(_is_number, numbers)):
        return (
            f"'{key}' in [constants]: must be {'a list of numbers' if several else 'a number'},"
            f" like {known[key]}."
        )
    return None


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= _LARGEST_CONSTANT and math.isfinite(value)


def _no_such_key(key: str, table: str, known: Collection[str]) -> str:
    homes = {"": Recipe, "games": Games, "credit": Credit, "marks": Marks}
    for home, kind in homes.items():
        if key in _readers(kind):
            return f"'{key}' belongs {f'under [{home}]' if home else 'above the first section'}."
    return (
        f"there is no key '{key}'{_within(table)}.{_hint(key, known)}"
        f" The keys are: {', '.join(known) or 'none'}."
    )


def _within(table: str) -> str:
    return f" in [{table}]" if table else ""


def _hint(word: str, choices: Collection[str]) -> str:
    return "".join(f" Did you mean '{near}'?" for near in get_close_matches(word, choices, 1))
