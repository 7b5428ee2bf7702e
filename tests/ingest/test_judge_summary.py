import quopri

import pytest

from dipstats.ingest import judge_summary
from dipstats.registry.records import Tenure

# Index: 1900 is (6 * 9 + 16) // 7; 1901 is (1 + 4 * 16 + 25 + 36) // 7; 1902 is 202 // 7.
SUMMARY = """\
Summary of game 'Oboe' through F1902B.

  Master:        Gina Marsh     gina@example.org
  Austria:       Ann Abel       ann@example.org
  England:       Ed Eames       example!ed
  France:        Somebody #1    someone@somewhere
  Germany:       Gus Gray       gus
   from S1902M:  Hal Hunt <hal@example.org>
  Italy:         Ida Innes ida at example.org
  Russia:        Rob Ross, Sr.  rob@example.org
  Turkey:                       tom@example.org

Game parameters are/were as follows:
  Variant: Standard, Gunboat.
  Boardman Number: 1994ZZrb32.
  Judge: XXXX.

Game Started: Mon Feb  7 10:00:00 1994
Draw declared: Mon May 02 1994 09:30:00 -0500

The game was declared a draw between France, Germany and
Russia.

Historical Supply Center Summary
--------------------------------
    Ven Nap Edi Lvp Par Por Bel Mun Ber Swe Stp Mos Con Smy Rum Ser Vie
Year  Rom Tun Lon Bre Mar Spa Hol Kie Den Nor War Sev Ank Bul Gre Bud Tri
1900 I I I . E E E F F F . . . . G G G . . . R R R R T T T . . . . A A A
1901 I I I . E E E F F F F . . G G G G G . E R R R R T T T T . . A R R I
1902 I I I I E E E F F F F F F G G G G G R E R R R R T T T T R T T R R I

History of Supply Center Counts
-------------------------------
Power    1900 '01 '02                               Player
Austria     3   1                                   Ann Abel
England     3   4   4                               Ed Eames
France      3   4   6&                              Somebody #1
Germany     3   5 \\                                 Gus Gray
                    5                               Hal Hunt
Italy       3   4   5                               Ida Innes
Russia      4   6*  8                               Rob Ross, Sr.
Turkey      3   4   6
Index:     10  18  28
"""

DRAW = SUMMARY[SUMMARY.index("Draw declared") : SUMMARY.index("Historical")]


def game(text):
    assert judge_summary.fits(text)
    reading = judge_summary.read(text, "oboe.txt")
    assert not reading.problems
    (only,) = reading.games
    return only


def results(found):
    return " ".join(str(seat.result) for seat in found.seats.values())


def test_the_game_its_players_and_its_chart():
    found = game(SUMMARY)
    assert (found.name, found.other_names, found.label) == ("1994ZZrb32", ["oboe"], "oboe")
    assert (found.variant, found.status, found.last_season) == ("Gunboat", "finished", "W1902")
    assert (found.started, found.finished) == ("1994-02-07", "1994-05-02")
    assert found.gms == [Tenure("Gina Marsh")]
    assert [[player.name for player in seat.players] for seat in found.seats.values()] == [
        *(["Ann Abel"], ["Ed Eames"], [], ["Gus Gray", "Hal Hunt"]),
        *(["Ida Innes"], ["Rob Ross, Sr."], []),
    ]
    assert found.seats["Germany"].players[1] == Tenure("Hal Hunt", since="S1902", standby=True)
    assert results(found) == "eliminated survived draw draw survived draw survived"
    assert (found.seats["Austria"].chart, found.seats["Austria"].out) == ({1901: 1, 1902: 0}, 1902)
    assert (found.seats["Germany"].chart, found.seats["Russia"].centres) == ({1901: 5, 1902: 5}, 8)
    assert "example" not in repr(found)


@pytest.mark.parametrize(
    ("ending", "status", "russia", "conceded"),
    [
        (
            "Game won: Mon May  2 09:30:00 1994\n\nThe game was won by Russia.",
            "finished",
            "won",
            None,
        ),
        ("Concession Declared: 2 May 1994\nIt was conceded\nto Russia.", "finished", "won", True),
        ("Game Terminated: Mon May  2 09:30:00 1994", "abandoned", None, None),
        ("Game ended: Mon May  2 09:30:00 1994", "abandoned", None, None),
        ("", "running", None, None),
    ],
)
def test_endings(ending, status, russia, conceded):
    found = game(SUMMARY.replace(DRAW, ending + "\n\n"))
    assert (found.status, found.seats["Russia"].result) == (status, russia)
    assert (found.conceded, found.finished) == (conceded, "1994-05-02" if ending else None)


@pytest.mark.parametrize(
    "send",
    [
        lambda text: (
            "Subject: Fwd\n\nGina wrote:\n" + "".join(f"> > {x}\n" for x in text.split("\n"))
        ),
        lambda text: text.replace("\n", "\r\n").replace("'Oboe'", "Oboe"),
        lambda text: (
            "From: judge@example.org\nContent-Transfer-Encoding: quoted-printable\n\n"
            + quopri.encodestring(text.encode(), quotetabs=True).decode()
        ),
    ],
)
def test_mail_makes_no_difference(send):
    assert game(send(SUMMARY)) == game(SUMMARY)


def test_counts_come_ten_years_to_a_block():
    found = game("""\
Summary of game 'long' through F1910M.
  England:  Ed Eames
  France:   Fay Ford
  Italy:    Ida Innes
Game won: Mon May  2 09:30:00 1994
The game was won by France.
History of Supply Center Counts
Power    1900 '01 '02 '03 '04 '05 '06 '07 '08 '09   Player
England     3   4   4   4   4   4   4   4   4   4   Ed Eames
France      3   5   6   8  10  11+ 12% 13  15  16   Fay Ford
Italy       3   2                                   Ida Innes
Power    1910                                       Player
England     2                                       Ed Eames
France     18                                       Fay Ford
Index:    109
""")
    assert found.name == "long"
    assert [(seat.centres, seat.out) for seat in found.seats.values()] == [
        *((2, None), (18, None), (0, 1902))
    ]
    assert found.seats["France"].chart[1906] == 12


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (
            "4   6*  8",
            "4   6*  9",
            "in 1902 the counts give Russia 9 centres, but the ownership grid gives it 8",
        ),
        ("10  18  28", "10  19  28", "the index for 1901 is printed as 19, but the counts give 18"),
        ("Germany and", "Prussia and", "'Prussia', which is not a power"),
        ("declared a draw between", "over for", "'Draw declared:' is followed by no result"),
        ("Feb  7", "Feb 31", "is not a date"),
    ],
)
def test_a_summary_that_contradicts_itself_is_refused(right, wrong, cause):
    reading = judge_summary.read(SUMMARY.replace(right, wrong), "oboe.txt")
    assert not reading.games
    assert cause in reading.problems[0].cause


def test_a_label_that_is_also_the_games_name_is_shown_once(dip):
    dip.load(SUMMARY, "summary.txt")
    label = game(SUMMARY).label
    assert dip("game", label).out.count(label) == 1
    assert dip.rows("game", label)[0]["label"] == label
