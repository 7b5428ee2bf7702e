"""Convoy routes."""

from collections.abc import Set

from dipstats.engine.board import Board

MOST_ROUTES_TRIED = 20_000  # far more than the standard map has


def fleets_on_routes(origin: str, destination: str, fleets: Set[str], board: Board) -> set[str]:
    """The fleets that some route cannot do without (DATC 6.F.12, 6.G.19)."""
    needed: set[str] = set()
    # Each route so far, and the fleets that could extend it without making a short cut.
    routes: list[tuple[tuple[str, ...], Set[str]]] = [((origin,), fleets)]
    for _ in range(MOST_ROUTES_TRIED):
        if not routes:
            return needed
        route, unused = routes.pop()
        onward = board.neighbours[route[-1]]
        if len(route) > 1 and destination in onward:
            needed.update(route[1:])
        else:
            routes += [((*route, fleet), unused - onward) for fleet in sorted(unused & onward)]
    return set(fleets)


def paradox_core(awaits: dict[str, set[str]]) -> list[str]:
    """Of convoys that wait for one another, those that wait for nothing outside their circle.

    Szykman's rule fails these; any other is then settled in the usual way (DATC 6.F.22-31).
    """
    circles = {}
    for army in awaits:
        circle = [army]
        for member in circle:
            circle += awaits[member].difference(circle)
        circles[army] = circle
    return [army for army in awaits if all(army in circles[other] for other in circles[army])]
