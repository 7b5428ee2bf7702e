"""What every page needs to know about games, people and zines in order to mention them."""

from collections.abc import Iterable, Sequence
from functools import cache

import polars as pl
from markupsafe import Markup, escape

from dipstats.registry.records import SCORING
from dipstats.registry.site import PublicRecord
from dipstats.reports.groups import Groups, Row, rows_of
from dipstats.reports.palette import POWER_COLOURS
from dipstats.reports.site.markup import dated, dot, grid, joined, link, power, styled

FOLDERS = {"person": "player", "zine": "zine"}


def game_page(game_id: int) -> str:
    """Pages go by permanent ids, which survive a renaming and differ on any disk."""
    return f"game/{game_id}.html"


def name_page(kind: str, name_id: int) -> str:
    return f"{FOLDERS[kind]}/{name_id}.html"


class Catalogue:
    def __init__(self, record: PublicRecord) -> None:
        self.record = record
        self.games: dict[int, Row] = {game.game_id: game for game in rows_of(_summaries(record))}
        self.game_links = {n: link(game_page(n), game.name) for n, game in self.games.items()}
        self.names: dict[int, Row] = {name.name_id: name for name in rows_of(record.names)}
        self.name_links = {
            n: link(name_page(name.kind, n), name.name) if name.paged else escape(name.name)
            for n, name in self.names.items()
        }
        order = record.games.select("game_id").with_row_index("place")
        hosted = record.hosts.join(order, on="game_id").unique(["name_id", "game_id"]).sort("place")
        self.hosted = Groups(hosted.select("name_id", "game_id"), "name_id")
        self.zine_facts = Groups(record.publishers, "zine_id")
        self.published = Groups(record.publishers, "person_id")

    def publishers_of(self, zine_id: int) -> Markup:
        return self.links(fact.person_id for fact in self.zine_facts[zine_id])

    def links(self, name_ids: Iterable[int | None]) -> Markup:
        return joined(self.name_links[n] for n in dict.fromkeys(name_ids) if n)

    def paged(self, kind: str) -> list[Row]:
        return [name for name in self.names.values() if name.kind == kind and name.paged]

    def name_link(self, name_id: int | None, printed: str) -> Markup:
        """A name as some table spells it, linked if it has a page."""
        name = self.names.get(name_id) if name_id else None
        if name and name.paged:
            return link(name_page(name.kind, name.name_id), printed)
        return escape(printed)

    def games_table(self, game_ids: Sequence[int], without: str = "") -> Markup:
        """`without` names a column that would say the same in every row."""
        headings = ("Game", "Result", "Winner", "Finished", "Zine", "GM", "Variant")
        rows = [self._summary(self.games[game_id]) for game_id in game_ids]
        if without:
            n = headings.index(without)
            rows = [(*row[:n], None, *row[n + 1 :]) for row in rows]
        return grid(headings, rows)

    def _summary(self, game: Row) -> tuple[object, ...]:
        return (
            self.game_links[game.game_id],
            outcome(game),
            joined([self.name_links[n] for n in game.winner_ids], " & ") if game.winner_ids else "",
            finish(game),
            self.name_links.get(game.zine_id),
            self.name_links.get(game.gm_id),
            variant(game),
        )


def finish(game: Row) -> Markup:
    """When a game ended, or else by when its end had been printed."""
    if game.finished or not game.finish:
        return dated(game.finished)
    return Markup(f'<time class="quiet" datetime="{game.finish}">by {game.finish.year}</time>')


def variant(game: Row) -> str | None:
    """Its name. Of many old variants only the letters in the Miller number are known."""
    name: str | None = game.variant
    if name and name.islower() and game.name.endswith(name):
        return styled("quiet whole", f"designator {name}")
    return name


def outcome(game: Row) -> Markup:
    """A game's result in a few words, or else how it stands."""
    return _outcome(game.status, game.result, tuple(game.victors or ()), game.disputed)


@cache
def _outcome(status: str, result: str | None, victors: tuple[str, ...], disputed: bool) -> Markup:
    if result == "won":
        words = joined([*map(power, victors), "won"], "&nbsp;")
    elif result == "draw":
        dots = joined((dot(name) for name in victors if name in POWER_COLOURS), "")
        draw = Markup('<span class="whole" title="{}">{}{}-way draw</span>')
        words = draw.format(", ".join(victors), dots, len(victors))
    else:
        words = Markup() if status == "unknown" else styled("quiet", status)
    return joined([words, styled("flag", "disputed") if disputed else None], " ")


def _summaries(record: PublicRecord) -> pl.DataFrame:
    """The games, with their result, victors, winner_ids, and latest zine_id and gm_id."""
    scoring = record.seats.filter(pl.col("result").is_in(SCORING))
    victors = scoring.group_by("game_id").agg(pl.col("result").first(), victors="power")
    winners = (
        record.rosters.filter(pl.col("reason").is_null(), pl.col("person_id").is_not_null())
        .join(scoring.filter(result="won"), on=["game_id", "power"], maintain_order="left")
        .group_by("game_id")
        .agg(winner_ids="person_id")
    )
    hosts = record.hosts.group_by("game_id").agg(
        zine_id=pl.col("name_id").filter(role="zine").last(),
        gm_id=pl.col("name_id").filter(role="gm").last(),
    )
    games = record.games
    for extra in (victors, winners, hosts):
        games = games.join(extra, on="game_id", how="left", maintain_order="left")
    return games
