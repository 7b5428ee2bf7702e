"""The front page."""

from collections.abc import Sequence

from dipstats.reports.charts.games import years_figure
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.lists import card
from dipstats.reports.site.settings import Settings
from dipstats.reports.site.standings import Standing
from dipstats.reports.site.writer import Writer

_LATEST, _CARDS, _BOARDS = 10, 3, 12


def write_front(
    writer: Writer,
    catalogue: Catalogue,
    settings: Settings,
    standings: Sequence[Standing],
    holdings: dict[str, int],
    boards: Sequence[int],
    demo: bool,
    record_above: bool,
) -> None:
    """`holdings` are further things to count, and `boards` the games that have one."""
    games = catalogue.games.values()
    results = [game for game in games if game.result]
    counts = {
        "games": len(games),
        "results": len(results),
        "people": len(catalogue.paged("person")),
        "zines": len(catalogue.paged("zine")),
        **holdings,
    }
    latest = sorted((game for game in results if game.finish), key=lambda game: game.finish)
    rated = [standing for standing in standings if len(standing.listed.frame)]
    # Lists that are scored alike would show much the same leaders.
    unlike = {standing.listed.recipe.scoring: standing for standing in reversed(rated)}.values()
    shown = [
        standing for standing in rated if len(rated) <= _CARDS or any(standing is s for s in unlike)
    ]
    writer.page(
        "index.html",
        "front",
        settings.title,
        introduction=settings.introduction,
        counts=[(label, f"{count:,}") for label, count in counts.items() if count],
        cards=[card(standing, catalogue) for standing in shown[:_CARDS]],
        latest=catalogue.games_table([game.game_id for game in latest[::-1][:_LATEST]], "GM"),
        boards=[catalogue.game_links[game_id] for game_id in boards[:_BOARDS]],
        by_year=years_figure("Games by year", games),
        demo=demo,
        record_above=record_above,
    )
