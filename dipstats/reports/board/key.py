"""The key to a board: a sample of each mark that its scenes use, and what it means."""

from collections.abc import Sequence

from dipstats.engine.board import standard
from dipstats.engine.position import ARMY, FLEET
from dipstats.reports.board.arrows import Arrows, Stroke, arrow, link_to_unit
from dipstats.reports.board.overlay import UNKNOWN, ownership_paint
from dipstats.reports.board.pieces import blank_unit, piece

_MIDDLE = (0, 0)
_PLOT = 'x="-20" y="-15" width="40" height="30" rx="5"'


def key_entries(overlays: Sequence[str]) -> list[tuple[str, str]]:
    """Each meaning with its sample, which is drawn around the origin and is 56 by 52 at most."""
    drawn = "".join(overlays)
    link = link_to_unit((-24, 0), (40, 0))
    army = blank_unit(ARMY)
    # Each sample is keyed by the markup that gives the mark away.
    marks = {
        "#b-unknown": ("Owner unknown", _centre(UNKNOWN)),
        "b-move": ("Move", _line("move", arrow((-24, 0), (28, 0), occupied=False))),
        "b-support": ("Support", _line("support", link)),
        "b-convoy": ("Convoy", _line("convoy", link)),
        "#b-hold": ("Hold", piece("hold", _MIDDLE) + army),
        "#b-failed": ("Failed", piece("failed", _MIDDLE)),
        "#b-dislodged": ("Dislodged", piece("dislodged", _MIDDLE) + army),
        "#b-built": ("Built", army + piece("built", _MIDDLE)),
        "#b-removed": ("Removed", army + piece("removed", _MIDDLE)),
        "b-disputed": ("Record disagrees", f'<rect class="b-disputed" {_PLOT}/>'),
    }
    return [
        *((power, _centre(power)) for power in standard().powers),
        ("Neutral centre", f'<rect class="b-land" {_PLOT}/>' + piece("centre", _MIDDLE)),
        ("Army", army),
        ("Fleet", blank_unit(FLEET)),
        *(entry for sign, entry in marks.items() if sign in drawn),
    ]


def _centre(owner: str) -> str:
    return (
        f'<rect class="b-land" {_PLOT}/><rect {ownership_paint(owner)} {_PLOT}/>'
        f'{piece("centre", _MIDDLE)}<text class="b-owners" y="4">{owner[0]}</text>'
    )


def _line(style: str, stroke: Stroke) -> str:
    arrows = Arrows()
    arrows.add(style, stroke)
    return arrows.markup()
