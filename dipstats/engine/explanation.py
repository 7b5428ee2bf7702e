"""Traces a disagreement to the phase whose orders caused it, and puts it into words."""

from dipstats.engine.marks import describe
from dipstats.engine.phases import NUMBER
from dipstats.engine.rulings import SUCCEEDED, Ruling
from dipstats.engine.walk import Disagreement, Played

MOST_LISTED = 4


def explain(disagreement: Disagreement) -> tuple[str, str]:
    """The phase, and what was recorded, what the rules give and why."""
    words = sentence([difference.words for difference in disagreement.differences])
    provinces = disagreement.provinces
    if not disagreement.suspects:
        return disagreement.phase, words
    culprit = _culprit(disagreement.suspects, provinces)
    relevant = [ruling for ruling in culprit.rulings() if _concerns(ruling, provinces)]
    relevant.sort(key=lambda ruling: (ruling.outcome == SUCCEEDED, not ruling.reason))
    if relevant:
        words += " " + " ".join(_in_words(ruling) for ruling in relevant[:MOST_LISTED])
    return culprit.before.phase, words


def sentence(clauses: list[str]) -> str:
    text = "; ".join(clauses[:MOST_LISTED])
    if len(clauses) > MOST_LISTED:
        text += f"; and {len(clauses) - MOST_LISTED} more"
    return f"{text[:1].upper()}{text[1:]}."


def _culprit(suspects: list[Played], provinces: frozenset[str]) -> Played:
    """Each province is as the last phase to touch it left it; the earliest of those is to blame."""
    recorded = [played for played in suspects if played.recorded] or suspects
    last_touched: dict[str, Played] = {}
    for played in recorded:
        for ruling in played.rulings():
            for province in provinces & {ruling.order.province, ruling.order.destination}:
                last_touched[province] = played
    return min(
        last_touched.values(), key=lambda played: NUMBER[played.before.phase], default=recorded[0]
    )


def _concerns(ruling: Ruling, provinces: frozenset[str]) -> bool:
    order = ruling.order
    if order.helped and ruling.outcome == SUCCEEDED and not ruling.dislodged:
        return False
    return order.province in provinces or order.destination in provinces


def _in_words(ruling: Ruling) -> str:
    if ruling.dislodged and ruling.outcome == SUCCEEDED:
        return f"{ruling.order}: {ruling.reason}."
    why = f" ({ruling.reason})" if ruling.reason else ""
    return f"{ruling.order}: {describe(ruling.outcome)}{why}."
