"""Keeping people and zines straight."""

from typing import Annotated

import typer

from dipstats.cli.common import (
    Format,
    FormatOption,
    archive_path,
    changing,
    reading,
    show,
    tell,
    typed,
)
from dipstats.errors import DipstatsError, WrongCall

app = typer.Typer()

Name = Annotated[str, typer.Argument(metavar="NAME")]
Other = Annotated[str, typer.Argument(metavar="OTHER")]
OfZines = Annotated[bool, typer.Option("--zine", help="The names are zines, not people.")]


def _kind(zine: bool) -> str:
    return "zine" if zine else "person"


@app.command()
def duplicates(
    context: typer.Context, zine: OfZines = False, style: FormatOption = Format.table
) -> None:
    """Suggest names that may be one person or zine, with the evidence.

    Example: dipstats duplicates
    """
    from dipstats.registry.duplicates import suggestions
    from dipstats.reports.tables import Table

    with reading(context) as archive:
        found = suggestions(archive, _kind(zine))
    advice = "Answer each with `dipstats merge` or `dipstats distinct`."
    show(Table(found, notes=[advice if len(found) else "No names are alike."]), style)


@app.command()
def merge(
    context: typer.Context,
    name: Name,
    kept: Annotated[str, typer.Argument(metavar="INTO", help="The name to keep.")],
    zine: OfZines = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the preview.")] = False,
) -> None:
    """Join two names as one person or zine. `split` and `undo` take it back.

    Example: dipstats merge "Dan McLellan" "Dan MacLellan" --dry-run
    """
    from dipstats.registry import identity
    from dipstats.registry.conflicts import close_agreeing
    from dipstats.registry.names import exact_name
    from dipstats.reports.people import merge_preview

    with changing(context, "merge", dry_run=dry_run) as change:
        archive = change.archive
        first, second = (exact_name(archive, _kind(zine), text) for text in (name, kept))
        if first == second:
            raise DipstatsError(f"Those are one {_kind(zine)} already: {second[1]}.")
        if together := identity.games_together(archive, first[0], second[0]):
            raise DipstatsError(
                f"{first[1]} and {second[1]} held different powers in {', '.join(together[:5])},"
                " so they are two people. If the roster is wrong, `dipstats correct` it first."
            )
        preview = merge_preview(archive, _kind(zine), first, second)
        identity.merge(change, first[0], second[0])
        close_agreeing(change)
        change.summary = f"merge {first[1]} into {second[1]}"
    show(preview, Format.table)
    tell(f"{'Would merge' if dry_run else 'Merged'} {first[1]} into {second[1]}.")


@app.command()
def split(context: typer.Context, name: Name, zine: OfZines = False) -> None:
    """Part a merged name from the one it was merged into, with the games printed under it.

    Example: dipstats split "Dan McLellan"
    """
    from dipstats.registry import identity

    with changing(context, "split") as change:
        parted = " and ".join(identity.split(change, _kind(zine), name))
        change.summary = f"split off {parted}"
    tell(f"Split off {parted}.")


@app.command()
def distinct(context: typer.Context, name: Name, other: Other, zine: OfZines = False) -> None:
    """Declare that two similar names are two people or zines, so that they are not suggested.

    Example: dipstats distinct "Ron J. Brown" "J. Ron Brown"
    """
    from dipstats.registry.identity import declare_distinct
    from dipstats.registry.names import exact_name

    with changing(context, "distinct") as change:
        first, second = (exact_name(change.archive, _kind(zine), text) for text in (name, other))
        if first == second:
            raise DipstatsError(
                "They are held as one. Use `dipstats split` or `dipstats namesake`."
            )
        declare_distinct(change, first[0], second[0])
        change.summary = f"{first[1]} and {second[1]} are distinct"
    tell(f"{change.summary}.")


@app.command()
def namesake(
    context: typer.Context,
    name: Name,
    games: Annotated[
        list[str], typer.Argument(metavar="GAME...", help="The other person's games.")
    ],
    power: Annotated[
        str | None, typer.Option(help="The other's power, if both were in one game.")
    ] = None,
    called: Annotated[
        str | None, typer.Option("--as", help="Default: the name followed by (II).")
    ] = None,
) -> None:
    """Give some of a person's games to another person of the same name.

    Example: dipstats namesake "John Smith" 1988C 1989AB
    """
    from dipstats.registry.games import find_game
    from dipstats.registry.namesakes import part_namesake

    with changing(context, "namesake") as change:
        ids = [find_game(change.archive, game) for game in games]
        other = part_namesake(change, name, ids, power, typed(called))
        change.summary = f"namesake {other}"
    tell(f"Those games are now {other}'s. Write the name so in new files.")


@app.command()
def rename(
    context: typer.Context,
    name: Name,
    new: Annotated[str, typer.Argument(metavar="NEW")],
    zine: OfZines = False,
) -> None:
    """Choose how a person or zine is named. The old spelling still finds them.

    Example: dipstats rename "Kathy Byrne" "Kathy Caruso"
    """
    from dipstats.registry import identity
    from dipstats.registry.names import exact_name

    if not (spelling := typed(new)):
        raise WrongCall("Give the new name.")
    with changing(context, "rename") as change:
        name_id, old = exact_name(change.archive, _kind(zine), name)
        identity.rename(change, _kind(zine), name_id, spelling)
        change.summary = f"rename {old} as {spelling}"
    tell(f"{old} is now {spelling}.")


@app.command()
def publisher(
    context: typer.Context,
    zine: Annotated[str, typer.Argument(metavar="ZINE")],
    name: Name,
    remove: Annotated[bool, typer.Option("--remove", help="They never published it.")] = False,
) -> None:
    """Record who publishes a zine.

    Example: dipstats publisher Graustark "John Boardman"
    """
    from dipstats.registry.desk import CUSTODIAN
    from dipstats.registry.entries import Publisher, Publishers, deny_publisher
    from dipstats.registry.intake import Intake

    title, person = typed(zine), typed(name)
    if not (title and person):
        raise WrongCall("Give a zine and a name.")
    summary = f"{person} {'never published' if remove else 'publishes'} {title}"
    with changing(context, summary, create=not remove) as change:
        if remove:
            deny_publisher(change, title, person)
        else:
            Publishers([Publisher(title, person, None, CUSTODIAN)]).enter(Intake(change))
    tell(f"{summary}.")


@app.command()
def forget(
    context: typer.Context,
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Replace a person by a pseudonym everywhere, for good. This cannot be undone.

    They may be a player, a voter or only mentioned. Their results stay. The name leaves the
    change log and the file's bytes, and importing it again gives the pseudonym.

    Example: dipstats forget "Ann Abel" --yes
    """
    from dipstats.registry import forgetting

    if not yes:
        with reading(context) as archive:
            _, found = forgetting.whom(archive, name)
        question = f"Forget {found} for good? This cannot be undone (--yes skips this question)."
        typer.confirm(question, abort=True, err=True)
    pseudonym, alike = forgetting.forget(archive_path(context), name)
    tell(
        f"They are now {pseudonym}. Publish the site again; earlier exports and the files that you"
        " imported still hold the name."
    )
    if alike:
        tell(f"Similar names were kept. Forget any that is theirs too: {'; '.join(alike)}")
