"""A game's page."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import polars as pl
from markupsafe import Markup, escape

from dipstats.engine.phases import in_words
from dipstats.registry.numbers import own_label
from dipstats.registry.verdicts import FAULTS
from dipstats.reports.charts.games import centres_figure
from dipstats.reports.groups import Groups, Row
from dipstats.reports.palette import power_colours
from dipstats.reports.site.catalogue import Catalogue, game_page, variant
from dipstats.reports.site.markup import (
    Figures,
    at_most,
    dated,
    grid,
    joined,
    link,
    listed,
    power,
    result_badge,
    season,
    styled,
)
from dipstats.reports.site.replay import Stepper, sentences
from dipstats.reports.site.writer import Writer

_VERDICTS = {
    "agrees": ("up", "The moves were replayed, and everything recorded matches the rules."),
    "differs": (
        "flag",
        "The moves were replayed, and something recorded does not match the rules.",
    ),
    "derived": ("", "The moves were replayed. Nothing else is recorded to compare them with."),
    "plausible": (
        "",
        "There are no moves to replay, but what is recorded could have arisen in play.",
    ),
    "impossible": ("flag", "What is recorded could not have arisen in play."),
    "unchecked": ("quiet", "Too little is on record to check, or the variant has no map."),
}
_STANDINGS = {
    "running": "In play when last reported{when}.",
    "orphaned": "Orphaned: in need of a new zine when last reported{when}.",
    "suspended": "Suspended when last reported{when}.",
    "finished": "Finished. The result is not on record.",
    "abandoned": "Abandoned.",
    "cancelled": "Cancelled.",
    "unknown": "How this game ended is not on record.",
}
_MOST_SOURCES = 200
_KINDS = {"boardman": "Boardman number", "miller": "Miller number", "label": "Unnumbered"}


class Verdict(NamedTuple):
    name: str
    style: str
    meaning: str
    phase: str | None
    detail: list[str]


class GamePages:
    def __init__(
        self, catalogue: Catalogue, verdicts: pl.DataFrame, conflicts: pl.DataFrame
    ) -> None:
        self.catalogue = catalogue
        record = catalogue.record
        self.seats = Groups(record.seats, "game_id")
        self.rosters = Groups(record.rosters, "game_id")
        self.hosts = Groups(record.hosts, "game_id")
        self.charts = Groups(record.charts, "game_id")
        self.citations = Groups(record.citations, "game_id")
        self.verdicts = Groups(verdicts, "game_id")
        self.conflicts = Groups(conflicts, "game_id")
        links = [None, *catalogue.game_links.values(), None]
        self.neighbours = dict(
            zip(catalogue.games, zip(links, links[2:], strict=False), strict=True)
        )

    def write(self, writer: Writer, game_id: int, steppers: Sequence[Stepper]) -> None:
        game = self.catalogue.games[game_id]
        seats, tenures, charts = self.seats[game_id], self.rosters[game_id], self.charts[game_id]
        colours = power_colours(sorted({row.power for row in (*seats, *tenures, *charts)}))
        powers = {name: power(name, colour) for name, colour in colours.items()}
        citations = self.citations[game_id]
        verdict = _verdict(self.verdicts[game_id][0])
        facts = [*self._facts(game), ("Verdict", _verdict_link(verdict))]
        # One year's centres make no table of their own, but a column beside the players.
        years = {year for chart in charts for year in chart.years}
        beside = len(years) == 1 and all(seat.centres is None for seat in seats)
        table, left_out = self._seats(powers, seats, tenures, charts if beside else [])
        writer.page(
            game_page(game_id),
            "game",
            game.name,
            "games",
            kind=_kind(game),
            standing=self._standing(game, powers, citations),
            facts=[(label, fact) for label, fact in facts if fact],
            notes=game.note.split(" | ") if game.note else (),
            disputed=game.disputed,
            conflicts=_conflicts(self.conflicts[game_id]),
            seats=table,
            seats_note="Who played the other powers is not on record." if left_out else "",
            replay=steppers[0] if steppers else None,
            at_fault=_page_with(verdict.phase, steppers),
            centre_chart=centres_figure("Centres by year", charts, colours),
            centres=None if beside else _centres(powers, charts),
            verdict=verdict,
            sources=at_most(_MOST_SOURCES, _sources(citations)),
            neighbours=self.neighbours[game_id],
        )
        for stepper in steppers[1:]:
            title = f"{game.name}: earlier moves"
            above = self.catalogue.game_links[game_id]
            writer.page(stepper.page, "moves", title, "games", above=above, replay=stepper)

    def _standing(self, game: Row, powers: dict[str, Markup], citations: list[Row]) -> Markup:
        if not game.result:
            secret = " Its players are secret until it ends." if game.secret else ""
            # Only if every source is dated is it known when the last report was.
            dates = [cited.dated for cited in citations]
            when = f" ({dated(max(dates))})" if dates and all(dates) else ""
            return Markup(_STANDINGS[game.status].format(when=when) + secret)
        doubt = ", by one account" if game.disputed else ""
        victors = listed([powers[name] for name in game.victors])
        if game.result == "draw":
            return Markup(f"Drawn by {victors}{doubt}.")
        winners = listed([self.catalogue.name_links[n] for n in game.winner_ids or ()])
        played = f", played by {winners}" if winners else ""
        return Markup(f"{'Conceded to' if game.conceded else 'Won by'} {victors}{played}{doubt}.")

    def _facts(self, game: Row) -> Iterator[tuple[str, object]]:
        hosts = self.hosts[game.game_id]
        yield "Variant", variant(game)
        yield "Also known as", joined(game.other_names or ())
        yield "Zine", self._chain([(h.name_id, h) for h in hosts if h.role == "zine"])
        yield "Its own label", own_label(game.label, game.name, *(game.other_names or ()))
        yield "GM", self._chain([(h.name_id, h) for h in hosts if h.role == "gm"])
        yield "Started", dated(game.started)
        yield "Finished", dated(game.finished)
        yield "Last season" if game.status == "finished" else "Reached", season(game.last_season)
        yield "Bulletin issue", game.issue
        yield "Ruled irregular", game.irregular

    def _seats(
        self, powers: dict[str, Markup], seats: list[Row], tenures: list[Row], one_year: list[Row]
    ) -> tuple[Markup, bool]:
        """The table, and whether it leaves out powers of which nothing is known but their loss."""
        ends = {seat.power: seat for seat in seats}
        centres = {seat.power: seat.centres for seat in seats}
        centres |= {chart.power: chart.centres[0] for chart in one_year}
        rows = []
        for name, label in powers.items():
            chain = self._chain([(t.person_id, t) for t in tenures if t.power == name])
            end = ends.get(name)
            if chain or centres.get(name) is not None or not end or end.result != "lost":
                result = result_badge(end.result, end.out) if end else None
                rows.append((label, chain, result, centres.get(name)))
        if not any(chain or result or count is not None for _, chain, result, count in rows):
            return Markup(), False
        held = Figures(f"Centres, {one_year[0].years[0]}" if one_year else "Centres")
        left_out = bool(tenures) and len(rows) < len(powers)
        return grid(("Power", "Players", "Result", held), rows), left_out

    def _chain(self, holders: Sequence[tuple[int | None, Row]]) -> Markup:
        parts: list[str] = []
        for name_id, held in holders:
            if parts:
                parts.append(" &amp; " if held.shared else "<br>")
            if name_id:
                standby = getattr(held, "standby", False)
                parts += (
                    self.catalogue.name_links[name_id],
                    _when(held.since, held.until, held.reason, standby),
                )
            else:
                parts += "<i>civil disorder</i>", _when(held.since, held.until)
        return Markup("".join(parts))


@cache
def _when(
    since: str | None, until: str | None, reason: str | None = None, standby: bool = False
) -> str:
    """HTML such as `standby from Fall 1903, dropped Spring 1905`."""
    came = ["standby"] * standby + ["from", season(since)] * bool(since)
    left = reason if reason != "replaced" else None
    went = [left or "to", season(until)] if until else [left] if left else []
    words = ", ".join(" ".join(part) for part in (came, went) if part)
    return f" <small>{escape(words)}</small>" if words else ""


def _kind(game: Row) -> Markup:
    year = link(f"games/{game.year or 'unnumbered'}.html", game.year or "Unnumbered")
    return joined([year, game.year and _KINDS[game.kind]], " · ")


def _centres(powers: dict[str, Markup], charts: list[Row]) -> Markup:
    years = sorted({year for chart in charts for year in chart.years})
    rows = [
        [powers[chart.power], *map(dict(zip(chart.years, chart.centres, strict=True)).get, years)]
        for chart in charts
    ]
    return grid(["Power", *map(Figures, years)], rows)


def _conflicts(conflicts: list[Row]) -> Markup:
    rows = [
        (c.fact, _claim(c.held, c.held_source), _claim(c.claimed, c.claimed_source))
        for c in conflicts
    ]
    return grid(("Fact", "The archive holds", "Another source says"), rows, sortable=False)


def _claim(value: str | None, source: str | None) -> Markup:
    return joined([value, source and styled("note", source)], "<br>")


def _verdict(row: Row) -> Verdict:
    where = f"{in_words(row.phase)}: " if row.phase else ""
    detail = where + row.detail if row.detail and row.verdict in FAULTS else ""
    return Verdict(
        row.verdict, *_VERDICTS[row.verdict], row.phase, sentences(detail[:1].upper() + detail[1:])
    )


def _page_with(phase: str | None, steppers: Sequence[Stepper]) -> str | None:
    drawn = (stepper for stepper in steppers if stepper.overlays)
    return next((s.page for s in drawn if any(p.name == phase for p in s.phases)), None)


def _verdict_link(verdict: Verdict) -> Markup:
    if verdict.name == "unchecked":
        return Markup()
    return Markup(f'<a href="#verdict">{styled(verdict.style, verdict.name)}</a>')


def _sources(citations: list[Row]) -> list[Markup]:
    """Each source once, with the facts that it is cited for unless that is the game at large."""
    facts: dict[tuple[str, str | None], list[str | None]] = {}
    for cited in citations:
        facts.setdefault((cited.source, cited.dated), []).append(cited.fact)
    sources = []
    for (source, date), cited_for in facts.items():
        which = (
            Markup(f"<small>({joined(dict.fromkeys(cited_for))})</small>") if all(cited_for) else ""
        )
        sources.append(joined([joined([source, dated(date)]), which], " "))
    return sources
