"""The front page."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from dipstats.reports.charts.games import years_figure
from dipstats.reports.site.catalogue import Catalogue, game_page
from dipstats.reports.site.lists import card
from dipstats.reports.site.replay import Stepper
from dipstats.reports.site.settings import Settings
from dipstats.reports.site.standings import Standing
from dipstats.reports.site.writer import Writer

_LATEST, _CARDS, _BOARDS = 10, 3, 12


@dataclass
class Showcase:
    """The few games with most to step through, each with its last position."""

    games: list[tuple[int, int, Markup]] = field(default_factory=list)  # phases, game_id, board

    def offer(self, game_id: int, replay: Stepper) -> None:
        if replay.board:
            offered = [*self.games, (len(replay.phases), game_id, replay.board)]
            self.games = sorted(offered, key=lambda game: -game[0])[:_BOARDS]


def write_front(
    writer: Writer,
    catalogue: Catalogue,
    settings: Settings,
    standings: Sequence[Standing],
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
    writer.page(
        "index.html",
        "front",
        settings.title,
        introduction=settings.introduction,
        counts=[(_plural(noun) if n > 1 else noun, f"{n:,}") for noun, n in counts.items() if n],
        featured=boards[0] if boards else None,
        cards=[card(standing, catalogue) for standing in _leading_lists(standings)],
        latest=catalogue.games_table([game.game_id for game in latest[::-1][:_LATEST]], "GM"),
        boards=[board["link"] for board in boards],
        by_year=years_figure("Games by year", games),
        demo=demo,
        record_above=settings.under_the_record,
    )


def _leading_lists(standings: Sequence[Standing]) -> list[Standing]:
    """The first few that rate anybody. Lists scored alike have much the same leaders, so wait."""
    firsts: dict[str, Standing] = {}
    repeats = []
    for standing in standings:
        if (
            len(standing.listed.frame)
            and firsts.setdefault(standing.listed.recipe.scoring, standing) is not standing
        ):
            repeats.append(standing)
    return [*firsts.values(), *repeats][:_CARDS]


def _plural(noun: str) -> str:
    return "people" if noun == "person" else f"{noun}s"
