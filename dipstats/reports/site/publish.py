"""From an archive to a whole site."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from dipstats.engine.replay import Replay
from dipstats.ratings.recipe import Recipe
from dipstats.registry.archive import Archive
from dipstats.registry.cache import up_to_date
from dipstats.registry.conflicts import open_conflicts
from dipstats.registry.editions import Edition, editions, load_edition
from dipstats.registry.history import load_charts, load_history, load_openings
from dipstats.registry.poll_methods import BUILT_IN as POLL_METHODS
from dipstats.registry.printed import printed_places
from dipstats.registry.site import load_public_record, replay_summaries
from dipstats.registry.verdicts import FAULTS, all_recorded_moves, verdicts
from dipstats.reports.folder import replacing
from dipstats.reports.polls import poll_places, poll_reports
from dipstats.reports.printed import PrintedReport, printed_reports
from dipstats.reports.site import directories
from dipstats.reports.site.careers import Careers
from dipstats.reports.site.catalogue import Catalogue, game_page, name_page
from dipstats.reports.site.front import Showcase, leading_cards, write_front
from dipstats.reports.site.games import GamePages
from dipstats.reports.site.lists import write_lists
from dipstats.reports.site.players import PlayerPages
from dipstats.reports.site.polls import Places, write_polls
from dipstats.reports.site.powers import PowerFindings, study_powers, write_powers
from dipstats.reports.site.replay import steppers_for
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
    db: Path,
    out: Path,
    settings: Settings,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Published:
    """Verify an archive and write its site. The archive is free again before the first page."""
    with up_to_date(db, progress) as archive:
        judged, conflicts = verdicts(archive, progress=progress), open_conflicts(archive)
        site = _Site(archive, settings)
    catalogue = site.catalogue
    expected = len(catalogue.games) + len(catalogue.names)
    with replacing(out) as draft:
        writer = Writer(
            draft,
            settings.title,
            list(site.sections()),
            catalogue.record.invented,
            lambda pages: progress(pages, max(pages, expected)),
        )
        site.write_games(writer, GamePages(catalogue, judged, conflicts))
        for write_section in site.sections().values():
            write_section(writer)
        _write_redirects(writer, catalogue)
        write_index(draft, catalogue, site.careers.seats)
        cards = leading_cards(catalogue, site.standings.lists, site.printed_lists)
        demo = _is_invented_site(out / DEMO)
        write_front(writer, catalogue, settings, cards, site.holdings, site.showcase, demo)
        writer.assets()
    counts = dict(judged["verdict"].value_counts().rows())
    faulty = judged.filter(pl.col("verdict").is_in(FAULTS))["game"].to_list()
    return Published(writer.pages, counts, faulty, len(conflicts))


class _Site:
    """All that the pages are written from."""

    def __init__(self, archive: Archive, settings: Settings) -> None:
        keys = editions(archive).select("list", "edition").rows()
        self.editions = [load_edition(archive, *key) for key in keys]
        self.standings, self.findings = _statistics(archive, settings.recipes, self.editions)
        self.record = load_public_record(archive)
        self.places = Places(printed_places(archive), poll_places(archive))
        self.moves, self.replays = list(all_recorded_moves(archive)), replay_summaries(archive)
        self.polls = poll_reports(archive)
        printed = printed_reports(archive)
        self.printed_polls = [table for table in printed if _is_poll(table)]
        self.printed_lists = [table for table in printed if not _is_poll(table)]
        self.showcase = Showcase()
        self.holdings = {
            "printed table": len(printed),
            "poll": len({(p.poll, p.year) for p in self.polls}),
        }

    # These two wait until the archive is closed, and its memory is free.
    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.record)

    @cached_property
    def careers(self) -> Careers:
        return Careers(self.record)

    def sections(self) -> dict[str, Callable[[Writer], None]]:
        """How to write each section that has something in it."""
        catalogue = self.catalogue
        sections = {
            "lists": (self.standings.lists or self.editions or self.printed_lists, self._lists),
            "players": (catalogue.paged("person"), self._players),
            "games": (catalogue.games, self._registry),
            "powers": (self.findings.found, self._powers),
            "zines": (catalogue.paged("zine"), self._zines),
            "polls": (self.polls or self.printed_polls, self._polls),
        }
        return {name: write for name, (content, write) in sections.items() if content}

    def write_games(self, writer: Writer, pages: GamePages) -> None:
        unwritten = dict.fromkeys(self.catalogue.games)
        for game_id, record in self.moves:
            if final := Replay.from_json(self.replays[game_id]).final:
                steppers = steppers_for(game_page(game_id), *record.opened(), final)
                pages.write(writer, game_id, steppers)
                self.showcase.offer(game_id, steppers[0])
                del unwritten[game_id]
        for game_id in unwritten:
            pages.write(writer, game_id, ())

    def _lists(self, writer: Writer) -> None:
        write_lists(writer, self.catalogue, self.standings.lists, self.editions, self.printed_lists)

    def _players(self, writer: Writer) -> None:
        pages = PlayerPages(self.catalogue, self.careers, self.standings, self.places)
        for person in self.catalogue.paged("person"):
            pages.write(writer, person)
        directories.write_players(writer, self.catalogue, self.careers, self.places)

    def _registry(self, writer: Writer) -> None:
        directories.write_registry(writer, self.catalogue, self.showcase.offered)

    def _powers(self, writer: Writer) -> None:
        write_powers(writer, self.catalogue, self.findings)

    def _zines(self, writer: Writer) -> None:
        pages = ZinePages(self.catalogue, self.places)
        for zine in self.catalogue.paged("zine"):
            pages.write(writer, zine)
        directories.write_zines(writer, self.catalogue, self.places)

    def _polls(self, writer: Writer) -> None:
        write_polls(writer, self.catalogue, self.polls, self.printed_polls)


def _statistics(
    archive: Archive, recipes: Sequence[Recipe], frozen: Sequence[Edition]
) -> tuple[Standings, PowerFindings]:
    history = load_history(archive)
    findings = study_powers(history, load_charts(archive), load_openings(archive))
    return Standings(history, recipes, frozen), findings


def _is_poll(table: PrintedReport) -> bool:
    named_so = re.search(r"\b(poll|award)s?\b", table.title, re.IGNORECASE)
    return table.printed.method in POLL_METHODS or bool(named_so)


def _is_invented_site(folder: Path) -> bool:
    front = folder / "index.html"
    return front.is_file() and b'<aside class="invented">' in front.read_bytes()


def _write_redirects(writer: Writer, catalogue: Catalogue) -> None:
    for old_id, name_id in catalogue.record.merges.rows():
        name = catalogue.names.get(name_id)
        if name and name.paged and old_id not in catalogue.names:
            writer.redirect(name_page(name.kind, old_id), name_page(name.kind, name_id))
