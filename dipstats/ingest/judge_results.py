"""The results that an e-mail judge sent to the players: a mail for each phase."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePath

from dipstats.engine.notation import dump
from dipstats.engine.phases import NUMBER
from dipstats.engine.record import Moves, Turn
from dipstats.errors import BadInput
from dipstats.ingest.judge_summary import add_summaries, opens_with_a_summary, variant_named
from dipstats.ingest.judge_turn import RESULTS_HEADING, read_turn
from dipstats.ingest.mail import LOOKED_AT, Line, joined, mail_lines, plain_text
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry.records import Citation, Game

_HEADING = re.compile(rf"\s*{RESULTS_HEADING.pattern}\.?(?: +\((\S+)\.\w+\))?", re.I)
_BANNER = re.compile(r"\s*::.*?\bGame: +(\S+)(?: +Variant: +(.*))?", re.I)
_NEXT_PHASE = re.compile(r"next phase of +['\"`]?([^\s'\"]+)", re.I)
_OTHER_MAIL = re.compile(r"\s*(From |From:|Subject:|Summary of game|Movement orders for)")
# A mail's own date, or a deadline in it. The first judge began in the 1980s.
_DATED = re.compile(r"\s*(?:From |Date:|Sent:|::.*Deadline:|The deadline for).*\d:\d\d", re.I)
_YEAR = re.compile(r"(?<![-+\w.@])(?:19[89]\d|20\d\d)(?![\w@])")
_SHORT_YEAR = re.compile(r"\d [A-Z][a-z]{2} ([89]\d) ")  # `14 Mar 94 23:30`
# Most lines are orders, and need no second look.
_NOTABLE = re.compile(
    "|".join(f"(?:{line.pattern})" for line in (_HEADING, _BANNER, _OTHER_MAIL, _DATED)), re.I
)


@dataclass(slots=True)
class _Mail:
    phase: str
    name: str | None
    variant: str | None
    years: list[int]  # of the dates in it and its headers
    lines: list[Line] = field(default_factory=list)


def fits(text: str) -> bool:
    looked_at = text if opens_with_a_summary(text) else text[:LOOKED_AT]
    return bool(RESULTS_HEADING.search(plain_text(looked_at)))


def read(text: str, file: str) -> Reading:
    """The games in a mail or a mailbox, with any summaries that lie among the results."""
    reading = Reading()
    lines = mail_lines(text)
    games: dict[str, list[_Mail]] = {}
    for mail in _mails(lines):
        games.setdefault(_game_name(mail) or PurePath(file).stem, []).append(mail)
    for name, mails in games.items():
        try:
            reading.games += _pieces(name, mails, PurePath(file).name)
        except BadInput as error:
            reading.problems.append(Problem(file, error.row or mails[0].lines[0].row, str(error)))
            reading.rejected += "".join(joined(mail.lines) for mail in mails)
    if "summary of game" in plain_text(text).lower():
        add_summaries(lines, file, reading)
    if not reading.games and not reading.problems:
        raise BadInput("no line reads like: Movement results for Spring of 1901.")
    return reading


def _mails(lines: list[Line]) -> list[_Mail]:
    name = variant = mail = None
    found = []
    years: list[int] = []
    notable = [at for at, line in enumerate(lines) if _NOTABLE.match(line.text)]
    for at, end in pairwise([*notable, len(lines)]):
        text = lines[at].text
        if banner := _BANNER.match(text):
            years = [] if mail else years
            name, variant, mail = banner[1], variant_named(banner[2] or ""), None
        elif heading := _HEADING.match(text):
            if heading[4] and name and heading[4].lower() != name.lower():
                variant = None  # that banner was another game's
            mail = _Mail(_phase(heading), heading[4] or name, variant, years)
            found.append(mail)
        elif _OTHER_MAIL.match(text):
            years = [] if mail or text.startswith("From ") else years
            name = variant = mail = None
        if _DATED.match(text):
            years += _years(text)
        if mail:
            mail.lines += lines[at:end]
    return found


def _phase(heading: re.Match[str]) -> str:
    season = "S" if heading[2].lower().startswith("s") else "F"
    kind = heading[1][0].upper()
    return f"{'W' if kind == 'A' else season}{heading[3]}{kind}"


def _years(dated: str) -> list[int]:
    return [*map(int, _YEAR.findall(dated)), *(1900 + int(y) for y in _SHORT_YEAR.findall(dated))]


def _game_name(mail: _Mail) -> str | None:
    if mail.name:
        return mail.name.lower()
    mention = _NEXT_PHASE.search(joined(mail.lines))
    return mention[1].lower() if mention else None


def _pieces(name: str, mails: list[_Mail], file: str) -> list[Game]:
    """One piece, unless a phase came twice: the archive compares the copies."""
    variant = next((mail.variant for mail in mails if mail.variant), None)
    pieces: list[dict[str, Turn]] = []
    for mail in mails:
        turn = read_turn(mail.phase, mail.lines)
        if any(piece.get(turn.phase) == turn for piece in pieces):
            continue
        if all(turn.phase in piece for piece in pieces):
            pieces.append({})
        next(piece for piece in pieces if turn.phase not in piece)[turn.phase] = turn
    # The earliest date chooses the rulebook. It is no date for the game's start or its result.
    years = [year for mail in mails for year in mail.years]
    cited = [Citation(file), Citation(file, str(min(years)), "moves")] if years else []
    return [
        Game(name, label=name, variant=variant, moves=_stored(piece), citations=[*cited])
        for piece in pieces
    ]


def _stored(turns: dict[str, Turn]) -> str:
    return dump(Moves("judge", sorted(turns.values(), key=lambda turn: NUMBER[turn.phase])))
