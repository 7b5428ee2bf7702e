import pytest


@pytest.fixture
def hobby(dip):
    dip("simulate", "--games", 150, "--with-moves", 0, "--out", "hobby")
    dip("import", "hobby")
    return dip


def test_chances_take_a_whole_board_or_some_powers(hobby):
    names = [row["player"] for row in hobby.rows("list", "strength")]
    whole = hobby.rows("chances", names[0], *"?????", names[-1].upper())
    assert whole == hobby.rows("chances", f"tur={names[-1]}", f"A-H = {names[0]}")
    assert [row["player"] for row in whole] == [names[0], *[None] * 5, names[-1]]
    assert sum(row["share"] for row in whole) == pytest.approx(1)
    isles = hobby("chances", f"Quince={names[0]}", "--variant", "five isles").out
    assert "Limpet" in isles
    assert "invented" in isles

    assert "Austria and France" in hobby("chances", f"A={names[0]}", f"F={names[0]}", code=2).err
    assert "twice" in hobby("chances", "A=?", "Austria=?", code=2).err
    assert "for each of" in hobby("chances", names[0], code=2).err
    assert "not a power" in hobby("chances", "Spain=?", code=2).err
    assert "Five Isles" in hobby("chances", "A=?", "--variant", "Nonesuch", code=1).err
    assert "needs strength" in hobby("chances", "A=?", "--recipe", "ipr", code=2).err


def test_handicaps_and_backtest(hobby):
    assert sum(row["handicap"] for row in hobby.rows("handicaps")) == pytest.approx(0, abs=0.5)
    rows = hobby.rows("backtest", "strength", "dragonstooth", "--rounds", 2)
    assert {row["list"] for row in rows} == {
        "strength",
        "dragonstooth (a reconstruction)",
        "no skill",
    }
    assert "10-15%" in hobby("backtest", "ipr", "--calibration", "--rounds", 1).out


def test_an_archive_of_winners_only(dip):
    dip.load("game,power,player,result\n1983W,England,Ann Abel,won\n")
    assert "no finished game has a whole roster" in dip("handicaps").out
    assert dip.rows("chances", "E=Ann Abel")[1]["share"] == pytest.approx(1 / 7)
    assert "0 earlier" in dip("backtest", code=1).err
