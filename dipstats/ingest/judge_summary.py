"""The summary that an e-mail judge (nJudge, DPjudge) sent to the custodians when a game ended."""

import re
from dataclasses import replace

from dipstats.errors import BadInput
from dipstats.ingest.judge_chart import centre_counts
from dipstats.ingest.judge_turn import RESULTS_HEADING
from dipstats.ingest.mail import LOOKED_AT, Line, joined, mail_lines, plain_text, sections
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry.calendar import parse_date
from dipstats.registry.numbers import BOARDMAN, parse_number
from dipstats.registry.powers import STANDARD, power_named
from dipstats.registry.records import Game, Tenure

_PHASE = r"([SUFW])(\d{4})([MRBAI])X?"
_TITLE = re.compile(rf"\s*Summary of game +['\"`]?([^\s'\"]+)['\"]? +through +{_PHASE}", re.I)
_MENTION = re.compile(r"summary of game +\S+ +through", re.I)
_SEAT = re.compile(r"\s*([A-Z][\w' -]{0,30}):(.*)")
_REPLACEMENT = re.compile(rf"\s*from +{_PHASE}:(.*)", re.I)
_ADDRESS = re.compile(r"(?:^| )(?:\S*[@!]\S|\S+_at_|\S+ at \S+(?:\.| dot )\w).*")
_HIDDEN = re.compile(r"(somebody|someone|unknown|anonymous|dummy)( ?#? ?\d+)?", re.I)
_PARAMETER = re.compile(
    r"\s*(variant|(?:boardman|miller) number|winning cent\w+|game (?:started|won|terminated|ended)"
    r"|draw declared|concession declared) *: *(.*)",
    re.I,
)
_ENDINGS = ("game won", "draw declared", "concession declared", "game ended", "game terminated")
_RESULT = re.compile(r"(won by|conceded to|declared a draw (?:between|among)) ([^.]+)", re.I)
_DAY = re.compile(r"([A-Za-z]{3})[a-z]* +(\d\d?)\b.*?\b((?:19|20)\d\d)\b")


def fits(text: str) -> bool:
    """A mailbox that also holds results is left to their reader, which takes both."""
    return opens_with_a_summary(text) and not RESULTS_HEADING.search(plain_text(text))


def opens_with_a_summary(text: str) -> bool:
    return bool(_MENTION.search(plain_text(text[:LOOKED_AT])))


def read(text: str, file: str) -> Reading:
    reading = Reading()
    add_summaries(mail_lines(text), file, reading)
    if not reading.games and not reading.problems:
        raise BadInput("no line reads like: Summary of game 'name' through F1910M")
    return reading


def add_summaries(lines: list[Line], file: str, reading: Reading) -> None:
    for summary in sections(lines, _TITLE):
        try:
            reading.games.append(_game(summary))
        except BadInput as error:
            reading.problems.append(Problem(file, error.row or summary[0].row, str(error)))
            reading.rejected += joined(summary)


def variant_named(parameter: str) -> str | None:
    """Our name for a judge's `Variant:`, such as `Standard, Gunboat`."""
    words = [word for word in re.findall(r"[^\s,.]+", parameter) if word.lower() != "standard"]
    return " ".join(words) or None


def _game(lines: list[Line]) -> Game:
    title = _TITLE.match(lines[0].text)
    assert title
    game = Game(title[1].lower(), label=title[1].lower(), last_season=_season(*title.groups()[1:]))
    rest = _read_roster(game, lines[1:])
    parameters: dict[str, Line] = {}
    for row, text in rest:
        if match := _PARAMETER.match(text):
            parameters.setdefault(match[1].lower(), Line(row, match[2].rstrip(".")))
    _read_parameters(game, parameters)
    _read_chart(game, rest)
    _read_ending(game, parameters, rest)
    return game


def _season(season: str, year: str, phase: str) -> str:
    if phase.upper() in "BA":
        return f"W{year}"
    return f"{season.upper().replace('U', 'S')}{year}"


def _read_roster(game: Game, lines: list[Line]) -> list[Line]:
    """Read the Master and the players, and return the lines after them."""
    chains: dict[str, list[tuple[str | None, str | None]]] = {}
    chain = None
    end = len(lines)
    for at, (_, text) in enumerate(lines):
        if _PARAMETER.match(text) or re.match(r"\s*(game parameters|histor)", text, re.I):
            end = at
            break
        if (change := _REPLACEMENT.match(text)) and chain is not None:
            chain.append((_person(change[4]), _season(*change.groups()[:3])))
        elif seat := _SEAT.match(text):
            chain = chains.setdefault(seat[1].strip().title(), [])
            chain.append((_person(seat[2]), None))
    game.gms = [replace(gm, standby=False) for gm in _tenures(chains.pop("Master", []))]
    chains.pop("Judge", None)
    if not chains:
        raise BadInput("the summary lists no powers")
    for power, players in chains.items():
        game.seat(power).players = _tenures(players)
    return lines[end:]


def _person(text: str) -> str | None:
    """The name without the address after it; None for a hidden player."""
    first, *others = re.split(r" {2,}", text.strip())
    columns = [first, *(column for column in others if re.fullmatch(r"[A-Z][\w' -]+\.?", column))]
    name = _ADDRESS.sub("", " ".join(columns)).strip()
    return name if name and not _HIDDEN.fullmatch(name) else None


def _tenures(chain: list[tuple[str | None, str | None]]) -> list[Tenure]:
    return [
        Tenure(
            name,
            since=since,
            reason="replaced" if at + 1 < len(chain) else None,
            standby=name != chain[0][0],
        )
        for at, (name, since) in enumerate(chain)
        if name
    ]


def _read_parameters(game: Game, parameters: dict[str, Line]) -> None:
    printed = [line.text for name, line in parameters.items() if name.endswith("number")]
    numbers = sorted(filter(None, map(parse_number, printed)), key=lambda n: n.kind != BOARDMAN)
    game.name, *game.other_names = dict.fromkeys([*map(str, numbers), game.name])
    if "variant" in parameters:
        game.variant = variant_named(parameters["variant"].text)
    if "game started" in parameters:
        game.started = _day(parameters["game started"])


def _day(line: Line) -> str | None:
    """The day of `Mon Feb  7 10:00:00 1994`, whichever side of the time the year stands."""
    if not line.text:
        return None
    match = _DAY.search(re.sub(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "", line.text, flags=re.I))
    try:
        return parse_date(" ".join(match.groups()) if match else line.text)
    except BadInput as error:
        raise BadInput(str(error), line.row) from error


def _read_chart(game: Game, lines: list[Line]) -> None:
    _, *years = sorted(centre_counts(lines, list(game.seats)).items()) or [(0, {})]
    for year, counts in years:
        for power, seat in game.seats.items():
            if seat.out is None or counts.get(power):
                seat.chart[year] = seat.centres = counts.get(power, 0)
                seat.out = None if seat.centres else year


def _read_ending(game: Game, parameters: dict[str, Line], lines: list[Line]) -> None:
    ending = next((name for name in _ENDINGS if name in parameters), None)
    if ending is None:
        game.status = "running"
        for seat in game.seats.values():
            seat.centres = None
        return
    end = parameters[ending]
    game.finished = _day(end)
    sentence = _RESULT.search(" ".join(joined([x for x in lines if x.row > end.row]).split()))
    if sentence and ending != "game terminated":
        victors = _powers(sentence[2], game, end.row)
        game.conceded = sentence[1].lower() == "conceded to" or None
    else:
        victors = _winner_on_the_chart(game, parameters)
    if not victors and ending not in ("game terminated", "game ended"):
        raise BadInput(f"'{ending.capitalize()}:' is followed by no result", end.row)
    game.status = "finished" if victors else "abandoned"
    for power, seat in game.seats.items():
        if power in victors:
            seat.result = "won" if len(victors) == 1 else "draw"
        elif seat.out:
            seat.result = "eliminated"
        elif victors:
            seat.result = "survived" if seat.centres else "lost"


def _powers(names: str, game: Game, row: int) -> list[str]:
    powers = []
    names = re.sub(r"\([^()]*\)| (?:with|in|on|after) .*", "", names)
    for name in filter(None, map(str.strip, re.split(r",|\band\b|&", names))):
        if not (power := power_named(name, list(game.seats))):
            raise BadInput(f"the result names '{name}', which is not a power in this game", row)
        powers.append(power)
    return powers


def _winner_on_the_chart(game: Game, parameters: dict[str, Line]) -> list[str]:
    if set(game.seats) != set(STANDARD):
        return []
    stated = re.match(r"\d\d?", parameters.get("winning centers", Line(0, "")).text)
    needed = int(stated[0]) if stated else 18
    return [power for power, seat in game.seats.items() if (seat.centres or 0) >= needed]
