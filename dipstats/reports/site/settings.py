"""The small file in which a statistician names the site and chooses its lists."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dipstats.errors import DipstatsError
from dipstats.ingest.files import decode
from dipstats.ratings.recipe import Recipe, built_in_names, load_recipe

DEFAULT_FILE = Path("site.toml")

_DEFAULTS: dict[str, Any] = {
    "title": "The Diplomacy Record",
    "introduction": "The games, players and zines of the Diplomacy hobby, with their sources.",
    "lists": ["calhamer", "ipr", "strength", "dragonstooth", "calhamer-average"],
}


@dataclass(frozen=True)
class Settings:
    title: str
    introduction: str
    recipes: Sequence[Recipe]
    under_the_record: bool = False  # The real site is in the folder above, and is linked to.


def read_settings(path: Path | None = None) -> Settings:
    """The settings in `path`, or else in site.toml, with defaults for what is not said."""
    given = _read(path or DEFAULT_FILE) if path or DEFAULT_FILE.exists() else {}
    path = path or DEFAULT_FILE
    values = _DEFAULTS | given
    try:
        # A recipe's file is found from the settings file, wherever the command is run.
        recipes = [
            load_recipe(name if name.lower() in built_in_names() else path.parent / name)
            for name in dict.fromkeys(values["lists"])
        ]
    except DipstatsError as error:
        raise DipstatsError(f"{path}: {error}") from error
    if len({recipe.name for recipe in recipes}) < len(recipes):
        raise DipstatsError(f"{path}: two lists have the same name. Rename one recipe's file.")
    return Settings(values["title"].strip() or _DEFAULTS["title"], values["introduction"], recipes)


def demo_settings() -> Settings:
    """Those of the invented hobby that `build` can put beside the real record."""
    names = [*_DEFAULTS["lists"], "dolchstoss", "jdpr", "ghost", "sum-of-squares"]
    introduction = "Thirty years of a hobby that never was, to show what a full record can tell."
    return Settings(
        "An Invented Hobby",
        introduction,
        [load_recipe(name) for name in names],
        under_the_record=True,
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        given = tomllib.loads(decode(path.read_bytes()))
    except (tomllib.TOMLDecodeError, RecursionError, DipstatsError) as error:
        raise DipstatsError(f"{path} is not TOML: {error}") from error
    for key, value in given.items():
        if key not in _DEFAULTS:
            raise DipstatsError(f"{path}: there is no setting '{key}'. Use {', '.join(_DEFAULTS)}.")
        if key != "lists" and not isinstance(value, str):
            raise DipstatsError(f'{path}: write {key} as text in quotes, like {key} = "Our Zine".')
    lists = given.get("lists", [])
    if not isinstance(lists, list) or not all(isinstance(name, str) for name in lists):
        raise DipstatsError(f'{path}: write lists like lists = ["calhamer", "ours.toml"].')
    return given
