import os
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

from dipstats.invented.hobby import Hobby
from dipstats.invented.shape import Shape
from dipstats.registry.numbers import parse_number

SHAPES = [
    Shape(1, with_moves=0),
    Shape(400, seed=2, with_moves=2),
    Shape(200, players=10, leaving=20, with_moves=0),
    Shape(200, length=4, similar_names=0.5, leaving=0, with_moves=0),
]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_game_could_have_happened(shape):
    games = list(Hobby(shape).games())
    assert len({parse_number(game.name) for game in games} - {None}) == shape.games
    for game in games:
        seats = game.seats.values()
        people = [t.name for seat in seats for t in seat.players if t.name]
        people += [gm.name for gm in game.gms]
        assert len(set(people)) == len(people)
        assert "Invented" in game.citations[0].source
        assert game.started <= (game.finished or "2026-12-31") <= "2026-12-31"
        assert bool(game.victors) == (game.status == "finished")
        for year in range(1901, 1990):
            assert sum(seat.chart.get(year, 0) for seat in seats) <= 34
        for seat in seats:
            assert all(a > 0 and b <= 2 * a for a, b in pairwise(seat.chart.values()))


def test_results_resemble_the_power_table_of_diplomacy_world_39():
    games = Hobby(Shape(4000, with_moves=0)).games()
    games = [game for game in games if game.finished and not game.variant]
    sizes = Counter(len(game.victors) for game in games)
    for size, printed in {1: 369, 2: 124, 3: 102, 4: 63, 5: 17}.items():
        assert sizes[size] / len(games) == pytest.approx(printed / 680, abs=0.05)
    for power, printed in {"Austria": 368, "England": 211, "Germany": 304, "Turkey": 264}.items():
        out = sum(game.seats[power].result == "eliminated" for game in games)
        assert out / len(games) == pytest.approx(printed / 680, abs=0.05)


def test_it_imports_and_its_moves_agree_with_its_sheet(dip):
    dip("simulate", "--games", 160, "--seed", 5, "--out", "hobby")
    dip("import", "hobby")
    verdicts = Counter(row["verdict"] for row in dip.rows("verify"))
    assert verdicts.keys() == {"agrees", "plausible", "unchecked"}
    assert (verdicts["agrees"], verdicts.total()) == (2, 160)


def test_the_same_seed_gives_the_same_bytes_in_any_process(dip):
    for name, hashing in (("one", "1"), ("two", "2")):
        program = [sys.executable, "-c", "from dipstats.cli.main import main; main()"]
        arguments = ["simulate", "--games", "90", "--with-moves", "3", "--out", name]
        subprocess.run(
            program + arguments, env=os.environ | {"PYTHONHASHSEED": hashing}, check=True
        )
    assert contents(dip.folder / "one") == contents(dip.folder / "two")


def test_a_second_run_replaces_the_first_whole(dip):
    dip("simulate", "--games", 30, "--with-moves", 1, "--out", "again")
    first = contents(dip.folder / "again")
    for name in ("again", "fresh"):
        dip("simulate", "--games", 30, "--seed", 2, "--out", name)
    assert first != contents(dip.folder / "again") == contents(dip.folder / "fresh")


@pytest.mark.parametrize("simulated", [False, True])
@pytest.mark.parametrize("name", ["games.csv", "INVENTED.txt", "notes/real.csv"])
def test_other_files_are_never_touched_or_marked_as_invented(dip, name, simulated):
    if simulated:
        dip("simulate", "--games", 5, "--out", "mine")
    dip.write(f"mine/{name}", "game\n1983W\n")
    before = contents(dip.folder / "mine")
    assert name in dip("simulate", "--games", 5, "--out", "mine", code=1).err
    assert contents(dip.folder / "mine") == before
