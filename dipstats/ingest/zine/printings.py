"""Reads each entry of a game's layout, and leaves out those that prove to be press."""

import re

from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.zine.drafts import Printing
from dipstats.ingest.zine.headings import BUILDS, CENTRES, MOVES, POSITION
from dipstats.ingest.zine.layout import Entry, Layout, Report
from dipstats.ingest.zine.outcomes import read_capitals
from dipstats.ingest.zine.players import seat_player
from dipstats.ingest.zine.printed import LISTED, Statement
from dipstats.ingest.zine.speakers import CIVIL_DISORDER
from dipstats.ingest.zine.statement import read_statement
from dipstats.registry.records import Game

_BULLET = re.compile(r"^- +(?=[af][ (]|army|fleet)", re.I | re.M)
_NOT_REMOVALS = re.compile(r"\b(?:nmr|has|builds?)\b|^- .*(?:-|\b[shc]\b|\bhold)", re.I | re.M)


def printings_of(layout: Layout, game: Game, notes: list[Line]) -> list[Printing]:
    """The players that the entries name are seated in `game`."""
    for entry in layout.roster:
        if layout.prose.names_a_unit(entry.text):
            cause = "these orders have no season line above them, such as Spring 1901"
            raise BadInput(cause, entry.row)
        if entry.power and entry.player:
            seat_player(game.seat(entry.power), entry.player, None)
    printings = [_printing(report, layout, game, notes) for report in layout.reports]
    notes += [
        Line(row, f"'{text[:60]}' is passed over as press: if it gives orders, mend it")
        for row, text in layout.passed_over
    ]
    notes += layout.doubts
    return printings


def _printing(report: Report, layout: Layout, game: Game, notes: list[Line]) -> Printing:
    printing = Printing(report.heading, [])
    moved: set[str | None] = {None}
    latest = None
    for entry in report.entries:
        statement = _statement(
            entry,
            layout,
            may_be_press=entry.in_press
            and (entry.power in moved or not layout.prose.opens_with_an_order(entry.text)),
        )
        if statement is None or (entry.in_press and not _is_news(statement, moved)):
            layout.pass_over(Line(entry.row, " ".join(entry.text.split())))
            continue
        printing.statements.append((entry.part, statement))
        notes += statement.notes
        if entry.power and entry.player and (statement.orders or entry.power not in moved):
            seat_player(game.seat(entry.power), entry.player, report.heading.seasons[-1])
        if statement.has_moves:
            if entry.power in moved - {None, latest} and entry.part in ("", MOVES):
                again = f"{entry.power} has moves above: check that these are its own too"
                notes.append(Line(entry.row, again))
            moved.add(latest := entry.power)
    orders = [order for _, statement in printing.statements for order in statement.orders]
    read_capitals(orders, layout.words.board)
    return printing


def _is_news(statement: Statement, moved: set[str | None]) -> bool:
    """Whether orders or centres that stand among the press belong to the game."""
    if statement.has_moves:
        return statement.power not in moved
    return bool(statement.orders) or statement.count is not None or statement.no_units


def _statement(entry: Entry, layout: Layout, *, may_be_press: bool) -> Statement | None:
    rows = [line.row for line in entry.lines] or [entry.row]
    try:
        statement = read_statement(_without_bullets(entry), rows, entry.power, layout.words)
    except BadInput:
        is_list = entry.part == CENTRES or entry.text.count(",") >= 2
        first = entry.text.partition("\n")[0]
        is_list |= "," in first and layout.prose.goes_on("", first)  # with spaces dropped
        if may_be_press or not (is_list or layout.prose.names_a_unit(entry.text)):
            return None
        raise
    if [(order.action, order.kind) for order in statement.orders] == [(LISTED, "")]:
        return None  # `RUSSIA - THE END?`
    if statement.has_moves and statement.orders[0].kind:
        statement.notes += [
            Line(order.row, f"'{order.text}' is read as a unit: if it is a headline, take it out")
            for order in statement.orders
            if order.action == LISTED and not order.kind
        ]
    statement.adjusts = entry.adjusts
    for order in statement.orders:
        order.after_dash = entry.dashed
    statement.missed |= entry.player == CIVIL_DISORDER
    if statement.owns or entry.part == CENTRES:
        return statement
    if statement.orders and not (statement.centres or statement.gained or statement.lost):
        statement.count = None  # a number beside orders may count anything
    if len(statement.centres) == 1 and statement.count is None:
        statement.centres = []  # one word is as likely to be press
    return statement


def _without_bullets(entry: Entry) -> str:
    """A dash before each line is a list's bullet, unless the list may be of removals."""
    text = entry.text
    if "- " not in text:
        return text
    is_list = entry.part in (BUILDS, POSITION) or _NOT_REMOVALS.search(text)
    return _BULLET.sub("", text) if is_list else text
