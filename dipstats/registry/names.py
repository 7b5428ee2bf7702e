"""People and zines: a permanent id each, and every spelling that was printed."""

import hashlib
import re
from collections.abc import Iterable
from functools import cached_property

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.likeness import name_key

PERSON = "person"
ZINE = "zine"

_LONGEST_NAME = 6  # words
_CANDIDATES = 8


class Forgotten:
    """Recognises forgotten names, of which the archive keeps only salted digests."""

    def __init__(self, archive: Archive) -> None:
        rows = archive.rows("SELECT salt, digest, pseudonym FROM forgotten")
        self.salt: str | None = rows[0][0] if rows else None
        self._pseudonyms: dict[str, str] = {digest: pseudonym for _, digest, pseudonym in rows}
        self._archive = archive

    @cached_property
    def _others(self) -> set[str]:
        query = "SELECT key FROM spellings WHERE kind = 'person' UNION SELECT voter FROM votes"
        return set(map(letters, self._archive.column(query)))

    def add(self, spelling: str, pseudonym: str) -> None:
        """For a trial: nothing is stored."""
        self.salt = self.salt or "trial"
        self._pseudonyms[name_digest(self.salt, spelling)] = pseudonym

    def pseudonym(self, spelling: str) -> str | None:
        return self._pseudonyms.get(name_digest(self.salt, spelling)) if self.salt else None

    def scrub(self, text: str) -> str:
        """`text` with each forgotten name replaced, unless it is part of another person's."""
        if not self.salt:
            return text
        if pseudonym := self.pseudonym(text):  # The full stop of `Rob Ross, Sr.` goes with it.
            return pseudonym
        words, scrubbed, done = list(re.finditer(r"[^\W_]+", text)), "", 0
        for first, start in enumerate(words):
            for end in reversed(words[first : first + _LONGEST_NAME] * (start.start() >= done)):
                name = text[start.start() : end.end()]
                if kept := self.pseudonym(name) or (letters(name) in self._others and name):
                    scrubbed, done = scrubbed + text[done : start.start()] + kept, end.end()
                    # So does the bracket that closes `John Smith (II)`.
                    done += kept != name and "(" in name and text.startswith(")", done)
                    break
        return scrubbed + text[done:]


def letters(spelling: str) -> str:
    """What a forgotten name is known by, since a file's name may join its words with anything."""
    return re.sub(r"[\W_]", "", name_key(spelling))


def name_digest(salt: str, spelling: str) -> str:
    return hashlib.sha256((salt + letters(spelling)).encode()).hexdigest()


def without_forgotten(archive: Archive, text: str) -> str:
    return Forgotten(archive).scrub(text)


def enter_names(
    change: Change, kind: str, spellings: Iterable[str], source: str | None = None
) -> dict[str, str]:
    """Make each spelling known, and say what to store for it: itself, or a pseudonym.

    A new person or zine is named by the best-written of its spellings, or else the first.
    """
    archive, forgotten = change.archive, Forgotten(change.archive)
    stored = {
        s: (forgotten.pseudonym(s) or s) if kind == PERSON else forgotten.scrub(s)
        for s in spellings
    }
    key_of = {spelling: name_key(spelling) for spelling in stored.values()}
    with archive.lend("wanted", pl.DataFrame({"key": list(key_of.values())}, {"key": pl.String})):
        rows = archive.rows(
            "SELECT spelling, key, name_id, first_id FROM spellings SEMI JOIN wanted USING (key)"
            " WHERE kind = ?",
            kind,
        )
    held = {row[0] for row in rows}
    new = [spelling for spelling in key_of if spelling not in held]
    if not new:
        return stored
    keys = [key_of[spelling] for spelling in new]
    owners = {key: (name_id, first_id) for _, key, name_id, first_id in rows}
    strangers: dict[str, list[str]] = {}
    for key, spelling in zip(keys, new, strict=True):
        if key not in owners:
            strangers.setdefault(key, []).append(spelling)
    first = archive.next_id("names", "name_id")
    owners |= {key: (name_id, name_id) for name_id, key in enumerate(strangers, first)}
    names = {
        "name_id": range(first, first + len(strangers)),
        "name": [max(written, key=_care) for written in strangers.values()],
    }
    change.add("names", pl.DataFrame(names).with_columns(kind=pl.lit(kind)))
    known = {
        "spelling": new,
        "key": keys,
        "name_id": [owners[key][0] for key in keys],
        "first_id": [owners[key][1] for key in keys],
    }
    cited = pl.lit(source and forgotten.scrub(source), pl.String)
    change.add("spellings", pl.DataFrame(known).with_columns(kind=pl.lit(kind), source=cited))
    return stored


def _care(spelling: str) -> tuple[bool, bool]:
    return not (spelling.isupper() or spelling.islower()), not spelling.isascii()


def name_ids(archive: Archive, kind: str) -> dict[str, int]:
    """Whose each spelling is."""
    return dict(archive.rows("SELECT spelling, name_id FROM spellings WHERE kind = ?", kind))


def owners_of(archive: Archive, kind: str, names: Iterable[str]) -> dict[str, int]:
    """The id behind the key of each of these names that is known."""
    keys = [name_key(name) for name in names]
    query = "SELECT key, name_id FROM spellings WHERE kind = ? AND key IN (SELECT unnest(?))"
    return dict(archive.rows(query, kind, keys)) if keys else {}


def spellings_of(archive: Archive, name_id: int) -> list[str]:
    return archive.column("SELECT spelling FROM spellings WHERE name_id = ? ORDER BY 1", name_id)


def known_name(archive: Archive, kind: str, text: str) -> tuple[int, str] | None:
    """The id and main spelling of whoever is written so, even if known only from a secret game."""
    rows = archive.rows(
        "SELECT name_id, name FROM spellings JOIN names USING (name_id, kind)"
        " WHERE kind = ? AND key = ? LIMIT 1",
        *(kind, name_key(text)),
    )
    return (rows[0][0], rows[0][1]) if rows else None


def exact_name(archive: Archive, kind: str, text: str) -> tuple[int, str]:
    """As `find_name`, but never a guess: for commands that write."""
    if found := known_name(archive, kind, text):
        return found
    raise _unknown(kind, text, [name for _, name, _ in _candidates(archive, kind, text)])


def find_name(archive: Archive, kind: str, text: str) -> tuple[int, str]:
    """The id and main spelling of the one person or zine that `text` names, or is part of.

    Case, spacing, accents, aliases and a slip of the pen are forgiven. Someone known only from
    secret games is not found.
    """
    found = known_name(archive, kind, text)
    if found and is_public(archive, kind, found[0]):
        return found
    candidates = _candidates(archive, kind, text)
    close = [(name_id, name) for name_id, name, is_close in candidates if is_close]
    if len(close) == 1:
        return close[0]
    if close:
        raise DipstatsError(f"'{text}' could be: {'; '.join(name for _, name in close)}.")
    raise _unknown(kind, text, [name for _, name, _ in candidates])


def _unknown(kind: str, text: str, candidates: list[str]) -> DipstatsError:
    listing = "`dipstats players`" if kind == PERSON else "`dipstats zines`"
    advice = f"Did you mean: {'; '.join(candidates)}?" if candidates else f"{listing} lists them."
    return DipstatsError(f"The archive has no {kind} named '{text}'. {advice}")


def is_public(archive: Archive, kind: str, name_id: int) -> bool:
    return bool(
        archive.rows(
            "SELECT 1 FROM mentions WHERE kind = ? AND spelling IN (SELECT unnest(?)) LIMIT 1",
            *(kind, spellings_of(archive, name_id)),
        )
    )


def _candidates(archive: Archive, kind: str, text: str) -> list[tuple[int, str, bool]]:
    """(id, name, whether it is close enough to stand for `text`), the likeliest first."""
    from rapidfuzz import fuzz
    from rapidfuzz.distance import OSA

    wanted = name_key(text)
    words = {name_key(word) for word in text.split()}
    scored = []
    for name_id, name, spelling, key in archive.rows(
        "SELECT name_id, name, spelling, key FROM spellings JOIN public_names USING (name_id, kind)"
        " WHERE kind = ?",
        kind,
    ):
        whole_words = all(word in key for word in words) and words <= set(
            map(name_key, spelling.split())
        )
        close = whole_words or (len(wanted) > 5 and OSA.distance(wanted, key, score_cutoff=1) <= 1)
        score = max(fuzz.ratio(wanted, key), 75 * (len(wanted) > 2 and wanted in key))
        if close or score >= 70:
            scored.append((not close, -score, name, name_id))
    best: dict[int, tuple[int, str, bool]] = {}
    for far, _, name, name_id in sorted(scored):
        best.setdefault(name_id, (name_id, name, not far))
    return list(best.values())[:_CANDIDATES]
