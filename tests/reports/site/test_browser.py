import os
import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect, sync_playwright

from dipstats.reports.site import search

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a page. Any complaint in the console, dialog or use of the network fails the test."""
    faults, tabs = [], []

    def open_page(path, anchor="", **options):
        tabs.append(tab := browser.new_page(**options))
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        tab.goto(path.as_uri() + anchor)
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert faults == []


def first_match(tab, typed):
    tab.get_by_role("combobox", name="Search").fill("")
    expect(tab.get_by_role("listbox")).to_be_hidden()
    tab.get_by_role("combobox", name="Search").fill(typed)
    return tab.get_by_role("listbox").locator("li").first


def test_search_forgives_case_accents_aliases_and_short_numbers(visit, small):
    tab = visit(small.folder / "index.html")
    for typed, found in {
        "soren": "Søren Blübaum",
        "BLÜB": "Søren Blübaum",
        "blubaum SØ": "Søren Blübaum",
        "huntsman": "Hal Hunt",
        "oneill": "Pat O'Neill",
        "O’Neill": "Pat O'Neill",
        "85 AA": "1985AA",
        "1985-b": "1985B",
        "1966Cf": "1966Cf",
        "1966CF": "1966CF",
        "myst": "Mystery Game",
        "sample z": "Sample Zine",
        "onerror": "</script><img src=x onerror=alert(1)>",
        "secretive": "No player, game or zine",
    }.items():
        expect(first_match(tab, typed)).to_contain_text(found)


def test_search_reaches_across_the_blocks_of_its_index(visit, desk, monkeypatch):
    monkeypatch.setattr(search, "BLOCK", 3)
    desk("publish")
    tab = visit(desk.site.page("1985B"))
    for name in ("Ann Abel", "Anne Able", "Gil Gamma", "Sample Zine", "1990Arb32", "Mystery Game"):
        expect(first_match(tab, name)).to_contain_text(name)


def test_search_works_by_keyboard(visit, small):
    tab = visit(small.page("1985B"))
    tab.keyboard.press("/")
    tab.keyboard.type("an")
    expect(tab.get_by_role("option")).to_contain_text(["Ann Abel", "Anne Able"])
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("Anne Able")


def test_a_heading_sorts_figures_as_figures_with_the_unknown_last(visit, small):
    tab = visit(small.page("1985AA"))
    seats = tab.locator("table").first
    seats.get_by_role("button", name="Centres").click()
    expect(seats.locator("td:last-child")).to_have_text(["17", "17", "0", "0", "0", "0", "0"])
    tab = visit(small.page("Sample Zine"))
    for order in ("ascending", "descending"):
        tab.get_by_role("button", name="Finished").click()
        expect(tab.locator("th[aria-sort]")).to_have_attribute("aria-sort", order)
        expect(tab.locator("td").first).to_have_text("1985AA")


def test_sorting_a_list_orders_all_its_rows(visit, invented):
    tab = visit(invented.folder / "list" / "calhamer.html")
    tab.get_by_role("button", name="Games", exact=True).click()
    games = list(map(int, tab.locator("main td:nth-child(4)").all_inner_texts()))
    assert min(games) < 10 < max(games)
    assert games == sorted(games, reverse=True)


def test_stepping_through_a_game_marks_the_disagreement(visit, real):
    tab = visit(real.page("1983X"))
    shown, scene = tab.locator(".phase:visible"), tab.locator(".scene")
    expect(shown).to_contain_text("Last position")
    last = scene.inner_html()
    tab.get_by_role("button", name="Previous phase").click()
    expect(shown).to_contain_text("Winter 1906 adjustments")
    tab.keyboard.press("ArrowLeft")
    expect(shown).to_contain_text("The record differs.")
    expect(shown).to_contain_text("A BUL - CON")
    assert scene.inner_html() != last
    assert tab.url.endswith("#F1906M")
    tab.reload()
    expect(shown).to_contain_text("Fall 1906 moves")


def test_each_kind_of_chart_is_drawn_and_fits_a_phone(visit, small, real, invented):
    seen = set()
    for page in (*small.pages(), *real.pages(), *invented.pages()):
        kinds = {
            part.partition('"')[0] for part in page.read_text("utf-8").split('data-kind="')[1:]
        }
        if kinds - seen:
            seen |= kinds
            tab = visit(page, viewport={"width": 375, "height": 700})
            for chart in tab.locator(".chart").all():
                expect(chart.locator(".role-mark path").first).to_be_attached()
            assert tab.evaluate("document.documentElement.scrollWidth") == 375, page
            tab.close()
    assert len(seen) >= 14


def test_charts_follow_a_dark_screen(visit, small):
    label = visit(small.page("1985AA"), color_scheme="dark").locator(".role-axis-label text").first
    expect(label).to_have_css("fill", "rgb(162, 167, 173)")


def test_tables_and_orders_read_without_scripts(visit, real):
    tab = visit(real.page("1983X"), java_script_enabled=False)
    expect(tab.get_by_role("link", name="Edi Birsan")).to_be_visible()
    expect(tab.locator("svg.board")).to_be_visible()
    expect(tab.locator(".search")).to_be_hidden()
    tab.locator("#F1906M summary").click()
    expect(tab.locator("#F1906M li", has_text="A BUL - CON").first).to_be_visible()


def test_a_saved_chart_draws_offline(visit, desk):
    desk("chart", "leaders", "calhamer", "--out", "leaders.html")
    expect(visit(desk.folder / "leaders.html").locator("svg")).to_contain_text("Ann Abel")


def test_a_rank_leads_to_its_row_under_headings_that_stay_in_sight(visit, invented):
    tab = visit(invented.folder / "list" / "calhamer.html", viewport={"width": 1200, "height": 400})
    link = tab.locator("tbody a").last
    name = link.inner_text()
    link.click()
    tab.get_by_role("link", name="Calhamer point count").click()
    expect(tab.locator("tr:has(:target)")).to_contain_text(name)
    expect(tab.locator("tr:has(:target)")).to_be_in_viewport()
    expect(tab.locator("th").first).to_be_in_viewport()


def test_lines_that_end_together_have_names_that_do_not_overlap(visit, small):
    names = visit(small.page("1985AA")).locator(".role-mark text")
    expect(names).to_have_count(7)
    tops = sorted((name.bounding_box()["y"], name.text_content()) for name in names.all())
    assert [name for _, name in tops] == ["Aus", "Eng", "Rus", "Ger", "Tur", "Ita", "Fra"]
    assert all(below - above > 8 for (above, _), (below, _) in pairwise(tops))
