"""The commands' tables as Polars frames.

`db` is the archive; without it, the one that the command would use. A call opens the archive and
closes it again. Whatever would make a command fail raises DipstatsError.
"""

import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import polars as pl

from dipstats.errors import DipstatsError, WrongCall
from dipstats.ingest.ballots.reader import Choices, load_method, open_ballots
from dipstats.ratings.narrowing import Grouping, Topic, day, narrowed
from dipstats.ratings.recipe import Games, load_recipe
from dipstats.ratings.selection import unknown_variants
from dipstats.registry import directory, lookups, storage, verdicts
from dipstats.registry.archive import Archive
from dipstats.registry.cache import up_to_date
from dipstats.registry.careers import CareerFilter
from dipstats.registry.games import find_game, game_order, name_of
from dipstats.registry.history import History
from dipstats.registry.location import locate
from dipstats.registry.names import PERSON, ZINE, find_name
from dipstats.registry.numbers import full_year
from dipstats.registry.querying import query
from dipstats.registry.records import STATUSES
from dipstats.reports.asked import asked_list, asked_powers, usual_games
from dipstats.reports.game import game_sheet
from dipstats.reports.games import position_table, verdicts_table
from dipstats.reports.people import career_table
from dipstats.reports.polls import as_one_table, poll_report
from dipstats.reports.positions import position_before
from dipstats.reports.problems import problems

File = str | os.PathLike[str]
When = str | int | date | None  # a day, a month or a year
Names = str | Sequence[str] | None


def games(
    *,
    year: int | None = None,
    zine: str | None = None,
    gm: str | None = None,
    player: str | None = None,
    variant: str | None = None,
    status: str | None = None,
    db: File | None = None,
) -> pl.DataFrame:
    """The registry, a row for each game."""
    with _reading(db) as archive:
        wanted = lookups.GameFilter(
            year=None if year is None else full_year(year),
            zine_id=find_name(archive, ZINE, zine)[0] if zine else None,
            gm_id=find_name(archive, PERSON, gm)[0] if gm else None,
            player_id=find_name(archive, PERSON, player)[0] if player else None,
            variant=variant,
            status=status and _one_of(STATUSES, status),
        )
        return lookups.games(archive, wanted)


def game(name: str, *, db: File | None = None) -> pl.DataFrame:
    """One game, by number or label, as one row with columns for each power."""
    with _reading(db) as archive:
        return game_sheet(archive, find_game(archive, name)).as_row().frame


def players(containing: str | None = None, *, db: File | None = None) -> pl.DataFrame:
    """The people in the archive, or those whose names hold some text."""
    with _reading(db) as archive:
        return directory.players(archive, containing)


def player(
    name: str,
    *,
    power: str | None = None,
    start: When = None,
    end: When = None,
    db: File | None = None,
) -> pl.DataFrame:
    """A person's history, a row for each game."""
    wanted = CareerFilter(power, _text(start), _text(end))
    with _reading(db) as archive:
        return career_table(archive, find_name(archive, PERSON, name), wanted).frame


def zines(*, db: File | None = None) -> pl.DataFrame:
    """The zines, with their publishers."""
    with _reading(db) as archive:
        return directory.zines(archive)


def rating_list(
    recipe: File,
    *,
    as_of: When = None,
    since: When = None,
    best_countries: bool = False,
    min_games: int | None = None,
    variant: Names = None,
    zine: Names = None,
    power: Names = None,
    start: When = None,
    end: When = None,
    issues: str | None = None,
    irregular: bool = False,
    db: File | None = None,
) -> pl.DataFrame:
    """A rating list: `recipe` is a built-in list's name or a TOML file."""
    loaded = load_recipe(os.fspath(recipe))
    chosen = _narrowed(loaded.games, variant, zine, power, start, end, issues, irregular)
    dates = day(_text(as_of)), day(_text(since))
    table, history = asked_list(
        _reading(db), loaded, chosen, *dates, best_countries, min_games, None
    )
    _warn_of_unknown_variants(history, chosen)
    return table.frame


def powers(
    topic: str = "results",
    *,
    by: str | None = None,
    as_of: When = None,
    variant: Names = None,
    zine: Names = None,
    power: Names = None,
    start: When = None,
    end: When = None,
    issues: str | None = None,
    irregular: bool = False,
    db: File | None = None,
) -> pl.DataFrame:
    """How the powers fare: results, centres, lengths, partners, bourse or openings."""
    subject = Topic(_one_of(list(Topic), topic))
    grouping = Grouping(_one_of(list(Grouping), by)) if by else None
    chosen = _narrowed(usual_games(grouping), variant, zine, power, start, end, issues, irregular)
    table, history = asked_powers(_reading(db), subject, grouping, chosen, day(_text(as_of)), None)
    _warn_of_unknown_variants(history, chosen)
    return table.frame


def verify(*names: str, db: File | None = None) -> pl.DataFrame:
    """The verdict on every game, or on those named. A game that differs raises nothing."""
    with _reading(db) as archive:
        ids = [find_game(archive, name) for name in names] or None
        return verdicts_table(game_order(archive, verdicts.verdicts(archive, ids))).frame


def position(name: str, phase: str | None = None, *, db: File | None = None) -> pl.DataFrame:
    """A game's units and centres at the end, or before a phase such as F1905M."""
    with _reading(db) as archive:
        game_id = find_game(archive, name)
        name, record = name_of(archive, game_id), verdicts.required_moves(archive, game_id)
    return position_table(name, position_before(name, record, phase)).frame


def check(*, db: File | None = None) -> pl.DataFrame:
    """Conflicts and impossibilities in the games and the printed tables."""
    with _reading(db) as archive:
        return problems(archive)


def poll_tally(
    file: File,
    method: File | None = None,
    *,
    category: str | None = None,
    join: Mapping[str, str] | None = None,
    exclude_self_votes: bool = False,
    minimum_votes: int | None = None,
    skip_bad: bool = False,
) -> pl.DataFrame:
    """Count a file of ballots. `join` maps a spelling to the entry that was meant."""
    counting = None if method is None else load_method(os.fspath(method))
    with _file_errors():
        ballots = open_ballots(Path(file), Choices(counting, category=category, joins=join or {}))
    faults = "\n".join(map(str, ballots.problems))
    if not ballots.polls or (faults and not skip_bad):
        raise DipstatsError(faults or f"{file} has no ballot that can be counted.")
    if faults:
        warnings.warn(f"These ballots were left out:\n{faults}", stacklevel=2)
    polls = [poll.amended(exclude_self_votes, minimum_votes) for poll in ballots.polls]
    return as_one_table([poll_report(poll, public=False) for poll in polls]).frame


def sql(text: str, *parameters: object, db: File | None = None) -> pl.DataFrame:
    """Answer a query, with a parameter for each `?`. It cannot change the archive."""
    with _reading(db):  # This may have to write, to bring the replays up to date.
        pass
    with storage.reading(locate(db)) as archive:
        return query(archive, text, parameters)


@contextmanager
def _reading(db: File | None) -> Iterator[Archive]:
    with _file_errors(), up_to_date(locate(db)) as archive:
        yield archive


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DipstatsError(f"{error.filename}: {error.strerror}") from error


def _one_of(choices: Sequence[str], text: str) -> str:
    if text.lower() not in choices:
        raise WrongCall(f"'{text}' is not one of {', '.join(choices)}.")
    return text.lower()


def _text(when: When) -> str | None:
    if isinstance(when, date):
        return f"{when:%Y-%m-%d}"
    return None if when is None else str(when)


def _narrowed(
    games: Games,
    variant: Names,
    zine: Names,
    power: Names,
    start: When,
    end: When,
    issues: str | None,
    irregular: bool,
) -> Games:
    variants, zines, powers = ([n] if isinstance(n, str) else n for n in (variant, zine, power))
    return narrowed(games, variants, zines, powers, _text(start), _text(end), issues, irregular)


def _warn_of_unknown_variants(history: History, games: Games) -> None:
    for name in unknown_variants(history, games.variants):
        warnings.warn(f"No game is of the variant '{name}'.", stacklevel=3)
