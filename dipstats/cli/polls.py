"""The pollster's commands."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.choices import Out, save
from dipstats.cli.common import Format, FormatOption, changing, reading, show, tell
from dipstats.cli.printed import ChartFormat, ChartFormatOption, ChartsOption, save_charts
from dipstats.errors import BadInput, DipstatsError, WrongCall

if TYPE_CHECKING:
    from dipstats.ingest.ballots.reader import Choices
    from dipstats.registry.poll_methods import Method
    from dipstats.registry.polls import Poll
    from dipstats.reports.polls import PollReport

app = typer.Typer()
poll = typer.Typer(no_args_is_help=True)
app.add_typer(
    poll,
    name="poll",
    help="Count ballots, and keep polls from year to year."
    "\n\nExample: dipstats poll tally ballots.csv --method marco",
)


class Kind(StrEnum):
    person = "person"
    zine = "zine"
    other = "other"


BallotsArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A sheet of ballots.")]
NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The poll's name.")]
MethodOption = Annotated[
    str | None,
    typer.Option(
        "--method",
        metavar="M",
        help="marco, caruso, freshman, runestone, plurality or a TOML file.",
    ),
]
CategoryOption = Annotated[str | None, typer.Option(help="Only this category.")]
JoinOption = Annotated[
    list[str] | None,
    typer.Option(metavar="TYPED=MEANT", help="Count one spelling as another. May be repeated."),
]
SelfVotesOption = Annotated[
    bool,
    typer.Option("--exclude-self-votes", help="Leave out votes for oneself or one's own zine."),
]
MinimumOption = Annotated[
    int | None, typer.Option(min=1, help="The votes needed for a rank. Default: the method's.")
]
SkipBadOption = Annotated[
    bool, typer.Option("--skip-bad", help="Leave out each voter whose ballot has a problem.")
]


@poll.command()
def tally(
    file: BallotsArgument,
    method: MethodOption = None,
    category: CategoryOption = None,
    join: JoinOption = None,
    exclude_self_votes: SelfVotesOption = False,
    minimum_votes: MinimumOption = None,
    skip_bad: SkipBadOption = False,
    charts: ChartsOption = None,
    chart_format: ChartFormatOption = ChartFormat.html,
    out: Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Count a file of ballots. No archive is needed, and nothing is stored.

    Example: dipstats poll tally ballots.csv --method marco
    """
    from dipstats.ingest.ballots.reader import Choices
    from dipstats.reports.polls import poll_report

    if out and out.exists() and file.exists() and out.samefile(file):
        raise WrongCall(f"--out would replace the ballots in {file}. Give the result another name.")
    choices = Choices(_method(method), category=category, joins=_joins(join))
    polls = [p.amended(exclude_self_votes, minimum_votes) for p in _read(file, choices, skip_bad)]
    _show([poll_report(one, public=False) for one in polls], style, out, charts, chart_format)


@poll.command()
def add(
    context: typer.Context,
    file: BallotsArgument,
    name: Annotated[str, typer.Option(help="The poll's name, the same every year.")],
    year: Annotated[int, typer.Option(min=1950, max=2199, help="The poll's year.")],
    method: MethodOption = None,
    kind: Annotated[
        Kind | None, typer.Option(help="What the entries are. Default: as the category says.")
    ] = None,
    category: CategoryOption = None,
    join: JoinOption = None,
    exclude_self_votes: SelfVotesOption = False,
    minimum_votes: MinimumOption = None,
    skip_bad: SkipBadOption = False,
    accept: Annotated[
        bool, typer.Option("--accept", help="Replace the ballots stored for this year.")
    ] = False,
) -> None:
    """Store a poll, so that the site shows it and next year's shows its ranks.

    Example: dipstats poll add ballots.csv --name "Zine Poll" --year 1985 --method marco
    """
    from dipstats.ingest.ballots.reader import Choices
    from dipstats.registry.intake import Intake

    if not (name := " ".join(name.split())):
        raise WrongCall("Give the poll a --name.")
    choices = Choices(_method(method), name, year, kind and kind.value, category, _joins(join))
    polls = [p.amended(exclude_self_votes, minimum_votes) for p in _read(file, choices, skip_bad)]
    with changing(context, f"poll add {name} {year}", create=True) as change:
        intake = Intake(change, accept)
        for one in polls:
            one.enter(intake)
        if clashes := [f"{s}: {why}" for action, s, why in intake.events if action == "conflict"]:
            advice = "Nothing was stored. To replace the stored poll, add --accept."
            raise DipstatsError("\n".join([*clashes, advice]))
    for action, subject, detail in intake.events:
        tell(f"{action.capitalize()} {subject}: {detail}.")
    if not intake.events:
        tell("The archive has this poll already.")
    elif unlinked := [one.title for one in polls if one.kind == "other" and not kind]:
        tell(f"Not linked to people or zines: {'; '.join(unlinked)}. --kind says what they are.")


@poll.command("show")
def show_poll(
    context: typer.Context,
    name: NameArgument,
    year: Annotated[int | None, typer.Option(help="Default: the latest.")] = None,
    category: CategoryOption = None,
    charts: ChartsOption = None,
    chart_format: ChartFormatOption = ChartFormat.html,
    out: Out = None,
    style: FormatOption = Format.table,
) -> None:
    """Show a stored poll's result, with last year's ranks.

    Example: dipstats poll show "Zine Poll" --year 1985 --charts charts
    """
    from dipstats.registry.polls import find_polls, polls_before
    from dipstats.reports.polls import poll_reports

    with reading(context) as archive:
        ids = find_polls(archive, name, year, category)
        reports = poll_reports(archive, ids + polls_before(archive, ids))
    _show([report for report in reports if report.poll_id in ids], style, out, charts, chart_format)


@poll.command("list")
def list_polls(context: typer.Context, style: FormatOption = Format.table) -> None:
    """List the stored polls.

    Example: dipstats poll list
    """
    from dipstats.reports.polls import index_table

    with reading(context) as archive:
        table = index_table(archive)
    show(table, style)


@poll.command()
def remove(
    context: typer.Context,
    name: NameArgument,
    year: Annotated[int, typer.Option(help="The poll's year.")],
    category: CategoryOption = None,
) -> None:
    """Take a stored poll out of the archive. `undo` brings it back.

    Example: dipstats poll remove "Zine Poll" --year 1985
    """
    from dipstats.registry.polls import find_polls, remove_poll

    with changing(context, f"poll remove {name} {year}") as change:
        for poll_id in find_polls(change.archive, name, year, category, exact=True):
            remove_poll(change, poll_id)
    tell(f"Removed {name} {year}{f': {category}' if category else ''}.")


@poll.command("method")
def print_method(
    name: Annotated[str, typer.Argument(metavar="METHOD", help="A built-in method.")],
) -> None:
    """Print a method's recipe, to copy and edit.

    Example: dipstats poll method runestone > mine.toml
    """
    from dipstats.registry.poll_methods import recipe_text

    try:
        print(recipe_text(name), end="")
    except BadInput as error:
        raise WrongCall(f"{error}.") from error


def _method(text: str | None) -> Method | None:
    from dipstats.ingest.ballots.reader import load_method

    return None if text is None else load_method(text)


def _joins(pairs: list[str] | None) -> dict[str, str]:
    joins = {}
    for pair in pairs or ():
        typed, _, meant = (" ".join(part.split()) for part in pair.rpartition("="))
        if not (typed and meant):
            raise WrongCall(f"--join '{pair}': write it like --join 'Alpah=Alpha'.")
        joins[typed] = meant
    return joins


def _read(file: Path, choices: Choices, skip_bad: bool) -> list[Poll]:
    """The sound ballots, after telling the pollster all that was wrong or doubtful."""
    import shlex

    from dipstats.ingest.ballots.reader import open_ballots
    from dipstats.ingest.ballots.spellings import split_votes
    from dipstats.registry.likeness import near_matches

    ballots = open_ballots(file, choices)
    for line in (*ballots.notes, *map(str, ballots.problems)):
        tell(line)
    for one in ballots.polls:
        for rarer, commoner, evidence in split_votes(one.votes):
            option = f"--join {shlex.quote(f'{rarer}={commoner}')}"
            tell(f"'{rarer}' may be '{commoner}' ({evidence}). To count them as one: {option}")
    voters = {voter for one in ballots.polls for voter in one.votes["voter"].unique()}
    for first, second, evidence in near_matches(voters):
        tell(f"'{first}' and '{second}' were counted as two voters ({evidence}).")
    if ballots.problems and not skip_bad:
        raise DipstatsError(
            "Nothing was counted. Mend these rows, or leave their voters out with --skip-bad."
        )
    if ballots.problems:
        tell("Those voters' ballots were left out of the count.")
    if not ballots.polls:
        raise DipstatsError(f"{file} has no ballot that can be counted.")
    return ballots.polls


def _show(
    reports: list[PollReport],
    style: Format,
    out: Path | None,
    charts: Path | None,
    chart_format: ChartFormat,
) -> None:
    from dipstats.reports.polls import as_one_table

    if out:
        tables = [report.table for report in reports]
        save(tables[0] if len(tables) == 1 else as_one_table(reports), out, tables)
    elif style.for_programs:
        show(as_one_table(reports), style)
    else:
        for n, report in enumerate(reports):
            print(end="\n" * bool(n))
            show(report.table, style)
    if charts:
        from dipstats.reports.charts.polls import poll_charts

        save_charts([(r.title, poll_charts(r)) for r in reports], charts, chart_format)
