"""An invented hobby as the files that `import` reads."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from dipstats.engine.board import standard
from dipstats.engine.notation import load
from dipstats.invented.hobby import Hobby
from dipstats.invented.played import RULES
from dipstats.invented.polls import write_polls
from dipstats.invented.reporting import FIRST_GAME_YEAR
from dipstats.invented.variants import WITH_OWN_POWERS
from dipstats.registry.records import Game, Tenure
from dipstats.reports.saved_game import saved_game

_SOURCE = "Invented by dipstats simulate"
_GAME_COLUMNS = (
    *("variant", "status", "zine", "gm", "started", "finished", "last season", "conceded"),
    *("irregular", "start issue", "issue", "source"),
)
_SEAT_COLUMNS = ("power", "player", "from", "to", "left", "result", "centres", "out")

Row = Sequence[str | int | None]


def write_files(hobby: Hobby, folder: Path) -> None:
    shape, crowd = hobby.shape, hobby.crowd
    years = range(FIRST_GAME_YEAR, FIRST_GAME_YEAR + shape.longest_game * shape.charts)
    _write_sheet(
        folder / "games.csv",
        ("game", *_GAME_COLUMNS, *_SEAT_COLUMNS, *years),
        _games(hobby, folder),
    )
    _write_sheet(
        folder / "zines.csv",
        ("zine", "publisher", "source"),
        ((zine.name, crowd.names[zine.publisher], _SOURCE) for zine in crowd.zines),
    )
    _write_sheet(
        folder / "variants.csv",
        ("designator", "variant", "powers", "source"),
        ((v.designator, v.name, "; ".join(v.powers), _SOURCE) for v in WITH_OWN_POWERS),
    )
    _write_polls(hobby, folder)


def _write_polls(hobby: Hobby, folder: Path) -> None:
    """Of the last few years, among those then active. Voters favour the skilful and their zines."""
    crowd, years = hobby.crowd, hobby.shape.years[-5:]
    skill = crowd.skill[:, -3]
    people = sorted(crowd.active(years[2]), key=lambda person: -skill[person])
    zines = sorted(crowd.zines_in(years[2]), key=lambda zine: -skill[zine.publisher])
    names = [crowd.names[person] for person in people]
    write_polls(folder, names, [zine.name for zine in zines], years, hobby.shape.seed)


def _games(hobby: Hobby, folder: Path) -> Iterator[Row]:
    """The rows of the long sheet. Each game's moves are saved as it goes by."""
    for game in hobby.games():
        if game.moves:
            path = folder / "moves" / f"{game.name}.json"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(saved_game(game.name, load(game.moves), RULES, standard()).encode())
        yield from _rows(game)


def _write_sheet(path: Path, header: Row, rows: Iterable[Row]) -> None:
    blanks = (None,) * len(header)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows((*row, *blanks[len(row) :]) for row in rows)


def _rows(game: Game) -> Iterator[Row]:
    facts: Row = (
        *(game.variant, game.status, _chain(game.zines), _chain(game.gms)),
        *(game.started, game.finished, game.last_season, "yes" if game.conceded else None),
        *(game.irregular, game.start_issue, game.issue, game.citations[0].source),
    )
    for power, seat in game.seats.items():
        for held in seat.players:
            row = [game.name, *facts, power, held.name or "CD", held.since, held.until, held.reason]
            if held is seat.players[-1]:
                row += [seat.result, seat.centres, seat.out, *seat.chart.values()]
            yield row
            facts = (None,) * len(facts)


def _chain(hosts: list[Tenure]) -> str:
    return ", ".join(f"{h.name} (to {h.until})" if h.until else str(h.name) for h in hosts)
