"""What cannot be true in the archive, apart from what the engine finds."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.conflicts import open_conflicts
from dipstats.registry.verdicts import FAULTS, verdicts

_SEATED = """
    seated AS (
        SELECT game_id, power, name_id, CASE WHEN secret THEN 'a secret player' ELSE n.name END AS who
        FROM tenures t JOIN spellings s ON s.spelling = t.name AND s.kind = 'person'
        JOIN names n USING (name_id) JOIN registry USING (game_id)
    )
"""
_EARLIER = """(right({0}, 4) < right({1}, 4) OR (right({0}, 4) = right({1}, 4)
    AND length({0} || {1}) = 10 AND position({0}[1] IN 'SFW') < position({1}[1] IN 'SFW')))"""

# Each gives game_id and problem.
_RULES = (
    f"""WITH {_SEATED}
    SELECT game_id, any_value(who) || ' holds ' || string_agg(DISTINCT power, ' and ' ORDER BY power)
    FROM seated SEMI JOIN (
        SELECT game_id, name_id FROM seated GROUP BY ALL HAVING min(power) <> max(power)
    ) USING (game_id, name_id) GROUP BY game_id, name_id""",
    # Someone may well play a game and run it after its GM has left.
    f"""WITH {_SEATED}
    SELECT DISTINCT game_id, who || ' is both the only GM and ' || power
    FROM seated JOIN hostings USING (game_id, name_id) WHERE role = 'gm' AND who <> 'a secret player'
        AND game_id NOT IN (SELECT game_id FROM hosts WHERE role = 'gm' AND seq > 0)""",
    """SELECT game_id, 'it finished (' || finished || ') before it started (' || started || ')'
    FROM games WHERE final_day(finished) < left(started || '-01-01', 10)::DATE""",
    """SELECT game_id, 'it is ' || status || ', but has a finishing date' FROM registry
    WHERE finished IS NOT NULL AND status IN ('running', 'orphaned', 'suspended')""",
    """SELECT game_id, 'it is ' || any_value(status) || ', but has a result'
    FROM games JOIN seats USING (game_id)
    WHERE status <> 'finished' AND result IN ('won', 'draw') GROUP BY game_id""",
    f"""SELECT game_id, 'a player of ' || power || ' leaves (' || until || ') before arriving (' || since || ')'
    FROM tenures WHERE {_EARLIER.format("until", "since")}""",
    f"""SELECT game_id, 'a player of ' || power || ' arrives (' || since || ') after the end (' || last_season || ')'
    FROM tenures JOIN games USING (game_id)
    WHERE status = 'finished' AND {_EARLIER.format("last_season", "since")}""",
    """SELECT max(game_id), string_agg(name, ' and ' ORDER BY name) || ' share their capitals'
    FROM numbers WHERE kind = 'miller' GROUP BY year, serial HAVING count(DISTINCT game_id) > 1""",
    """SELECT DISTINCT game_id, power || ' is not a power of ' || variant
    FROM seats JOIN registry USING (game_id) JOIN variants v ON v.name = variant
    WHERE NOT list_contains(v.powers, power)""",
)
_COLUMNS = {"game_id": pl.Int32(), "problem": pl.String()}


def findings(archive: Archive) -> pl.DataFrame:
    """game_id, subject, problem, source."""
    ruled = [pl.DataFrame(archive.rows(rule), _COLUMNS, orient="row") for rule in _RULES]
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
