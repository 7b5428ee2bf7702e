import pytest

from dipstats.engine.notation import load
from dipstats.ingest import judge_results, judge_summary
from tests.ingest.test_judge_summary import SUMMARY
from tests.ingest.zine.pasting import marks

MOVES = """\
From judge@example.org Mon Mar 14 23:30:00 1994
Subject: Diplomacy results oboe F1902M

:: Judge: XXXX  Game: Oboe  Variant: Standard Gunboat

Movement results for Fall of 1902.  (oboe.005)

England: Army London -> North Sea -> Norway.
England: Fleet North Sea CONVOY Army London -> Norway.
England: Fleet Barents Sea SUPPORT Army London ->
         Norway.
France: Fleet Spain (south coast), No Order Processed.
Russia: Fleet Norway SUPPORT Fleet St.
Petersburg (north coast).
(*cut, dislodged*)
Russia: Fleet St. Petersburg (north coast) -> Barents Sea.  (*bounce*)

The following units were dislodged:

The Russian Fleet in Norway can retreat to Sweden or Skagerrak or
the Norwegian Sea.

The next phase of 'oboe' will be Retreats for Fall of 1902.
England: I shall have Sweden too.
"""
RETREATS = """\
From judge@example.org Tue Mar 15 23:30:00 1994

Retreat orders for Fall of 1902.  (oboe.006)

Russia:    Fleet Norway -> Sweden.

Ownership of supply centers:

England:   Edinburgh, Liverpool, London, Norway.
Russia:    Moscow, Sweden, St.
           Petersburg.

England:   4 Supply centers,  3 Units:  Builds   1 unit.
"""
BUILDS = """\
From judge@example.org Wed Mar 16 23:30:00 1994

Adjustment results for Winter of 1902.  (oboe.007)

England:   Builds an army in London.
France:    Defaults, removing the fleet in Spain (south coast).
Russia:    Build waived.
Russia:    2 unusable builds pending.
"""


def turns(text):
    assert judge_results.fits(text)
    reading = judge_results.read(text, "mail.txt")
    assert not reading.problems
    (game,) = reading.games
    assert (game.name, game.label) == ("oboe", "oboe")
    return load(game.moves).turns


def test_one_mail_gives_its_position_orders_and_outcomes():
    (turn,) = turns(MOVES)
    assert turn.before.units == {
        "England": ["A LON", "F BAR", "F NTH"],
        "France": ["F SPA/SC"],
        "Russia": ["F NWY", "F STP/NC"],
    }
    assert turn.orders == {
        "England": ["A LON - NWY VIA", "F NTH C A LON - NWY", "F BAR S A LON - NWY"],
        "Russia": ["F NWY S F STP/NC", "F STP/NC - BAR"],
    }
    assert marks(turn) == {
        *("LON succeeded", "BAR succeeded", "STP bounce"),
        *("NWY cut", "NWY dislodged", "NWY retreats NWG SKA SWE"),
        *(f"{province} stayed" for province in ("LON", "NTH", "BAR", "SPA", "STP")),
    }


def test_a_mailbox_is_one_game_whatever_its_order():
    _, retreats, builds = turns(BUILDS + MOVES + RETREATS + MOVES)
    assert (retreats.phase, retreats.orders) == ("F1902R", {"Russia": ["F NWY R SWE"]})
    assert retreats.after.centres["Russia"] == ["MOS", "STP", "SWE"]
    assert "England centres 4" in marks(retreats)
    assert builds.orders == {"England": ["A LON B"], "France": ["F SPA/SC D"], "Russia": ["WAIVE"]}


def test_quoting_makes_no_difference():
    assert turns("".join(f"> {line}\r\n" for line in MOVES.split("\n"))) == turns(MOVES)


def test_a_mailbox_may_hold_the_summary_too():
    assert not judge_summary.fits(MOVES + SUMMARY)
    results, summary = judge_results.read(MOVES + SUMMARY, "mail.txt").games
    assert (results.name, results.variant, summary.other_names) == ("oboe", "Gunboat", ["oboe"])


def test_a_folder_of_mails_joins_its_summary(dip):
    for name, mail in {"1": MOVES, "2": SUMMARY, "3": RETREATS}.items():
        dip.write(f"mails/{name}.txt", mail)
    dip("import", "mails")
    assert [row["game"] for row in dip.rows("games")] == ["1994ZZrb32"]


@pytest.mark.parametrize(
    ("right", "wrong", "row", "cause"),
    [
        ("Fleet Spain", "Fleet Atlantis", 12, "'Atlantis (south coast)' is not a province"),
        ("France:", "China:", 12, "China is not a power on the standard map"),
        ("France: Fleet", "France: Wing", 12, "not an order as the judges write them"),
    ],
)
def test_an_order_that_cannot_be_read_is_named(right, wrong, row, cause):
    (problem,) = judge_results.read(MOVES.replace(right, wrong), "mail.txt").problems
    assert problem.row == row
    assert cause in problem.cause


UNDATED = MOVES.partition("\n")[2]


@pytest.mark.parametrize(
    ("mail", "rulebook"),
    [
        (MOVES, "1982"),
        (f"Date: Mon, 14 Mar 2005 23:30:00 +2000\n{UNDATED}", "2000"),
        (f"Date: Mon, 14 Mar 94 23:30:00 EST\n{UNDATED}", "1982"),
        (UNDATED.replace("boat", "boat\n:: Deadline: F1902M Mon Mar 14 1994 23:30:00"), "1982"),
        (UNDATED + "The deadline for orders will be Wed Mar 16 2005 23:30:00 -0500.", "2000"),
        (f"Date: Mon, 4 Mar 2024 10:00:00\n\n{MOVES}", "1982"),  # forwarded
        (MOVES + RETREATS.replace("1994", "2000"), "1982"),
        (UNDATED, "2023"),
    ],
    ids=range(8),
)
def test_the_date_of_a_mail_chooses_the_rulebook(dip, mail, rulebook):
    dip.write("mail.txt", mail)
    dip("import", "mail.txt")
    assert f"under the {rulebook} rulebook" in dip.rows("verify", "oboe", code=1)[0]["detail"]


def test_the_earliest_mail_chooses_the_rulebook_whenever_it_comes(dip):
    for name, mail in {"late.txt": RETREATS.replace("1994", "2000"), "early.txt": MOVES}.items():
        dip.write(name, mail)
        dip("import", name)
    assert "under the 1982 rulebook" in dip.rows("verify", "oboe", code=1)[0]["detail"]
