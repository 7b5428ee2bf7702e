"""A game's board, and its orders phase by phase."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from dipstats.engine.board import Board
from dipstats.engine.phases import in_words
from dipstats.engine.position import Position
from dipstats.engine.record import Moves
from dipstats.engine.rules import Rules
from dipstats.engine.rulings import SUCCEEDED, Ruling
from dipstats.engine.steps import Step, steps
from dipstats.reports.board.drawing import can_draw, inline_board, inline_key
from dipstats.reports.board.overlay import overlay
from dipstats.reports.board.scene import scenes
from dipstats.reports.charts.figures import script_json
from dipstats.reports.site.markup import power
from dipstats.reports.site.writer import leaves
from dipstats.wording import plural

PHASES_A_PAGE = 120  # about twenty-five game years


class Phase(NamedTuple):
    name: str
    title: str
    disagreement: list[str]  # what differs, and then how the rules arrive at their answer
    lines: Markup


@dataclass(frozen=True)
class Stepper:
    """As many of a game's phases as one page holds."""

    page: str
    heading: str
    phases: list[Phase]
    earlier: str | None  # the pages that hold the rest of a very long game
    later: str | None
    board: str = ""  # empty if the map has no drawing
    key: str = ""
    overlays: str = ""  # JSON, one for each phase; empty if there is nothing to step through


def steppers_for(
    page: str, moves: Moves, rules: Rules, board: Board, final: Position
) -> list[Stepper]:
    """The first is for the game's own `page`, and ends with the last position."""
    played = steps(moves, rules, board)
    ending = f"The board before {in_words(final.phase)}"
    phases = [*map(_phase, played), Phase("end", "Last position", [], _forces(final, board))]
    backwards = list(zip(phases, scenes(played, final), strict=True))[::-1]
    steppers = []
    for leaf in leaves(page.removesuffix(".html"), backwards, "moves", PHASES_A_PAGE):
        shown, n = leaf.rows[::-1], leaf.number
        stepper = Stepper(
            leaf.page,
            "The moves" if played else ending,
            [phase for phase, _ in shown],
            earlier=leaf.page_of(n + 1) if n < leaf.count else None,
            later=leaf.page_of(n - 1) if n > 1 else None,
        )
        if can_draw(board):
            overlays = [overlay(scene) for _, scene in shown]
            last, scene = shown[-1]
            stepper = replace(
                stepper,
                board=Markup(inline_board(scene, ending if n == 1 else last.title)),
                key=Markup(inline_key(overlays)),
                overlays=Markup(script_json(overlays) if played else ""),
            )
        steppers.append(stepper)
    return steppers


def _phase(step: Step) -> Phase:
    by_power = groupby(sorted(step.rulings, key=lambda r: r.power), lambda r: r.power)
    lines = "".join(
        f"<h4>{power(name or 'No power')}</h4><ul>{''.join(map(_order, rulings))}</ul>"
        for name, rulings in by_power
    )
    return Phase(step.phase, in_words(step.phase), sentences(step.disagreement), Markup(lines))


def sentences(text: str | None) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z])", text) if text else []


def _order(ruling: Ruling) -> str:
    marks = [ruling.outcome] * (ruling.outcome != SUCCEEDED) + ["dislodged"] * ruling.dislodged
    order = escape(ruling.order.text)
    if not marks:
        return (
            f'<li title="{escape(ruling.reason)}">{order}</li>'
            if ruling.reason
            else f"<li>{order}</li>"
        )
    # A reason such as "cut by A BUL" already begins with its mark.
    said = ruling.reason.startswith(marks[-1])
    why = escape(
        ruling.reason.removeprefix(marks[-1]) if said else ruling.reason and f": {ruling.reason}"
    )
    return f'<li>{order} <small><span class="flag">{", ".join(marks)}</span>{why}</small></li>'


def _forces(position: Position, board: Board) -> Markup:
    lines = ""
    centres = position.centre_counts()
    for name in sorted(board.powers):
        units = ", ".join(f"{unit.kind}\u00a0{unit.place}" for unit in position.units_of(name))
        known = name not in position.uncounted
        held = f" <small>{plural(centres[name], 'centre')}</small>" if known else ""
        if units or (known and centres[name]):
            lines += f"<h4>{power(name)}{held}</h4><ul><li>{escape(units)}</li></ul>"
    return Markup(lines)
