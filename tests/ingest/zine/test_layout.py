import pytest

from dipstats.errors import BadInput
from dipstats.ingest.zine import reader
from dipstats.registry.records import Citation, Tenure
from tests.ingest.zine.pasting import game, marks, orders, problem, reading, replayed, turns


@pytest.mark.parametrize(
    ("heading", "phase"),
    [
        ("Summer/Fall 1907", "F1907M"),
        ("Autumn/Winter 1906/Spring 1907", "S1907M"),
        ("Winter/Spring 1907", "S1907M"),
        ("AUTUMN 1907", "F1907M"),
        ("FALL, 1907:", "F1907M"),
        ('"Spring 1907"', "S1907M"),
        ("F'07", "F1907M"),
        ("S1907M", "S1907M"),
        ("1907 Fall", "F1907M"),
        ("# Spring 1907", "S1907M"),
        ("### OBOE 1985ZZ Spring 1907 Orders", "S1907M"),
        ("Oboe ~ Diplomacy 1985 ZZ ~ Fall 1907", "F1907M"),
        ("Results for Fall of 1907", "F1907M"),
    ],
)
def test_season_lines(heading, phase):
    assert list(turns(f"{heading}\nItaly: A Ven-Tri, A Rom H")) == [phase]


def test_headlines_and_press_are_passed_over():
    text = """
        Fall 1903
        **FLIP-FLOP
        IN BELGIUM**
        - **Austria:** (Ann Abel) A Vie-Gal,

        - 7 -

        A Bud H
        BELGIUM
        Spring 1904 orders are due on March 3.
        SULTAN PROMISES WAR IN SPRING 1904
        * Italy: A Ven H
        Vienna-Rome: Get out of Venice!
        Italy: Paris is lovely in the spring.
        GM to Europe: Austria's A Bud-Ser came too late.
        Austria: A Vie-Tyr
        """
    assert orders(text) == {"F1903M": "A: A VIE - GAL, A BUD H; I: A VEN H"}
    assert [note.split(":")[0] for note in reading(text).notes] == [
        "pasted.txt, row 15",
        "pasted.txt, row 16",
    ]


def test_retreats_and_builds_ahead_of_the_moves():
    assert orders("""
        Autumn/Winter 1906/Spring 1907
        Austria: Retreat A VIE-BUD. Remove A ALB. A BUD-SER
        England: Build A EDI, A LON. A EDI-YOR, A LON hold
        Italy: Retreat A Tri-Ven, A Ven-Tyr, F Ion-Adr.
        """) == {
        "F1906R": "A: A VIE R BUD; I: A TRI R VEN",
        "W1906A": "A: A ALB D; E: A EDI B, A LON B",
        "S1907M": "A: A BUD - SER; E: A EDI - YOR, A LON H; I: A VEN - TYR, F ION - ADR",
    }


@pytest.mark.parametrize(
    "retreat", ["(A Gal r Ukr)", "[Summer: A Gal-Ukr]", "A Gal ret Ukr;", "Retreat: a gal-UKR."]
)
def test_ways_to_print_a_retreat(retreat):
    assert orders(f"Fall 1903\nRussia: {retreat} A Ukr H") == {
        "S1903R": "R: A GAL R UKR",
        "F1903M": "R: A UKR H",
    }


def test_separate_seasons_in_the_american_way():
    assert orders("""
        Autumn 1904
        AUS: A Tri-Ser
        Winter 1904 Adjustments:
        ENG: +F Lon, F Edi GER: -A Gal
        ITA: no build possible
        Spring 1905
        Austria: A Ser-Tri, A Vie S A Ser-Tri, A Bud H
        Italy: A Tri H, A Ven-Pie
        Summer 1905
        Italy: A Tri (R) Alb
        """) == {
        "F1904R": "A: A TRI R SER",
        "W1904A": "E: F LON B, F EDI B; G: A GAL D",
        "S1905M": "A: A SER - TRI, A VIE S A SER - TRI, A BUD H; I: A TRI H, A VEN - PIE",
        "S1905R": "I: A TRI R ALB",
    }


BRITISH = """
    Autumn 1905
    ENGLAND: F(NTH) C A(Lon)-Bel, A(Lon)-Bel, F(ENG) S A(Lon)-Bel
    FRANCE: A(Bel)* Stands, A(Bur) S GERMAN A(Ruh)-Mun (NSO), F(Spa sc)-MAO
    Retreats: A(Bel)-Pic
    Adjustments
    E: Home, +Bel = 4; Builds F(Edi)
    F: Par, Bre; loses Bel = 2; Removes A(Bur)
    Spring 1906
    ENGLAND: F(NTH)-HEL, A(Bel)-Pic, F(ENG) S A(Bel)-Pic, F(Edi)-NTH
    FRANCE: A(Pic) Stands (retreats to Par), F(MAO)-Bre
    """


def test_the_british_way_prints_retreats_and_builds_after_the_moves():
    found = orders(BRITISH)
    assert (found["F1905R"], found["S1906R"]) == ("F: A BEL R PIC", "F: A PIC R PAR")
    assert found["W1905A"] == "E: F EDI B; F: A BUR D"
    assert turns(BRITISH)["F1905M"].after.centres == {
        "England": ["BEL", "EDI", "LON", "LVP"],
        "France": ["BRE", "PAR"],
    }
    assert replayed(BRITISH).verdict == "agrees"


def test_a_winter_disband_of_a_dislodged_unit_is_its_retreat():
    found = orders("""
        Fall 1903
        Austria: A Vie-Gal, A Bud S A Vie-Gal
        Russia: A Gal H, A War H
        Winter 1903
        Russia: Disband A Gal. Build A Mos
        """)
    assert (found["F1903R"], found["W1903A"]) == ("R: A GAL D", "R: A MOS B")


@pytest.mark.parametrize(
    "lists",
    [
        "Supply Centers\n- Austria: 4\nBUD, VIE, TRI,\n+SER, -RUM",
        "Austria: Owns: bud, tri, vie, ser, ~~rum~~ (4). Build 1.",
        "Supply Center Chart\nAustria:   Budapest, Serbia, Trieste, Vienna=4, Build 1",
        "Austria (4): Bud, Ser, Tri, Vie",
    ],
)
def test_centre_lists(lists):
    turn = turns(f"Fall 1902\nAustria: A Bud-Ser, A Vie H\n\n{lists}")["F1902M"]
    assert turn.after.centres == {"Austria": ["BUD", "SER", "TRI", "VIE"]}
    assert not turn.marks


def test_a_count_that_belies_its_list_differs():
    text = "Fall 1902\nAustria: A Bud-Ser, A Vie H. Owns: Bud, Ser, Vie (5)"
    assert marks(turns(text)["F1902M"]) == {"Austria centres 5"}
    assert replayed(text).verdict == "differs"


def test_a_position_alone():
    (turn,) = turns("""
        Fall 1904
        England Has A StP, F Nth
        France: Armies Par, Mar; Fleet Spa(sc). Centres: Par, Mar, Spa.
        """).values()
    assert (turn.phase, turn.played, turn.orders) == ("F1904M", False, {})
    assert turn.before.units == {
        "England": ["A STP", "F NTH"],
        "France": ["A MAR", "A PAR", "F SPA/SC"],
    }
    assert turn.before.centres == {"France": ["MAR", "PAR", "SPA"]}


@pytest.mark.parametrize(
    ("fall", "verdict"),
    [
        ("A Vie-Tyr, A Ser H, F Alb-Gre", "agrees"),
        ("A Gal-War, A Ser H, F Alb-Gre", "differs"),  # the bounce was missed
        ("F Vie-Tyr, A Ser H, F Alb-Gre", "agrees"),  # a miswritten order
        ("NMR! Has A Vie, A Ser", "differs"),
        ("F Alb-Gre", "derived"),  # the others had no orders
        ("A Gal-War (no A Gal), A Vie H, A Ser H, F Alb-Gre", "agrees"),
    ],
)
def test_later_turns_show_where_the_gamesmaster_put_the_units(fall, verdict):
    spring = "Spring 1901\nAustria: A Vie-Gal, A Bud-Ser, F Tri-Alb\nRussia: A War-Gal\n"
    assert replayed(f"{spring}Fall 1901\nAustria: {fall}").verdict == verdict


def test_header_and_players():
    found = game("""
        # A comment about Spring 1901.
        Game: 1990ZZ (Oboe)
        Source: Sample Zine 7
        Source date: March 1990
        Zine: Sample Zine
        GM: Gina Marsh
        Rules: 1971
        ITA: Ida Innes
        Spring 1901
        AUSTRIA-MORDOR (Ann Abel - 12 High St, ann@example.org): A Vie H
        Russia: (Rob Ross,
        Sr.) A War H
        Turkey: (Tate) A Con H
        Fall 1901
        Austria: (Hal Hunt) A Vie H
        Russia: (CD) A War H
        Turkey: (Tom Tate) A Con H
        GM: Somebody Else
        """)
    assert (found.name, found.label, found.rules) == ("1990ZZ", "Oboe", "1971")
    assert found.citations == [Citation("Sample Zine 7", "1990-03")]
    assert (found.zines, found.gms) == ([Tenure("Sample Zine")], [Tenure("Gina Marsh")])
    assert {power: seat.players for power, seat in found.seats.items()} == {
        "Italy": [Tenure("Ida Innes")],
        "Austria": [
            Tenure("Ann Abel", reason="replaced"),
            Tenure("Hal Hunt", since="F1901", standby=True),
        ],
        "Russia": [Tenure("Rob Ross, Sr.", reason="replaced"), Tenure(None, since="F1901")],
        "Turkey": [Tenure("Tom Tate")],
    }
    assert "Abel" not in found.moves


def test_games_are_named_by_a_line_a_heading_or_the_file():
    turn = "Spring 1901\nItaly: A Ven H\n"
    assert game(turn).name == "pasted"
    both = reading(f"Oboe ~ 1990 ZZ ~ {turn}Flute ~ A New Game ~ {turn}")
    assert [found.name for found in both.games] == ["1990ZZ", "Flute"]


def test_a_bad_game_does_not_stop_the_others():
    bad = "Game: B\nSpring 1901\nItaly: A Ven-Xyz\n"
    found = reading(f"Game: A\nSpring 1901\nItaly: A Ven H\n{bad}")
    assert [each.name for each in found.games] == ["A"]
    assert ([each.row for each in found.problems], found.rejected.strip()) == ([6], bad.strip())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Game: A\nItaly: A Ven-Tri", "no season line"),
        ("Game: A\nSpring 1901\nNothing happened.", "no season line"),
        ("Game: A\nRules: ours\nSpring 1901\nItaly: A Ven H", "no rule set 'ours'"),
        ("Winter 1901\nRussia - A Sev", "write Retreat, Build or Remove"),
        ("Spring 1903\nA Ven-Tri", "no power is named"),
        ("Spring 1903\nItaly: " + "A Ven H,\n" * 2000, "more than 200 lines"),
    ],
)
def test_what_cannot_be_used_is_refused(text, cause):
    assert cause in problem(text).cause


def test_a_line_of_absurd_length_is_refused():
    with pytest.raises(BadInput, match="more than 10,000 characters") as refusal:
        reader.read("Spring 1901\nItaly: " + "(" * 1_000_000, "long.txt")
    assert refusal.value.row == 2


def test_other_formats_do_not_fit():
    assert not reader.fits("Spring 1985\n1984ZY  GM: Gina Marsh. A: Ann Abel; F: Fay Ford, a win.")
    assert not reader.fits("game,power,player,from\n1981A,Austria,A Berger,Spring 1901\n")
