"""What a statistician may ask for: a date, a choice of games, a table of the powers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from dipstats.errors import BadInput, WrongCall
from dipstats.registry.calendar import first_day, last_day, parse_date

if TYPE_CHECKING:
    from datetime import date

    from dipstats.ratings.recipe import Games


class Topic(StrEnum):
    results = "results"
    centres = "centres"
    lengths = "lengths"
    partners = "partners"
    bourse = "bourse"
    openings = "openings"


class Grouping(StrEnum):
    year = "year"
    decade = "decade"
    zine = "zine"
    variant = "variant"


def day(text: str | None) -> date | None:
    """The last day of the date that an option gives."""
    return None if text is None else last_day(_dated(text))


def narrowed(
    games: Games,
    variants: Sequence[str] | None,
    zines: Sequence[str] | None,
    powers: Sequence[str] | None,
    start: str | None,
    end: str | None,
    issues: str | None,
    irregular: bool,
) -> Games:
    """A recipe's choice of games, with each option that was given in place of its key."""
    given: dict[str, Any] = {
        "variants": tuple(variants or ()),
        "zines": tuple(zines or ()),
        "powers": tuple(powers or ()),
        "finished_from": start and first_day(_dated(start)),
        "finished_to": day(end),
        "issues": issues and _issue_range(issues),
        "irregular": irregular,
    }
    games = replace(games, **{key: value for key, value in given.items() if value})
    if games.finished_from and games.finished_to and games.finished_from > games.finished_to:
        raise WrongCall(f"The period from {games.finished_from} to {games.finished_to} is empty.")
    return games


def _dated(text: str) -> str:
    try:
        return parse_date(text)
    except BadInput as error:
        raise WrongCall(f"{error}.") from error


def _issue_range(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*([0-9]{1,6})(?:\s*[-–]\s*([0-9]{1,6}))?\s*", text):
        first, last = int(match[1]), int(match[2] or match[1])
        if first <= last:
            return first, last
    raise WrongCall(f"'{text}' is not a run of issues: write it like 48-63.")
