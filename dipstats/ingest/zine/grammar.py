"""What may follow what in a power's orders, and the cheapest reading of a text by those rules.

Typists drop spaces and commas, and `Eng`, `Con` and `S` each mean several things, so a text is
not cut into words first. Every cut is followed through the states below at once, and the path
that takes the fewest liberties wins. The time grows only with the length of the text. No word
spans a comma, so the paths through each clause are worked out once and remembered.
"""

from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from dipstats.engine.memo import Memo
from dipstats.ingest.zine.printed import Spot
from dipstats.ingest.zine.words import Vocabulary, clauses

# A rule is: kind of word, the part that it plays, the next state, and a cost if it is unusual.
# A tied place is in brackets or joined to the word before, and so cannot open an order.
_RULES = {
    "start": """
        colon skip start | note note start | number count list | place centre list 1
        home home list | gain gain list 1 | loss loss list 1""",
    "between": """
        comma comma between | and comma between | colon skip between | filler skip between 1
        note note between | mark flag between 2 | waive waive between
        build mode told | remove mode told | retreat mode told | has mode told | owns owns list
        gain mode signed | loss mode signed | nation owner owned
        kind kind unit | place unit at 3""",
    "told": "place unit at | colon skip told | move skip told 1 | filler skip told",
    "signed": "kind kind unit | nation owner owned | place unit at 3",
    "owned": "kind kind unit | colon skip owned",
    "unit": """
        filler skip unit | place unit at | tied_place unit at | colon skip unit 2
        mark flag unit 1""",
    "at": """
        note note at | mark mark at | filler skip at | may may at | colon skip at 2
        move move going | hold hold done | unordered unordered done | stand unordered done 2
        support support helping | convoy convoy helping | retreat retreat retreating
        mutual mutual helping | removed remove done | built build done | off off done
        and together between | and skip aside""",
    "going": """
        filler skip going | move skip going 1 | place target arrived
        tied_place target arrived 1 | off off done | hold hold done 4""",
    "arrived": "move onward going 1 | sea via done | via via route",
    "route": "place skip routed | kind skip route | filler skip route",
    "routed": "and skip route | move skip route 1 | comma skip route 2",
    "helping": """
        by by helpers | filler skip helping | note note helping | nation helped_power whose
        kind helped_kind helped_unit | place helped helped 2""",
    "whose": "kind helped_kind helped_unit | place helped helped 2",
    "helped_unit": "filler skip helped_unit | place helped helped | tied_place helped helped",
    "helped": "move skip going | hold skip done | note note helped",
    "helpers": """
        by skip helpers | nation helper_power helpers | and skip helpers
        kind helper_kind helper_unit | place helper helper 3 | comma skip stray_comma 1""",
    "stray_comma": "by skip helpers",
    "helper_unit": "place helper helper | tied_place helper helper",
    "helper": "and skip helpers | comma skip helpers | note note helper | mark mark helper",
    "retreating": """
        move skip retreating | colon skip retreating | filler skip retreating
        place refuge retreated | tied_place refuge retreated 3 | off off retreated
        note note done""",
    "retreated": "comma skip choosing | or skip choosing",
    "choosing": "or skip choosing | place option retreated | off option retreated",
    "done": """
        note note done | mark mark done | may may done | filler skip done 1 | and skip done 1
        unordered unordered done | retreat retreat retreating | removed off done 2 | off off done
        support supported helpers 1 | convoy convoyed helpers 1 | comma comma aside
        move skip dashed 2""",
    "dashed": "mark mark done | may may done | retreat retreat retreating 1",
    "aside": "mark mark done | retreat retreat retreating 1 | may may done",
    "list": """
        place centre list | home home list | comma comma list | and comma list | colon skip list
        gain gain list | loss loss list | note note list | mark skip list | number count list
        owns owns list | filler skip list 1""",
}
# A state also has the rules of these, at a price: a bare unit is unusual, and so is no comma.
_ALSO = {
    "start": ("between", 0),
    "told": ("between", 0),
    "at": ("ended", 1),
    "arrived": ("done", 0),
    "routed": ("done", 0),
    "helped": ("done", 0),
    "helper": ("done", 0),
    "retreated": ("done", 0),
    "done": ("ended", 0),
    "list": ("between", 2),
}
_FINAL = {"between", "aside", *_ALSO}
_WITHIN_ORDERS = ("between", "unit", "at", "going", "helping", "whose", "helped", "retreating")
_NO_COMMA = 2


class Rule(NamedTuple):
    part: str
    state: str
    cost: int


class Token(NamedTuple):
    part: str
    value: str | Spot
    start: int  # within its clause
    end: int


class Parse(NamedTuple):
    cost: int
    clauses: list[tuple[int, tuple[Token, ...]]]  # where each starts in the text, and its words


class Unreadable(Exception):
    """No reading gets past this character of the text."""

    def __init__(self, at: int) -> None:
        self.at = at


def _rules_of(state: str) -> list[tuple[str, Rule]]:
    if state == "ended":
        return [
            (kind, rule._replace(cost=rule.cost + _NO_COMMA * (kind not in ("comma", "and"))))
            for kind, rule in _rules_of("between")
        ]
    rules = []
    for rule_text in _RULES[state].strip().replace("\n", "|").split("|"):
        kind, part, following, *cost = rule_text.split()
        rules.append((kind.replace("_", " "), Rule(part, following, sum(map(int, cost)))))
    if state in _ALSO:
        other, price = _ALSO[state]
        rules += [(kind, rule._replace(cost=rule.cost + price)) for kind, rule in _rules_of(other)]
    return rules


def _table() -> dict[str, dict[str, list[Rule]]]:
    table: dict[str, dict[str, list[Rule]]] = {state: {} for state in _RULES}
    for state, by_kind in table.items():
        for kind, rule in _rules_of(state):
            by_kind.setdefault(kind, []).append(rule)
    return table


_TABLE = _table()


_States = tuple[tuple[str, int], ...]  # each with its cost above the cheapest's
_AT_START: _States = (("start", 0),)
_ANYWHERE: _States = tuple((state, 0) for state in _WITHIN_ORDERS)


class _Crossing(NamedTuple):
    """The ways through one clause."""

    states: _States  # after it
    cost: int  # of the cheapest
    ways: dict[str, tuple[str, tuple[Token, ...]]]  # to each state: from which, by what words
    reached: int  # the start of the last word that any path came to


# The cost so far, the state reached, the last word as a token's fields, and the path before it.
_Path = tuple[int, str, tuple[str, str | Spot, int, int] | None, "_Path | None"]
_Route = list[tuple[int, _Crossing]]


def parse(text: str, vocabulary: Vocabulary, *, may_go_on: bool = False) -> Parse:
    """The words of `text`, each with the part that it plays."""
    route = _route(text, vocabulary, _AT_START)
    start, last = route[-1]
    finished = [(cost + (s == "at"), s) for s, cost in last.states if may_go_on or s in _FINAL]
    if not finished:
        raise Unreadable(start + last.reached)
    cost, state = min(finished, key=lambda ending: ending[0])
    return Parse(cost + sum([crossing.cost for _, crossing in route]), _traced(route, state))


def endings(fragment: str, vocabulary: Vocabulary) -> set[bool]:
    """For each way to read a piece cut from a run of orders, whether it ends an order."""
    route = _route(fragment, vocabulary, _ANYWHERE)
    return {state in _FINAL for state in route[-1][1].ways if _has_letters(_traced(route, state))}


def _has_letters(traced: list[tuple[int, tuple[Token, ...]]]) -> bool:
    """Words such as "War in Ruhr" are orders only if units need no letter."""
    parts = [token.part for _, tokens in traced for token in tokens]
    return all(before == "kind" for before, part in pairwise(parts) if part == "unit")


def _route(text: str, vocabulary: Vocabulary, states: _States) -> _Route:
    """Each clause with its start, as far as any path goes."""
    crossings = _crossings(vocabulary)
    route = []
    for start, clause in clauses(text):
        crossing = crossings[clause, states]
        route.append((start, crossing))
        if not (states := crossing.states):
            break
    return route


def _traced(route: _Route, state: str) -> list[tuple[int, tuple[Token, ...]]]:
    traced = []
    for start, crossing in reversed(route):
        state, tokens = crossing.ways[state]
        traced.append((start, tokens))
    return traced[::-1]


@cache
def _crossings(vocabulary: Vocabulary) -> Memo[tuple[str, _States], _Crossing]:
    return Memo(partial(_cross, vocabulary))


def _cross(vocabulary: Vocabulary, entering: tuple[str, _States]) -> _Crossing:
    """Finds the cheapest path to each state, before each piece and after the last."""
    text, states = entering
    pieces = vocabulary.pieces(text)
    paths: list[dict[str, _Path]] = [{state: (cost, state, None, None) for state, cost in states}]
    paths += [{} for _ in pieces]
    reached = 0
    for at, piece in enumerate(pieces):
        if not paths[at]:
            continue
        reached = reached if piece.within else piece.start
        for kind, end, word_cost, value in vocabulary.words(text, pieces, at):
            onward = paths[end]
            for state, path in paths[at].items():
                for part, following, rule_cost in _TABLE[state].get(kind, ()):
                    cost = path[0] + word_cost + rule_cost
                    if following not in onward or cost < onward[following][0]:
                        word = (part, value, piece.start, pieces[end - 1].end)
                        onward[following] = (cost, following, word, path)
    least = min([path[0] for path in paths[-1].values()], default=0)
    return _Crossing(
        tuple([(state, path[0] - least) for state, path in paths[-1].items()]),
        least,
        {state: _way(path) for state, path in paths[-1].items()},
        reached,
    )


def _way(path: _Path) -> tuple[str, tuple[Token, ...]]:
    """The state that a path began in, and its words."""
    tokens = []
    _, state, word, earlier = path
    while word and earlier:
        tokens.append(Token._make(word))
        _, state, word, earlier = earlier
    return state, tuple(tokens[::-1])
