"""How a poll is counted. Readers check ballots against a method, and the tally applies it."""

import json
import tomllib
from dataclasses import asdict, dataclass, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dipstats.errors import BadInput

BUILT_IN = ("marco", "caruso", "freshman", "runestone", "plurality")

_FOLDER = Path(__file__).with_name("methods")
_LARGEST = 1_000_000
_MOST_DECIMALS = 6


@dataclass(frozen=True)
class Method:
    """A ranked method has `points`. A marked one has weights, and scores

    (mean_weight * mean + grid_weight * grid + contest_weight * contests) / divisor.
    """

    title: str = "Own recipe"
    reconstruction: bool = False
    points: tuple[float, ...] = ()
    lowest_mark: float = 0.0
    highest_mark: float = 10.0
    whole_marks: bool = False
    trim: float = 0.0
    mean_weight: float = 0.0
    grid_weight: float = 0.0
    contest_weight: float = 0.0
    divisor: float = 1.0
    minimum_votes: int = 1
    self_votes: bool = True
    decimals: int = 2

    @property
    def ranked(self) -> bool:
        return bool(self.points)

    @property
    def weights(self) -> dict[str, float]:
        """The parts of a marked method's score."""
        every = {
            "mean": self.mean_weight,
            "grid": self.grid_weight,
            "contests": self.contest_weight,
        }
        return {part: weight for part, weight in every.items() if weight}

    @property
    def label(self) -> str:
        return self.title + (" (a reconstruction)" if self.reconstruction else "")

    def as_text(self) -> str:
        """The recipe on one line, for a cell of a sheet or of the archive."""
        defaults = asdict(Method())
        pairs = (
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in asdict(self).items()
            if value != defaults[key]
        )
        return "{ " + ", ".join(pairs) + " }"


def recipe_text(name: str) -> str:
    """A built-in method's recipe, with its comments."""
    if name.lower() not in BUILT_IN:
        raise BadInput(f"'{name}' is not a poll method: use {', '.join(BUILT_IN)} or a recipe")
    return (_FOLDER / f"{name.lower()}.toml").read_text("utf-8")


def method_named(text: str) -> Method:
    """A built-in method, or the recipe that `Method.as_text` wrote."""
    if text.startswith("{"):
        return _from_values(_toml(f"recipe = {text}")["recipe"])
    return parse_recipe(recipe_text(text))


def parse_recipe(text: str) -> Method:
    return _from_values(_toml(text))


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"the recipe is not TOML: {error}") from None


def _from_values(values: dict[str, Any]) -> Method:
    method = Method(**{key: _checked(key, value) for key, value in values.items()})
    for holds, demand in (
        (
            method.ranked != bool(method.weights),
            "either points, for ranked ballots, or else mean_weight, grid_weight or"
            " contest_weight, for marks",
        ),
        (
            list(method.points) == sorted(method.points, reverse=True),
            "points from the most to the least",
        ),
        (method.lowest_mark < method.highest_mark, "lowest_mark below highest_mark"),
        (0 <= method.trim < 0.5, "trim from 0 to under 0.5"),
        (method.divisor >= 1 / _LARGEST, "a divisor above 0"),
        (0 <= method.decimals <= _MOST_DECIMALS, f"decimals from 0 to {_MOST_DECIMALS}"),
    ):
        if not holds:
            raise BadInput(f"the recipe needs {demand}")
    return method


def _checked(key: str, value: Any) -> Any:
    defaults = {field.name: field.default for field in fields(Method)}
    if key not in defaults:
        meant = get_close_matches(key, defaults, n=1)
        hint = f"did you mean {meant[0]}?" if meant else f"the keys are {', '.join(defaults)}"
        raise BadInput(f"the recipe has an unknown key, '{key}': {hint}")
    match defaults[key]:
        case tuple():
            if isinstance(value, list) and all(map(_is_number, value)):
                return tuple(map(float, value))
            wanted = "a list of numbers, like [3, 2, 1]"
        case float():
            if _is_number(value):
                return float(value)
            wanted = "a number"
        case default:
            if type(value) is type(default) and (type(value) is not str or value.isprintable()):
                return value
            kinds = {bool: "true or false", int: "a whole number"}
            wanted = kinds.get(type(default), "a line of text in quotes")
    raise BadInput(f"the recipe's {key} must be {wanted}")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= _LARGEST
