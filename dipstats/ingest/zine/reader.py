"""Reads a file of zine turns, or of positions alone. docs/formats-moves.md describes the text.

A game's lines go through `layout` (seasons and powers), `printings` (orders, by way of `grammar`),
`drafts` (phases) and `recording` (provinces settled, and the engine's record written).
"""

import re
from pathlib import PurePath

from dipstats.engine.board import Board, standard
from dipstats.engine.notation import dump
from dipstats.engine.record import Moves
from dipstats.engine.rules import Rules, default_rules, rules_named
from dipstats.errors import BadInput
from dipstats.ingest.mail import Line, joined, numbered_lines
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.zine.drafts import Drafts
from dipstats.ingest.zine.header import Header
from dipstats.ingest.zine.headings import game_in, game_in_caption, split_heading
from dipstats.ingest.zine.interruptions import Interruptions
from dipstats.ingest.zine.layout import Layout
from dipstats.ingest.zine.markup import plain
from dipstats.ingest.zine.printings import printings_of
from dipstats.ingest.zine.recording import Recording
from dipstats.ingest.zine.words import vocabulary
from dipstats.ingest.zine.wrapping import unwrapped
from dipstats.registry.numbers import parse_number
from dipstats.registry.records import Game

_GAME = re.compile(r"game ?: *(\S.*)", re.I)
_COMMENT = re.compile(r"\s*#(?!#)")
_LOOKED_AT = 100_000  # characters, to tell this format from the others


def fits(text: str) -> bool:
    """Any two of a `Game:` line, a season line and a power with its units."""
    lines = [line[:1000] for line in text[:_LOOKED_AT].splitlines()]
    named = any(_GAME.match(plain(line)) for line in lines if "game" in line.lower())
    dated = any(split_heading(plain(line), 0, None) for line in lines)
    if named == dated:
        return named
    return any(map(Layout(vocabulary(standard())).shows_units, map(plain, lines)))


def read(text: str, file: str) -> Reading:
    reading = Reading()
    for name, lines in _games(numbered_lines(text), PurePath(file).stem):
        notes: list[Line] = []
        try:
            reading.games.append(_game(name, file, lines, standard(), notes))
        except BadInput as error:
            reading.problems.append(Problem(file, error.row or lines[0].row, str(error)))
            reading.rejected += joined(lines)
        else:
            reading.notes += [str(Problem(file, *note)) for note in sorted(set(notes))]
    return reading


def _text_of(raw: str) -> str | None:
    """None for a comment. Markdown's largest heading looks like one, and is told by its words."""
    text = plain(raw)
    if _COMMENT.match(raw):
        text = text.lstrip("# ")
        found = split_heading(text, 0, None)
        is_heading = found and not found[1] and (not found[0].title or game_in(found[0]))
        return text if is_heading or _GAME.match(text) else None
    return text


def _games(lines: list[Line], file_name: str) -> list[tuple[str, list[Line]]]:
    """Each `Game:` line starts a game. Where there is none, the season lines may name them."""
    starts = {
        at: _value(raw, game[1])
        for at, (_, raw) in enumerate(lines)
        if "game" in raw.lower() and (game := _GAME.match(_text_of(raw) or ""))
    }
    if not starts:
        starts = _named_by_headings(lines)
        if len(starts) <= 1 and not any(map(parse_number, starts.values())):
            return [(file_name, lines)]
    _, *cuts = starts
    spans = zip([0, *cuts], [*cuts, len(lines)], strict=True)
    return [(name, lines[a:b]) for name, (a, b) in zip(starts.values(), spans, strict=True)]


def _named_by_headings(lines: list[Line]) -> dict[int, str]:
    starts: dict[int, str] = {}
    latest = None
    for at, (_, raw) in enumerate(lines):
        text = _text_of(raw) or ""
        found = split_heading(text, 0, None)
        name = game_in(found[0]) if found else game_in_caption(text)
        if name and name != latest:
            starts[at] = latest = name
    return starts


def _value(raw: str, without_markup: str) -> str:
    """A name may hold Markdown's signs, so they are taken off only if the line opens with one."""
    return " ".join((raw.partition(":")[2] if raw[:1].isalpha() else without_markup).split())


def _game(name: str, file: str, lines: list[Line], board: Board, notes: list[Line]) -> Game:
    layout = Layout(vocabulary(board))
    header = Header()
    raws = dict(unwrapped(lines, layout.words))
    texts = [Line(row, text) for row, raw in raws.items() if (text := _text_of(raw)) is not None]
    for row, text in Interruptions(layout, notes).left_out_of(texts):
        if _GAME.match(text):
            continue
        if found := header.field_in(text, layout):
            header.add(found[0], Line(row, _value(raws[row], found[1])))
        else:
            layout.take(row, text)
    game = header.game(name, file)
    drafts = Drafts(printings_of(layout, game, notes), board)
    turns = Recording(drafts, _rules(game), board, notes).turns
    if not any(turn.before.units or turn.played for turn in turns):
        raise BadInput(f"{name} has no season line, such as Spring 1901, with orders under it")
    game.moves = dump(Moves("zine", turns))
    return game


def _rules(game: Game) -> Rules:
    number = parse_number(game.name)
    zine = game.zines[0].name if game.zines else None
    return rules_named(game.rules or default_rules("zine", zine, number.year if number else None))
