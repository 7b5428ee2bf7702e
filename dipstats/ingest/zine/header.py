"""The optional lines after `Game:` that say where a game was played and printed."""

import re
from collections.abc import Callable
from pathlib import PurePath

from dipstats.engine.rules import rules_named
from dipstats.errors import BadInput, DipstatsError
from dipstats.ingest.mail import Line
from dipstats.ingest.zine.layout import Layout
from dipstats.registry.calendar import parse_date
from dipstats.registry.numbers import parse_number
from dipstats.registry.records import Citation, Game, Tenure

_FIELD = re.compile(r"(source date|source|zine|gm|games?master|label|variant|rules) ?: *(.+)", re.I)
_NUMBER_AND_LABEL = re.compile(r"([^()]{3,20}) \(([^()]+)\)")


class Header:
    def __init__(self) -> None:
        self._lines: dict[str, Line] = {}

    def field_in(self, text: str, layout: Layout) -> tuple[str, str] | None:
        """The name and value of the field on this line, if it is one."""
        match = _FIELD.match(text)
        if not match:
            return None
        name = "gm" if match[1][0] in "Gg" else match[1].lower()
        # Below a season line the same words may open press, as `GM:` usually does.
        if layout.reports and (
            layout.has_orders or (name == "gm" and layout.speakers.person(match[2]) != match[2])
        ):
            return None
        return name, match[2]

    def add(self, name: str, line: Line) -> None:
        self._lines.setdefault(name, line)

    def game(self, name: str, file: str) -> Game:
        values = {field: line.text for field, line in self._lines.items()}
        game = Game(name, label=values.get("label"), variant=values.get("variant"))
        if (both := _NUMBER_AND_LABEL.fullmatch(name)) and parse_number(both[1]):
            game.name, game.label = both[1], game.label or both[2]
        game.zines = [Tenure(values["zine"])] if "zine" in values else []
        game.gms = [Tenure(values["gm"])] if "gm" in values else []
        game.rules = self._parsed("rules", lambda text: rules_named(text).name)
        dated = self._parsed("source date", parse_date)
        if dated or "source" in values:
            game.citations = [Citation(values.get("source", PurePath(file).name), dated)]
        return game

    def _parsed(self, field: str, parse: Callable[[str], str]) -> str | None:
        if field not in self._lines:
            return None
        row, text = self._lines[field]
        try:
            return parse(text)
        except DipstatsError as error:
            raise BadInput(str(error), row) from error
