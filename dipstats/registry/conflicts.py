"""Open conflicts: showing both sides, and settling them."""

from collections.abc import Iterable

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.claims import OVERRULED, SUPERSEDED, Claim, Claims
from dipstats.registry.facts import decoded, facts_of, in_words, is_chain, set_fact, source_of
from dipstats.registry.games import load_games, save_games
from dipstats.registry.names import PERSON, ZINE, name_ids
from dipstats.registry.reconcile import Clash, Reconciler, Statement
from dipstats.registry.records import Citation, Game
from dipstats.registry.variants import Variants

_TEXTS = ("game", "fact", "held", "held_source", "claimed", "claimed_source")
_COLUMNS = {"conflict": pl.Int32(), "game_id": pl.Int32(), **dict.fromkeys(_TEXTS, pl.String())}


def _open_claims(archive: Archive, game_id: int | None = None) -> list[Claim]:
    rows = archive.rows(
        "SELECT * EXCLUDE (change_id) FROM claims"
        " WHERE state = 'open' AND game_id = coalesce(?, game_id) ORDER BY claim_id",
        game_id,
    )
    return [Claim(*row) for row in rows]


def _games_of(archive: Archive, claims: Iterable[Claim]) -> dict[int | None, Game]:
    return {g.game_id: g for g in load_games(archive, {claim.game_id for claim in claims})}


def open_conflicts(archive: Archive, game_id: int | None = None) -> pl.DataFrame:
    """conflict, game_id, game, fact, held, held_source, claimed, claimed_source."""
    claims = _open_claims(archive, game_id)
    games = _games_of(archive, claims) if claims else {}
    secret = set(archive.column("SELECT game_id FROM registry WHERE secret") if claims else ())
    held = {game_id: facts_of(game) for game_id, game in games.items()}
    rows = []
    for claim in claims:
        game, fact, hidden = games[claim.game_id], claim.fact, claim.game_id in secret
        rows.append(
            (
                *(claim.claim_id, claim.game_id, game.name, fact),
                *(
                    in_words(fact, held[claim.game_id].get(fact), hidden),
                    source_of(game, fact).source,
                ),
                *(in_words(fact, decoded(fact, claim.value), hidden), claim.source),
            )
        )
    return pl.DataFrame(rows, _COLUMNS, orient="row")


def settle(change: Change, game_id: int, take: bool, only: int | None = None) -> int:
    """Keep what is held, or take what is claimed, in a game's conflicts. Gives their number."""
    (game,) = load_games(change.archive, [game_id])
    claims = Claims(change, [game_id])
    chosen = [claim for claim in claims.open() if only in (None, claim.claim_id)]
    if not chosen:
        which = f"conflict {only}" if only else "conflict"
        raise DipstatsError(f"{game.name} has no open {which}. `dipstats conflicts` lists them.")
    if take and len({claim.fact for claim in chosen}) < len(chosen):
        raise DipstatsError(f"{game.name} has rival claims to one fact: choose with --conflict N.")
    held = facts_of(game)
    for claim in chosen:
        if not take:
            claims.mark(claim, OVERRULED)
            continue
        claims.drop(claim)
        if claim.fact in held:
            claims.add(
                game_id, claim.fact, held[claim.fact], source_of(game, claim.fact), OVERRULED
            )
        set_fact(game, claim.fact, decoded(claim.fact, claim.value))
        game.citations.append(Citation(claim.source, claim.dated, claim.fact))
    save_games(change, [game])
    claims.save()
    return len(chosen)


def close_agreeing(change: Change) -> None:
    """After a merge, two chains that seemed to differ may turn out to name the same people."""
    archive = change.archive
    disputes = [claim for claim in _open_claims(archive) if is_chain(claim.fact)]
    if not disputes:
        return
    games = _games_of(archive, disputes)
    claims = Claims(change, {claim.game_id for claim in disputes})
    reconciler = Reconciler(name_ids(archive, PERSON), name_ids(archive, ZINE), Variants(archive))
    for claim in disputes:
        game = games[claim.game_id]
        held = Statement(facts_of(game).get(claim.fact), game.status)
        new = Statement(decoded(claim.fact, claim.value), game.status)
        try:
            merged = reconciler.combine(game, claim.fact, held, new) if held.value else new.value
        except Clash:
            continue
        set_fact(game, claim.fact, merged)
        claims.mark(claim, SUPERSEDED)
    save_games(change, list(games.values()))
    claims.save()
