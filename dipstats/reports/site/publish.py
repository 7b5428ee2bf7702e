"""From an archive to a whole site."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from dipstats.ratings.recipe import Recipe
from dipstats.registry.archive import Archive
from dipstats.registry.conflicts import open_conflicts
from dipstats.registry.editions import Edition, editions, load_edition
from dipstats.registry.history import load_charts, load_history, load_openings
from dipstats.registry.poll_methods import BUILT_IN as POLL_METHODS
from dipstats.registry.printed import printed_places
from dipstats.registry.site import load_public_record
from dipstats.registry.verdicts import FAULTS, all_recorded_moves, verdicts
from dipstats.reports.polls import poll_places, poll_reports
from dipstats.reports.printed import printed_reports
from dipstats.reports.site import directories
from dipstats.reports.site.catalogue import Catalogue, name_page
from dipstats.reports.site.folder import is_site, replacing
from dipstats.reports.site.front import write_front
from dipstats.reports.site.games import GamePages
from dipstats.reports.site.lists import write_lists
from dipstats.reports.site.players import Careers, PlayerPages
from dipstats.reports.site.polls import Places, write_polls, write_printed
from dipstats.reports.site.powers import PowerFindings, study_powers, write_powers
from dipstats.reports.site.replay import replay_of
from dipstats.reports.site.search import write_index
from dipstats.reports.site.settings import Settings
from dipstats.reports.site.standings import Standings
from dipstats.reports.site.writer import Writer
from dipstats.reports.site.zines import ZinePages

DEMO = "demo"  # the folder in which a site finds an invented one to link to


@dataclass(frozen=True)
class Published:
    pages: int
    verdicts: dict[str, int]
    faulty: list[str]  # the games that differ or are impossible
    conflicts: int


def publish(
    archive: Archive,
    out: Path,
    settings: Settings,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Published:
    """Write the site of an archive whose replays are fresh."""
    frozen = [
        load_edition(archive, *key) for key in editions(archive).select("list", "edition").rows()
    ]
    standings, findings = _statistics(archive, settings.recipes, frozen)
    catalogue = Catalogue(load_public_record(archive))
    printed, polls = printed_reports(archive), poll_reports(archive)
    printed_polls = [table for table in printed if table.printed.method in POLL_METHODS]
    printed_lists = [table for table in printed if table.printed.method not in POLL_METHODS]
    places = Places(printed_places(archive), poll_places(archive))
    judged, conflicts = verdicts(archive), open_conflicts(archive)
    people, zines = catalogue.paged("person"), catalogue.paged("zine")
    contents = {
        "lists": standings.lists or frozen or printed_lists,
        "players": people,
        "games": catalogue.games,
        "powers": findings.found,
        "zines": zines,
        "polls": polls or printed_polls,
    }
    sections = [name for name, content in contents.items() if content]
    expected = len(catalogue.games) + len(people) + len(zines)
    with replacing(out) as draft:
        writer = Writer(
            draft,
            settings.title,
            sections,
            catalogue.record.invented,
            lambda n: progress(n, max(n, expected)),
        )
        careers = Careers(catalogue.record)
        write_index(draft, catalogue, careers.seats)
        boards = _write_games(writer, archive, GamePages(catalogue, judged, conflicts))
        player_pages = PlayerPages(catalogue, careers, standings, places)
        for person in people:
            player_pages.write(writer, person)
        zine_pages = ZinePages(catalogue, places)
        for zine in zines:
            zine_pages.write(writer, zine)
        _write_redirects(writer, catalogue)
        if "games" in sections:
            directories.write_registry(writer, catalogue)
        if "players" in sections:
            directories.write_players(writer, catalogue, careers)
        if "zines" in sections:
            directories.write_zines(writer, catalogue)
        if "lists" in sections:
            index = write_printed(writer, catalogue, "lists", printed_lists)
            write_lists(writer, catalogue, standings.lists, frozen, index)
        if "powers" in sections:
            write_powers(writer, catalogue, findings)
        if "polls" in sections:
            write_polls(
                writer, catalogue, polls, write_printed(writer, catalogue, "polls", printed_polls)
            )
        holdings = {"printed tables": len(printed), "polls": len({poll.poll_id for poll in polls})}
        demo, record_above = is_site(out / DEMO), out.name == DEMO and is_site(out.parent)
        write_front(
            writer, catalogue, settings, standings.lists, holdings, boards, demo, record_above
        )
        writer.assets()
    faulty = judged.filter(pl.col("verdict").is_in(FAULTS))["game"].to_list()
    return Published(
        writer.pages, dict(judged["verdict"].value_counts().rows()), faulty, len(conflicts)
    )


def _statistics(
    archive: Archive, recipes: Sequence[Recipe], frozen: Sequence[Edition]
) -> tuple[Standings, PowerFindings]:
    history = load_history(archive)
    findings = study_powers(history, load_charts(archive), load_openings(archive))
    return Standings(history, recipes, frozen), findings


def _write_games(writer: Writer, archive: Archive, pages: GamePages) -> list[int]:
    """Gives the games that have a board, those with the most to step through first."""
    phases: dict[int, int] = {}
    for game_id, record in all_recorded_moves(archive):
        if replay := replay_of(*record.opened()):
            pages.write(writer, game_id, replay)
            phases[game_id] = len(replay.phases)
    for game_id in pages.catalogue.games.keys() - phases.keys():
        pages.write(writer, game_id, None)
    return sorted(phases, key=lambda game_id: (-phases[game_id], game_id))


def _write_redirects(writer: Writer, catalogue: Catalogue) -> None:
    for old_id, name_id in catalogue.record.merges.rows():
        name = catalogue.names.get(name_id)
        if name and name.paged and old_id not in catalogue.names:
            writer.redirect(name_page(name.kind, old_id), name_page(name.kind, name_id))
