"""A figure as a file of its own: SVG or PNG for a zine, or a page that needs no network."""

import re
import textwrap
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import vl_convert

from dipstats.errors import WrongCall
from dipstats.reports.charts.figures import Figure, script_json

_WIDTH = 720
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<div id="chart"></div>
<script>{bundle}</script>
<script>vegaEmbed("#chart", {spec}, {{actions: false, renderer: "svg"}})</script>
</html>
"""


@cache
def script_bundle() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script."""
    return vl_convert.javascript_bundle()  # type: ignore[call-arg]  # Its stub is wrong.


def check_suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in (".svg", ".png", ".html"):
        raise WrongCall(f"{path}: end the file's name in .svg, .png or .html.")
    return suffix


def save(figure: Figure, path: Path) -> None:
    """Write the figure in the format that the file's name ends in."""
    match check_suffix(path):
        case ".svg":
            content = as_svg(figure).encode()
        case ".png":
            content = vl_convert.svg_to_png(as_svg(figure), scale=2)
        case _:
            content = as_html(figure).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def as_svg(figure: Figure) -> str:
    return vl_convert.vegalite_to_svg(_standalone(figure), allowed_base_urls=[])


def as_html(figure: Figure) -> str:
    return _PAGE.format(
        title=escape(figure.title), bundle=script_bundle(), spec=_standalone(figure)
    )


def _standalone(figure: Figure) -> str:
    title = {"text": textwrap.wrap(figure.title, 80), "subtitle": textwrap.wrap(figure.note, 115)}
    spec: dict[str, Any] = figure.kind.spec | {
        "datasets": {"rows": figure.rows},
        "title": title | {"frame": "bounds"},
        "width": _WIDTH,
        "params": [*figure.kind.spec.get("params", []), {"name": "room", "value": _WIDTH}],
        "padding": 16,
        "background": "white",
    }
    # XML has no way to write a control character.
    return re.sub(r"\\(\\|u00[01][0-9a-f]|[bf])", _without_controls, script_json(spec))


def _without_controls(escaped: re.Match[str]) -> str:
    return escaped[0] if escaped[1] == "\\" else " "
