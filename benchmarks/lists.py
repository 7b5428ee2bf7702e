"""Every built-in list beside openskill, in games a second: `python -m benchmarks.lists`.

Each side starts from the games in memory and ends with a score for each player. openskill is
handed its boards ready made, while a list also chooses its games, shares out credit and ranks.
"""

from dataclasses import replace
from datetime import date
from functools import partial

import polars as pl

from benchmarks.hobbies import centre_battles
from benchmarks.peers import boards, openskill_peer
from benchmarks.timing import cpu_seconds
from dipstats.ratings.lists import rating_list
from dipstats.ratings.recipe import Games, load_recipe
from dipstats.registry.history import History

GAMES = 20_000
SEED = 20
ROUNDS = 5
TARGETS = {
    **dict.fromkeys(("calhamer", "ipr", "calhamer-average", "dragonstooth", "draw-size"), 20),
    **dict.fromkeys(("sum-of-squares", "c-diplo", "carnage", "tribute", "world-diplomacy"), 20),
    **dict.fromkeys(("ghost", "jdpr", "dolchstoss"), 2),
}


def rated_games() -> History:
    """A simulated hobby, cut to games that every list counts."""
    history = centre_battles(GAMES * 11 // 10, SEED).history
    games = history.games.filter(pl.col("irregular").is_null()).head(GAMES)
    kept = pl.col("game_id").is_in(games["game_id"].implode())
    seats, tenures = history.seats.filter(kept), history.tenures.filter(kept)
    return replace(history, games=games, seats=seats, tenures=tenures)


def main() -> None:
    history = rated_games()
    ready = boards(history)
    contenders = {"openskill": lambda: openskill_peer(ready)(date.max)}
    for name in TARGETS:
        # With no window, `ipr` too has every game to count.
        contenders[name] = partial(rating_list, history, replace(load_recipe(name), games=Games()))
        assert contenders[name]().counted == GAMES
    rounds = [{name: cpu_seconds(work) for name, work in contenders.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in contenders}
    print(f"{GAMES:,} simulated games, CPU time on all threads, best of {ROUNDS}.\n")
    print("| List | Games/s | Times openskill | Target |\n|---|--:|--:|---|")
    print(f"| openskill (Plackett-Luce) | {GAMES / best['openskill']:,.0f} | 1 | |")
    for name, target in TARGETS.items():
        ratio = best["openskill"] / best[name]
        verdict = "met" if ratio >= target else "missed"
        print(f"| `{name}` | {GAMES / best[name]:,.0f} | {ratio:.1f} | {target}: {verdict} |")


if __name__ == "__main__":
    main()
