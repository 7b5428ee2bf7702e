"""The results that an e-mail judge sent to the players: a mail for each phase."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

from dipstats.engine.board import standard
from dipstats.engine.notation import dump
from dipstats.engine.phases import NUMBER
from dipstats.engine.record import Moves, Turn
from dipstats.errors import BadInput
from dipstats.ingest.judge_summary import add_summaries, opens_with_a_summary, variant_named
from dipstats.ingest.judge_turn import RESULTS_HEADING, read_turn
from dipstats.ingest.mail import LOOKED_AT, Line, joined, mail_lines, plain_text
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry.records import Game

_HEADING = re.compile(rf"\s*{RESULTS_HEADING.pattern}\.?(?: +\((\S+)\.\w+\))?", re.I)
_BANNER = re.compile(r"\s*::.*?\bGame: +(\S+)(?: +Variant: +(.*))?", re.I)
_NEXT_PHASE = re.compile(r"next phase of +['\"`]?([^\s'\"]+)", re.I)
_OTHER_MAIL = re.compile(r"\s*(From |From:|Subject:|Summary of game|Movement orders for)")


@dataclass(slots=True)
class _Mail:
    phase: str
    name: str | None
    variant: str | None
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
            reading.games += _pieces(name, mails)
        except BadInput as error:
            reading.problems.append(Problem(file, error.row or mails[0].lines[0].row, str(error)))
            reading.rejected += "".join(joined(mail.lines) for mail in mails)
    add_summaries(lines, file, reading)
    if not reading.games and not reading.problems:
        raise BadInput("no line reads like: Movement results for Spring of 1901.")
    return reading


def _mails(lines: list[Line]) -> list[_Mail]:
    name = variant = mail = None
    found = []
    for line in lines:
        if banner := _BANNER.match(line.text):
            name, variant, mail = banner[1], variant_named(banner[2] or ""), None
        elif heading := _HEADING.match(line.text):
            if heading[4] and name and heading[4].lower() != name.lower():
                variant = None  # that banner was another game's
            season = "S" if heading[2].lower().startswith("s") else "F"
            kind = heading[1][0].upper()
            phase = f"{'W' if kind == 'A' else season}{heading[3]}{kind}"
            mail = _Mail(phase, heading[4] or name, variant)
            found.append(mail)
        elif _OTHER_MAIL.match(line.text):
            name = variant = mail = None
        if mail:
            mail.lines.append(line)
    return found


def _game_name(mail: _Mail) -> str | None:
    if mail.name:
        return mail.name.lower()
    mention = _NEXT_PHASE.search(joined(mail.lines))
    return mention[1].lower() if mention else None


def _pieces(name: str, mails: list[_Mail]) -> list[Game]:
    """One piece, unless a phase came twice: the archive compares the copies."""
    variant = next((mail.variant for mail in mails if mail.variant), None)
    pieces: list[dict[str, Turn]] = []
    for mail in mails:
        turn = read_turn(mail.phase, mail.lines, standard())
        if any(piece.get(turn.phase) == turn for piece in pieces):
            continue
        if all(turn.phase in piece for piece in pieces):
            pieces.append({})
        next(piece for piece in pieces if turn.phase not in piece)[turn.phase] = turn
    return [Game(name, label=name, variant=variant, moves=_stored(piece)) for piece in pieces]


def _stored(turns: dict[str, Turn]) -> str:
    return dump(Moves("judge", sorted(turns.values(), key=lambda turn: NUMBER[turn.phase])))
