"""A zine's page."""

from dipstats.reports.charts.games import years_figure
from dipstats.reports.groups import Groups, Row
from dipstats.reports.site.catalogue import Catalogue, name_page
from dipstats.reports.site.markup import joined, link, listed
from dipstats.reports.site.polls import Places
from dipstats.reports.site.writer import Writer, leaves


class ZinePages:
    def __init__(self, catalogue: Catalogue, places: Places) -> None:
        self.catalogue = catalogue
        self.places = places
        self.parts = Groups(catalogue.record.publishers, "parent_id")

    def write(self, writer: Writer, zine: Row) -> None:
        catalogue, zine_id = self.catalogue, zine.name_id
        page = name_page("zine", zine_id)
        game_ids = [row.game_id for row in catalogue.hosted[zine_id]]
        first, *rest = leaves(page.removesuffix(".html"), game_ids)
        own = catalogue.zine_facts[zine_id]
        facts = {
            "Publisher": catalogue.publishers_of(zine_id),
            "Part of": catalogue.links(fact.parent_id for fact in own),
            "Includes": catalogue.links(part.zine_id for part in self.parts[zine_id]),
            "Games on record": len(game_ids),
            "Source": joined(dict.fromkeys(fact.source for fact in own), "; "),
        }
        writer.page(
            page,
            "zine",
            zine.name,
            "zines",
            aliases=listed(zine.aliases or ()),
            facts=[(label, fact) for label, fact in facts.items() if fact],
            by_year=years_figure("Games by year", map(catalogue.games.__getitem__, game_ids)),
            printed=self.places.printed_table(zine_id),
            polls=self.places.polls_table(zine_id),
            games=catalogue.games_table(first.rows, without="Zine"),
            leaf=first,
        )
        for leaf in rest:
            table = catalogue.games_table(leaf.rows, without="Zine")
            writer.table_page(
                leaf, f"{zine.name}: games", "zines", table, above=link(page, zine.name)
            )
