"""Entries that may be one, and so be splitting a vote."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from dipstats.registry.likeness import in_series, name_key, near_matches

_LETTERS_FOR_A_SLIP = 4
_LETTERS_FOR_TWO = 12


def split_votes(votes: pl.DataFrame) -> list[tuple[str, str, str]]:
    """(the rarer spelling, the commoner, the evidence). Two entries on one ballot are two."""
    ballots = {
        entry: set(cast) for entry, cast in votes.group_by("entry").agg("ballot").iter_rows()
    }
    entries = sorted(ballots)
    pairs: dict[tuple[str, str], str] = {}
    for first, second, evidence in (*near_matches(entries), *_slips(entries), *_parts(entries)):
        if ballots[first].isdisjoint(ballots[second]) and not in_series(first, second):
            rarer, commoner = sorted(
                (first, second), key=lambda e: (len(ballots[e]), "," not in e, len(e), e)
            )
            pairs.setdefault((rarer, commoner), evidence)
    return sorted((*pair, evidence) for pair, evidence in pairs.items())


def _slips(entries: list[str]) -> Iterator[tuple[str, str, str]]:
    """Bolder than the register's test, because a poll has few names and a missed one costs more."""
    keys = [re.sub(r"\W", "", name_key(entry)) or entry for entry in entries]
    distances = cdist(keys, keys, scorer=OSA.distance, score_cutoff=2)
    for first, second in np.argwhere(np.triu(distances <= 2, 1)):
        letters = max(len(keys[first]), len(keys[second]))
        allowed = (letters >= _LETTERS_FOR_A_SLIP) + (letters >= _LETTERS_FOR_TWO)
        if (distance := distances[first, second]) <= allowed:
            evidence = ("the same letters", "one letter apart", "two letters apart")[distance]
            yield entries[first], entries[second], evidence


def _parts(entries: list[str]) -> Iterator[tuple[str, str, str]]:
    """A surname alone or with an initial, a title without its article, or its initials."""
    longer = defaultdict(list)
    for entry in entries:
        words = entry.split()
        if len(words) > 1:
            initials = "".join(word[0] for word in words)
            clipped = {words[0][0] + words[-1], words[0] + words[-1][0]}
            for short in {words[-1], " ".join(words[1:]), " ".join(words[:-1]), initials, *clipped}:
                longer[name_key(short)].append(entry)
    for entry in entries:
        for full in longer[name_key(entry)]:
            if full != entry:
                yield entry, full, "one is short for the other"
