"""Moves as `export` writes them: a heading for each game, and then the stored notation."""

import json

from dipstats.engine.notation import dump, load
from dipstats.errors import BadInput
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry.calendar import parse_date
from dipstats.registry.exporting import MOVES_HEADING
from dipstats.registry.records import Citation, Game


def fits(text: str) -> bool:
    return text.startswith(MOVES_HEADING)


def read(text: str, file: str) -> Reading:
    reading, row = Reading(), 1
    for block in text.replace("\r\n", "\n").removeprefix(MOVES_HEADING).split(f"\n{MOVES_HEADING}"):
        try:
            reading.games.append(_game(*block.partition("\n")[::2]))
        except BadInput as error:
            reading.problems.append(Problem(file, row + (error.row or 0), str(error)))
            reading.rejected += f"{MOVES_HEADING}{block}\n"
        row += block.count("\n") + 1
    return reading


def _game(heading: str, notation: str) -> Game:
    try:
        name, source, dated = json.loads(heading[:5000])
        cited = Citation(source.strip(), dated and parse_date(dated))
        if not name.strip():
            raise ValueError
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput(
            'the heading should end like ["1985AA", "Excelsior 15", "1986-10"]'
        ) from error
    return Game(name, moves=dump(load(notation)), citations=[cited])
