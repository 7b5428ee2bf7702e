"""Suggesting people or zines that may be one. Nothing is ever merged unasked."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.directory import SECRET_SPELLINGS
from dipstats.registry.identity import DISTINCT_PAIRS
from dipstats.registry.likeness import near_matches
from dipstats.registry.names import PERSON

_PAIR = ["first", "second"]

# The games in which each name of a pair played, ran the game, or was its zine.
_APPEARANCES = """
    WITH parts AS (
        SELECT game_id, name_id, true AS played
        FROM tenures JOIN spellings ON spelling = name AND kind = 'person'
        UNION ALL SELECT game_id, name_id, false FROM hostings
    )
    SELECT game_id, name_id, bool_and(played AND secret) AS secret
    FROM parts JOIN registry USING (game_id)
    WHERE name_id IN (SELECT unnest([first, second]) FROM alike)
    GROUP BY ALL
"""
_ZINES = """
    SELECT game_id, names.name AS zine FROM hostings JOIN names USING (name_id) WHERE role = 'zine'
"""


def suggestions(archive: Archive, kind: str) -> pl.DataFrame:
    """name, other, evidence, and the games of each. Two who shared a game are two people."""
    pairs = _alike(archive, kind)
    with archive.lend("alike", pairs):
        appearances = archive.frame(_APPEARANCES)
    public = appearances.filter(~pl.col("secret"))
    if kind == PERSON:
        pairs = pairs.join(_shared(pairs, appearances, "game_id"), on=_PAIR, how="anti")
        pairs = _with_common_zine(pairs, public.join(archive.frame(_ZINES), on="game_id"))
    names = dict(archive.rows("SELECT name_id, name FROM names WHERE kind = ?", kind))
    games = dict(public["name_id"].value_counts().rows())
    return pairs.select(
        name=pl.col("first").replace_strict(names, return_dtype=pl.String),
        other=pl.col("second").replace_strict(names, return_dtype=pl.String),
        evidence="evidence",
        games=pl.col("first").replace_strict(games, default=0, return_dtype=pl.Int64),
        other_games=pl.col("second").replace_strict(games, default=0, return_dtype=pl.Int64),
    ).sort("name", "other")


def _alike(archive: Archive, kind: str) -> pl.DataFrame:
    """first, second, evidence: near matches that nobody has declared distinct."""
    query = f"""
        SELECT spelling, name_id FROM spellings JOIN public_names USING (name_id, kind)
        WHERE kind = ? AND (spelling = name OR spelling NOT IN ({SECRET_SPELLINGS}))
    """
    owners = dict(archive.rows(query, kind))
    distinct = {frozenset(row[:2]) for row in archive.rows(DISTINCT_PAIRS)}
    rows = [
        (*sorted(pair), evidence)
        for first, second, evidence in near_matches(owners, titles=kind != PERSON)
        if len(pair := frozenset((owners[first], owners[second]))) == 2 and pair not in distinct
    ]
    columns = pl.Schema({"first": pl.Int32(), "second": pl.Int32(), "evidence": pl.String()})
    return pl.DataFrame(rows, columns, orient="row").unique(_PAIR, keep="first")


def _shared(pairs: pl.DataFrame, appearances: pl.DataFrame, column: str) -> pl.DataFrame:
    """Each pair, with each value of `column` that both of its names have."""
    theirs = appearances.select("name_id", column).unique()
    of_first = pairs.select(_PAIR).join(theirs, left_on="first", right_on="name_id")
    return of_first.join(theirs, left_on=["second", column], right_on=["name_id", column])


def _with_common_zine(pairs: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    common = _shared(pairs, appearances, "zine").group_by(_PAIR).agg(pl.col("zine").min())
    evidence = pl.concat_str("evidence", "zine", separator="; both in ", ignore_nulls=True)
    return pairs.join(common, on=_PAIR, how="left").with_columns(evidence)
