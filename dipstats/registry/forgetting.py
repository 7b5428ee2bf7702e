"""Replacing a person by a pseudonym everywhere, down to the file's bytes."""

import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry import storage
from dipstats.registry.archive import Archive
from dipstats.registry.likeness import name_key, names_person, near_matches
from dipstats.registry.names import (
    PERSON,
    ZINE,
    Forgotten,
    exact_name,
    known_name,
    letters,
    name_digest,
)

# These hold the archive's own words, and a person might be called Russia or Won.
_NOT_FREE_TEXT = (
    *("power", "kind", "role", "status", "result", "reason", "state", "fact", "rules", "map"),
    *("key", "digest", "notation", "definition", "designator", "since", "until", "method"),
    *("layout", "number", "started", "finished", "last_season", "dated", "as_of", "frozen"),
)
_JSON = (("claims", "value"), ("edition_rows", "figures"))
# Names that have no id, and the notes in which someone may be mentioned.
_UNLISTED = """
    SELECT voter FROM {0}.votes UNION SELECT entry FROM {0}.votes
    UNION SELECT name FROM {0}.printed_rows WHERE kind NOT IN ('power', 'result')
    UNION SELECT player FROM {0}.edition_rows UNION SELECT custodian FROM {0}.blocks
    UNION SELECT spelling FROM {0}.spellings WHERE kind = 'person'
"""
_NOTES = """
    SELECT unnest([note, irregular]) FROM {0}.games UNION SELECT source FROM {0}.citations
    UNION SELECT note FROM {0}.printed_rows UNION SELECT value FROM {0}.printed_cells
    UNION SELECT unnest([title, source, note]) FROM {0}.printed_tables
"""


def forget(path: Path, text: str) -> tuple[str, list[str]]:
    """Gives the pseudonym, and the names that were spared but may be the same person's.

    The work is done on a copy, which then takes the archive's place.
    """
    with storage.rewriting(path) as archive:
        person_id, name = whom(archive, text)
        number = 1 + archive.value("SELECT count(DISTINCT pseudonym) FROM forgotten")
        while known_name(archive, PERSON, pseudonym := f"Forgotten Person {number}"):
            number += 1
        with archive.change(f"forget: a person is now {pseudonym}") as change:
            _rename_for_good(archive, person_id, name, pseudonym)
            _scrub(archive)
            change.wrote = True
        return pseudonym, _alike(archive, name)


def _alike(archive: Archive, name: str) -> list[str]:
    others = _texts(archive, _UNLISTED)
    near = {each for *pair, _ in near_matches([name, *others]) if name in pair for each in pair}
    return [other for other in others if other in near or names_person(other, name)]


def whom(archive: Archive, text: str) -> tuple[int | None, str]:
    """The person to forget. A voter has no id, nor has one known only from a note or the log."""
    forgotten = Forgotten(archive)
    if pseudonym := forgotten.pseudonym(text):
        raise DipstatsError(f"They were forgotten before, and are {pseudonym}.")
    if archive.rows("FROM forgotten WHERE lower(pseudonym) = lower(?)", " ".join(text.split())):
        raise DipstatsError(f"{text} is a pseudonym already.")
    if not (known_name(archive, PERSON, text) or known_name(archive, ZINE, text)):
        wanted = letters(text)
        for name in _texts(archive, _UNLISTED):
            if wanted and letters(name) == wanted:
                return None, name
        # One word in a note need not be a name at all.
        notes = _texts(archive, _NOTES) if wanted and len(text.split()) > 1 else []
        forgotten.add(text, "?")
        if any(wanted in letters(note) and forgotten.scrub(note) != note for note in notes):
            return None, text
    return exact_name(archive, PERSON, text)


def _texts(archive: Archive, query: str) -> list[str]:
    both = f"{query.format('main')} UNION {query.format('log')} ORDER BY 1"
    return list(filter(None, archive.column(both)))


def _rename_for_good(archive: Archive, person_id: int | None, name: str, pseudonym: str) -> None:
    """The new rows belong to no change, so that no undo can reach behind them."""
    held = archive.column("SELECT name_id FROM names WHERE ? IN (name_id, merged_into)", person_id)
    printed = archive.rows("""
        SELECT spelling, first_id, names.name FROM (
            SELECT kind, spelling, first_id FROM spellings
            UNION SELECT kind, spelling, first_id FROM log.spellings
        ) s LEFT JOIN names ON name_id = first_id WHERE s.kind = 'person' ORDER BY ALL
    """)
    spellings = {name, *(spelling for spelling, first_id, _ in printed if first_id in held)}
    wanted = set(map(letters, spellings))
    # An import that was undone may have left the same name in the log under another id.
    alike = {
        first_id: owner
        for spelling, first_id, owner in printed
        if letters(spelling) in wanted and first_id not in held
    }
    if other := next(filter(None, alike.values()), None):
        raise DipstatsError(
            f"{other} is written so like {name} that both would be forgotten. If they are one"
            " person, `dipstats merge` them first."
        )
    ids = [*held, *alike]
    spellings |= {spelling for spelling, first_id, _ in printed if first_id in alike}
    salt = Forgotten(archive).salt or secrets.token_hex(16)
    digests = sorted({name_digest(salt, spelling) for spelling in spellings})
    archive.insert(
        "forgotten", [{"salt": salt, "digest": d, "pseudonym": pseudonym} for d in digests]
    )
    if not ids:
        return
    if person_id is None:  # The log's rows need a name to come back to.
        person_id = min(ids)
        archive.rows("INSERT INTO names VALUES (?, 'person', '', NULL, 0)", person_id)
    theirs = "IN (SELECT unnest($1))"
    for schema in ("main", "log"):
        archive.rows(f"DELETE FROM {schema}.spellings WHERE first_id {theirs}", ids)
    archive.rows(f"DELETE FROM log.names WHERE name_id {theirs}", ids)
    archive.rows(
        f"UPDATE names SET name = $2, change_id = 0 WHERE name_id {theirs}", ids, pseudonym
    )
    archive.rows(
        "INSERT INTO spellings VALUES ('person', $1, $2, $3, $3, NULL, 0)",
        *(pseudonym, name_key(pseudonym), person_id),
    )


def _scrub(archive: Archive) -> None:
    forgotten = Forgotten(archive)

    def in_json(text: str) -> str:
        new = _within(old := json.loads(text), forgotten.scrub)
        return text if new == old else json.dumps(new, ensure_ascii=False)

    for schema, table, column in archive.rows(
        "SELECT schema_name, table_name, column_name FROM duckdb_columns()"
        " SEMI JOIN duckdb_tables() USING (table_oid) WHERE database_name = current_database()"
        " AND schema_name <> 'cache' AND table_name <> 'forgotten' AND data_type = 'VARCHAR'"
    ):
        if column in _NOT_FREE_TEXT:
            continue
        where = {
            ("claims", "value"): "fact NOT IN ('result', 'moves', 'status')",
            ("printed_rows", "name"): "kind NOT IN ('power', 'result')",
        }.get((table, column), "true")
        scrub = in_json if (table, column) in _JSON else forgotten.scrub
        texts = archive.column(f'SELECT DISTINCT "{column}" FROM {schema}.{table} WHERE {where}')
        changed = [(old, new) for old in filter(None, texts) if (new := scrub(old)) != old]
        if changed:
            rekeyed = {"numbers": ", key = lower(scrubbed.new)"}.get(table, "")
            with archive.lend("scrubbed", pl.DataFrame(changed, ["old", "new"], orient="row")):
                archive.rows(
                    f'UPDATE {schema}.{table} t SET "{column}" = scrubbed.new{rekeyed}'
                    " FROM scrubbed"
                    f' WHERE t."{column}" = scrubbed.old AND {where}'
                )
    _mend_titles(archive)


def _within(value: Any, scrub: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _within(each, scrub) for key, each in value.items()}
    if isinstance(value, list):
        return [_within(each, scrub) for each in value]
    return scrub(value) if isinstance(value, str) else value


def _mend_titles(archive: Archive) -> None:
    """A zine may have had the name in its title, and two of its spellings may now be one."""
    for schema in ("main", "log"):
        for (spelling,) in archive.rows(
            f"SELECT DISTINCT spelling FROM {schema}.spellings, forgotten"
            " WHERE contains(spelling, pseudonym)"
        ):
            archive.rows(
                f"UPDATE {schema}.spellings SET key = ? WHERE spelling = ?",
                name_key(spelling),
                spelling,
            )
    archive.rows("""
        DELETE FROM spellings WHERE rowid NOT IN (
            SELECT arg_min(rowid, change_id) FROM spellings GROUP BY kind, spelling
        )
    """)
