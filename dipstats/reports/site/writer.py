"""Pages from templates, inside the frame that they all share."""

import hashlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Generic, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from dipstats.reports.board import style as board_style
from dipstats.reports.charts import theme
from dipstats.reports.charts.figures import Figure, Kind, script_json
from dipstats.reports.charts.saving import script_bundle
from dipstats.reports.folder import Draft
from dipstats.reports.palette import POWER_COLOURS

ROWS_A_PAGE = 500

_ASSETS = Path(__file__).with_name("assets")
# Bundling is slow, so the file is named for its maker's release and made once.
_BUNDLE = f"assets/vega-{version('vl-convert-python')}.js"
_GAP = "<gap>"  # No escaped text can hold it.
_NEAR = 2  # pages either side of this one that the pager offers

T = TypeVar("T")


@dataclass(frozen=True)
class Leaf(Generic[T]):
    """One page of a table that may need several."""

    stem: str
    number: int
    count: int
    rows: Sequence[T]
    series: str = ""  # tells apart two tables that start on one page

    @property
    def page(self) -> str:
        return self.page_of(self.number)

    def page_of(self, number: int) -> str:
        return f"{self.stem}.html" if number == 1 else f"{self.stem}.{self.series}{number}.html"

    @property
    def offered(self) -> list[int]:
        near = range(max(1, self.number - _NEAR), min(self.count, self.number + _NEAR) + 1)
        return sorted({1, *near, self.count})


def leaves(stem: str, rows: Sequence[T], series: str = "", size: int = 0) -> Iterator[Leaf[T]]:
    size = size or ROWS_A_PAGE
    count = max(1, math.ceil(len(rows) / size))
    for n in range(count):
        yield Leaf(stem, n + 1, count, rows[n * size : (n + 1) * size], series)


def page_of_row(stem: str, row: int) -> str:
    return Leaf(stem, row // ROWS_A_PAGE + 1, 0, ()).page


class Writer:
    """`sections` are the folders that the masthead offers. `on_page` is told the count so far."""

    def __init__(
        self,
        draft: Draft,
        title: str,
        sections: Sequence[str],
        invented: bool,
        on_page: Callable[[int], None],
    ) -> None:
        self.draft = draft
        self.pages = 0
        self._on_page = on_page
        self._frames: dict[tuple[str, str, bool], list[str]] = {}
        self._kinds: set[Kind] = set()
        self._templates = Environment(
            loader=PackageLoader("dipstats.reports.site"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals = {
            "site_title": title,
            "sections": sections,
            "invented": invented,
            "version": version("dipstats"),
            "bundle": _BUNDLE,
            "chart": self._chart,
        }

    def page(
        self, name: str, template: str, title: str, section: str = "", **facts: object
    ) -> None:
        body = self._templates.get_template(f"{template}.html").render(facts, title=title)
        head, top, foot = self._frame(template, section, 'class="chart"' in body)
        html = "".join((head, escape(title), top, body, foot))
        if "/" not in name:  # Links are written for pages that lie one folder down.
            html = html.replace('href="../', 'href="').replace('src="../', 'src="')
        self.draft.write(name, html)
        self.pages += 1
        self._on_page(self.pages)

    def table_page(
        self, leaf: Leaf[T], title: str, section: str, table: Markup, **facts: object
    ) -> None:
        """A page that is mostly one table. `facts` are those that table.html may show."""
        self.page(leaf.page, "table", title, section, table=table, leaf=leaf, **facts)

    def redirect(self, name: str, target: str) -> None:
        self.draft.write(name, self._templates.get_template("moved.html").render(target=target))

    def assets(self) -> None:
        """Written last, when it is known which kinds of chart the pages use."""
        styles = [_asset("site.css"), _power_styles(), theme.stylesheet(), board_style.stylesheet()]
        self.draft.write("assets/site.css", "\n".join(styles))
        self.draft.write("assets/site.js", _asset("search.js", "tables.js", "stepper.js"))
        if self._kinds:
            kinds = {kind.name: kind.spec for kind in sorted(self._kinds, key=lambda k: k.name)}
            if not self.draft.keep(_BUNDLE):
                self.draft.write(_BUNDLE, script_bundle())
            self.draft.write(
                "assets/charts.js",
                f"const chartKinds = {script_json(kinds)};\n{_asset('charts.js')}",
            )

    def _frame(self, template: str, section: str, has_charts: bool) -> list[str]:
        """What comes before the title, between it and the body, and after. Each is made once."""
        key = template, section, has_charts
        if key not in self._frames:
            self._frames[key] = (
                self._templates.get_template("frame.html")
                .render(template=template, section=section, has_charts=has_charts, gap=Markup(_GAP))
                .split(_GAP)
            )
        return self._frames[key]

    def _chart(self, figure: Figure | None) -> Markup:
        if not figure:
            return Markup()
        self._kinds.add(figure.kind)
        return Markup(
            f"<figure><figcaption><h3>{escape(figure.title)}</h3>"
            f'<p class="note">{escape(figure.note)}</p></figcaption>'
            f'<div class="chart" data-kind="{figure.kind.name}"></div>'
            f'<script type="application/json">{script_json(figure.rows)}</script></figure>'
        )


def slug(text: str) -> str:
    """A file name for any text: the same each time, safe on any disk, and telling nothing."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _asset(*names: str) -> str:
    return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)


def _power_styles() -> str:
    share = 100 / len(POWER_COLOURS)
    stripe = ",".join(
        f"{colour} 0 {share * n:.2f}%" for n, colour in enumerate(POWER_COLOURS.values(), 1)
    )
    return f":root{{--powers:linear-gradient(90deg,{stripe})}}" + "".join(
        f".{name.lower()}{{--power:{colour}}}" for name, colour in POWER_COLOURS.items()
    )
