"""A game as a report that `ingest.game_report` reads back as the same facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from dipstats.ingest.report.fields import field_named, runs_on, unstopped
from dipstats.ingest.report.game import final_year
from dipstats.registry.chains import UNKNOWN, Holders, chain_text
from dipstats.registry.numbers import parse_number
from dipstats.registry.powers import STANDARD
from dipstats.registry.records import ENDED, SCORING, Game, Seat, Tenure

Field = tuple[str, str]  # a heading, and a value with its closing punctuation

_PLAIN_POWER = re.compile(r"[^\W\d_](?:[^\W\d_]|[-'.]| (?=[^\W\d_]{2})(?<!\. )){3,38}")
_PLAIN_LABEL = re.compile(r'[^\W\d_][^:"]{0,199}')
_MISREAD = re.compile(r'[:"]|irregular|[;,]\Z|\Ano\Z', re.IGNORECASE)
# `chain_text` quotes a name that holds a star; the star is then taken out again.
_FORCE_QUOTES = "*\0"


@dataclass(frozen=True, slots=True)
class GameReport:
    name: str
    facts: list[Field]
    seats: list[Field]
    note: list[Field]
    chart: list[list[str]]  # the years, then each power's counts; every row starts with a label
    victors: set[str]  # as they head their fields


def start_report(game: Game, issue: int | None) -> GameReport:
    """How a game that has ended came out is left to its other report."""
    if game.status in ENDED:
        seats = {power: Seat(seat.players) for power, seat in game.seats.items()}
        game = replace(game, finished=None, last_season=None, seats=seats)
    start_issue = None if game.start_issue == issue else game.start_issue
    return _report(replace(game, issue=None, start_issue=start_issue))


def finish_report(game: Game, issue: int | None) -> GameReport:
    return _report(replace(game, issue=None) if game.issue == issue else game)


def _report(game: Game) -> GameReport:
    standard = game.variant is None or set(game.seats) == set(STANDARD)
    labels = {power: power[0] if standard else _power(power) for power in game.seats}
    victors = game.victors
    facts = [(heading, _closed(value)) for heading, value in _facts(game, victors) if value]
    # A variant's powers may be known only from the report, so it names all of them or none.
    name_all = game.variant and any(seat != Seat() for seat in game.seats.values())
    seats = [
        (labels[power], _closed(text or "?"))
        for power, seat in game.seats.items()
        if (text := _seat(game, seat, bool(victors))) or name_all
    ]
    plain = parse_number(game.name) or _PLAIN_LABEL.fullmatch(game.name)
    return GameReport(
        name=_printable(game.name if plain else _quoted(game.name)),
        facts=facts or ([] if seats else [("Zine", "?")]),
        seats=seats,
        note=[("Note", _printable(_text(game.note, closed=False)))] if game.note else [],
        chart=_chart(game, labels),
        victors={labels[power] for power in victors},
    )


def _facts(game: Game, victors: list[str]) -> Iterator[tuple[str, str | None]]:
    yield "Variant", _text(game.variant)
    for name in game.other_names:
        yield "Also", _text(name)
    yield "Label", _text(game.label)
    yield "Zine", _chain(game.zines, "zines")
    yield "GM", _chain(game.gms, "gms")
    yield "Started", game.started
    yield "Finished", game.finished
    if not victors:
        yield "Status", None if game.status == "running" and not game.finished else game.status
        yield "Last season", game.last_season and _short(game.last_season)
    elif not game.last_season and any(seat.chart for seat in game.seats.values()):
        yield "Last season", "?"  # Or the chart's last year would be taken for the end.
    yield "Irregular", _text(game.irregular)
    if game.anonymous or (game.anonymous is False and "gunboat" in (game.variant or "").lower()):
        yield "Anonymous", "yes" if game.anonymous else "no"
    yield "Rules", _text(game.rules)
    yield "Start issue", None if game.start_issue is None else str(game.start_issue)
    yield "Issue", None if game.issue is None else str(game.issue)
    yield from _source(game, victors)


def _source(game: Game, victors: list[str]) -> Iterator[tuple[str, str | None]]:
    """A dated source is printed, since it dates a result. An undated one is just a file's name."""
    of_result = [cited for cited in game.citations if victors and cited.fact == "result"]
    for cited in (of_result or game.citations)[:1]:
        if cited.dated:
            yield "Source", _text(cited.source)
            yield "Source date", cited.dated


def _seat(game: Game, seat: Seat, decided: bool) -> str:
    notes = [fate] if (fate := _fate(game, seat, decided)) else []
    charted = seat.chart.get(final_year(game.last_season)) if decided and game.last_season else None
    evident = 0 if charted is None and (seat.out or seat.result == "eliminated") else charted
    if seat.centres not in (None, evident):
        notes.append(f"{seat.centres} centre{'s' * (seat.centres != 1)}")
    players = _chain(seat.players, "players")
    if not notes:
        return players
    last = seat.players[-1] if seat.players else Tenure(None)
    opening = (
        players[:-1] + ", " if last.since or last.until or last.reason else f"{players or '?'} ("
    )
    return f"{opening}{', '.join(notes)})"


def _fate(game: Game, seat: Seat, decided: bool) -> str | None:
    """None where it goes without saying."""
    if seat.result in SCORING:
        word = "won by concession" if game.conceded and seat.result == "won" else seat.result
        return f"{word} {_short(game.last_season)}" if game.last_season else word
    if seat.out:
        word = "eliminated" if seat.result and not decided else "out"
        return f"{word} {_short(f'F{seat.out:04}')}"
    if seat.result == "eliminated":
        return "out"
    evident = "survived" if seat.centres else None if seat.chart else "lost"
    return None if decided and seat.result == evident else seat.result


def _chart(game: Game, labels: dict[str, str]) -> list[list[str]]:
    years = sorted({year for seat in game.seats.values() for year in seat.chart})
    if not years:
        return []
    short = years[0] >= 1900 and years[-1] < 2000
    rows = [["", *(f"{year:04}"[2 * short :] for year in years)]]
    for power, seat in game.seats.items():
        if seat.chart:
            played = years[: years.index(max(seat.chart)) + 1]
            rows.append([labels[power], *(str(seat.chart.get(year, "?")) for year in played)])
    return rows


def _chain(chain: list[Tenure], holders: Holders) -> str:
    # Most seats have one player, who has many games.
    return _alone(chain[0], holders) if len(chain) == 1 else _succession(chain, holders)


@lru_cache(maxsize=50_000)
def _alone(tenure: Tenure, holders: Holders) -> str:
    return _succession([tenure], holders)


def _succession(chain: list[Tenure], holders: Holders) -> str:
    guarded = [
        replace(tenure, name=_FORCE_QUOTES + tenure.name)
        if tenure.name and (runs_on(tenure.name) or _misread(tenure.name))
        else tenure
        for tenure in chain
    ]
    return chain_text(guarded, holders).replace(_FORCE_QUOTES, "")


def _misread(text: str) -> bool:
    return bool(_MISREAD.search(text)) or unstopped(text) != text


def _text(text: str | None, closed: bool = True) -> str:
    if not text:
        return ""
    awkward = _misread(text) if closed else _MISREAD.search(text)
    return _quoted(text) if awkward or UNKNOWN.fullmatch(text.rstrip(".")) else text


def _power(name: str) -> str:
    plain = _PLAIN_POWER.fullmatch(name) and not field_named(name.split()[-1])
    return name if plain and not field_named(name) else _printable(_quoted(name))


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _closed(value: str) -> str:
    """With a full stop, unless the value has its own, or one would seem to be part of it."""
    value = _printable(value)
    if value.endswith("."):
        return value
    return value + ("." if unstopped(value + ".") == value else ";")


def _printable(text: str) -> str:
    return (
        text if text.isprintable() else " ".join(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", text).split())
    )


def _short(season: str) -> str:
    return re.sub(r"(?<=[SFW])19", "", season)
