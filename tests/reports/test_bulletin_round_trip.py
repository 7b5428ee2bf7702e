"""Whatever a bulletin prints, `import` reads back as the same facts."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dipstats.ingest import game_report
from dipstats.registry import storage
from dipstats.registry.batch import Batch
from dipstats.registry.bulletins import Issue
from dipstats.registry.chains import settled
from dipstats.registry.enter import enter_games
from dipstats.registry.games import public_games
from dipstats.registry.intake import Intake
from dipstats.registry.numbers import letters_of
from dipstats.registry.powers import STANDARD
from dipstats.registry.records import Citation, Game, Seat, Tenure
from dipstats.reports.bulletin.bulletin import Bulletin, Section
from dipstats.reports.bulletin.page import as_html
from dipstats.reports.bulletin.text import as_markdown, as_text
from dipstats.reports.bulletin.wording import finish_report, start_report

ISSUE = 64
AWKWARD = [
    *("Rob Ross, Sr.", "Rob Ross, Sr", "J. Ron Brown", "Mari St. Cyr", "Dave B.", "Malcolm B"),
    *("Zoë Müller", "Ann Abel (II)", 'Robert "Bob" Ross', "Abel, Ann", "CD", "?", "*Star", "E"),
    *("A: B", "Tom Tate. E: Ed", "Ed (won F06)", "Fay & Gus", "Ida; Ivy", "Hal Hunt.", "Sr."),
    *("<b>&amp;</b>", "```", "1984ZZ", "Issue 3", "Winners", "x. Irregular.", "no", "01 02", "---"),
]
texts = st.sampled_from(AWKWARD) | st.text('AEab I.,:;"()*&?-é1<', min_size=1, max_size=12).map(
    lambda text: " ".join(text.split())
).filter(bool)
long_texts = st.lists(texts, min_size=1, max_size=12).map(" ".join)
dates = st.sampled_from([None, "1984", "1984-03", "1984-03-02"])
seasons = st.sampled_from([None, "S1902", "F1903", "W1904", "1905", "F2103"])


@st.composite
def chains(draw, holders):
    chain = []
    for place in range(draw(st.integers(0, 3))):
        until = draw(seasons)
        chain.append(
            Tenure(
                draw(st.none() | texts if holders == "players" else texts),
                since=draw(seasons),
                until=until,
                reason=draw(st.sampled_from([None, "dropped", "resigned"])),
                standby=holders == "players" and draw(st.booleans()),
                shared=holders != "zines" and place > 0 and draw(st.booleans()),
            )
        )
    return settled(chain)


@st.composite
def seats(draw, result, years):
    seat = Seat(draw(chains("players")), result)
    seat.chart = {y: draw(st.integers(1, 20)) for y in years if draw(st.integers(0, 5))}
    if result == "eliminated":
        seat.centres, seat.out = 0, draw(st.sampled_from([None, 1904, 2104]))
    elif result is None:
        seat.out = draw(st.sampled_from([None, 1904]))
    elif result != "lost":
        seat.centres = draw(st.none() | st.integers(1, 20))
    return seat


@st.composite
def games(draw):
    game = Game(draw(st.sampled_from(["1984ZZ", "1984A", "Glory Road #1", "Glory: Road", "7 Up"])))
    powers = STANDARD
    if draw(st.booleans()):
        game.variant = "V " + draw(texts)
        own = st.sampled_from(["U.S.A.", "Pan-Arab League", "St. Lucia", "Soviet Russia", "Russia"])
        powers = draw(st.just(STANDARD) | st.lists(own | texts, min_size=2, unique=True))
    game.zines, game.gms = draw(chains("zines")), draw(chains("gms"))
    game.label, game.rules = draw(st.none() | texts), draw(st.none() | texts)
    game.irregular, game.note = draw(st.none() | long_texts), draw(st.none() | long_texts)
    game.other_names = draw(st.sampled_from([[], ["1968CQ"], ["1968CQ", "Old Name"]]))
    game.started, game.last_season = draw(dates), draw(seasons)
    game.anonymous = draw(st.sampled_from([None, True]))
    if dated := draw(dates):
        game.citations = [Citation(draw(texts), dated)]
    victors = draw(st.lists(st.sampled_from(powers), unique=True, max_size=3))
    first = draw(st.sampled_from([1901, 2101]))
    years = range(first, first + draw(st.sampled_from([0, 1, 5, 25])))
    for power in powers:
        result = draw(st.sampled_from(["survived", "eliminated", "lost"])) if victors else None
        if power in victors:
            result = "won" if len(victors) == 1 else "draw"
        game.seats[power] = draw(seats(result, years))
    if victors:
        game.status, game.finished = "finished", draw(dates)
        game.conceded = (len(victors) == 1 and draw(st.booleans())) or None
        game.issue, game.start_issue = ISSUE, draw(st.sampled_from([None, 3, ISSUE]))
        _agree_with_chart(game)
    else:
        game.status = draw(st.sampled_from(["running", "orphaned", "suspended", "unknown"]))
        game.start_issue = ISSUE
    return game


def _agree_with_chart(game):
    """A chart that reaches the game's last Fall shows the final counts."""
    if game.last_season:
        year = int(game.last_season[-4:]) - game.last_season.startswith("S")
        for seat in game.seats.values():
            if seat.centres is None:
                seat.chart.pop(year, None)


def printed(layout, game):
    report = (finish_report if game.victors else start_report)(game, ISSUE)
    sections = [Section("New games", "", iter([])), Section("Finished games", "", iter([report]))]
    return "".join(layout(Bulletin("Everything", [f"Issue {ISSUE}, 1985-03"], sections, [])))


def facts(game):
    """With what goes without saying filled in."""
    blank = Seat(result="lost" if game.victors else None)
    seats = {power: seat for power, seat in game.seats.items() if seat != blank}
    return replace(game, seats=seats, status=game.status or "running")


@pytest.mark.parametrize("layout", [as_text, as_markdown, as_html])
@settings(max_examples=60)
@given(games())
def test_a_printed_game_reads_back(layout, game):
    text = printed(layout, game)
    assert game_report.fits(text)
    reading = game_report.read(text, "bulletin")
    assert (reading.problems, reading.notes) == ([], [])
    assert [facts(found) for found in reading.games] == [facts(game)]
    assert reading.entries == [Issue(ISSUE, "1985-03")]


@settings(max_examples=60)
@given(games(), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.text(max_size=3))))
def test_mangled_text_is_read_or_gives_a_message(game, edits):
    text = printed(as_text, game)
    for where, cut, typed in edits:
        at = int(where * len(text))
        text = text[:at] + typed + text[at + cut :]
    reading = game_report.read(text, "bulletin")
    assert all(problem.cause and problem.row >= 1 for problem in reading.problems)
    if reading.rejected:
        assert game_report.read(reading.rejected, "rejected").problems


@pytest.mark.parametrize("layout", ["text", "markdown", "html"])
def test_a_whole_bulletin_goes_from_one_archive_to_another(dip, layout):
    drawn = []

    @settings(max_examples=40)
    @given(games())
    def draw_games(game):
        drawn.append(replace(game, name=f"1985{letters_of(len(drawn) + 1)}", other_names=[]))

    draw_games()
    with storage.writing(dip.db, create=True) as archive, archive.change("games") as change:
        enter_games(Intake(change), Batch.of([_for_archive(game) for game in drawn]))
    dip.write("issue", dip("bulletin", "--record", "--format", layout).out)
    dip("--db", "copy.duckdb", "import", "issue")
    original = held(dip.db)
    assert len(original) == len(drawn)
    assert {game.start_issue for game in original.values()} == {1}
    assert held(dip.folder / "copy.duckdb") == original


def _for_archive(game):
    """Unreported, and with the powers in the case that an import gives them."""
    seats = {f"{power.title()} Land": seat for power, seat in game.seats.items()}
    return replace(
        game,
        issue=None,
        start_issue=None,
        seats=game.seats if set(game.seats) == set(STANDARD) else seats,
        citations=game.citations or [Citation("Test")],
    )


def held(db):
    with storage.reading(db) as archive:
        return {
            g.name: replace(facts(g), game_id=None, citations=[]) for g in public_games(archive)
        }
