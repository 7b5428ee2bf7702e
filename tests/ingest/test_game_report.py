import textwrap

import pytest

from dipstats.ingest import game_report
from dipstats.registry.bulletins import Issue
from dipstats.registry.records import Citation, Tenure


def reading(text, **options):
    return game_report.read(textwrap.dedent(text).lstrip("\n"), "reports.txt", **options)


def games(text):
    found = reading(text)
    assert found.problems == []
    return found.games


def game(text):
    (only,) = games(text)
    return only


def players(game):
    return {power: [t.name for t in seat.players] for power, seat in game.seats.items()}


def charts(game):
    return {power: seat.chart for power, seat in game.seats.items() if seat.chart}


def test_the_example(examples):
    text = (examples / "game-report.txt").read_text()
    assert game_report.fits(text)
    start, finish = games(text)
    assert (start.name, start.status) == ("1984ZY", None)
    assert players(start)["Russia"] == ["Rob Ross, Sr."]
    assert players(start)["Turkey"] == ["Tom Tate"]
    assert [(t.name, t.until) for t in finish.zines] == [
        ("Sample Zine", "F1903"),
        ("Second Zine", None),
    ]
    assert finish.seats["Italy"].players == [
        Tenure("Ida Innes", until="S1904", reason="resigned"),
        Tenure(None, standby=True),
    ]
    assert (finish.status, finish.last_season) == ("finished", "F1906")
    assert [(s.result, s.centres, s.out) for s in finish.seats.values()] == [
        ("eliminated", 0, 1904),
        ("survived", 3, None),
        ("survived", 11, None),
        ("eliminated", 0, 1905),
        ("eliminated", 0, 1906),
        ("won", 18, None),
        ("survived", 2, None),
    ]
    assert finish.seats["France"].chart[1904] == 9


def test_no_other_example_is_taken_for_a_report(examples):
    fitting = [f.name for f in examples.iterdir() if game_report.fits(f.read_text())]
    assert fitting == ["game-report.txt"]


@pytest.mark.parametrize("stop", [". ", "; ", ".  ", ",\n", ".\n    ", "\n", " ", "\t"])
def test_names_with_stops_and_initials(stop):
    names = [
        "J. Ron Brown",
        "Mari St. Cyr",
        "E. F. Gray",
        "Ron J. Brown",
        "Zoë A Müller",
        "T. Tate",
    ]
    fields = [f"{letter}: {name}" for letter, name in zip("AEFGIR", names, strict=True)]
    found = game("1985A  " + stop.join(fields) + ". T: Rob Ross, Sr.")
    assert list(players(found).values()) == [[name] for name in [*names, "Rob Ross, Sr."]]


@pytest.mark.parametrize(
    "text",
    [
        "85 AA  Zine: Sample Zine. AUS: Ann Abel. Turkey: Tom Tate.",
        "1985aa zine: Sample Zine; a-h: Ann Abel; tur: Tom Tate",
        "1985-AA: ZINE : Sample Zine.\nA: Ann\nAbel. T:\nTom Tate.",
        "   1985AA\n   Zine: Sample\n      Zine.\n\n   A:Ann Abel.\r\n   T:  Tom   Tate.\r\n",
    ],
)
def test_a_report_as_people_type_it(text):
    assert game_report.fits(text)
    found = game(text)
    assert (found.name, found.zines) == ("1985AA", [Tenure("Sample Zine")])
    assert players(found) == {"Austria": ["Ann Abel"], "Turkey": ["Tom Tate"]}


def test_reports_need_no_blank_line_or_margin():
    found = games("1985A Zine: Diplodeur I. GM: Dave B.\nA: Ann Abel.\n1985B Zine: A.D.A.G.")
    assert [(g.name, g.zines[0].name) for g in found] == [
        ("1985A", "Diplodeur I"),
        ("1985B", "A.D.A.G."),
    ]
    assert found[0].gms == [Tenure("Dave B.")]


def test_every_fact():
    found = game("""
        Glory Road #1  Zine: Diplomacy: The Zine. Label: 1966KR. Also: 69 CQ.
            Started: Mar. 2, 1985. Finished: 25/12/1986. Source: Everything 63. Source date: 1987.
            A: Robert "Bob" Abel (dro F02, out F04). E: *Ed Eames (conceded F07, 15 centres).
            Ruled irregular (two players in one house). Note: Slow: very slow.
    """)
    assert (found.name, found.label, found.other_names) == ("Glory Road #1", "1966KR", ["1969CQ"])
    assert found.zines == [Tenure("Diplomacy: The Zine")]
    assert (found.started, found.finished) == ("1985-03-02", "1986-12-25")
    assert found.citations == [Citation("Everything 63", "1987")]
    assert found.seats["Austria"].players == [
        Tenure('Robert "Bob" Abel', until="F1902", reason="dropped")
    ]
    assert found.seats["England"].players == [Tenure("Ed Eames", standby=True)]
    assert (found.conceded, found.seats["England"].centres) == (True, 15)
    assert (found.irregular, found.note) == ("two players in one house", "Slow: very slow.")


@pytest.mark.parametrize(
    "text",
    [
        "1985A  A: Ann Abel. E: Ed Eames (draw F08). F: Fay Ford (2-way draw).",
        "1985A  A: Ann Abel. E: Ed Eames. F: Fay Ford. Result: E/F draw. Last season: Fall 1908.",
    ],
)
def test_a_draw_without_a_chart_does_not_say_who_survived(text):
    found = game(text)
    assert [seat.result for seat in found.seats.values()] == ["lost", "draw", "draw"]
    assert found.last_season == "F1908"


def test_a_variant_has_its_own_powers():
    found = game("""
        1983Ngf  Variant: Final Conflict III. Australia: Marc Peters (out F2104).
            Pan-Arab League: Mike Mazzer; U.S.A.: Dave Anderson (won F2105).
            Soviet Russia: B. Sampson.

                           2104 2105
            Pan-Arab League   9    8
            USA              12   20
    """)
    assert list(found.seats) == ["Australia", "Pan-Arab League", "U.S.A.", "Soviet Russia"]
    assert charts(found) == {"Pan-Arab League": {2104: 9, 2105: 8}, "U.S.A.": {2104: 12, 2105: 20}}


@pytest.mark.parametrize(
    "chart",
    [
        "     01  02  03\n A    5   0\n R    6  7**  9+\n * one short\n + two short, in 1903",
        "01 02 03\nA 5 0\nR 6 7 9",
        "01  02  03\nA    5   0\nR    6   7   9",
        "\t1901\t1902\t1903\nAustria\t5\t0\t\nRussia\t6\t7\t9",
        "Year  01  02  03\n----------------\nAUS    5   0   -\nRUS    6   7   9",
        "    01  02\nA    5   0\nR    6   7\n\n    03\nR    9",
    ],
)
def test_charts(chart):
    found = game(f"1985A  A: Ann Abel. R: Rob Ross (won F03).\n\n{chart}")
    assert charts(found) == {"Austria": {1901: 5, 1902: 0}, "Russia": {1901: 6, 1902: 7, 1903: 9}}
    assert (found.seats["Austria"].result, found.seats["Austria"].out) == ("eliminated", 1902)


def test_a_blank_in_a_chart_is_a_year_not_known():
    found = game("1985A  GM: Gina Marsh.\n    01  02  03\nA    5       3\nE        4\nF    ?   6")
    assert charts(found) == {
        "Austria": {1901: 5, 1903: 3},
        "England": {1902: 4},
        "France": {1902: 6},
    }


def test_a_power_can_be_out_of_a_game_in_play():
    found = game("1985A  A: Ann Abel (out F04).")
    assert (found.status, found.seats["Austria"].out, found.victors) == (None, 1904, [])


def test_a_chart_that_stops_early_gives_no_final_count():
    found = game("1985A  A: Ann Abel. R: Rob Ross (won F09).\n   01\nA   5\nR   6")
    assert [(s.result, s.centres) for s in found.seats.values()] == [("lost", None), ("won", None)]


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("1985B  A: Ann Abel.\n  Q: Quentin Quill.", 1, "is not one name"),
        ("1985B  A: Ann Abel. E Ed Eames.", 1, "is not one name"),
        ("1985B  A: Ann Abel.\n  T: Tom Tate. What a game!", 2, "put remarks after 'Note:'"),
        ("1985B  A: Ann Abel.\n  A: Al Ames.", 2, "'A:' comes twice"),
        ("1985B  A: Ann Abel (wno F06).", 1, "is not one person's name"),
        ("1985B  GM: Gina Marsh.\n  A: Ann Abel (dro X02).", 2, "'X02' is not a season"),
        ("1985B  A: Ann Abel (won F06). E: Ed Eames (won F06).", 1, "cannot all win"),
        ("1985B  A: Ann Abel (draw F06).", 1, "only Austria"),
        ("1985B  A: Ann Abel (draw F06).\n  E: Ed Eames (draw F07).", 2, "F1906 and in F1907"),
        ("1985B  Status: abandoned. A: Ann Abel (won).", 1, "abandoned has no result"),
        ("1985B  A: Ann Abel (won). Result: Italy wins.", 1, "contradicts"),
        ("1985B  GM: Gina Marsh.\n  Started: 31 February 1985.", 2, "not a date"),
        ("1985B  Started: 02/03/1985.", 1, "could be swapped"),
        pytest.param("1985B  Note: " + "long " * 10_000 + "note", 1, "at most 50,000", id="long"),
        ("1985Bab  Variant: Odd. : Ann Abel.", 1, "no field or power before it"),
        ("1985B  was a fine game", 1, "expected a field"),
        ("Zine: Sample Zine. GM: Gina Marsh.", 1, "starts with the game's number"),
        ("1985B  GM: Gina Marsh.\n  01 02\nA  5  4  3", 3, "3 counts for 2 years"),
        ("1985B  GM: Gina Marsh.\n  01 02\nA  5  4\nE  4 1O", 4, "a line of the chart"),
        ("1985B  GM: Gina Marsh.\n  01 02\nA  5  4\nQ  4  4", 4, "'Q' in the chart"),
        ("1985B  GM: Gina Marsh.\n  02 01\nA  5  4", 3, "out of order"),
        ("1985B  GM: Gina Marsh.\n01 02 03 04\nA 5 4       3", 3, "do not line up"),
    ],
)
def test_a_bad_game_is_reported_and_set_aside(text, row, cause):
    found = reading(f"{text}\n\n1985C  GM: Max Moor.\n")
    (problem,) = found.problems
    assert (problem.file, problem.row) == ("reports.txt", row)
    assert cause in problem.cause
    assert [game.name for game in found.games] == ["1985C"]
    assert found.rejected == text + "\n"


def test_one_date_settles_the_order_of_all():
    text = "1985A  Started: 02/03/1985.\n\n1985B  Started: {}."
    assert games(text.format("25/03/1985"))[0].started == "1985-03-02"
    assert games(text.format("03/25/1985"))[0].started == "1985-02-03"
    assert reading(text.format("1985"), day_first=True).games[0].started == "1985-03-02"


def test_an_issue_covers_the_reports_below_it_and_the_rejected_ones():
    found = reading("""
        Issue #63, 2 March 1985

        1985A  GM: Gina Marsh.

        1984A  A: Ann Abel (won).

        1984B  Issue: 62. A: Ann Abel (won).

        1984C  A: Ann Abel (draw).
    """)
    assert [(g.start_issue, g.issue) for g in found.games] == [(63, None), (None, 63), (None, 62)]
    assert found.entries == [Issue(63, "1985-03-02")]
    assert game(found.rejected.replace("draw", "won")).issue == 63


def test_text_outside_the_reports_is_named():
    found = reading("Starts for May\n\n1985A  GM: Gina Marsh.\n\nThat is all, folks.\n")
    assert found.games[0].gms == [Tenure("Gina Marsh")]
    assert found.notes == ["reports.txt: ignored text that is part of no game (row 1, 5)."]
