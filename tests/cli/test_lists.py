import csv
import io

import polars as pl
import pytest
from pytest import approx

SHEET = """
    game,zine,finished,irregular,result,Austria,England,France,Germany,Italy,Russia,Turkey
    1981A,Sample Zine,1982-06-05,,Austria won,Ann Abel,Ed Eames,=1+1,Gus Gray,Ida Innes,Rob Ross,Tom Tate
    1981B,Second Zine,1984-02-20,,E/F/T draw,Ann Abel,Ed Eames,=1+1,Gus Gray,Ida Innes,Rob Ross,"Tom Tate (dro F02), Hal Hunt"
    1981C,Second Zine,1985-03-01,,England won,Ann Abel,Ed Eames,=1+1,Gus Gray,Ida Innes,Rob Ross,Tom Tate
    1981D,Sample Zine,1983-01-01,all local,England won,Ann Abel,Ed Eames,=1+1,Gus Gray,Ida Innes,Rob Ross,Tom Tate
"""  # noqa: E501


@pytest.fixture
def desk(dip):
    dip.load(SHEET)
    return dip


def scores(desk, *arguments):
    return {row["player"]: row["score"] for row in desk.rows("list", *arguments)}


@pytest.mark.parametrize("sheet", ["results-long.csv", "results-wide.csv"])
def test_the_worked_examples(dip, examples, sheet):
    dip("import", examples / sheet)
    names = ("Rob Ross, Sr.", "Ed Eames", "Hal Hunt", "Gus Gray", "Zoë Müller")
    calhamer, dragonstooth = scores(dip, "calhamer"), scores(dip, "dragonstooth")
    assert [calhamer[name] for name in names] == approx([4 / 3, 1 / 3, 1 / 3, 0, 0])
    assert [dragonstooth.get(name) for name in names] == approx(
        [19.5075, 8.16, None, -3.315, 4.845]
    )


def test_csv_is_one_table_of_unrounded_scores(desk):
    outcome = desk("list", "calhamer", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(outcome.out)))
    assert len(rows) == 8
    assert (rows[0]["player"], float(rows[0]["score"])) == ("Ed Eames", approx(4 / 3))
    assert "3 games counted, 1 left out (ruled irregular: 1)" in outcome.err


@pytest.mark.parametrize(
    ("options", "points"),
    [
        (["--as-of", "1984"], 1 / 3),
        (["--as-of", "Feb 1984"], 1 / 3),
        (["--from", "1985"], 1),
        (["--to", "1982"], 0),
        (["--irregular"], 7 / 3),
        (["--zine", "sample zine"], 0),
        (["--power", "ENG", "--min-games", "3"], 4 / 3),
        (["--power", "A"], None),
        (["--variant", "Gunboat"], None),
    ],
)
def test_filters(desk, options, points):
    assert scores(desk, "calhamer", *options).get("Ed Eames") == approx(points)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["calhammer"], 2, "Did you mean 'calhamer'"),
        (["calhamer", "--as-of", "soon"], 2, "not a date"),
        (["calhamer", "--issues", "x"], 2, "like 48-63"),
        (["calhamer", "--from", "1990", "--to", "1980"], 2, "is empty"),
        (["calhamer", "--out", "list.pdf"], 2, ".xlsx"),
        (["calhamer", "--zine", "Nonesuch"], 1, "no zine 'Nonesuch'"),
        (["calhamer", "--power", "Spain"], 1, "not a power"),
        (["calhamer", "--since", "1999"], 1, "before the list's own"),
    ],
)
def test_a_wrong_call_is_explained(desk, arguments, code, message):
    assert message in desk("list", *arguments, code=code).err


def test_a_variant_that_no_game_is_of_is_pointed_out(desk):
    assert "No game is of the variant 'gunbaot'" in desk("powers", "--variant", "gunbaot").err


def test_a_list_states_the_constants_that_were_changed(desk):
    recipe = desk.write("mine.toml", 'scoring = "calhamer"\n[constants]\nwin = 7')
    assert "Its own constants: win = 7." in desk("list", recipe, "--format", "csv").err


def test_a_printed_recipe_can_be_edited_and_used(desk):
    text = desk("recipe", "calhamer").out.replace('to = "finisher"', 'to = "original"')
    found = scores(desk, desk.write("mine.toml", text))
    assert (found["Tom Tate"], "Hal Hunt" in found) == (approx(1 / 3), False)


def test_explain_shows_each_game_and_why_one_is_left_out(desk):
    rows = desk.rows("explain", "calhamer", "eames")
    assert [(row["game"], row["points"], row["left_out"]) for row in rows] == [
        ("1981A", 0, None),
        ("1981D", None, "ruled irregular"),
        ("1981B", approx(1 / 3), None),
        ("1981C", 1, None),
    ]
    assert "ranked 1 of 8 with 1.33" in desk("explain", "calhamer", "eames").out


def test_explain_says_why_a_player_is_not_listed(desk):
    assert "the list needs 3 games" in desk("explain", "calhamer-average", "Hal Hunt").out


def test_compare(desk):
    rows = {row["player"]: row for row in desk.rows("compare", "calhamer", "calhamer-average")}
    assert (rows["Ed Eames"]["score_a"], rows["Ed Eames"]["score_b"]) == approx((4 / 3, 4 / 9))
    assert (rows["Hal Hunt"]["rank_a"], rows["Hal Hunt"]["rank_b"]) == (3, None)


@pytest.mark.parametrize(
    "call",
    [
        "list dragonstooth",
        "list dragonstooth --best-countries",
        "explain dragonstooth Eames",
        "compare ipr dragonstooth",
        "powers",
        "recipe",
    ],
)
def test_dragonstooth_is_always_called_a_reconstruction(desk, call):
    assert "reconstruction" in desk(*call.split()).out


def test_a_workbook_keeps_names_as_text_and_scores_whole(desk):
    assert desk("list", "calhamer", "--out", "list.xlsx").out == ""
    saved = dict(pl.read_excel(desk.folder / "list.xlsx")["player", "score"].rows())
    assert saved["=1+1"] == approx(1 / 3)


@pytest.mark.parametrize(("suffix", "style"), [("md", "markdown"), ("txt", "text"), ("csv", "csv")])
def test_a_file_takes_its_format_from_its_name(desk, suffix, style):
    desk("list", "ipr", "--out", f"list.{suffix}")
    saved = (desk.folder / f"list.{suffix}").read_text("utf-8")
    assert saved == desk("list", "ipr", "--format", style).out


def test_powers(desk):
    england, *_ = desk.rows("powers")
    counts = [england[name] for name in ("power", "games", "wins", "draw3", "lost", "calhamer")]
    assert counts == ["England", 3, 1, 1, 1, approx(4 / 3)]
    by_zine = desk.rows("powers", "--by", "zine", "--power", "E")
    assert [(row["zine"], row["wins"]) for row in by_zine] == [
        ("Sample Zine", 0),
        ("Second Zine", 1),
    ]


@pytest.mark.parametrize(
    "topic", ["results", "centres", "lengths", "partners", "bourse", "openings"]
)
def test_a_table_of_the_powers_with_no_games_says_so(desk, topic):
    assert "There is nothing to show" in desk("powers", topic, "--as-of", "1970").out


def test_an_edition_is_left_alone_by_later_results(desk):
    frozen = desk("edition", "freeze", "calhamer", "--since", "1983").out
    before = desk.rows("list", "calhamer", "--since", "1983")
    desk.load("game,finished,result,Italy\n1982A,1985-04-01,Italy won,Ida Innes", "more.csv")
    assert desk("edition", "show", "calhamer").out == frozen
    assert desk.rows("edition", "show", "calhamer", "1") == before
    assert "Froze edition 2" in desk("edition", "freeze", "calhamer").err
    assert "Nothing has changed since edition 2" in desk("edition", "freeze", "calhamer").err
    assert [row["edition"] for row in desk.rows("edition", "list")] == [1, 2]


def test_an_empty_list_is_not_frozen(desk):
    assert "Nobody can be rated" in desk("edition", "freeze", "dragonstooth", code=1).err
    assert "no edition of 'dragonstooth'" in desk("edition", "show", "dragonstooth", code=1).err


def test_forget_reaches_an_edition(desk):
    desk("edition", "freeze", "calhamer")
    desk("forget", "Ed Eames", "--yes")
    first, *_ = desk.rows("edition", "show", "calhamer")
    assert first["score"] == approx(4 / 3)
    assert "Eames" not in first["player"]


def test_a_comparison_and_an_edition_can_be_narrowed(desk):
    chosen = ("--zine", "Second Zine", "--to", "1984")  # 1981B alone, a three-way draw
    both = {row["player"]: row for row in desk.rows("compare", "calhamer", "draw-size", *chosen)}
    assert (both["Ed Eames"]["score_a"], both["Ed Eames"]["score_b"]) == approx((1 / 3, 100 / 3))
    assert "Second Zine" in " ".join(desk("edition", "freeze", "calhamer", *chosen).out.split())
    assert desk.rows("edition", "show", "calhamer")[0]["score"] == approx(1 / 3)
