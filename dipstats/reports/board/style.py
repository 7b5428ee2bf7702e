"""The board's colours on a light and on a dark page."""

from importlib.resources import files
from string import Template

_LIGHT = {
    "paper": "#ffffff",
    "ink": "#1c1f24",
    "sea": "#d9e7ee",
    "shallows": "#e8f2f5",
    "sea_line": "#93b1c2",
    "sea_name": "#44697f",
    "land": "#f8f3e4",
    "impassable": "#e9e7df",
    "coast": "#62808f",
    "texture": "#a39a85",
    "frontier": "#776e5c",
    "name": "#39352d",
    "failed": "#c4162a",
    "disputed": "#9b1fd6",
    "convoy": "#0b5cad",
    "tint": "0.42",
}
_DARK = {
    "paper": "#14171c",
    "ink": "#f4f2ec",
    "sea": "#131f2a",
    "shallows": "#192a38",
    "sea_line": "#36526a",
    "sea_name": "#86a8c0",
    "land": "#2a2926",
    "impassable": "#212426",
    "coast": "#67849a",
    "texture": "#6c685e",
    "frontier": "#9a9486",
    "name": "#e2ddd0",
    "failed": "#ff8a8a",
    "disputed": "#d892ff",
    "convoy": "#8fd0ff",
    "tint": "0.5",
}


def light_stylesheet() -> str:
    return _stylesheet(_LIGHT)


def stylesheet() -> str:
    """The CSS for a page that holds a board. It follows the reader's theme, and prints light."""
    dark = f"@media screen and (prefers-color-scheme: dark) {{\n{_stylesheet(_DARK)}}}\n"
    return _stylesheet(_LIGHT) + dark + _read("page.css")


def _stylesheet(colours: dict[str, str]) -> str:
    # Colours are written out because the PNG renderer has no CSS variables.
    return Template(_read("board.css")).substitute(colours)


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
