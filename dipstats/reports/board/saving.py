"""Saving a board as a picture for a zine."""

from pathlib import Path

from dipstats.engine.board import Board
from dipstats.engine.position import Position
from dipstats.engine.record import Moves
from dipstats.engine.rules import Rules
from dipstats.engine.steps import steps
from dipstats.errors import DipstatsError, WrongCall
from dipstats.reports.board.drawing import board_png, board_svg, can_draw
from dipstats.reports.board.scene import Scene


def save_board(
    path: Path,
    title: str,
    position: Position,
    record: tuple[Moves, Rules, Board],
    with_orders: bool,
) -> None:
    """`with_orders` draws the orders of the phase that the position comes before, if it has any."""
    if path.suffix.lower() not in (".svg", ".png"):
        raise WrongCall(f"{path}: a board is saved as .svg or .png.")
    if not can_draw(record[2]):
        raise DipstatsError("Only the standard map can be drawn.")
    played = (
        [step for step in steps(*record) if step.phase == position.phase] if with_orders else []
    )
    scene = Scene.of_step(played[0]) if played else Scene(position)
    is_png = path.suffix.lower() == ".png"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(board_png(scene, title) if is_png else board_svg(scene, title).encode())
