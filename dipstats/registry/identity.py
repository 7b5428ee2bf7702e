"""Deciding who is who: merging, splitting and renaming people and zines."""

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.likeness import name_key
from dipstats.registry.names import PERSON, enter_names, exact_name, known_name, without_forgotten

# Each declared pair, as the two stand after any merges.
DISTINCT_PAIRS = """
    SELECT coalesce(a.merged_into, a.name_id) AS first,
        coalesce(b.merged_into, b.name_id) AS second, first_id, second_id
    FROM distinctions JOIN names a ON a.name_id = first_id JOIN names b ON b.name_id = second_id
"""
_IS_PAIR = "least(first, second) = least($1, $2) AND greatest(first, second) = greatest($1, $2)"


def are_distinct(archive: Archive, first: int, second: int) -> bool:
    return bool(archive.rows(f"FROM ({DISTINCT_PAIRS}) WHERE {_IS_PAIR}", first, second))


def games_together(archive: Archive, first: int, second: int) -> list[str]:
    """The games in which the two people held different powers, other than secret ones."""
    return archive.column(
        "SELECT DISTINCT g.name FROM rosters a JOIN rosters b USING (game_id)"
        " JOIN games g USING (game_id)"
        " WHERE a.person_id = ? AND b.person_id = ? AND a.power <> b.power ORDER BY 1",
        *(first, second),
    )


def merge(change: Change, other: int, kept: int) -> None:
    """`other` becomes a spelling of `kept`. Its id stays, so that it can be split off again."""
    change.remove(
        "distinctions",
        "(first_id, second_id) IN"
        f" (SELECT (first_id, second_id) FROM ({DISTINCT_PAIRS}) WHERE {_IS_PAIR})",
        *(other, kept),
    )
    change.update("names", {"merged_into": kept}, "? IN (name_id, merged_into)", other)
    change.update("spellings", {"name_id": kept}, "name_id = ?", other)


def split(change: Change, kind: str, text: str) -> list[str]:
    """Undo the merge of this name or, for the name that was kept, of all merged into it."""
    archive = change.archive
    kept, name = exact_name(archive, kind, text)
    own = archive.value(
        "SELECT first_id FROM spellings WHERE kind = ? AND key = ?", kind, name_key(text)
    )
    parted = archive.rows(
        "SELECT name_id, name FROM names WHERE merged_into = $1 AND $2 IN (name_id, $1) ORDER BY 1",
        *(kept, own),
    )
    if not parted:
        advice = " For two people of one name, use `dipstats namesake`." * (kind == PERSON)
        raise DipstatsError(f"Nothing was merged into {name}.{advice}")
    for name_id, _ in parted:
        change.update("names", {"merged_into": None}, "name_id = ?", name_id)
        change.update("spellings", {"name_id": name_id}, "first_id = ?", name_id)
        declare_distinct(change, name_id, kept)
    # A merge may have given the kept name the other's spelling.
    if (owner := known_name(archive, kind, name)) and owner[0] != kept:
        spelling = archive.value("SELECT min(spelling) FROM spellings WHERE name_id = ?", kept)
        change.update("names", {"name": spelling}, "name_id = ?", kept)
    return [parted_name for _, parted_name in parted]


def declare_distinct(change: Change, first: int, second: int) -> None:
    if not are_distinct(change.archive, first, second):
        change.add("distinctions", [{"first_id": first, "second_id": second}])


def rename(change: Change, kind: str, name_id: int, name: str) -> None:
    """Choose the main spelling. The old one is kept, and still finds its owner."""
    name = without_forgotten(change.archive, name)
    owner = known_name(change.archive, kind, name)
    if owner and owner[0] != name_id:
        raise DipstatsError(f"'{name}' is already {owner[1]}. To join the two, use `merge`.")
    if owner:
        name = enter_names(change, kind, [name])[name]
    else:
        row = {"kind": kind, "spelling": name, "key": name_key(name)}
        change.add("spellings", [row | {"name_id": name_id, "first_id": name_id}])
    change.update("names", {"name": name}, "name_id = ?", name_id)
