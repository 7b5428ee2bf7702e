"""A custodian's changes to one game. Each is cited, and outlasts any re-import."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import date

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.claims import OPEN, OVERRULED, SUPERSEDED, Claims
from dipstats.registry.facts import encoded, facts_of, in_words, source_of
from dipstats.registry.games import load_games, save_games
from dipstats.registry.likeness import names_person
from dipstats.registry.names import PERSON, ZINE, enter_names, without_forgotten
from dipstats.registry.numbers import parse_number
from dipstats.registry.powers import STANDARD
from dipstats.registry.records import Citation, Game, Tenure
from dipstats.registry.results import Result, parse_result
from dipstats.registry.variants import Variants

CUSTODIAN = "the custodian"


@dataclass
class Edit:
    archive: Archive
    game: Game
    variants: Variants
    changes: list[str] = field(default_factory=list)  # in words, once the edit is saved

    def power(self, text: str) -> str:
        return self.variants.power(self.game.variant, text)

    def result(self, text: str) -> Result:
        return parse_result(text, self.powers or STANDARD)

    @property
    def powers(self) -> tuple[str, ...]:
        return self.variants.powers(self.game.variant) or tuple(self.game.seats)


@contextmanager
def editing(
    change: Change, game_id: int, source: str | None = None, correction: bool = False
) -> Iterator[Edit]:
    """Change `edit.game` in place. A correction also settles any conflict over what it sets."""
    (game,) = load_games(change.archive, [game_id])
    before, edit = deepcopy(game), Edit(change.archive, game, Variants(change.archive))
    yield edit
    store_names(change, game)
    old, new = facts_of(before), facts_of(game)
    claims = Claims(change, [game_id])
    secret = edit.variants.secret(game) or edit.variants.secret(before)
    if edit.variants.secret(game):
        refuse_telltale(game, source)
    for fact in [fact for fact in new | old if old.get(fact) != new.get(fact)]:
        for claim in claims.about(game_id, fact):
            if fact in new and claim.value == encoded(fact, new[fact]):
                claims.drop(claim)
            elif correction and claim.state == OPEN:
                claims.mark(claim, OVERRULED)
        if fact in old:
            state = OVERRULED if correction or fact == "status" else SUPERSEDED
            claims.add(game_id, fact, old[fact], source_of(before, fact), state)
        game.citations.append(replace(cited_today(change, source), fact=fact))
        was = f" (was {in_words(fact, old[fact], secret)})" if correction and fact in old else ""
        edit.changes.append(f"{fact}: {in_words(fact, new.get(fact), secret)}{was}")
    save_games(change, [game])
    claims.save()


def refuse_telltale(game: Game, source: str | None) -> None:
    """A secret game's sources are public."""
    players = (t.name for seat in game.seats.values() for t in seat.players if t.name)
    if source and any(names_person(source, name) for name in players):
        raise DipstatsError(
            "This game's players are secret, and its sources are not. Give a --source that names"
            " none of them."
        )


def cited_today(change: Change, source: str | None) -> Citation:
    return Citation(
        without_forgotten(change.archive, source or CUSTODIAN), date.today().isoformat()
    )


def store_names(change: Change, game: Game) -> None:
    """Make the game's people and zines known, with pseudonyms for any who were forgotten."""
    chains = [game.gms, *(seat.players for seat in game.seats.values())]
    for kind, of_kind in ((ZINE, [game.zines]), (PERSON, chains)):
        tenures: list[Tenure] = [tenure for chain in of_kind for tenure in chain]
        if tenures:
            stored = enter_names(change, kind, [t.name for t in tenures if t.name])
            for chain in of_kind:
                chain[:] = [replace(t, name=t.name and stored[t.name]) for t in chain]
    for text in ("label", "variant", "irregular", "note"):
        if value := getattr(game, text):
            setattr(game, text, without_forgotten(change.archive, value))


def add_name(game: Game, name: str) -> None:
    """A game goes by its first number, and still answers to the label that it had."""
    game.other_names.append(name)
    if parse_number(name) and not parse_number(game.name):
        game.name, game.other_names[-1] = name, game.name
