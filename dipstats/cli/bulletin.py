"""The custodian's periodical."""

from __future__ import annotations

import sys
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.common import changing, reading, tell
from dipstats.errors import BadInput, WrongCall

if TYPE_CHECKING:
    from dipstats.registry.bulletins import Issue, Period
    from dipstats.reports.bulletin.bulletin import Material

app = typer.Typer()


class Layout(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


@app.command()
def bulletin(
    context: typer.Context,
    first: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The period's first day.")
    ] = None,
    last: Annotated[
        str | None, typer.Option("--to", metavar="DATE", help="The period's last day.")
    ] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Record the starts and results as the next issue.")
    ] = False,
    issue: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=999_999,
            metavar="N",
            help="Print a recorded issue again; with --record, the new issue's number.",
        ),
    ] = None,
    dated: Annotated[
        str | None,
        typer.Option(
            "--date", metavar="DATE", help="With --record, the issue's date, if not today."
        ),
    ] = None,
    title: Annotated[str, typer.Option(help="The bulletin's name.")] = "Custodian's bulletin",
    layout: Annotated[Layout, typer.Option("--format", help="How to print it.")] = Layout.text,
) -> None:
    """Print the new games, finished games and winners since the last issue, or for a period.

    Nothing changes unless you give --record. `dipstats import` reads the reports back.

    Example: dipstats bulletin --record --format html > bulletin.html
    """
    from dipstats.reports.bulletin.bulletin import compose
    from dipstats.reports.bulletin.page import as_html
    from dipstats.reports.bulletin.text import as_markdown, as_text

    period = _period(first, last)
    heading: Issue | str
    if record:
        material, heading = _record(context, period, issue, _date(dated or str(date.today())))
    elif dated:
        raise WrongCall("--date dates an issue as it is recorded, so it needs --record.")
    elif issue is None:
        material, heading = _draft(context, period)
    elif period:
        raise WrongCall("A recorded issue has its own games: leave out --from and --to.")
    else:
        material, heading = _reprint(context, issue)
    printer = {Layout.text: as_text, Layout.markdown: as_markdown, Layout.html: as_html}[layout]
    sys.stdout.writelines(printer(compose(material, " ".join(title.split()), heading)))


def _date(text: str) -> str:
    from dipstats.registry.calendar import AmbiguousDate, parse_date

    try:
        return parse_date(text)
    except AmbiguousDate as error:
        raise WrongCall(f"Write the date like 1985-03-02: {error}.") from error
    except BadInput as error:
        raise WrongCall(f"{error}.") from error


def _period(first: str | None, last: str | None) -> Period:
    from dipstats.registry.bulletins import Period
    from dipstats.registry.calendar import first_day, last_day

    period = Period(
        first_day(_date(first)) if first else None, last_day(_date(last)) if last else None
    )
    if period.first and period.last and period.first > period.last:
        raise WrongCall(f"--from {first} is later than --to {last}.")
    return period


def _draft(context: typer.Context, period: Period) -> tuple[Material, str]:
    from dipstats.registry import bulletins
    from dipstats.registry.history import load_history
    from dipstats.reports.bulletin.bulletin import gather

    with reading(context) as archive:
        history = load_history(archive)
        contents = bulletins.in_period(archive, history, period, unreported=not period)
        material, latest = gather(archive, history, contents), bulletins.latest_issue(archive)
    if period:
        bounds = {"from": period.first, "to": period.last}
        span = " ".join(f"{word} {day}" for word, day in bounds.items() if day)
        return material, f"Starts and results {span}"
    if len(contents.new) or len(contents.ended):
        tell(f"This is a draft. --record makes it issue {(latest or 0) + 1}.")
    since = "not yet reported" if latest is None else f"since issue {latest}"
    return material, f"Starts and results {since}"


def _record(
    context: typer.Context, period: Period, number: int | None, dated: str
) -> tuple[Material, Issue]:
    from dipstats.registry import bulletins
    from dipstats.registry.history import load_history
    from dipstats.reports.bulletin.bulletin import gather

    with changing(context, "record a bulletin") as change:
        history = load_history(change.archive)
        contents = bulletins.in_period(change.archive, history, period, unreported=True)
        issue = bulletins.record(change, contents, number, dated)
        material = gather(change.archive, history, contents)
    tell(f"Recorded issue {issue.number}. --issue {issue.number} prints it again.")
    return material, issue


def _reprint(context: typer.Context, number: int) -> tuple[Material, Issue]:
    from dipstats.registry import bulletins
    from dipstats.registry.history import load_history
    from dipstats.reports.bulletin.bulletin import gather

    with reading(context) as archive:
        history = load_history(archive)
        issue, contents = bulletins.of_issue(archive, history, number)
        return gather(archive, history, contents), issue
