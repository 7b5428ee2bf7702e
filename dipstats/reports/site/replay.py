"""A game's board, and its orders phase by phase."""

from dataclasses import dataclass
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
from dipstats.reports.board.scene import Scene, scenes
from dipstats.reports.charts.figures import script_json
from dipstats.reports.site.markup import power
from dipstats.wording import plural


class Phase(NamedTuple):
    name: str
    title: str
    disagreement: str | None
    lines: Markup


@dataclass(frozen=True)
class Stepper:
    heading: str
    board: Markup  # empty if the map has no drawing
    key: Markup
    overlays: Markup  # JSON, one for each phase; empty if there is nothing to step through
    phases: list[Phase]


def stepper_for(moves: Moves, rules: Rules, board: Board, final: Position) -> Stepper:
    played = steps(moves, rules, board)
    last = Phase("end", "Last position", None, _forces(final, board))
    heading = "The moves" if played else f"The board before {in_words(final.phase)}"
    phases = [*map(_phase, played), last]
    if not can_draw(board):
        return Stepper(heading, Markup(), Markup(), Markup(), phases)
    overlays = [overlay(scene) for scene in scenes(played, final)]
    drawn = inline_board(Scene(final), f"The board before {in_words(final.phase)}")
    stepping = script_json(overlays) if played else ""
    return Stepper(heading, Markup(drawn), Markup(inline_key(overlays)), Markup(stepping), phases)


def _phase(step: Step) -> Phase:
    by_power = groupby(sorted(step.rulings, key=lambda r: r.power), lambda r: r.power)
    lines = "".join(
        f"<h4>{power(name or 'No power')}</h4><ul>{''.join(map(_order, rulings))}</ul>"
        for name, rulings in by_power
    )
    return Phase(step.phase, in_words(step.phase), step.disagreement, Markup(lines))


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
