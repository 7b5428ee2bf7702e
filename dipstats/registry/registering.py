"""Registering a game: its number, and what is known at its start."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from dipstats.errors import BadInput, DipstatsError
from dipstats.registry import issuing
from dipstats.registry.archive import Archive, Change
from dipstats.registry.calendar import typed_date
from dipstats.registry.corrections import correct, require_designator
from dipstats.registry.desk import (
    Edit,
    add_name,
    cited_today,
    editing,
    refuse_telltale,
    store_names,
)
from dipstats.registry.games import add_games, find_game, game_key
from dipstats.registry.life import require_one_seat_each
from dipstats.registry.names import without_forgotten
from dipstats.registry.numbers import Number, game_name, parse_number
from dipstats.registry.records import Game
from dipstats.registry.variants import REGULAR, Variants


@dataclass(frozen=True)
class Request:
    year: int | None = None  # by default that of the start, or else this year
    variant: str | None = None
    block: str | None = None
    number: str | None = None  # one that was given elsewhere
    game: str | None = None  # a held game that is to get the number
    numbered: bool = True


def register(change: Change, request: Request, facts: Mapping[str, str], source: str | None) -> str:
    """`facts` are as `correct` takes them. Gives the number, or the label if none is wanted."""
    archive = change.archive
    if request.game:
        with editing(change, find_game(archive, request.game), source) as edit:
            change.summary = f"register {edit.game.name} as"
            name = _fill(archive, edit, request, facts)
            add_name(edit.game, name)
    else:
        edit = Edit(
            archive, Game("", game_id=archive.next_id("games", "game_id")), Variants(archive)
        )
        name = edit.game.name = _fill(archive, edit, request, facts)
        if edit.variants.secret(edit.game):
            refuse_telltale(edit.game, source)
        edit.game.citations.append(cited_today(change, source))
        store_names(change, edit.game)
        add_games(change, [edit.game])
    change.summary += f" {name}"
    return name


def _fill(archive: Archive, edit: Edit, request: Request, facts: Mapping[str, str]) -> str:
    game = edit.game
    if request.variant and request.variant.lower() not in REGULAR:
        game.variant = edit.variants.name(request.variant)
    number = _number(archive, edit, request, facts) if request.numbered else None
    if number and number.designator:
        game.variant = game.variant or number.designator
    for fact, text in facts.items():
        correct(edit, fact, text)
    require_one_seat_each(archive, game)
    if number:
        return str(number)
    label = game_name(without_forgotten(archive, facts["label"]))
    if parse_number(label) or archive.rows("FROM numbers WHERE key = ?", game_key(label)):
        raise DipstatsError(f"'{label}' is a number, or another game's label. Choose another.")
    return label


def _number(archive: Archive, edit: Edit, request: Request, facts: Mapping[str, str]) -> Number:
    game = edit.game
    if request.number:
        number = parse_number(request.number)
        if number is None:
            raise BadInput(f"'{request.number}' is not a number like 1985AA or 1990HWrb32.")
        if request.year not in (None, number.year):
            raise BadInput(f"{number} is not a number of {request.year}. Leave out --year.")
        require_designator(edit, number)
    else:
        started = typed_date(facts["started"]) if "started" in facts else game.started
        year = request.year or int(started[:4] if started else date.today().year)
        designator = game.variant and issuing.designator_of(edit.variants, game.variant)
        number = issuing.next_number(archive, year, designator, request.block)
    for held in filter(None, map(parse_number, [game.name, *game.other_names])):
        if held.kind == number.kind:
            raise DipstatsError(f"That game has a {held.kind.title()} number already: {held}.")
    issuing.issue(archive, number)
    return number
