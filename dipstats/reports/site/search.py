"""The index that the search box reads: entries in order of their terms, cut into blocks."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from anyascii import anyascii

from dipstats.reports.charts.figures import script_json
from dipstats.reports.folder import Draft
from dipstats.reports.groups import Groups, Row
from dipstats.reports.site.catalogue import Catalogue, game_page, name_page
from dipstats.wording import plural

BLOCK = 1500


class Entry(NamedTuple):
    title: str
    detail: str
    page: str
    weight: int  # Of two that match equally well, the heavier comes first.
    terms: str


def words(text: str) -> list[str]:
    """Plain words, made as search.js makes them from what is typed."""
    return re.findall("[a-z0-9]+", re.sub("['`]", "", anyascii(text).lower()))


def write_index(draft: Draft, catalogue: Catalogue, careers: Groups) -> None:
    letters: set[str] = set()
    entries = []
    for spellings, detail, page, weight in _subjects(catalogue, careers):
        letters.update(*spellings)
        entries.append(Entry(spellings[0], detail, page, weight, _terms(spellings)))
    postings = sorted((term, n) for n, entry in enumerate(entries) for term in entry.terms.split())
    starts = range(0, len(postings), BLOCK)
    for number, start in enumerate(starts):
        members = dict.fromkeys(n for _, n in postings[start : start + BLOCK])
        _write(draft, str(number), [entries[n] for n in members])
    cased = unicodedata.normalize("NFC", " ".join(letters))
    folds = {c: anyascii(c) for c in sorted(set(cased + cased.upper() + cased.lower())) if c > "~"}
    _write(draft, "index", {"firsts": [postings[start][0] for start in starts], "folds": folds})


def _write(draft: Draft, name: str, found: object) -> None:
    draft.write(f"search/{name}.js", f"document.currentScript.found = {script_json(found)};\n")


def _terms(spellings: list[str]) -> str:
    terms = set()
    for spelling in spellings:
        terms.update(found := words(spelling))
        terms.add("".join(found))
        if re.match(r"\d{4}[A-Z]", spelling):
            terms.add("".join(found)[2:])
    return " ".join(sorted(terms))


def _subjects(catalogue: Catalogue, careers: Groups) -> Iterator[tuple[list[str], str, str, int]]:
    for kind, noun in (("person", "Person"), ("zine", "Zine")):
        for name in catalogue.paged(kind):
            played = careers.count(name.name_id)
            games = played or catalogue.hosted.count(name.name_id)
            role = "Player" if played else "GM" if games and kind == "person" else noun
            aliases = name.aliases or []
            detail = [
                role,
                *[plural(games, "game")] * bool(games),
                *(f"also {a}" for a in aliases[:1]),
            ]
            page = name_page(kind, name.name_id)
            yield [name.name, *aliases], " · ".join(detail), page, games + 1
    for game in catalogue.games.values():
        names = [game.name, *(game.other_names or ()), *filter(None, [game.label])]
        yield names, _about(game, names, catalogue), game_page(game.game_id), 0


def _about(game: Row, names: list[str], catalogue: Catalogue) -> str:
    zine = catalogue.names[game.zine_id].name if game.zine_id else None
    return " · ".join(
        filter(None, [f"Variant: {game.variant}" if game.variant else "Game", *names[1:], zine])
    )
