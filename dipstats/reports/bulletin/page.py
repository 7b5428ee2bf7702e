"""The bulletin as one self-contained page.

`import` reads the page with its tags taken out, so the template keeps the text's layout: a line
to each paragraph and chart row, indented under the game's name.
"""

from collections.abc import Iterator
from html import escape

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from dipstats.reports.bulletin.bulletin import Bulletin
from dipstats.reports.bulletin.wording import Field, GameReport


def as_html(bulletin: Bulletin) -> Iterator[str]:
    templates = Environment(
        loader=PackageLoader("dipstats.reports.bulletin", "."),
        autoescape=True,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("page.html").generate(bulletin=bulletin, article=_article)


def _article(report: GameReport) -> Markup:
    paragraphs = [f"<p>{_fields(report.facts)}</p>"] if report.facts else []
    for seat in report.seats:
        kind = "seat victor" if seat[0] in report.victors else "seat"
        paragraphs.append(f'<p class="{kind}">{_fields([seat])}</p>')
    if report.note:
        paragraphs.append(f'<p class="note">{_fields(report.note)}</p>')
    text = "\n    ".join(paragraphs)
    return Markup(
        f"<article><h3>{escape(report.name)}</h3>  <div>{text}</div>{_chart(report)}</article>"
    )


def _fields(fields: list[Field]) -> str:
    return " ".join(f"<b>{escape(heading)}:</b> {escape(value)}" for heading, value in fields)


def _chart(report: GameReport) -> str:
    if not report.chart:
        return ""
    (_, *years), *powers = report.chart
    rows = [f"<tr><td></td><th>{'</th><th>'.join(years)}</th></tr>"]
    for label, *counts in powers:
        kind = ' class="victor"' if label in report.victors else ""
        rows.append(f"<tr{kind}><th>{escape(label)}</th><td>{'</td><td>'.join(counts)}</td></tr>")
    body = "\n    ".join(rows)
    table = f'<table class="chart" aria-label="Centres by year">{body}</table>'
    return f'\n    <div class="scroll">{table}</div>'
