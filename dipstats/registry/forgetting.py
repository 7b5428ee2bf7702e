"""Replacing a person by a pseudonym everywhere, down to the file's bytes."""

import secrets
from pathlib import Path

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry import storage
from dipstats.registry.archive import Archive
from dipstats.registry.likeness import name_key
from dipstats.registry.names import PERSON, Forgotten, exact_name, known_name, name_digest

# These hold the archive's own words, and a person might be called Russia or Won.
_NOT_FREE_TEXT = (
    *("power", "kind", "role", "status", "result", "reason", "state", "fact", "rules", "map"),
    *("key", "digest", "notation", "definition", "variant", "designator", "since", "until"),
)


def forget(path: Path, text: str) -> str:
    """Gives the pseudonym. The work is done on a copy, which then takes the archive's place."""
    with storage.rewriting(path) as archive:
        person_id, name = exact_name(archive, PERSON, text)
        if archive.rows("FROM forgotten WHERE pseudonym = ?", name):
            raise DipstatsError(f"{name} is a pseudonym already.")
        number = 1 + archive.value("SELECT count(DISTINCT pseudonym) FROM forgotten")
        while known_name(archive, PERSON, pseudonym := f"Forgotten Person {number}"):
            number += 1
        with archive.change(f"forget: a person is now {pseudonym}") as change:
            _rename_for_good(archive, person_id, pseudonym)
            _scrub(archive)
            change.wrote = True
    return pseudonym


def _rename_for_good(archive: Archive, person_id: int, pseudonym: str) -> None:
    """The new rows belong to no change, so that no undo can reach behind them."""
    ids = archive.column("SELECT name_id FROM names WHERE ? IN (name_id, merged_into)", person_id)
    theirs = "IN (SELECT unnest($1))"
    spellings = archive.column(
        f"SELECT spelling FROM spellings WHERE first_id {theirs}"
        f" UNION SELECT spelling FROM log.spellings WHERE first_id {theirs}",
        ids,
    )
    keys = list(set(map(name_key, spellings)))
    # An import that was undone may have left the same name in the log under another id.
    ids += archive.column(
        "SELECT DISTINCT first_id FROM log.spellings WHERE kind = 'person'"
        f" AND key {theirs} AND first_id NOT IN (SELECT name_id FROM names)",
        keys,
    )
    salt = Forgotten(archive).salt or secrets.token_hex(16)
    digests = sorted({name_digest(salt, spelling) for spelling in spellings})
    archive.insert(
        "forgotten", [{"salt": salt, "digest": d, "pseudonym": pseudonym} for d in digests]
    )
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
    for schema, table, column in archive.rows(
        "SELECT schema_name, table_name, column_name FROM duckdb_columns()"
        " SEMI JOIN duckdb_tables() USING (table_oid) WHERE database_name = current_database()"
        " AND schema_name <> 'cache' AND table_name <> 'forgotten' AND data_type = 'VARCHAR'"
    ):
        if column in _NOT_FREE_TEXT:
            continue
        where = "fact NOT IN ('result', 'moves', 'status')" if table == "claims" else "true"
        texts = archive.column(f'SELECT DISTINCT "{column}" FROM {schema}.{table} WHERE {where}')
        changed = [
            (old, new) for old in filter(None, texts) if (new := forgotten.scrub(old)) != old
        ]
        if changed:
            rekeyed = {"numbers": ", key = lower(scrubbed.new)"}.get(table, "")
            with archive.lend("scrubbed", pl.DataFrame(changed, ["old", "new"], orient="row")):
                archive.rows(
                    f'UPDATE {schema}.{table} t SET "{column}" = scrubbed.new{rekeyed}'
                    " FROM scrubbed"
                    f' WHERE t."{column}" = scrubbed.old AND {where}'
                )
    for schema in ("main", "log"):  # A zine may have had the name in its title.
        for (spelling,) in archive.rows(
            f"SELECT DISTINCT spelling FROM {schema}.spellings, forgotten"
            " WHERE contains(spelling, pseudonym)"
        ):
            archive.rows(
                f"UPDATE {schema}.spellings SET key = ? WHERE spelling = ?",
                name_key(spelling),
                spelling,
            )
