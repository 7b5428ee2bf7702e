"""The transcribed record, checked against what the zines print."""

import csv
from collections import Counter
from pathlib import Path

import pytest

from dipstats.ingest.gathering import gather
from dipstats.ingest.importer import Import
from dipstats.registry import storage
from dipstats.registry.conflicts import open_conflicts
from dipstats.registry.games import find_game, public_games
from dipstats.registry.names import ZINE, find_name

RAW = Path(__file__).parent.parent / "data" / "raw"
SOURCES = {
    "Glockorla 9": "1967-08-07",
    "Diplomania 26": "1969-08",
    "Diplomania 26 (second entry for 1967AJ)": "1969-08",
    "Diplomacy World 39": "1985",
    "Excelsior 15": "1986-10",
    "Hoodwink 25": "1992-09-29",
}


def import_record(archive):
    files = gather([RAW])
    with archive.change("import") as change:
        Import(files).enter(change)
    return files.remarks, change


@pytest.fixture(scope="module")
def archive():
    with storage.in_memory() as archive:
        import_record(archive)
        yield archive


@pytest.fixture(scope="module")
def games(archive):
    return {game.name: game for game in public_games(archive)}


def winners(games):
    return [
        (game.name, power, seat.players[-1])
        for game in games.values()
        for power, seat in game.seats.items()
        if seat.result == "won"
    ]


def test_a_second_import_changes_nothing_and_ignores_nothing(archive):
    remarks, change = import_record(archive)
    assert (remarks.problems, remarks.notes, change.wrote) == ([], [], False)


def test_the_one_conflict_is_the_two_winners_of_1967aj(archive):
    (conflict,) = open_conflicts(archive).rows(named=True)
    assert (conflict["game"], conflict["fact"]) == ("1967AJ", "result")
    assert {conflict["held"], conflict["claimed"]} == {"won: Italy", "won: Turkey"}
    assert conflict["held_source"] != conflict["claimed_source"]


def test_every_game_cites_a_dated_zine(games):
    cited = {(c.source, c.dated) for game in games.values() for c in game.citations}
    assert cited <= set(SOURCES.items())
    assert all(game.citations for game in games.values())


def test_the_winners_of_1985(games):
    listed = [win for win in winners(games) if win[0] > "1970"]
    # Counted from its names. Its own totals are 12 for Russia, 6 for Austria and 5 for Turkey.
    assert Counter(power for _, power, _ in listed) == {
        **{"Russia": 11, "England": 8, "Austria": 5, "Germany": 6},
        **{"Italy": 5, "Turkey": 6, "France": 4},
    }
    assert {player.name for _, _, player in listed if player.standby} == {
        *("Dave Carter", "Steve Langley", "Eric Kane", "Dave Lowman"),
        *("Paul Gardner", "Dick Martin", "Tom Buchsbaum", "Matt Fleming"),
    }
    walls = {(game, power) for game, power, player in listed if player.name == "James Wall"}
    assert walls == {("1982HM", "Germany"), ("1983AI", "Russia")}


def test_results_of_the_sixties(games):
    assert games["1966AH"].victors == ["Austria", "France", "Italy"]
    assert games["1967ANbh"].victors == ["Czechopolska"]
    assert [games["1965S"].seats[power].centres for power in ("Turkey", "Italy")] == [18, 16]
    assert games["1964A"].seats["Turkey"].chart == {1909: 16, 1910: 17, 1911: 19}


def test_numbers_labels_and_ranges(archive, games):
    assert find_game(archive, "1968CQ") == find_game(archive, "1969Zbq")
    assert games["1966AHab"].game_id != games["1966AH"].game_id
    assert (games["1966BL"].label, "1966KR" in games) == ("1966KR", False)
    labels = [games[name].label for name in ("1968BE", "1968BQ", "1969AG", "1969AW")]
    assert labels == ["BC#7", "BC#19", "BC#20", "BC#36"]
    assert [zine.name for zine in games["1967AA"].zines] == ["Erehwon", "Serendip"]
    assert games["1968Pv"].variant == "Calhamer 5-Man Game"


def test_status_and_gm_are_given_only_where_printed(games):
    names = ("1967U", "1966X", "1968Obs", "1968Q", "1968BT", "1991AJ")
    statuses = ["running", "orphaned", "suspended", "unknown", "unknown", "running"]
    assert [games[name].status for name in names] == statuses
    assert games["1967U"].gms == []
    assert [gm.name for gm in games["Glory Road #1"].gms] == ["Mari St. Cyr"]


def test_final_conflict_has_its_own_powers(games):
    seats = games["1983Ngf"].seats
    assert (len(seats), seats["Pan-Arab League"].players[0].name) == (7, "Mike Mazzer")


def test_two_spellings_of_a_zine_are_one(archive):
    assert find_name(archive, ZINE, "POLAKSA I") == find_name(archive, ZINE, "POLASKA I")


def test_the_readme_names_every_sheet_and_each_row_has_its_cells():
    readme = (RAW / "README.md").read_text("utf-8")
    for sheet in RAW.glob("*.csv"):
        assert sheet.name in readme or sheet.name.startswith("aliases-")
        with sheet.open(encoding="utf-8", newline="") as file:
            assert len({len(row) for row in csv.reader(file)}) == 1, sheet.name
