"""What sources say that the archive does not hold. Keeping it makes a re-import harmless."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from dipstats.registry.archive import Change
from dipstats.registry.facts import encoded
from dipstats.registry.games import among
from dipstats.registry.records import Citation

OPEN = "open"  # a conflict, until a person settles it
OVERRULED = "overruled"  # by a person
SUPERSEDED = "superseded"  # by fuller or later news


@dataclass(frozen=True)
class Claim:
    claim_id: int
    game_id: int
    fact: str
    value: str
    source: str
    dated: str | None
    state: str


class Claims:
    """The claims about some games, worked on in memory and then saved."""

    def __init__(self, change: Change, ids: Iterable[int]) -> None:
        self._change = change
        rows = change.archive.rows(f"SELECT * EXCLUDE (change_id) FROM claims WHERE {among(ids)}")
        self._stored = {Claim(*row) for row in rows}
        self._claims: dict[tuple[int | None, str], list[Claim]] = defaultdict(list)
        for claim in sorted(self._stored, key=lambda claim: claim.claim_id):
            self._claims[claim.game_id, claim.fact].append(claim)
        self._next_id = change.archive.next_id("claims", "claim_id")

    def about(self, game_id: int | None, fact: str) -> list[Claim]:
        return list(self._claims.get((game_id, fact), ()))

    def open(self) -> list[Claim]:
        return [claim for each in self._claims.values() for claim in each if claim.state == OPEN]

    def add(self, game_id: int | None, fact: str, value: Any, cited: Citation, state: str) -> Claim:
        assert game_id is not None
        text = encoded(fact, value)
        claim = Claim(self._next_id, game_id, fact, text, cited.source, cited.dated, state)
        self._claims[game_id, fact].append(claim)
        self._next_id += 1
        return claim

    def drop(self, claim: Claim) -> None:
        self._claims[claim.game_id, claim.fact].remove(claim)

    def mark(self, claim: Claim, state: str) -> None:
        self.drop(claim)
        self._claims[claim.game_id, claim.fact].append(replace(claim, state=state))

    def move(self, old_id: int | None, new_id: int) -> None:
        for game_id, fact in [key for key in self._claims if key[0] == old_id]:
            moved = self._claims.pop((game_id, fact))
            self._claims[new_id, fact] += [replace(claim, game_id=new_id) for claim in moved]

    def save(self) -> None:
        current = {claim for each in self._claims.values() for claim in each}
        if gone := [claim.claim_id for claim in self._stored - current]:
            self._change.remove("claims", "claim_id IN (SELECT unnest(?))", gone)
        new = sorted(current - self._stored, key=lambda claim: claim.claim_id)
        self._change.add("claims", [asdict(claim) for claim in new])
        self._stored = current
