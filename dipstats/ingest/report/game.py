"""The game that one report describes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from dipstats.errors import BadInput
from dipstats.ingest.report.chart import ChartRow
from dipstats.ingest.report.fields import Field, Quotes, runs_on, split_fields, unquoted, unstopped
from dipstats.registry.calendar import parse_date, season, season_year
from dipstats.registry.chains import UNKNOWN, Holders, parse_chain
from dipstats.registry.facts import NO_REASON
from dipstats.registry.numbers import game_name, parse_number
from dipstats.registry.powers import STANDARD, power_named
from dipstats.registry.records import Citation, Game, Seat, Tenure
from dipstats.registry.results import parse_result, parse_status
from dipstats.registry.variants import REGULAR

_VARIANT = re.compile(rf"\bvariant\s*:(?!\s*(?:{'|'.join(REGULAR)})\s*(?:[.;\n]|\Z))", re.I)
_BRACKETS = re.compile(r"\(([^()]*)\)")
_FATES = {
    **dict.fromkeys(("won", "win", "wins", "conceded", "won by concession"), "won"),
    **dict.fromkeys(("draw", "drew", "drawn"), "draw"),
    **dict.fromkeys(("out", "elim", "eliminated"), "eliminated"),
    **dict.fromkeys(("sur", "surv", "survived"), "survived"),
    "lost": "lost",
}
_FATE = re.compile(
    rf"(?:\d-way )?({'|'.join(sorted(_FATES, key=len, reverse=True))})\b\.? ?(?:in )?(.*)", re.A
)
_CENTRES = re.compile(r"([0-9]{1,3}) ?(?:cent(?:re|er)s?|scs?)")
_BRACKETS_WITH_SEASON = re.compile(r"\((?:[^()]* )?[SFW]'?\d\d(?:\d\d)?\)")
_FLAGS = {"yes": True, "no": False}


@dataclass
class Report:
    """One game's lines, sorted into running text and chart."""

    name: str
    row: int
    text: str
    chart: list[ChartRow] = field(default_factory=list)


def game_of(report: Report, file: str, day_first: bool | None) -> Game:
    return _Builder(report, file, day_first).build()


def final_year(last_season: str) -> int:
    """The last game year that has a count of centres: a Spring adds none."""
    return season_year(last_season) - last_season.startswith("S")


@contextmanager
def _at(row: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        error.row = error.row or row
        raise


class _Builder:
    def __init__(self, report: Report, file: str, day_first: bool | None) -> None:
        self.report, self.file, self.day_first = report, file, day_first
        self.game = Game(game_name(report.name))
        self.quotes = Quotes(report.text)
        number = parse_number(report.name)
        self.is_variant = bool((number and number.designator) or _VARIANT.search(self.quotes.text))
        self.chart_is_whole = True
        self.source: str | None = None
        self.source_date: str | None = None

    def build(self) -> Game:
        fields = []
        if self.quotes.text.strip():
            fields = split_fields(self.quotes.text, self.report.row, self.is_variant)
        self._read_seats([each for each in fields if not each.name])
        self._read_chart()
        stated = set()
        for each in (each for each in fields if each.name):
            if each.name in stated and each.name != "also":
                raise _repeated(each)
            stated.add(each.name)
            with _at(each.row):
                self._read_fact(each)
        self._conclude()
        if self.source or self.source_date:
            self.game.citations = [Citation(self.source or self.file, self.source_date)]
        return self.game

    def _read_seats(self, fields: list[Field]) -> None:
        headings = [self.quotes.restore(each.heading) for each in fields]
        for power, each in zip(self._powers(headings), fields, strict=True):
            if power in self.game.seats:
                raise _repeated(each)
            if not power:
                raise BadInput("a colon has no field or power before it", each.row)
            with _at(each.row):
                seat = self.game.seat(power)
                seat.players = self._chain(self._take_fate(seat, unstopped(each.value)), "players")

    def _powers(self, headings: Sequence[str]) -> list[str]:
        """A variant's initials stand for the standard powers only if it has all seven."""
        if not self.is_variant:
            return [power_named(heading) or heading for heading in headings]
        named = [power_named(each) if len(each) <= 3 else None for each in headings]
        has_all = len(set(filter(None, named))) == len(STANDARD)
        return [(has_all and n) or unquoted(h) for n, h in zip(named, headings, strict=True)]

    def _take_fate(self, seat: Seat, value: str) -> str:
        """Read notes such as `(won F06, 18 centres)`, and return the chain before them."""
        while brackets := _BRACKETS.fullmatch(value, value.rfind("(")):
            notes = [note.strip() for note in re.split("[,;]", brackets[1])]
            others = [note for note in notes if not self._read_fate(seat, note.lower())]
            if len(others) == len(notes):
                break
            value = value[: brackets.start()].rstrip()
            if others:
                return f"{value} ({', '.join(others)})"
        return value

    def _read_fate(self, seat: Seat, note: str) -> bool:
        if centres := _CENTRES.fullmatch(note):
            seat.centres = int(centres[1])
        elif fate := _FATE.fullmatch(note):
            if seat.result or seat.out:
                raise BadInput(f"a power has two results, {seat.result or 'out'} and {fate[1]}")
            seat.result = _FATES[fate[1]]
            if "conce" in fate[1]:
                self.game.conceded = True
            if not UNKNOWN.fullmatch(fate[2]) and seat.result == "eliminated":
                seat.out = season_year(season(fate[2]))
                if fate[1] == "out":  # It becomes a result when the game has one.
                    seat.result = None
            elif not UNKNOWN.fullmatch(fate[2]):
                self._ends_in(season(fate[2]))
        return bool(centres or fate)

    def _ends_in(self, last: str) -> None:
        if self.game.last_season not in (None, last):
            raise BadInput(f"the game ends both in {self.game.last_season} and in {last}")
        self.game.last_season = last

    def _chain(self, value: str, holders: Holders) -> list[Tenure]:
        chain = parse_chain(self.quotes.restore(value), holders)
        for name in (tenure.name for tenure in chain if tenure.name):
            if name not in value:  # It was in quotes.
                continue
            if brackets := _BRACKETS_WITH_SEASON.search(name):
                raise BadInput(
                    f"the note {brackets[0]} is not understood here: use dro, res, from or to,"
                    " and after a power's last player won, draw or out"
                )
            if holders != "zines" and runs_on(name):
                raise BadInput(
                    f"'{name[:60]}' is not one name: check each power's letter and colon,"
                    " put remarks after 'Note:', or put the name in quotes"
                )
        return chain

    def _read_chart(self) -> None:
        rows, seated = self.report.chart, list(self.game.seats)
        for row, unseated in zip(rows, self._powers([row.power for row in rows]), strict=True):
            power = unquoted(row.power)
            if not self.is_variant:
                power = unseated
            elif power not in seated:
                power = power_named(power, seated) or unseated
            if not power or not (self.is_variant or power in STANDARD):
                raise BadInput(f"'{power}' in the chart is not a power", row.row)
            chart = self.game.seat(power).chart
            if repeated := chart.keys() & row.counts.keys():
                raise BadInput(f"the chart has two counts for {power} in {min(repeated)}", row.row)
            chart.update(row.counts)

    def _read_fact(self, fact: Field) -> None:
        game, value = self.game, unstopped(fact.value)
        text = unquoted(self.quotes.restore(value))
        if UNKNOWN.fullmatch(value) and fact.name not in ("irregular", "status"):
            self.chart_is_whole &= fact.name != "last season"
            return
        match fact.name:
            case "zine":
                game.zines = self._chain(value, "zines")
            case "gm":
                game.gms = self._chain(value, "gms")
            case "also":
                game.other_names.append(game_name(text))
            case "label":
                game.label = text
            case "variant":
                game.variant = None if text.lower() in REGULAR else text
            case "status":
                game.status = parse_status(text) if text else None
            case "result":
                self._read_result(text)
            case "started":
                game.started = parse_date(text, self.day_first)
            case "finished":
                game.finished = parse_date(text, self.day_first)
            case "last season":
                self._ends_in(season(text))
            case "irregular":
                game.irregular = None if value.lower() == "no" else text or NO_REASON
            case "anonymous":
                game.anonymous = _flag(text)
            case "rules":
                game.rules = text
            case "issue":
                game.issue = _issue(text)
            case "start issue":
                game.start_issue = _issue(text)
            case "source":
                self.source = text
            case "source date":
                self.source_date = parse_date(text, self.day_first)
            case "note":
                game.note = unquoted(self.quotes.restore(fact.value))

    def _read_result(self, text: str) -> None:
        game = self.game
        result = parse_result(text, list(game.seats) if self.is_variant else STANDARD)
        if game.victors and set(game.victors) != set(result.victors):
            raise BadInput(f"the result '{text}' contradicts the notes after the players")
        for power in result.victors:
            game.seat(power).result = "won" if len(result.victors) == 1 else "draw"
        game.status = result.status
        game.conceded = result.conceded or game.conceded

    def _conclude(self) -> None:
        game = self.game
        results = [game.seats[power].result for power in game.victors]
        if "won" in results and len(results) > 1:
            raise BadInput(f"{' and '.join(game.victors)} cannot all win: write draw for each")
        if results == ["draw"]:
            raise BadInput(f"only {game.victors[0]} is marked as in the draw")
        if results and game.status not in (None, "finished"):
            raise BadInput(f"a game that is {game.status} has no result")
        if results or (game.finished and not game.status):
            game.status = "finished"
        if not results:
            return
        charted = max((year for seat in game.seats.values() for year in seat.chart), default=0)
        last = final_year(game.last_season) if game.last_season else charted
        for seat in game.seats.values():
            if seat.centres is None and self.chart_is_whole:
                seat.centres = seat.chart.get(last)
            _settle_loss(seat)


def _settle_loss(seat: Seat) -> None:
    """What the centres say of a power that the notes are silent about."""
    if seat.result is None:
        gone = [year for year, centres in seat.chart.items() if centres == 0]
        if seat.out:
            seat.result = "eliminated"
        elif seat.centres:
            seat.result = "survived"
        elif gone or seat.centres == 0:
            seat.result = "eliminated"
            seat.out = min(gone) if gone and seat.chart.get(min(gone) - 1) else None
        else:
            seat.result = "lost"
    if seat.result == "eliminated" and seat.centres is None:
        seat.centres = 0


def _repeated(fact: Field) -> BadInput:
    return BadInput(
        f"'{fact.heading}:' comes twice. Does another game start here, with no number?", fact.row
    )


def _flag(text: str) -> bool:
    if text.lower() not in _FLAGS:
        raise BadInput(f"'{text}' is neither yes nor no")
    return _FLAGS[text.lower()]


def _issue(text: str) -> int:
    if not (digits := re.fullmatch(r"#? ?([0-9]{1,6})", text)):
        raise BadInput(f"'{text}' is not the number of an issue")
    return int(digits[1])
