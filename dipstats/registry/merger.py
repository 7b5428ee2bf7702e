"""Adding what a source says to a game that is already held. Nothing is overwritten unasked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dipstats.errors import BadInput
from dipstats.registry.claims import OPEN, OVERRULED, SUPERSEDED, Claims
from dipstats.registry.desk import add_name
from dipstats.registry.facts import encoded, facts_of, in_words, is_chain, set_fact, source_of
from dipstats.registry.games import game_key, load_games, remove_games, save_games
from dipstats.registry.intake import Intake
from dipstats.registry.names import PERSON, ZINE, name_ids
from dipstats.registry.numbers import parse_number
from dipstats.registry.reconcile import Clash, Reconciler, Statement
from dipstats.registry.records import Citation, Game
from dipstats.registry.variants import Variants


class Merger:
    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self.archive = archive = intake.change.archive
        self.variants = Variants(archive)
        self.reconciler = Reconciler(
            name_ids(archive, PERSON), name_ids(archive, ZINE), self.variants
        )

    def merge(self, pieces: Sequence[Game]) -> None:
        """Several pieces may be of one game, and that game may be new."""
        keys = [game_key(name) for piece in pieces for name in _names(piece)]
        ids = self.archive.column(
            "SELECT DISTINCT game_id FROM numbers WHERE key IN (SELECT unnest(?))", keys
        )
        held = load_games(self.archive, ids)
        self.by_key = {game_key(name): game for game in held for name in _names(game)}
        self.claims = Claims(self.intake.change, ids)
        self.next_id = self.archive.next_id("games", "game_id")
        self.absorbed: list[int] = []
        self.changed: set[int | None] = set()
        for piece in pieces:
            self._place(piece)

        games = {game.game_id: game for game in self.by_key.values()}
        self.intake.games["changed"] += len((games.keys() & self.changed) - self.intake.touched)
        self.intake.met.difference_update(self.absorbed)
        self.intake.touched.update(game_id for game_id in self.changed if game_id)
        remove_games(self.intake.change, self.absorbed)
        save_games(self.intake.change, list(games.values()))
        self.claims.save()

    def _place(self, piece: Game) -> None:
        """Find the game that a piece is of. A piece with two names can show two games to be one."""
        game = self.by_key.get(game_key(piece.name))
        for name in list(piece.other_names):
            other = self.by_key.get(game_key(name))
            if other is None or other is game:
                continue
            if _numbered_apart(other, game or piece):
                if parse_number(name):
                    raise BadInput(f"{piece.name} cannot also be {name}, which is {other.name}")
                piece.other_names.remove(name)  # Judges reuse a game's name.
            elif game is None:
                game = other
            else:
                self._absorb(game, other)
        if game is None:
            piece.game_id, self.next_id = self.next_id, self.next_id + 1
            self.intake.games["added"] += 1
            self.intake.touched.add(piece.game_id)
            self.by_key |= dict.fromkeys(map(game_key, _names(piece)), piece)
        else:
            self._add(game, piece)

    def _absorb(self, game: Game, other: Game) -> None:
        assert game.game_id is not None
        assert other.game_id is not None
        self.absorbed.append(other.game_id)
        self.claims.move(other.game_id, game.game_id)
        self._add(game, other)

    def _add(self, game: Game, piece: Game) -> None:
        if _numbered_apart(game, piece):
            raise BadInput(f"{' and '.join(_names(piece))} cannot be one game with {game.name}")
        for name in _names(piece):
            if game_key(name) not in map(game_key, _names(game)):
                self._report(game, "changed", f"is also {name}")
                add_name(game, name)
            self.by_key[game_key(name)] = game
        held, status = facts_of(game), game.status
        self.cited_before = {known.source for known in game.citations}
        for fact, value in facts_of(piece).items():
            cited = replace(source_of(piece, fact), fact=fact)
            if self.intake.accept:
                self._withdraw(game, fact, cited, value)
            if fact not in held or held[fact] != value:
                was = Statement(held.get(fact), status, source_of(game, fact).dated)
                self._weigh(game, was, Statement(value, piece.status, cited.dated), cited)
        self._corroborate(game, piece.citations[0], bool(piece.victors))

    def _weigh(self, game: Game, held: Statement, new: Statement, cited: Citation) -> None:
        fact = str(cited.fact)
        text = encoded(fact, new.value)
        for claim in self.claims.about(game.game_id, fact):
            # A game can go back to a status that it had, so a new source is not repeating itself.
            if claim.value == text and (
                fact != "status" or cited.source in self.cited_before or claim.state == OPEN
            ):
                if claim.state == OPEN and self.intake.accept:
                    self.claims.drop(claim)
                    break
                if claim.state != SUPERSEDED:
                    action = "conflict" if claim.state == OPEN else "kept"
                    self.intake.report(action, game.name, self._both(game, held, new, cited))
                return
        if held.value is None:
            self._take(game, new.value, held, cited, None)
            return
        old = source_of(game, fact)
        try:
            merged = self.reconciler.combine(game, fact, held, new)
        except Clash as clash:
            if self.intake.accept:
                self._take(game, new.value, held, cited, OVERRULED)
            else:
                detail = self._both(game, held, new, cited)
                self._report(game, "conflict", f"{detail} ({clash})" if clash.args else detail)
                self.claims.add(game.game_id, fact, new.value, cited, OPEN)
            return
        rewritten = old.source == cited.source and game.game_id not in self.intake.touched
        if merged == held.value and rewritten and is_chain(fact) and new.value != merged:
            # The same file now names fewer holders: a correction, or only an older copy.
            if self.intake.accept:
                self._take(game, new.value, held, cited, OVERRULED)
            else:
                self.intake.report("differs", game.name, self._both(game, held, new, cited))
            return
        if merged != held.value:
            self._take(game, merged, held, cited, SUPERSEDED)
        if merged != new.value and fact != "moves":
            self.claims.add(game.game_id, fact, new.value, cited, SUPERSEDED)

    def _take(
        self, game: Game, value: Any, held: Statement, cited: Citation, state: str | None
    ) -> None:
        """Hold `value`, and remember the old one in `state`."""
        fact = str(cited.fact)
        old = source_of(game, fact)
        corrects_itself = old.source == cited.source and (state == OVERRULED or fact == "status")
        if state and not corrects_itself and (state == OVERRULED or fact != "moves"):
            self.claims.add(game.game_id, fact, held.value, old, state)
        set_fact(game, fact, value)
        game.citations.append(cited)
        now = self._words(game, fact, value)
        was = f", was {self._words(game, fact, held.value)}" if state and fact != "moves" else ""
        self._report(game, "changed", f"{fact}: {now}{was}")

    def _withdraw(self, game: Game, fact: str, cited: Citation, value: Any) -> None:
        for claim in self.claims.about(game.game_id, fact):
            stale = claim.source == cited.source and claim.value != encoded(fact, value)
            if claim.state == OPEN and stale:
                self.claims.drop(claim)
                self._report(game, "changed", f"{fact}: {cited.source} no longer disputes it")

    def _corroborate(self, game: Game, cited: Citation, has_result: bool) -> None:
        """A source that tells nothing new is still a source, and may be the earliest."""
        if all(known.source != cited.source for known in game.citations):
            game.citations.append(replace(cited, fact="seen result" if has_result else "seen"))

    def _both(self, game: Game, held: Statement, new: Statement, cited: Citation) -> str:
        fact = str(cited.fact)
        source = source_of(game, fact).source
        old, now = (self._words(game, fact, each.value) for each in (held, new))
        if source == cited.source:
            return f"{fact}: {source} had {old}, and now has {now}"
        return f"{fact}: {source} has {old}; {cited.source} has {now}"

    def _words(self, game: Game, fact: str, value: Any) -> str:
        return in_words(fact, value, self.variants.secret(game))

    def _report(self, game: Game, action: str, detail: str) -> None:
        self.changed.add(game.game_id)
        if action == "conflict" or game.game_id not in self.intake.touched:
            self.intake.report(action, game.name, detail)


def _names(game: Game) -> list[str]:
    return [game.name, *game.other_names]


def _numbered_apart(first: Game, second: Game) -> bool:
    """Whether the two have different numbers of one kind."""
    ours, theirs = (set(filter(None, map(parse_number, _names(game)))) for game in (first, second))
    unshared = {number.kind for number in theirs - ours} - {n.kind for n in theirs & ours}
    return any(number.kind in unshared for number in ours)
