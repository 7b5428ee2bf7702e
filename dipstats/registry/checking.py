"""What cannot be true in the archive, apart from what the engine finds."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.conflicts import open_conflicts
from dipstats.registry.telltales import telltales
from dipstats.registry.verdicts import FAULTS, verdicts

_SEATED = """
    SELECT game_id, power, name_id, secret, if(secret, 'a secret player', names.name) AS who
    FROM tenures
    JOIN spellings ON spelling = tenures.name AND spellings.kind = 'person'
    JOIN names USING (name_id)
    JOIN registry USING (game_id)
"""


def _earlier(first: str, second: str) -> str:
    """`calendar.season_before`, of two columns."""
    return f"""(right({first}, 4) < right({second}, 4) OR (
        right({first}, 4) = right({second}, 4) AND length({first} || {second}) = 10
        AND position({first}[1] IN 'SFW') < position({second}[1] IN 'SFW')
    ))"""


# Each rule gives game_id and the problem.
_TWO_SEATS = f"""
    WITH seated AS ({_SEATED}), twice AS (
        SELECT game_id, name_id FROM seated GROUP BY ALL HAVING min(power) <> max(power)
    )
    SELECT game_id, who || ' holds ' || string_agg(DISTINCT power, ' and ' ORDER BY power)
    FROM seated SEMI JOIN twice USING (game_id, name_id)
    GROUP BY game_id, name_id, who
"""
# Someone may well play a game, and run it after its GM has left.
_GM_PLAYS = f"""
    SELECT DISTINCT game_id, format('{{}} is both the only GM and {{}}', who, power)
    FROM ({_SEATED}) JOIN hostings USING (game_id, name_id)
    WHERE role = 'gm' AND NOT secret
        AND game_id NOT IN (SELECT game_id FROM hosts WHERE role = 'gm' AND seq > 0)
"""
_FINISH_BEFORE_START = """
    SELECT game_id, format('it finished ({}) before it started ({})', finished, started)
    FROM games WHERE final_day(finished) < left(started || '-01-01', 10)::DATE
"""
_FINISH_WHILE_IN_PLAY = """
    SELECT game_id, format('it is {}, but has a finishing date', status)
    FROM registry WHERE finished IS NOT NULL AND status IN ('running', 'orphaned', 'suspended')
"""
_RESULT_WITHOUT_FINISH = """
    SELECT DISTINCT game_id, format('it is {}, but has a result', status)
    FROM games JOIN seats USING (game_id)
    WHERE status <> 'finished' AND result IN ('won', 'draw')
"""
_LEAVES_BEFORE_ARRIVING = f"""
    SELECT game_id,
        format('a player of {{}} leaves ({{}}) before arriving ({{}})', power, until, since)
    FROM tenures WHERE {_earlier("until", "since")}
"""
_ARRIVES_AFTER_THE_END = f"""
    SELECT game_id,
        format('a player of {{}} arrives ({{}}) after the end ({{}})', power, since, last_season)
    FROM tenures JOIN games USING (game_id)
    WHERE status = 'finished' AND {_earlier("last_season", "since")}
"""
_CHART_PAST_THE_END = """
    SELECT game_id, format('its chart goes on to {}, after the end ({})', max(year), last_season)
    FROM centres JOIN games USING (game_id)
    WHERE status = 'finished' AND year > right(last_season, 4)::INTEGER
    GROUP BY game_id, last_season
"""
_SHARED_CAPITALS = """
    SELECT max(game_id), string_agg(name, ' and ' ORDER BY name) || ' share their capitals'
    FROM numbers WHERE kind = 'miller'
    GROUP BY year, serial HAVING count(DISTINCT game_id) > 1
"""
_FOREIGN_POWER = """
    SELECT game_id, format('{} is not a power of {}', power, variant)
    FROM seats JOIN registry USING (game_id) JOIN variants ON variants.name = variant
    WHERE NOT list_contains(powers, power)
"""
_RULES = (
    _TWO_SEATS,
    _GM_PLAYS,
    _FINISH_BEFORE_START,
    _FINISH_WHILE_IN_PLAY,
    _RESULT_WITHOUT_FINISH,
    _LEAVES_BEFORE_ARRIVING,
    _ARRIVES_AFTER_THE_END,
    _CHART_PAST_THE_END,
    _SHARED_CAPITALS,
    _FOREIGN_POWER,
)
_COLUMNS = pl.Schema({"game_id": pl.Int32(), "problem": pl.String()})


def findings(archive: Archive) -> pl.DataFrame:
    """game_id, subject, problem, source."""
    ruled = [pl.DataFrame(archive.rows(rule), _COLUMNS, orient="row") for rule in _RULES]
    told = {game for game, *_ in telltales(archive)}
    telltale = "a source or its label names a secret player"
    ruled.append(pl.DataFrame([(game, telltale) for game in told], _COLUMNS, orient="row"))
    faults = verdicts(archive).filter(pl.col("verdict").is_in(FAULTS))
    verdict = pl.concat_str("verdict", "phase", separator=" in ", ignore_nulls=True)
    games = archive.frame(
        "SELECT game_id, name AS subject, source FROM games JOIN citations USING (game_id)"
        " WHERE seq = 0"
    )
    found = pl.concat(
        [*ruled, faults.select("game_id", problem=pl.format("{}: {}", verdict, "detail"))]
    )
    conflicts = open_conflicts(archive).select(
        "game_id",
        problem=pl.format("open conflict over {}: '{}' or '{}'", "fact", "held", "claimed"),
        subject="game",
        source=pl.format("{}; {}", "held_source", "claimed_source"),
    )
    everything = pl.concat([conflicts, found.join(games, on="game_id").sort("problem")])
    return everything.select("game_id", "subject", "problem", "source")
