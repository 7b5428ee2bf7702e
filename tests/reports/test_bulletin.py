import re

import pytest

from dipstats.registry import storage
from dipstats.registry.games import public_games
from dipstats.registry.records import Seat

GAMES = """
    1983A  Zine: Sample Zine. GM: Gina Marsh. Started: 1983-01-10. Finished: 1984-06-05.
           A: Ann Abel (out F02). E: Ed Eames. F: Fay Ford. G: Gus Gray. I: Ida Innes.
           R: Rob Ross, Sr. (dro F01), Hal Hunt (won F02). T: Tom <i>Tate</i>.

           01  02
       A    5   0
       R    6  18

    1983Z  Started: 1983-09. Finished: 1984-07-01. E: ? (draw). F: ? (draw). R: ? (draw).

    1983AA  Started: 1983-11. Finished: 1984. E: Ed Eames (won).

    1983AB  Finished: 1984-08. Irregular: all players local. I: Ida Innes (won).

    1983AC  Status: abandoned. Finished: 1984-09.

    1983Arb32  Finished: 1984-10. Turkey: Tom Tate (won).

    1984Brb32  Started: 1984-02-01. Austria: Secret Sam.

    1985A  Zine: Second Zine. A: Ann Abel.
"""
LATE_RESULT = "1985A  Finished: 1986. A: Ann Abel (won)."


@pytest.fixture
def desk(dip):
    dip.load(GAMES, "games.txt")
    return dip


def section(text, heading):
    """The lines under a heading of the text bulletin, with their spacing tidied."""
    body = text.split(f"\n{heading}\n{'-' * len(heading)}\n")[1].split("\n\n\n")[0]
    return [" ".join(line.split()) for line in body.splitlines() if line.strip("- ")]


def numbers(text, heading):
    return [line.split()[0] for line in section(text, heading) if re.match(r"19\d\d[A-Z]", line)]


def held(db):
    with storage.reading(db) as archive:
        return {game.name: game for game in public_games(archive)}


def test_a_period(desk):
    text = desk("bulletin", "--from", "1984", "--to", "1984").out
    assert numbers(text, "New games") == ["1984Brb32"]
    assert numbers(text, "Finished games") == [
        *("1983A", "1983Z", "1983AA", "1983AB", "1983AC", "1983Arb32")
    ]
    assert "R: Rob Ross, Sr. (dro F01), Hal Hunt (won F02)." in text
    assert "       01  02\n    A   5   0\n    R   6  18\n" in text
    assert section(text, "Winners")[1:] == [
        "1983A Russia *Hal Hunt",
        "1983AA England Ed Eames",
        "1983AB Italy Ida Innes irregular",
        "1983Arb32 Turkey Tom Tate Gunboat",
        "* = standby",
    ]
    assert section(text, "Results") == [
        "result regular irregular variant",
        "wins 2 1 1",
        "3-way draws 1 0 0",
        "abandoned 1 0 0",
    ]
    powers = section(text, "Powers")
    assert powers[1:5] == ["England 1 1.33", "Russia 1 1.33", "France 0 0.33", "Austria 0 0.00"]
    assert "3 games counted, 3 left out" in text


def test_a_period_includes_its_ends_and_says_what_it_could_not_place(desk):
    desk.load("Nonsuch  A: Ann Abel (won).", "more.txt")
    text = desk("bulletin", "--from", "5 June 1984", "--to", "1984-07-01").out
    assert numbers(text, "Finished games") == ["1983A", "1983Z"]
    assert "Left out for want of a date: 1 start and 1 result." in text


@pytest.mark.parametrize("layout", ["text", "markdown", "html"])
def test_printing_changes_nothing_and_keeps_secrets(desk, layout):
    before = desk.db.read_bytes()
    outcome = desk("bulletin", "--format", layout)
    assert "1984Brb32" in outcome.out
    assert "Secret Sam" not in outcome.out
    assert "Austria: ?" not in outcome.out
    assert "--record makes it issue 1" in outcome.err
    assert desk.db.read_bytes() == before


def test_the_page_is_escaped_and_stands_alone(desk):
    page = desk("bulletin", "--format", "html", "--title", "<script>").out
    assert "Tom &lt;i&gt;Tate&lt;/i&gt;" in page
    assert not re.search(r"<i>|<script|<link|src=|url\(", page)


def test_issues_follow_one_another_and_can_be_printed_again(desk):
    first = desk("bulletin", "--record", "--issue", "63", "--date", "March 1985").out
    assert "Issue 63, 1985-03\n" in first
    assert desk("bulletin", "--issue", "63").out == first
    assert section(desk("bulletin").out, "Finished games") == ["None."]
    assert "no start or result" in desk("bulletin", "--record", code=1).err

    desk.load(LATE_RESULT, "late.txt")
    assert "recorded already" in desk("bulletin", "--record", "--issue", "63", code=1).err
    second = desk("bulletin", "--record").out
    assert (numbers(second, "New games"), numbers(second, "Finished games")) == ([], ["1985A"])
    game = held(desk.db)["1985A"]
    assert (game.start_issue, game.issue) == (63, 64)
    assert "The latest is 64" in desk("bulletin", "--issue", "65", code=1).err


def test_recording_is_one_change_that_undo_reverts_and_an_import_respects(desk):
    desk("bulletin", "--record", "--to", "1984-06")
    assert [name for name, game in held(desk.db).items() if game.issue] == ["1983A"]
    desk.load(GAMES, "games.txt")
    assert held(desk.db)["1983A"].issue == 1
    desk("undo")
    assert not any(game.issue or game.start_issue for game in held(desk.db).values())
    desk("bulletin", "--issue", "1", code=1)


def test_a_disputed_result_is_held_back(desk):
    desk.load("1983AA  F: Fay Ford (won).", "other.txt")
    text = desk("bulletin", "--record").out
    assert numbers(text, "Held back") == ["1983AA"]
    assert "1983AA" not in numbers(text, "Finished games") + numbers(text, "Winners")
    assert "England 0 0.33" in section(text, "Powers")
    assert held(desk.db)["1983AA"].issue is None
    assert desk("bulletin", "--issue", "1").out == text


@pytest.mark.parametrize("layout", ["text", "markdown", "html"])
def test_a_whole_bulletin_imports_as_the_same_games(desk, layout):
    printed = desk("bulletin", "--record", "--date", "1985-03-02", "--format", layout).out
    desk.write("issue", printed)
    desk("--db", "copy.duckdb", "import", "issue")
    original, copy = held(desk.db), held(desk.folder / "copy.duckdb")
    for game in (*original.values(), *copy.values()):
        game.game_id, game.citations = None, []
        game.seats = {power: seat for power, seat in game.seats.items() if seat != Seat()}
    assert copy == original
    assert (
        desk("--db", "copy.duckdb", "bulletin", "--issue", "1", "--format", layout).out == printed
    )
    assert "conflict" not in desk("import", "issue").err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", "1985", "--to", "1984"], "later than"),
        (["--from", "02/03/1985"], "could be swapped"),
        (["--to", "soon"], "not a date"),
        (["--issue", "1", "--from", "1984"], "leave out --from"),
        (["--date", "1985"], "needs --record"),
    ],
)
def test_wrong_calls(desk, options, cause):
    assert cause in desk("bulletin", *options, code=2).err


def test_recording_makes_no_archive(dip):
    assert "no archive" in dip("bulletin", "--record", code=1).err
    assert not dip.db.exists()
