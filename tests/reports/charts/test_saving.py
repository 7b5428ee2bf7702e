from datetime import date
from xml.etree import ElementTree

import altair as alt
import pytest

from dipstats.errors import WrongCall
from dipstats.reports.charts.figures import ROWS, Kind
from dipstats.reports.charts.saving import save

HOSTILE = "</script><b>&\\b"


@Kind
def bars():
    return alt.Chart(ROWS).mark_bar().encode(x="score:Q", y="name:N")


def figure(name=HOSTILE):
    return bars([{"name": name, "score": 3, "day": date(1985, 3, 2)}], f"About {name}")


def test_a_name_stays_text_in_svg(tmp_path):
    save(figure(HOSTILE + "\x07"), tmp_path / "chart.svg")
    assert HOSTILE in ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()


def test_a_page_needs_no_network_and_no_name_ends_its_script(tmp_path):
    save(figure(), tmp_path / "chart.html")
    page = (tmp_path / "chart.html").read_text("utf-8")
    assert page.count("</script>") == 2
    assert "<script src" not in page


def test_png(tmp_path):
    save(figure(), tmp_path / "chart.PNG")
    assert (tmp_path / "chart.PNG").read_bytes().startswith(b"\x89PNG")


def test_another_ending_is_refused(tmp_path):
    with pytest.raises(WrongCall, match=r"\.svg, \.png or \.html"):
        save(figure(), tmp_path / "chart.gif")
