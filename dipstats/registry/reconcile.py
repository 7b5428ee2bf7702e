"""Two statements of one fact: the fuller or later of them, or a clash."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dipstats.engine.merge import Contradiction, merge
from dipstats.registry.calendar import first_day, last_day, season_before
from dipstats.registry.chains import settled
from dipstats.registry.facts import NO_REASON, is_chain
from dipstats.registry.numbers import parse_number
from dipstats.registry.records import ENDED, SCORING, Game, Tenure
from dipstats.registry.variants import Variants


class Clash(Exception):
    """Both statements cannot be true."""


@dataclass(frozen=True)
class Statement:
    value: Any
    status: str | None  # of the game, as this source knows it
    dated: str | None = None

    @property
    def final(self) -> bool:
        return self.status in ENDED


@dataclass
class Reconciler:
    people: Mapping[str, int]
    zines: Mapping[str, int]
    variants: Variants

    def combine(self, game: Game, fact: str, held: Statement, new: Statement) -> Any:
        """What the two statements say together. Raises `Clash` if they contradict."""
        if is_chain(fact):
            ids = self.zines if fact == "zine" else self.people
            return _chain(held, new, lambda tenure: ids.get(tenure.name or ""), fact)
        if fact == "variant":
            return self._variant(game, held.value, new.value)
        if fact.endswith(" centres"):
            return _centres(held, new)
        return _RULES.get(fact, _plain)(held, new)

    def _variant(self, game: Game, held: str, new: str) -> str:
        numbers = map(parse_number, [game.name, *game.other_names])
        designators = {number.designator for number in numbers if number}
        if (
            new in designators
            or self.variants.name(held).lower() == self.variants.name(new).lower()
        ):
            return held
        if held in designators and not self.variants.get(held):
            return new
        raise Clash


def _plain(held: Statement, new: Statement) -> Any:
    if str(held.value).casefold() != str(new.value).casefold():
        raise Clash
    return held.value


def _note(held: Statement, new: Statement) -> str:
    if held.value in new.value:
        return str(new.value)
    return str(held.value) if new.value in held.value else f"{held.value} | {new.value}"


def _irregular(held: Statement, new: Statement) -> Any:
    if NO_REASON not in (held.value, new.value):
        return _plain(held, new)
    return new.value if held.value == NO_REASON else held.value


def _date(held: Statement, new: Statement) -> str:
    vague, precise = sorted((held.value, new.value), key=len)
    if not precise.startswith(vague):
        raise Clash
    return str(precise)


def _is_older(new: Statement, held: Statement) -> bool:
    return bool(new.dated and held.dated and last_day(new.dated) < first_day(held.dated))


def _status(held: Statement, new: Statement) -> str:
    if held.final and new.final:
        raise Clash
    later = new.final or held.value == "unknown" or not (held.final or _is_older(new, held))
    return str(new.value if later and new.value != "unknown" else held.value)


def _centres(held: Statement, new: Statement) -> int:
    """A count from a game still in play is only the latest news."""
    if not held.final:
        return int(held.value if _is_older(new, held) and not new.final else new.value)
    if new.final or new.status is None:
        raise Clash
    return int(held.value)


def _season(first: str | None, second: str | None) -> str | None:
    vague, precise = sorted((first or "", second or ""), key=len)
    if not precise.endswith(vague):
        raise Clash
    return precise or None


def _last_season(held: Statement, new: Statement) -> str | None:
    for earlier, later in ((held, new), (new, held)):
        if season_before(earlier.value, later.value) and not earlier.final:
            return str(later.value)
    return _season(held.value, new.value)


def _result(held: Statement, new: Statement) -> dict[str, str]:
    victors = [{p for p, result in s.value.items() if result in SCORING} for s in (held, new)]
    if all(victors) and victors[0] != victors[1]:
        raise Clash
    merged = dict(held.value)
    for power, result in new.value.items():
        known = merged.get(power, result)
        if known != result and ("lost" not in (known, result) or {known, result} & set(SCORING)):
            raise Clash
        merged[power] = result if known == "lost" else known
    return merged


def _moves(held: Statement, new: Statement) -> str:
    try:
        return merge(held.value, new.value)
    except Contradiction as contradiction:
        raise Clash(contradiction.detail) from contradiction


def _chain(
    held: Statement, new: Statement, who: Callable[[Tenure], int | None], fact: str
) -> list[Tenure]:
    """One chain may leave out holders that the other has, or end where the other takes up."""
    short, long = sorted((new, held), key=lambda statement: len(statement.value))
    places = _places([who(t) for t in short.value], [who(t) for t in long.value], short)
    if places is None:
        return _joined(held, new, who)
    finisher_differs = places[-1] != len(long.value) - 1 and not short.value[-1].reason
    if short.final and finisher_differs and fact.endswith(" players"):
        raise Clash
    chain = list(long.value)
    for place, tenure in zip(places, short.value, strict=True):
        pair = (tenure, chain[place]) if short is held else (chain[place], tenure)
        chain[place] = replace(_tenure(*pair), shared=chain[place].shared)
    return settled(chain)


def _places(
    short: Sequence[int | None], long: Sequence[int | None], statement: Statement
) -> list[int] | None:
    """Where the shorter chain's holders stand in the longer. A final one counts from the end."""
    step = -1 if statement.final else 1
    remaining = iter(list(enumerate(long))[::step])
    places = [next((n for n, other in remaining if other == who), -1) for who in short[::step]]
    return None if -1 in places else places[::step]


def _joined(held: Statement, new: Statement, who: Callable[[Tenure], int | None]) -> list[Tenure]:
    """A roster from the start, and later news of a standby."""
    for first, second in ((held, new), (new, held)):
        last, taking_over = first.value[-1], second.value[0]
        if first.final and not last.reason:
            continue
        if who(last) == who(taking_over) and len(first.value) > 1 and len(second.value) > 1:
            if who(first.value[0]) != who(second.value[-1]):
                return settled([*first.value[:-1], _tenure(last, taking_over), *second.value[1:]])
        elif taking_over.standby and not first.value[0].standby and len(first.value) == 1:
            return settled([*first.value, *second.value])
    raise Clash


def _tenure(held: Tenure, new: Tenure) -> Tenure:
    reasons = {held.reason, new.reason} - {None, "replaced"}
    if len(reasons) > 1:
        raise Clash
    return replace(
        held,
        since=_season(held.since, new.since),
        until=_season(held.until, new.until),
        reason=reasons.pop() if reasons else held.reason or new.reason,
        standby=held.standby or new.standby,
    )


_RULES: dict[str, Callable[[Statement, Statement], Any]] = {
    "note": _note,
    "irregular": _irregular,
    "started": _date,
    "finished": _date,
    "status": _status,
    "last season": _last_season,
    "result": _result,
    "moves": _moves,
}
