"""Small invented histories, typed a game to a line."""

import re
from datetime import date

import polars as pl

from dipstats.ratings.lists import rating_list
from dipstats.ratings.recipe import load_recipe
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD

GAMES = {
    **{"game_id": pl.Int32, "game": pl.String, "variant": pl.String, "status": pl.String},
    **{"irregular": pl.String, "disputed": pl.Boolean, "started": pl.Date, "finished": pl.Date},
    **{"last_season": pl.String, "conceded": pl.Boolean},
    **{"issue": pl.Int32, "start_issue": pl.Int32},
}
SEATS = {
    **{"game_id": pl.Int32, "power": pl.String, "result": pl.String},
    **{"centres": pl.Int32, "out": pl.Int32},
}
TENURES = {
    **{"game_id": pl.Int32, "power": pl.String, "seq": pl.Int32, "person_id": pl.Int32},
    **{"since": pl.String, "until": pl.String, "reason": pl.String},
    **{"standby": pl.Boolean, "shared": pl.Boolean},
}
RESULTS = {"W": "won", "D": "draw", "S": "survived", "E": "eliminated", "L": "lost", "-": None}
REASONS = {"d": "dropped", "r": "resigned", None: None}


def game(results, players="a b c d e f g", **facts):
    """`results` is a word a power: W, D, S, E or L, then its centres or (for E) its year out.

    `players` is a word a power: `?` for unknown, `*x` for a standby, `x&y` for a shared seat,
    `CD`, and chains like `x:dF1902>y` (x dropped in Fall 1902; `r` is resigned).
    """
    return results.split(), players.split(), facts


def history(*games):
    rows, seats, tenures, people = [], [], [], {}
    for game_id, (results, players, facts) in enumerate(games, 1):
        facts = {"finished": f"{1980 + game_id % 100}-06-01", **facts}
        for key in ("started", "finished"):
            facts[key] = facts.get(key) and date.fromisoformat(facts[key])
        name = f"1980{chr(64 + game_id)}"
        rows.append(
            {"game_id": game_id, "game": name, "status": "finished", "disputed": False, **facts}
        )
        for power, result, chain in zip((*STANDARD, "Spain"), results, players, strict=False):
            figure = int(result[1:]) if result[1:] else None
            ending = (0, figure) if result[0] == "E" else (figure, None)
            seats.append((game_id, power, RESULTS[result[0]], *ending))
            tenures += [(game_id, power, seq, *t) for seq, t in enumerate(_chain(chain, people))]
    return History(
        pl.DataFrame(rows, schema=GAMES),
        pl.DataFrame(seats, schema=SEATS, orient="row"),
        pl.DataFrame(tenures, schema=TENURES, orient="row"),
        pl.DataFrame(
            {"person_id": list(people.values()), "player": list(people)},
            schema={"person_id": pl.Int32, "player": pl.String},
        ),
    )


def _chain(text, people):
    for place, spell in enumerate([] if text == "?" else text.split(">")):
        star, names, why, until = re.fullmatch(r"(\*)?([\w&]+)(?::([dr])(\w+)?)?", spell).groups()
        for number, name in enumerate(names.split("&")):
            person = None if name == "CD" else people.setdefault(name, len(people) + 1)
            yield person, None, until, REASONS[why], bool(star or place), number > 0


def scores(recipe, *games, **options):
    """Player -> score, in the order of their names."""
    recipe = load_recipe(recipe) if isinstance(recipe, str) else recipe
    return dict(
        sorted(rating_list(history(*games), recipe, **options).frame["player", "score"].rows())
    )
