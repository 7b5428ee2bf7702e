import json

from dipstats.registry import cache, storage
from tests.sheets import SPRING

FALL = """\
Game: 1990AB
Fall 1901
Austria: A VIE hold, A SER sup F ALB-GRE, F ALB-GRE
England: F NTH con A YOR-NWY, F NWG-BAR, A YOR-NWY
France: F MAO-POR, A BUR-BEL, A SPA hold
Germany: F DEN-SWE, A KIE-HOL, A RUH-BEL
Italy: F ION con A APU-TUN, A APU-TUN, A VEN hold
Russia: F BOT-SWE, A UKR-RUM, A WAR-GAL, F SEV sup A UKR-RUM
Turkey: F ANK-BLA, A BUL hold, A CON hold
"""


def verdict(dip, code=0):
    (row,) = dip.rows("verify", "1990AB", code=code)
    return row["verdict"], row["phase"]


def test_turns_from_separate_files_make_one_game_with_its_chart(dip):
    dip.load(FALL, "fall.txt")
    dip.load(SPRING, "spring.txt")
    assert verdict(dip) == ("agrees", None)
    position = dip.rows("position", "1990AB")
    austria = {r["province"] for r in position if (r["power"], r["kind"]) == ("Austria", "centre")}
    assert austria == {"BUD", "TRI", "VIE", "SER", "GRE"}
    opening = dip.rows("position", "1990AB", "--phase", "s1901m")
    assert {"power": "Russia", "kind": "fleet", "province": "STP/SC", "dislodged": False} in opening
    assert dip.rows("position", "1990AB", "--phase", "Spring 1901") == opening
    assert dip.rows("position", "1990AB", "--phase", "W01") == position
    assert json.loads(dip("moves", "1990AB").out)["phases"][1]["name"] == "F1901M"
    dip("position", "1990AB", "--phase", "F1901M", "--save", "board.svg")
    assert "<svg" in (dip.folder / "board.svg").read_text("utf-8")


def test_a_verdict_follows_the_game_and_its_rules(dip):
    dip.load(SPRING + FALL.removeprefix("Game: 1990AB\n"), "moves.txt")
    assert "1982" in dip.rows("verify")[0]["detail"]
    dip("correct", "1990AB", "rules", "2023")
    assert "2023" in dip.rows("verify")[0]["detail"]
    dip("correct", "1990AB", "Austria 1901", "4")
    assert verdict(dip, code=1) == ("differs", "F1901M")
    dip("undo")
    assert verdict(dip) == ("agrees", None)


def test_a_verdict_from_another_engine_is_not_trusted(dip):
    dip.load(SPRING + FALL.removeprefix("Game: 1990AB\n"), "moves.txt")
    with storage.writing(dip.db) as archive:
        archive.rows("UPDATE cache.replays SET summary = replace(summary, 'agrees', 'differs')")
    assert verdict(dip, code=1)[0] == "differs"  # So the cache is what answers.
    with storage.writing(dip.db) as archive:
        archive.rows("UPDATE cache.replays SET engine = 'an earlier one'")
    assert verdict(dip) == ("agrees", None)


def test_a_read_only_archive_is_replayed_in_memory(dip, monkeypatch):
    dip.load(SPRING, "moves.txt")
    with storage.writing(dip.db) as archive:
        archive.rows("UPDATE cache.replays SET engine = 'an earlier one', summary = ''")
    before = dip.db.read_bytes()
    monkeypatch.setattr(cache.os, "access", lambda _, mode: mode != cache.os.W_OK)
    assert verdict(dip) == ("derived", None)
    assert dip.db.read_bytes() == before


def test_every_webdiplomacy_game_agrees_from_its_compressed_archive(dip, corpus):
    dip("import", corpus / "webdiplomacy.tar.xz")
    assert [row["verdict"] for row in dip.rows("verify")] == ["agrees"] * 31
    assert all(row["draw2"] == row["draw3"] == 0 for row in dip.rows("powers"))
