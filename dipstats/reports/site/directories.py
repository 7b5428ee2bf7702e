"""The pages that list everybody and everything: players, zines, and the registry by year."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import groupby

from markupsafe import Markup

from dipstats.reports.charts.games import standing, years_figure
from dipstats.reports.groups import Row
from dipstats.reports.site.careers import Careers
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.markup import NONE, Figures, current, grid, link, span_of
from dipstats.reports.site.polls import Places
from dipstats.reports.site.search import words
from dipstats.reports.site.writer import Writer, leaves
from dipstats.wording import plural

_SUFFIXES = {"sr", "jr", "snr", "jnr", "ii", "iii", "iv"}
_PLACES = "In tables and polls"

BOARDS = "games/boards"


def write_registry(writer: Writer, catalogue: Catalogue, on_a_board: Collection[int]) -> None:
    games = catalogue.games.values()
    years = {year or "unnumbered": list(run) for year, run in groupby(games, lambda g: g.year)}
    shortcuts = [link(f"games/{year}.html", str(year).title()) for year in years]
    registry = link("games/index.html", "The registry")
    rows = []
    for shortcut, (year, members) in zip(shortcuts, years.items(), strict=True):
        counts = Counter(standing(game.status, game.result) for game in members)
        variants = sum(bool(game.variant) or game.kind == "miller" for game in members)
        tally = (variants, counts["won"], counts["drawn"], counts["in play"], counts["other"])
        rows.append((shortcut, len(members), *(count or NONE for count in tally)))
        here = current(str(year).title())
        for leaf in leaves(f"games/{year}", [game.game_id for game in members]):
            writer.table_page(
                leaf,
                f"The games of {year}" if isinstance(year, int) else "Unnumbered games",
                "games",
                catalogue.games_table(leaf.rows),
                above=registry,
                lede=f"{plural(len(members), 'game')}, in order of number, each as last reported.",
                shortcuts=[here if each is shortcut else each for each in shortcuts],
            )
    shown = [game_id for game_id in catalogue.games if game_id in on_a_board]
    for leaf in leaves(BOARDS, shown) if shown else ():
        lede = f"{plural(len(shown), 'game')} with moves or a position on record."
        table = catalogue.games_table(leaf.rows)
        writer.table_page(leaf, "Games on the board", "games", table, above=registry, lede=lede)
    headings = ["Year", *map(Figures, ("Games", "Variants", "Won", "Drawn", "In play", "Other"))]
    for page in leaves("games/index", rows):
        writer.table_page(
            page,
            "The registry",
            "games",
            grid(headings, page.rows),
            lede=f"{plural(len(games), 'game')}, by the year of their numbers.",
            related=[link(f"{BOARDS}.html", "Games on the board")] if shown else (),
            figure=years_figure("Games by year", games),
        )


def write_players(writer: Writer, catalogue: Catalogue, careers: Careers, places: Places) -> None:
    def cells(person: Row) -> list[object]:
        totals = careers.totals.get(person.name_id, (None, None, None))
        played = [NONE if count == 0 else count for count in totals]
        zines = catalogue.links(fact.zine_id for fact in catalogue.published[person.name_id])
        run, named = catalogue.hosted.count(person.name_id), places.count(person.name_id)
        return [*played, run or None, named or None, zines]

    people = catalogue.paged("person")
    headings = ["Name", *map(Figures, ("Games", "Wins", "Draws", "As GM", _PLACES)), "Publisher of"]
    lede = f"{plural(len(people), 'person', 'people')}, by surname, with their games on record."
    _directory(writer, catalogue, "players", lede, people, _by_surname, headings, cells)


def write_zines(writer: Writer, catalogue: Catalogue, places: Places) -> None:
    def cells(zine: Row) -> list[object]:
        years = [catalogue.games[row.game_id].year for row in catalogue.hosted[zine.name_id]]
        return [
            catalogue.publishers_of(zine.name_id),
            len(years) or None,
            span_of(years),
            places.count(zine.name_id) or None,
        ]

    zines = catalogue.paged("zine")
    headings = ["Zine", "Publisher", Figures("Games"), "Numbered", Figures(_PLACES)]
    lede = f"{plural(len(zines), 'zine')}, with the games on record that each carried."
    _directory(writer, catalogue, "zines", lede, zines, _by_title, headings, cells)


def _directory(
    writer: Writer,
    catalogue: Catalogue,
    section: str,
    lede: str,
    names: list[Row],
    order: Callable[[str], str],
    headings: Sequence[str],
    cells: Callable[[Row], list[object]],
) -> None:
    keyed = sorted(((order(name.name), name) for name in names), key=lambda pair: pair[0])
    pages = list(leaves(f"{section}/index", keyed))
    initials: dict[str, tuple[str, int]] = {}
    for leaf in pages:
        for key, name in leaf.rows:
            initials.setdefault(key[:1].upper(), (leaf.page, name.name_id))
    shortcuts = [
        link(f"{page}#n{n}", first) for first, (page, n) in initials.items() if first.isalpha()
    ]
    for leaf in pages:
        rows = [
            [_sortable(name.name_id, key, catalogue.name_links[name.name_id]), *cells(name)]
            for key, name in leaf.rows
        ]
        writer.table_page(
            leaf,
            section.title(),
            section,
            grid(headings, rows),
            lede=lede,
            shortcuts=shortcuts if len(names) > 30 else (),
        )


def _sortable(name_id: int, key: str, name: Markup) -> Markup:
    return Markup(f'<span id="n{name_id}" data-sort="{key}">{name}</span>')


def _by_surname(name: str) -> str:
    parts = [" ".join(words(part)) for part in name.split()]
    proper = [part for part in parts if part not in _SUFFIXES and part] or [""]
    return " ".join([proper[-1], *parts])


def _by_title(name: str) -> str:
    return " ".join(words(name)).removeprefix("the ")
