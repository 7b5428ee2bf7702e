"""Whole boards: one to put in a page, or a picture that stands alone."""

import math
from collections.abc import Sequence
from html import escape

from dipstats.engine.board import Board, standard
from dipstats.reports.board.base import base_map
from dipstats.reports.board.geometry import HEIGHT, WIDTH
from dipstats.reports.board.key import key_entries
from dipstats.reports.board.overlay import overlay
from dipstats.reports.board.scene import Scene
from dipstats.reports.board.style import light_stylesheet

_TITLE_HEIGHT, _TITLE_SIZE, _MARGIN = 64, 28, 16
_KEY_COLUMNS, _KEY_ROW = 7, 46


def can_draw(board: Board) -> bool:
    """Whether a map has the standard one's provinces and borders, and no other powers."""
    ours = standard()
    return (
        board.provinces == ours.provinces
        and board.neighbours == ours.neighbours
        and set(board.powers) <= set(ours.powers)
    )


def inline_board(scene: Scene, title: str) -> str:
    """An `<svg>` for a page that has `stylesheet()`. The title is for screen readers.

    A script shows another scene by putting its `overlay` in the element of class `scene`.
    """
    return (
        f'<svg class="board" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'aria-label="{escape(title)}">{base_map()}<g class="scene">{overlay(scene)}</g></svg>'
    )


def inline_key(overlays: Sequence[str]) -> str:
    """An HTML list that explains the marks in these overlays, for a page that has a board."""
    items = "".join(
        f'<li><svg class="b-sample" viewBox="-28 -27 56 52" aria-hidden="true">{sample}</svg>'
        f"{meaning}</li>"
        for meaning, sample in key_entries(overlays)
    )
    return f'<ul class="board-key">{items}</ul>'


def board_svg(scene: Scene, title: str) -> str:
    """A picture that needs nothing else, with its title above and its key below."""
    marks = overlay(scene)
    entries = key_entries([marks])
    key_top = _TITLE_HEIGHT + HEIGHT + _MARGIN
    height = key_top + math.ceil(len(entries) / _KEY_COLUMNS) * _KEY_ROW + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img">{_heading(title)}'
        f"<style>{light_stylesheet()}</style>"
        f'<svg y="{_TITLE_HEIGHT}" width="{WIDTH}" height="{HEIGHT}">{base_map()}{marks}</svg>'
        f'<g transform="translate({_MARGIN} {key_top})">{_key(entries)}</g></svg>\n'
    )


def board_png(scene: Scene, title: str) -> bytes:
    """`board_svg` at twice its size, which prints sharply across a page."""
    import vl_convert  # slow to import, and pages do not need it

    return vl_convert.svg_to_png(board_svg(scene, title), scale=2)


def _heading(title: str) -> str:
    # XML has no way to write most control characters.
    words = "".join(letter if letter.isprintable() else " " for letter in title)
    size = min(_TITLE_SIZE, 1.7 * WIDTH / (len(words) or 1))
    return (
        f'<title>{escape(words)}</title><rect class="b-paper" width="100%" height="100%"/>'
        f'<text class="b-caption" x="{_MARGIN}" y="42" font-size="{size:.1f}" font-weight="bold">'
        f"{escape(words)}</text>"
    )


def _key(entries: list[tuple[str, str]]) -> str:
    markup = ""
    for index, (meaning, sample) in enumerate(entries):
        row, column = divmod(index, _KEY_COLUMNS)
        x = column * (WIDTH - 2 * _MARGIN) // _KEY_COLUMNS + 20
        markup += (
            f'<g transform="translate({x} {(row + 0.5) * _KEY_ROW})">'
            f'<g transform="scale(.85)">{sample}</g>'
            f'<text class="b-caption" x="28" y="5" font-size="15">{meaning}</text></g>'
        )
    return markup
