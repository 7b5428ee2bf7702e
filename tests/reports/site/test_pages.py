import csv
import re

import pytest

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.mark.parametrize("name", ["small", "real", "invented"])
def test_every_link_resolves(name, request):
    site = request.getfixturevalue(name)
    assert len(site.pages()) > 20
    assert site.broken_links() == []


@pytest.mark.parametrize("name", ["small", "real", "invented"])
def test_no_page_shows_a_gap_as_a_word_or_an_empty_section(name, request):
    for page in request.getfixturevalue(name).pages():
        text = page.read_text("utf-8")
        assert not re.search(r">\s*(None|nan|null)\b|</h2>\s*</section>|json\">\[\]<", text), page


def test_a_game_shows_each_seat_in_order(small):
    assert "Drawn by Austria and England." in small.text("1985AA")
    rows = small.rows("1985AA")
    assert ["Austria", "Ann Abel", "draw", "17"] in rows
    assert ["France", "Gus Gray dropped Fall 1902 Hal Hunt standby", "eliminated", "0"] in rows
    assert ["Russia", "6", "4"] in rows


def test_a_game_known_by_number_alone_shows_no_more(small):
    page = small.page("1966Cf").read_text("utf-8")
    assert "<table" not in page
    assert "assets/vega" not in page
    assert "Sample Zine" in page
    assert "Verdict: unchecked" in small.text("1966Cf")


def test_a_player_has_each_game_with_its_points(small):
    rows = small.rows("Ann Abel")
    assert [
        "1985B",
        "England",
        "won",
        "",
        "1.00",
        "original",
        "5 Jan 1988",
        "<b>Bold</b> Zine",
    ] in rows
    assert [
        "1985AA",
        "Austria",
        "2-way draw",
        "17",
        "0.50",
        "original",
        "2 Mar 1987",
        "Sample Zine",
    ] in rows
    assert ["Calhamer point count", "1 of 9", "1.50"] in rows
    assert ["Hal Hunt", "2"] in rows
    assert small.text("Ann Abel").partition("Draw partners")[2] == " Player Draws Søren Blübaum 1"


def test_a_player_who_left_does_not_take_the_seats_result(small):
    assert ["1985AA", "France", "dropped Fall 1902"] in [row[:3] for row in small.rows("Gus Gray")]
    assert "elimination" not in small.text("Gus Gray")


def test_a_gm_has_the_games_that_they_ran(small):
    assert [row[0] for row in small.rows("Gil Gamma")] == ["1985AA", "1985B"]


def test_a_record_of_wins_alone_says_that_losses_may_be_missing(small):
    assert "losses may be missing" in small.text("Anne Able")
    assert "losses may be missing" not in small.text("Ann Abel")


def test_players_of_a_running_anonymous_game_are_nowhere(small):
    assert small.mentions("Secretive") == []
    assert "1990Arb32" not in small.text("Ann Abel")
    assert "Ann Abel" not in small.text("1990Arb32")
    assert "secret until it ends" in small.text("1990Arb32")


def test_names_stay_text(small):
    assert HOSTILE in small.text(HOSTILE)
    assert {path.suffix for path in small.mentions("<img src=x")} == {".csv"}
    with (small.folder / "list" / "calhamer.csv").open(encoding="utf-8") as file:
        scores = {row["player"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores["'=1+1"] == 0
    assert scores["Ann Abel"] == 1.5


def test_file_names_are_plain_and_differ_on_any_disk(small):
    names = [path.relative_to(small.folder).as_posix() for path in small.folder.rglob("*")]
    assert all(re.fullmatch(r"[a-z0-9./-]+", name) for name in names)
    assert small.page("1966CF") != small.page("1966Cf")
    assert not any("abel" in name for name in names)


def test_the_real_record_says_when_it_can_rate_nobody(real):
    text = real.text("DragonsTooth (a reconstruction)")
    assert "Nobody can be rated" in text
    assert "DragonsTooth player ratings (Diplomacy World 39)" in text
    assert "<figure" not in real.page("DragonsTooth (a reconstruction)").read_text("utf-8")


def test_the_real_record_shows_wins_conflicts_and_errata(real):
    assert [row[2] for row in real.rows("James Wall") if row[0][:2] == "19"] == ["won", "won"]
    assert "The sources disagree" in real.text("1967AJ")
    assert "687" in real.text("DragonsTooth Great Power ratings").partition("Errata")[2][:400]
    assert any(row[0] == "Influential Player Rankings" for row in real.rows("Kathy Byrne"))
    assert real.mentions("Invented data") == []


def test_every_invented_page_and_sheet_says_so(invented):
    for page in invented.pages():
        assert "Invented data." in page.read_text("utf-8"), page
    for sheet in invented.folder.rglob("*.csv"):
        assert sheet.read_text("utf-8").partition("\n")[0].endswith(",invented"), sheet


def test_dragonstooth_is_always_called_a_reconstruction(invented):
    pages = [path for path in invented.mentions("DragonsTooth") if path.suffix == ".html"]
    assert len(pages) > 10
    for page in pages:
        assert not re.search(r"DragonsTooth(?!.{1,7}reconstruction)", page.read_text("utf-8")), page


def test_each_list_keeps_its_own_decimals(real):
    firsts = [row for row in real.rows("Lists") if row[:2] == ["1", "James Wall"]]
    assert [row[2] for row in firsts] == ["2.00", "2.0"]


def test_lists_that_rate_nobody_share_one_notice(real):
    assert real.text("Lists").count("Nobody can be rated") == 1


def test_the_front_page_adds_printed_leaders_where_few_lists_rate_anybody(real):
    assert ["1", "Kathy Byrne", "11.4"] in real.rows("The Diplomacy Record")
    assert "As printed in Diplomacy World 39" in real.text("The Diplomacy Record")


def test_a_game_known_by_its_winner_shows_no_empty_seats(real):
    assert real.rows("1983W") == [["England", "Stephen Wilcox", "won"]]
    assert "other powers is not on record" in real.text("1983W")
    assert ["1983W", "England won", "Stephen Wilcox", "by 1985"] in [
        row[:4] for row in real.rows("The games of 1983")
    ]


def test_one_years_centres_stand_beside_the_players(real):
    assert real.rows("1983X")[0] == ["Austria", "Edi Birsan", "10"]
    assert "Centres, 1906" in real.text("1983X")


def test_the_games_with_a_board_are_listed(real):
    assert {row[0] for row in real.rows("Games on the board")} == {
        *("1983X", "1985AA", "1985AB", "1990HWrb32", "1991AJ", "1991HCrb32", "Nonsuch")
    }


def test_games_in_play_are_kept_apart_from_results(real):
    results, _, playing = real.text("Edi Birsan").partition("In play when last reported")
    assert "1968AC" in results
    assert "1983X" not in results
    assert "1983X" in playing


def test_a_players_tiles_account_for_every_game(invented):
    for page in (invented.folder / "player").glob("*.html"):
        tiles = page.read_text("utf-8").partition('class="tiles"')[2].partition("</dl>")[0]
        games, *parts = map(int, re.findall(r"<dd>(\d+)", tiles) or [0])
        assert not parts or sum(parts) >= games, page  # One may hold two seats in a game.


def test_a_players_years_are_those_known_and_not_those_of_the_report(real):
    assert real.text("James Wall").startswith("Player · 1982\u20131983 ")


def test_the_registry_counts_nought_as_nought(small):
    assert ["1985", "2", "0", "1", "1", "0"] in small.rows("The registry")
