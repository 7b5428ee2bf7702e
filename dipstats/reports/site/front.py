"""The front page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from dipstats.reports.charts.games import years_figure
from dipstats.reports.printed import PrintedReport
from dipstats.reports.site.catalogue import Catalogue, game_page
from dipstats.reports.site.directories import BOARDS
from dipstats.reports.site.lists import Card, card, printed_card
from dipstats.reports.site.markup import link
from dipstats.reports.site.replay import Stepper
from dipstats.reports.site.settings import Settings
from dipstats.reports.site.standings import Standing
from dipstats.reports.site.writer import Writer

_LATEST, _CARDS, _BOARDS = 10, 3, 12


@dataclass
class Showcase:
    """The few games with most to step through, each with its last position."""

    games: list[tuple[int, int, str]] = field(default_factory=list)  # phases, game_id, board
    offered: set[int] = field(default_factory=set)

    def offer(self, game_id: int, replay: Stepper) -> None:
        if replay.board:
            self.offered.add(game_id)
            rivals = [*self.games, (len(replay.phases), game_id, replay.board)]
            self.games = sorted(rivals, key=lambda game: -game[0])[:_BOARDS]


def write_front(
    writer: Writer,
    catalogue: Catalogue,
    settings: Settings,
    cards: Sequence[Card],
    holdings: dict[str, int],
    showcase: Showcase,
    demo: bool,
) -> None:
    """`holdings` are further things to count, by their nouns."""
    games = catalogue.games.values()
    results = [game for game in games if game.result]
    counts = {
        "game": len(games),
        "result": len(results),
        "person": len(catalogue.paged("person")),
        "zine": len(catalogue.paged("zine")),
        **holdings,
    }
    latest = sorted((game for game in results if game.finish), key=lambda game: game.finish)
    boards = [
        {"page": game_page(game_id), "link": catalogue.game_links[game_id], "board": board}
        for _, game_id, board in showcase.games
    ]
    total = len(showcase.offered)
    the_rest = [link(f"{BOARDS}.html", f"All {total:,}")] if total > len(boards) else []
    writer.page(
        "index.html",
        "front",
        settings.title,
        introduction=settings.introduction,
        counts=[(_plural(noun) if n > 1 else noun, f"{n:,}") for noun, n in counts.items() if n],
        featured=boards[0] if boards else None,
        cards=cards,
        latest=catalogue.games_table([game.game_id for game in latest[::-1][:_LATEST]], "GM"),
        boards=[*(board["link"] for board in boards), *the_rest],
        by_year=years_figure("Games by year", games),
        demo=demo,
        record_above=settings.under_the_record,
    )


def leading_cards(
    catalogue: Catalogue, standings: Sequence[Standing], printed: Sequence[PrintedReport]
) -> list[Card]:
    """The first few lists that rate anybody, and then the latest that a zine printed.

    Lists scored alike have much the same leaders, so all but the first of them come last.
    """
    firsts: dict[str, Standing] = {}
    repeats = []
    for standing in standings:
        if (
            len(standing.listed.frame)
            and firsts.setdefault(standing.listed.recipe.scoring, standing) is not standing
        ):
            repeats.append(standing)
    latest = sorted(printed, key=lambda t: (t.dated or "", t.printed.method not in firsts))[::-1]
    cards = chain(
        (card(standing, catalogue) for standing in firsts.values()),
        filter(None, (printed_card(table, catalogue) for table in latest)),
        (card(standing, catalogue) for standing in repeats),
    )
    return list(islice(cards, _CARDS))


def _plural(noun: str) -> str:
    return "people" if noun == "person" else f"{noun}s"
