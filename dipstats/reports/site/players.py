"""A person's page: as player, GM and publisher."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from dipstats.registry.powers import STANDARD
from dipstats.reports.groups import Groups, Row
from dipstats.reports.site.careers import Careers
from dipstats.reports.site.catalogue import Catalogue, finish, name_page, variant
from dipstats.reports.site.markup import (
    NONE,
    Figures,
    grid,
    joined,
    link,
    listed,
    power,
    result_badge,
    season,
    span_of,
    styled,
)
from dipstats.reports.site.polls import Places
from dipstats.reports.site.standings import Standings
from dipstats.reports.site.writer import Writer, leaves

_OTHERS = "Others"  # the powers of variants
_TALLIES = {
    "won": ("win", "wins"),
    "draw": ("draw", "draws"),
    "survived": ("survival", "survivals"),
    "eliminated": ("elimination", "eliminations"),
    "lost": ("other loss", "other losses"),
    "left": ("left early", "left early"),
}
_ENOUGH_FOR_A_BAR = 5
_BY_POWER = ["Power", *map(Figures, ("Games", "Won", "Drew", "Surv.", "Elim.", "Lost", "Left"))]


class Total(NamedTuple):
    label: str
    games: int
    result: str = ""


class PlayerPages:
    def __init__(
        self, catalogue: Catalogue, careers: Careers, standings: Standings, places: Places
    ) -> None:
        self.catalogue = catalogue
        self.careers = careers
        self.standings = standings
        self.places = places
        self.opponents = Groups(catalogue.record.opponents, "person_id")
        self.partners = Groups(catalogue.record.partners, "person_id")

    def write(self, writer: Writer, person: Row) -> None:
        person_id = person.name_id
        page = name_page("person", person_id)
        stem = page.removesuffix(".html")
        seats = self.careers.seats[person_id]
        points = self.standings.points_of(person_id)
        played, *more_played = leaves(stem, [seat for seat in seats if not seat.playing])
        playing, *more_playing = leaves(stem, [seat for seat in seats if seat.playing], "playing")
        hosted = [row.game_id for row in reversed(self.catalogue.hosted[person_id])]
        run, *more_run = leaves(stem, hosted, series="gm")
        zines = self.catalogue.links(row.zine_id for row in self.catalogue.published[person_id])
        roles = joined([seats and "Player", hosted and "GM", zines and "Publisher"], " · ")
        totals = list(_totals(seats))
        writer.page(
            page,
            "player",
            person.name,
            "players",
            roles=joined([roles or "Named in print", _years(seats)], " · "),
            aliases=listed(person.aliases or ()),
            totals=totals,
            shares=_shares(totals) if not any(seat.partial for seat in seats) else (),
            caveat=_caveat(seats),
            facts=[("Publisher of", zines)] if zines else (),
            rating=self.standings.course_of(person_id),
            ranks=self.standings.ranks_table(person_id),
            by_power=_by_power(seats),
            printed=self.places.printed_table(person_id),
            polls=self.places.polls_table(person_id),
            games=self._games(played.rows, points),
            points_note=self.standings.points_note if points else "",
            leaf=played,
            playing=self._games(playing.rows, points),
            playing_leaf=playing,
            opponents=self._companions(self.opponents[person_id], "Games"),
            partners=self._companions(self.partners[person_id], "Draws"),
            run=self.catalogue.games_table(run.rows, without="GM"),
            run_leaf=run,
        )
        above = link(page, person.name)
        for leaf in (*more_played, *more_playing):
            table = self._games(leaf.rows, points)
            writer.table_page(leaf, f"{person.name}: games", "players", table, above=above)
        for rest in more_run:
            table = self.catalogue.games_table(rest.rows, without="GM")
            writer.table_page(rest, f"{person.name}: games run", "players", table, above=above)

    def _games(self, seats: Sequence[Row], points: dict[tuple[int, str], str]) -> Markup:
        rows = []
        for seat in seats:
            game = self.catalogue.games[seat.game_id]
            rows.append(
                (
                    self.catalogue.game_links[seat.game_id],
                    power(seat.power),
                    _result(seat, game),
                    None if seat.reason else seat.centres,
                    points.get((seat.game_id, seat.power)),
                    styled("whole", "standby") if seat.standby else styled("quiet", "original"),
                    finish(game),
                    self.catalogue.name_links.get(game.zine_id),
                    variant(game),
                )
            )
        figures = Figures("Centres"), Figures("Points")
        return grid(
            ("Game", "Power", "Result", *figures, "Role", "Finished", "Zine", "Variant"), rows
        )

    def _companions(self, others: list[Row], heading: str) -> Markup:
        rows = [(self.catalogue.name_links[other.other_id], other.games) for other in others]
        return grid(("Player", Figures(heading)), rows, sortable=False)


def _result(seat: Row, game: Row) -> Markup:
    if seat.reason:
        return styled("quiet", f"{seat.reason} {season(seat.until)}".strip())
    if seat.result == "draw":
        result = styled("draw", f"{len(game.victors)}-way draw")
    elif seat.result:
        result = result_badge(seat.result, seat.out)
    else:
        result = styled("quiet", game.status) if game.status != "unknown" else Markup()
    return joined([result, styled("flag", "disputed")], " ") if game.disputed else result


def _years(seats: list[Row]) -> Markup:
    return span_of(year for seat in seats for year in (seat.first, seat.last))


def _totals(seats: list[Row]) -> Iterator[Total]:
    if games := len({seat.game_id for seat in seats}):
        yield Total("game on record" if games == 1 else "games on record", games)
    counts = Counter(seat.own for seat in seats)
    for result, (one, several) in _TALLIES.items():
        if counts[result]:
            yield Total(one if counts[result] == 1 else several, counts[result], result)
    playing = sum(seat.playing for seat in seats)
    if playing:
        yield Total("in play", playing)
    if counts[None] > playing and len(counts) > 1:
        yield Total("no result", counts[None] - playing)


def _shares(totals: list[Total]) -> list[Total]:
    """The results, if there are enough to be worth a bar."""
    results = [total for total in totals if total.result]
    return results if sum(total.games for total in results) >= _ENOUGH_FOR_A_BAR else []


def _caveat(seats: list[Row]) -> str:
    if partial := sum(seat.partial for seat in seats):
        these = "this game" if len(seats) == 1 else "these games"
        which = f"{partial} of {these}" if partial < len(seats) else these
        return (
            f"Only some of the players of {which} are known. Zines often printed the winners"
            " alone, so losses may be missing from this record."
        )
    return ""


def _by_power(seats: list[Row]) -> Markup:
    if len(seats) < 2:
        return Markup()
    powers = [seat.power if seat.power in STANDARD else _OTHERS for seat in seats]
    games = Counter(powers)
    counts = Counter(zip(powers, (seat.own for seat in seats), strict=True))
    rows = []
    for name in (*STANDARD, _OTHERS):
        if name in games:
            absent = NONE if counts[name, None] < games[name] else None
            tallies = (counts.get((name, result), absent) for result in _TALLIES)
            rows.append((power(name), games[name], *tallies))
    return grid(_BY_POWER, rows)
