from tests.sheets import LONG
from tests.state import everything

ALIKE = """\
game,zine,power,player,result
1991A,Polaska,Italy,Dan McLellan,won
1991B,POLAKSA,Italy,Dan MacLellan,won
1991C,Polaska,Italy,DAN  MCLELLAN,won
1991D,,Italy,Ron J. Brown,won
1991D,,France,J. Ron Brown,
"""


def games_of(dip, name):
    return [row["game"] for row in dip.rows("player", name)]


def test_near_matches_are_suggested_and_not_merged(dip):
    dip.load(ALIKE)
    assert games_of(dip, "dan mclellan") == ["1991A", "1991C"]
    pairs = [(row["name"], row["other"]) for row in dip.rows("duplicates")]
    assert pairs == [("Dan McLellan", "Dan MacLellan")]  # The Browns met in 1991D.
    dip("distinct", *pairs[0])
    assert dip.rows("duplicates") == []
    assert "two people" in dip("merge", "Ron J. Brown", "J. Ron Brown", code=1).err


def test_a_merge_and_a_split_each_outlast_a_reimport(dip):
    dip.load(ALIKE)
    before = everything(dip.db)
    assert "1991A, 1991C" in dip("merge", "Dan McLellan", "Dan MacLellan", "--dry-run").out
    assert everything(dip.db) == before
    dip.load("name,same as\nDan McLellan,Dan MacLellan\n", "aliases.csv")
    dip("import", "sheet.csv")
    assert games_of(dip, "Dan McLellan") == ["1991A", "1991B", "1991C"]
    dip("split", "Dan McLellan")
    dip("import", "sheet.csv", "aliases.csv")
    assert games_of(dip, "Dan McLellan") == ["1991A", "1991C"]


def test_zines_are_joined_as_people_are(dip):
    dip.load(ALIKE)
    assert len(dip.rows("duplicates", "--zine")) == 1
    dip("merge", "--zine", "POLAKSA", "Polaska")
    dip("publisher", "Polaska", "Dan Evans")
    assert [(z["zine"], z["publishers"], z["games"]) for z in dip.rows("zines")] == [
        ("Polaska", "Dan Evans", 3)
    ]


def test_two_people_of_one_name(dip):
    dip.load(ALIKE)
    dip("namesake", "Dan McLellan", "1991C")
    dip("import", "sheet.csv")
    assert games_of(dip, "Dan McLellan") == ["1991A"]
    assert games_of(dip, "Dan McLellan (II)") == ["1991C"]
    assert dip.rows("conflicts") == []


def test_player_forgives_and_offers_candidates(dip):
    dip.load(ALIKE)
    dip.load(LONG, "long.csv")
    for typed in ("renee soby", "Soby", "Renee Sobby"):
        assert games_of(dip, typed) == ["1990A"]
    assert "J. Ron Brown; Ron J. Brown" in dip("player", "Brown", code=1).err
    assert "Did you mean: Olive Oak" in dip("player", "Oliver Oakes", code=1).err
    dip("rename", "Olive Oak", "Olive Ash")
    assert dip("player", "Olive Oak").out.startswith("Olive Ash")


def test_player_filters_and_compares(dip):
    dip.load(LONG)
    assert [r["game"] for r in dip.rows("player", "Una Upton", "--power", "E")] == ["1990AB"]
    assert [r["game"] for r in dip.rows("player", "Una Upton", "--from", "1991")] == ["1990A"]
    assert [r["result"] for r in dip.rows("player", "Walt West")] == ["dropped"]
    met = dip.rows("player", "Una Upton", "--versus", "Xena Xu")
    assert [(row["game"], row["ahead"]) for row in met] == [("1990A", "Xena Xu")]


SECRET = (
    "game,power,player,note\n"
    "1991Arb32,Italy,Sly Secret,Sly Secret is late\n1991Arb32,France,Una Upton,\n"
)


def test_anonymous_players_appear_nowhere_until_the_game_ends(dip):
    dip.load(LONG)
    dip.load(SECRET, "gunboat.csv")
    said = [
        dip.load("game,power,player\n1991Arb32,Italy,Sly Secrets\n", "rival.csv").err,
        dip("replace", "1991Arb32", "Turkey", "Sly Third").err,
        dip("player", "Sly", code=1).err.replace("'Sly'", ""),
        dip("export", "public").err,
        dip("check", code=1).out,
        *(
            dip(*c.split()).out
            for c in ("players", "game 1991Arb32", "history", "conflicts", "duplicates")
        ),
        *(file.read_text("utf-8") for file in (dip.folder / "public").rglob("*.*")),
    ]
    assert not any("Sly" in text for text in said)
    assert games_of(dip, "Una Upton") == ["1990A", "1990AB"]
    assert [row["games"] for row in dip.rows("players", "upton")] == [2]
    dip("finish", "1991Arb32", "France")
    assert games_of(dip, "Sly Secret") == ["1991Arb32"]


def test_no_ruling_source_or_change_of_name_gives_a_secret_player_away(dip):
    dip.load(LONG)
    dip.load(SECRET, "gunboat.csv")
    told = dip("replace", "1991Arb32", "T", "Sly Third", "--source", "Sly Third's card", code=1)
    assert "sources are not" in told.err
    dip("replace", "1991Arb32", "T", "Sly Third")
    dip("irregular", "1991Arb32", "Sly is a brother of the GM")
    dip("rename", "Sly Secret", "Sly Renamed")
    dip("rename", "Sly Renamed", "Sly Again")
    dip("distinct", "Sly Again", "Zed Zane")
    dip("merge", "Sly Third", "Olive Oak")
    dip("namesake", "Una Upton", "1991Arb32")
    dip("export", "public")
    log = dip("history").out
    assert not any(name in log for name in ("Sly", "Olive", "Una"))
    said = [dip(*c.split()).out for c in ("game 1991Arb32", "games --format csv", "bulletin")]
    assert "Sly" not in "".join([*said, (dip.folder / "public/games.csv").read_text("utf-8")])
    dip("import", "public")
    assert dip.rows("check") == []
    dip.write("from-sly-secret.csv", "game,zine\n1991Arb32,Test Zine\n")
    assert "would make one public" in dip("import", "from-sly-secret.csv", code=1).err
    assert "sly" not in dip("game", "1991Arb32").out.lower()
    dip.load("game,zine\n1991Arb32,Test Zine\n", "from-lee-later.csv")
    dip("replace", "1991Arb32", "R", "Lee Later")
    assert "names a secret player" in dip("check", code=1).out
    dip("finish", "1991Arb32", "France")
    assert "a brother" in dip("game", "1991Arb32").out
