import html
import re
from dataclasses import replace
from pathlib import Path

import pytest

from dipstats.cli.importing import run_import
from dipstats.invented.folder import simulate
from dipstats.invented.shape import Shape
from dipstats.reports.site.publish import publish
from dipstats.reports.site.settings import demo_settings, read_settings

RAW = Path(__file__).parents[3] / "data" / "raw"

QUOTED = '"""</script><img src=x onerror=alert(1)>"""'  # so that a sheet takes it as a name

# Invented people and games. 1966CF and 1966Cf are two games; the Gunboat game is still running.
SHEET = f"""\
game,power,player,to,left,result,centres,zine,gm,finished,variant,1901,1902
1985AA,Austria,Ann Abel,,,draw,17,Sample Zine,Gil Gamma,1987-03-02,,5,9
1985AA,England,Søren Blübaum,,,draw,17,,,,,4,8
1985AA,France,Gus Gray,F1902,dropped,,,,,,,,
1985AA,France,Hal Hunt,,,eliminated,0,,,,,5,3
1985AA,Germany,{QUOTED},,,eliminated,0,,,,,5,4
1985AA,Italy,../x,,,eliminated,0,,,,,4,3
1985AA,Russia,=1+1,,,eliminated,0,,,,,6,4
1985AA,Turkey,Pat O'Neill,,,eliminated,0,,,,,4,3
1985B,Austria,Søren Blübaum,,,lost,,<b>Bold</b> Zine,Gil Gamma,1988-01-05,,,
1985B,England,Ann Abel,,,won,,,,,,,
1985B,France,Hal Hunt,,,lost,,,,,,,
1985B,Germany,=1+1,,,lost,,,,,,,
1985B,Italy,../x,,,lost,,,,,,,
1985B,Russia,{QUOTED},,,lost,,,,,,,
1985B,Turkey,Pat O'Neill,,,lost,,,,,,,
1966CF,Italy,Anne Able,,,won,,,,1968,,,
1966Cf,,,,,,,Sample Zine,,,,,
1990Arb32,Austria,Zed Secretive,,,,,Sample Zine,,,Gunboat,,
1990Arb32,England,Ann Abel,,,,,,,,,,
Mystery Game,,,,,,,Sample Zine,,,,,
"""


class Site:
    """A published folder, read as its reader would see it."""

    def __init__(self, folder):
        self.folder = folder

    def pages(self):
        return sorted(self.folder.rglob("*.html"))

    def page(self, heading):
        wanted = f"<h1>{heading}</h1>"
        (found,) = (p for p in self.pages() if wanted in html.unescape(p.read_text("utf-8")))
        return found

    def text(self, heading):
        main = self.page(heading).read_text("utf-8").partition("<main")[2].partition("</main>")[0]
        return words(re.sub(r"<(script|svg).*?</\1>", "", main.partition(">")[2], flags=re.S))

    def rows(self, heading):
        found = re.findall(r"<tr>(<td.*?)</tr>", self.page(heading).read_text("utf-8"))
        return [[words(cell) for cell in re.findall(r"<td.*?</td>", row)] for row in found]

    def mentions(self, text):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return [path for path in files if text.lower() in path.read_text("utf-8").lower()]

    def broken_links(self):
        broken = []
        for page in self.pages():
            text = page.read_text("utf-8")
            for target in set(re.findall(r'<[^<>]* (?:href|src)="(?!data:)([^"]*)"', text)):
                name, _, anchor = target.partition("#")
                path = page.parent / name if name else page
                if not path.is_file() or (
                    anchor and f'id="{anchor}"' not in path.read_text("utf-8")
                ):
                    broken.append((page, target))
        return broken


def words(markup):
    return " ".join(
        html.unescape(
            re.sub(r"<[^>]*>", "", re.sub(r"<(br|/d[td]|/t[dh]|/h2)>", " ", markup))
        ).split()
    )


def published(folder, source, settings):
    run_import(folder / "archive.duckdb", [source])
    publish(folder / "archive.duckdb", folder / "site", settings)
    return Site(folder / "site")


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "games.csv").write_text(SHEET, "utf-8")
    (folder / "aliases.csv").write_text("kind,name,same as\nperson,Harold Huntsman,Hal Hunt\n")
    return published(tmp_path_factory.mktemp("small-site"), folder, read_settings())


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    return published(tmp_path_factory.mktemp("real"), RAW, read_settings())


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    folder = tmp_path_factory.mktemp("invented")
    simulate(Shape(200, seed=3, with_moves=6), folder / "sheets")
    settings = replace(demo_settings(), under_the_record=False)
    return published(folder, folder / "sheets", settings)


@pytest.fixture
def desk(dip):
    """The command line, with the small sheet imported."""
    dip.load(SHEET)
    dip.site = Site(dip.folder / "site")
    return dip
