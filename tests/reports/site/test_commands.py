import re
from xml.etree import ElementTree

import pytest

from dipstats.cli import site as site_commands
from dipstats.reports.site import games, replay, writer
from dipstats.reports.site.settings import read_settings

from .conftest import RAW, published


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_build_makes_both_sites_and_a_second_run_changes_nothing(dip, monkeypatch):
    monkeypatch.setattr(site_commands, "DEMO_GAMES", 40)
    site = dip.folder / "site"
    built = dip("build", "--demo")
    assert built.out == f"Open {site.resolve() / 'index.html'}\n"
    assert "1 open conflict" in built.err
    assert "differs" in built.err
    assert 'href="demo/index.html"' in (site / "index.html").read_text("utf-8")
    assert 'href="../index.html"' in (site / "demo" / "index.html").read_text("utf-8")
    assert "Edition 3" in (site / "demo" / "list" / "calhamer.html").read_text("utf-8")
    files, log = snapshot(site), dip.rows("history")
    again = dip("build", "--demo")
    assert f"Imported: {len(dip.rows('games'))} games unchanged" in again.err
    assert snapshot(site) == files
    assert dip.rows("history") == log
    dip("publish")
    assert snapshot(site) == files


def test_build_prefers_the_record_under_the_current_folder(dip):
    dip.write("data/raw/games.csv", "game,zine\n1985A,Sample Zine\n")
    dip("build", "--out", "www")
    assert len(list((dip.folder / "www" / "game").iterdir())) == 1


def test_links_outlast_a_renaming_and_a_merge(desk):
    desk("publish")
    kept, merged = desk.site.page("Ann Abel"), desk.site.page("Anne Able")
    desk("merge", "Anne Able", "Ann Abel")
    desk("rename", "Ann Abel", "Ann Zabel")
    desk("publish")
    assert desk.site.page("Ann Zabel") == kept
    assert f"url=../player/{kept.name}" in merged.read_text("utf-8")
    assert desk.site.broken_links() == []


def test_a_merged_zine_leads_to_the_one_kept(desk):
    desk("publish")
    kept, merged = desk.site.page("Sample Zine"), desk.site.page("<b>Bold</b> Zine")
    desk("merge", "--zine", "<b>Bold</b> Zine", "Sample Zine")
    desk("publish")
    assert f"url=../zine/{kept.name}" in merged.read_text("utf-8")


def test_a_running_game_shows_the_powers_still_in_it(desk):
    desk.load(
        "game,power,result,1901,1902\n1986A,Austria,eliminated,2,0\n1986A,Italy,,5,7\n", "b.csv"
    )
    desk("publish")
    assert [row[:2] for row in desk.site.rows("1986A")[:2]] == [
        ["Austria", "eliminated"],
        ["Italy", ""],
    ]


def test_a_game_keeps_its_page_when_it_gets_a_number(desk):
    desk("publish")
    page = desk.site.page("Mystery Game")
    desk.load("game,also\n1986Q,Mystery Game\n", "numbered.csv")
    desk("publish")
    assert desk.site.page("1986Q") == page


def test_a_forgotten_person_leaves_no_page_and_no_trace(desk):
    desk("edition", "freeze", "calhamer")
    desk("publish")
    pages = desk.site.page("Ann Abel"), desk.site.page("Anne Able")
    desk("merge", "Anne Able", "Ann Abel")
    desk("forget", "Ann Abel", "--yes")
    desk("publish")
    assert not any(page.exists() for page in pages)
    for trace in ("Ann Abel", "Anne Able", "annabel"):
        assert desk.site.mentions(trace) == []
    assert desk.site.broken_links() == []


def test_a_list_shows_its_editions_and_the_movement_since(desk):
    desk("edition", "freeze", "calhamer", "--as-of", "1987-06")
    desk("publish")
    assert ["2", "Ann Abel *", "0.50"] in [
        r[:3] for r in desk.site.rows("Calhamer point count, edition 1")
    ]
    assert "Edition 1" in desk.site.text("Calhamer point count")
    assert "since 1987-06-30" in desk.site.text("Calhamer point count")
    assert desk.site.rows("Calhamer point count")[0] == [
        "1",
        "Ann Abel *",
        "1.50",
        "2",
        "1",
        "1",
        "+1",
        "+1.00",
    ]


def test_voters_are_nowhere(desk):
    votes = "".join(f"Voter Number{n},Sample Zine,1,Zine Poll,1988,marco\n" for n in range(5))
    desk.load(f"voter,entry,place,poll,year,method\n{votes}", "ballots.csv")
    desk("publish")
    assert desk.site.rows("Zine Poll 1988")[0][:3] == ["1", "Sample Zine", "15"]
    assert desk.site.mentions("Voter Number") == []


def test_long_tables_run_over_several_pages(desk, monkeypatch):
    monkeypatch.setattr(writer, "ROWS_A_PAGE", 1)
    desk("publish")
    folder = desk.site.folder
    assert len(list(folder.glob("list/calhamer.*html"))) == 9
    assert desk.site.rows("Ann Abel: games")[0][0] == "1985AA"
    assert desk.site.rows("Gil Gamma: games run")[0][0] == "1985B"
    assert desk.site.broken_links() == []


def test_a_very_long_game_runs_over_several_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(replay, "PHASES_A_PAGE", 2)
    site = published(tmp_path, RAW, read_settings())
    page = site.page("1983X")
    pages = [page, *sorted(page.parent.glob(f"{page.stem}.moves*.html"))]
    phases = [re.findall(r'class="phase" id="(\w+)"', p.read_text("utf-8")) for p in pages]
    assert phases == [["W1906A", "end"], ["S1906M", "F1906M"]]
    assert f'{pages[1].name}#F1906M">See it on the board' in page.read_text("utf-8")
    assert site.broken_links() == []


def test_a_game_with_endless_sources_lists_only_some(desk, monkeypatch):
    monkeypatch.setattr(games, "_MOST_SOURCES", 1)
    for n in range(2):
        desk.load(f"game,source\n1985B,Sample Zine {n}\n", f"cited{n}.csv")
    desk("publish")
    assert "And 2 more." in desk.site.text("1985B")


def test_a_publish_that_fails_leaves_the_old_site(desk, monkeypatch):
    desk("publish")
    before = snapshot(desk.site.folder)
    desk("rename", "Ann Abel", "Ann Zabel")

    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writer.Writer, "assets", full)
    assert "No space left" in desk("publish", code=1).err
    assert snapshot(desk.site.folder) == before


def test_an_empty_archive_makes_a_site_and_none_is_refused(dip):
    assert "no archive" in dip("publish", code=1).err
    assert not (dip.folder / "site").exists()
    dip.load("zine,publisher\nSample Zine,\n")
    dip("publish")
    assert "games/index.html" not in (dip.folder / "site" / "index.html").read_text("utf-8")


def test_settings_give_the_title_and_choose_the_lists(desk):
    desk.write(
        "config/ours.toml", 'scoring = "calhamer"\ntitle = "Double points"\n[constants]\nwin = 2\n'
    )
    desk.write("config/site.toml", 'title = "Our <Zine>"\nlists = ["ours.toml"]\n')
    desk("publish", "--settings", "config/site.toml")
    assert "<title>Our &lt;Zine&gt;</title>" in desk.site.page("Our <Zine>").read_text("utf-8")
    assert ["Double points", "1 of 9", "3.00"] in desk.site.rows("Ann Abel")
    assert desk.site.mentions("Influential") == []


def test_a_site_can_do_without_lists(desk):
    desk.write("site.toml", "lists = []\n")
    desk("publish")
    assert not (desk.site.folder / "lists").exists()
    assert desk.site.broken_links() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('titel = "x"', "no setting 'titel'"),
        ("title = 1985", "text in quotes"),
        ('lists = "ipr"', "write lists like"),
        ('lists = ["calhammer"]', "calhamer"),
        ("title = Our Zine", "not TOML"),
    ],
)
def test_bad_settings_are_named_before_anything_is_done(dip, text, cause):
    dip.write("site.toml", text)
    error = dip("build", code=1).err
    assert error.startswith("site.toml")
    assert cause in error
    assert not dip.db.exists()


def test_a_saved_board_says_when_it_is_invented(dip, invented):
    game = re.search(
        r'on record in <a href="[^"]*">(\w+)', (invented.folder / "index.html").read_text("utf-8")
    )[1]
    dip(
        "--db",
        str(invented.folder.parent / "archive.duckdb"),
        "position",
        game,
        "--save",
        "new/b.svg",
    )
    assert "(an invented game)" in (dip.folder / "new" / "b.svg").read_text("utf-8")


def test_chart_saves_a_games_centres(desk):
    desk("chart", "centres", "85 aa", "--out", "charts/game.svg")
    texts = list(ElementTree.parse(desk.folder / "charts" / "game.svg").getroot().itertext())
    assert "1985AA: centres by year" in texts
    assert {"Austria", "Turkey", "1901", "1902"} <= set(texts)


@pytest.mark.parametrize(
    "chart",
    [
        "leaders strength",
        "leaders ipr",
        "race calhamer",
        "powers",
        "growth",
        "lengths",
        "partners",
        "years",
    ],
)
def test_chart_draws_each_kind_and_says_when_it_is_invented(dip, invented, chart):
    dip(
        "--db", invented.folder.parent / "archive.duckdb", "chart", *chart.split(), "--out", "c.svg"
    )
    drawn = (dip.folder / "c.svg").read_text("utf-8")
    assert len(re.findall('role="graphics-symbol"', drawn)) > 7
    assert "invented" in drawn


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["centres"], 2, "is of a game"),
        (["powers", "Italy"], 2, "leave out 'Italy'"),
        (["openings", "Narnia"], 2, "not one of the seven"),
        (["openings", "Italy"], 1, "too little"),
        (["centres", "1985B"], 1, "too little"),
        (["career", "Zed Secretive"], 1, "Zed Secretive"),
    ],
)
def test_chart_says_why_it_cannot(desk, arguments, code, cause):
    assert cause in desk("chart", *arguments, "--out", "c.png", code=code).err
    assert not (desk.folder / "c.png").exists()


def test_a_site_worked_out_in_parts_is_the_same(desk, monkeypatch):
    def pages():
        desk("publish")
        return {page: page.read_bytes() for page in desk.site.pages()}

    whole = pages()
    monkeypatch.setattr("dipstats.registry.site._SEATED_AT_ONCE", 4)
    monkeypatch.setattr("dipstats.registry.site._CHARTS_AT_ONCE", 1)
    monkeypatch.setattr("dipstats.reports.site.careers._PEOPLE_AT_ONCE", 3)
    assert pages() == whole
    assert ["Hal Hunt", "2"] in desk.site.rows("Ann Abel")
