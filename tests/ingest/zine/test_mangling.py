"""A paste that has been damaged reads as the clean one, or else the user is told."""

import random
import re
import textwrap

import pytest

from tests.ingest.zine.pasting import game, orders, problem, reading, turns
from tests.ingest.zine.test_real_zines import MOVES

HEADLINES = (
    *("BELGIUM", "WAR", "WAR IN RUHR", "VIENNA TO BERLIN", "TURKEY HOLDS", "RUSSIA ATTACKS!"),
    *("ENGLAND: THE END?", "WINTER", "A NEW HOPE", "SUPPORT FAILS", "FLEET LOST", "GERMANY AND"),
    *("RETREAT FROM MOSCOW", "ITALY"),
    *("Sultan Powers Into Rumania", "ITALY SAYS NO, AGAIN", "Hoodwink #25, page 7"),
)
ORDERS = re.compile(r"(\W*(?:aus|eng|fra|ger|ita|rus|tur).*?)(\b[af] \w{3}\b.*)", re.I)


@pytest.mark.parametrize("headline", HEADLINES)
@pytest.mark.parametrize(
    "printed",
    [
        "A|Pie S A Ven-Tyr, A Ven-Tyr",
        "A Pie|S A Ven-Tyr, A Ven-Tyr",
        "A Pie S A|Ven-Tyr, A Ven-Tyr",
        "A Pie S A Ven|-Tyr, A Ven-Tyr",
        "A Pie S A Ven|-Tyr, A Ven-Tyr (as [sic]\nordered)",
        "A Pie S A Ven-|Tyr, A Ven-Tyr",
    ],
)
def test_a_headline_inside_an_order_is_passed_over(printed, headline):
    text = "Game: A\nFall 1905\nItaly: " + printed.replace("|", f"\n{headline}\n")
    assert orders(text) == {"F1905M": "I: A PIE S A VEN - TYR, A VEN - TYR"}


def test_the_user_hears_of_a_headline_that_could_be_an_order():
    text = "Fall 1905\nItaly: A Ven-Tyr,\nVIENNA TO BERLIN\nA Rom H"
    assert orders(text) == {"F1905M": "I: A VEN - TYR, A ROM H"}
    assert reading(text).notes == [
        "pasted.txt, row 3: 'VIENNA TO BERLIN' interrupts a power's orders, and is passed over"
    ]


def test_a_province_in_capitals_may_finish_its_order():
    text = "Spring 1901\nENGLAND\nF LON-NTH\nF EDI -\nNORWEGIAN SEA\nA LVP-\nYORKSHIRE"
    text += "\nFRANCE\nA PAR\nHOLDS"
    assert orders(text) == {"S1901M": "E: F LON - NTH, F EDI - NWG, A LVP - YOR; F: A PAR H"}
    assert not reading(text).notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Italy: A Rom H\nFrance: A Par H,\nITALY\nA Mar H", "Italy has moves above"),
        ("France: A Par H,\nITALY\nA Mar H", "'ITALY' is read as the next power"),
        ("Italy: A Rom H.\nTURKEY HOLDS\nRom, Ven", "'TURKEY HOLDS' is read as the next power"),
        ("Italy: A Rom H.\nENGLAND: THE END?\nA Ven H", "interrupts a power's orders"),
        ("Italy: A Rom H\nWINTER\nFrance: A Par-Bur", "'WINTER' is read as a season line"),
        ("Italy: A Rom H\nWinter\nFrance: A Par-Bur", "'A Par-Bur' is read as a retreat"),
        ("Italy: A Rom H,\nAVen-Tyr xq zzz", "'AVen-Tyr xq zzz' is passed over"),
    ],
)
def test_what_may_have_been_misread_is_noted(text, words):
    assert any(words in note for note in reading(f"Fall 1905\n{text}").notes)


def test_a_headline_of_one_code_is_no_unit():
    text = "Fall 1905\nItaly: Has A Tri,\nWAR\nA Ven"
    assert turns(text)["F1905M"].before.units == {"Italy": ["A TRI", "A VEN"]}


@pytest.mark.parametrize("printed", ["A TUS-\nVEN", "A\nTUS-VEN"])
def test_the_end_of_an_order_is_not_taken_for_the_headline_below_it(printed):
    text = f"Fall 1905\nItaly: A ROM H, {printed}\nVIENNA TO BERLIN\nFrance: A PAR H"
    assert orders(text) == {"F1905M": "F: A PAR H; I: A ROM H, A TUS - VEN"}


def test_a_power_may_be_run_into_the_orders_before_it():
    assert orders("Winter 1904\nENG: +A EdiGER: +A Mun") == {"W1904A": "E: A EDI B; G: A MUN B"}


@pytest.mark.parametrize("printed", ["Germany: FBEL hold", "GERMANY FBEL hold"])
def test_the_next_power_is_not_taken_for_a_headline(printed):
    text = f"Fall 1905\nFrance: F LYO hold\n{printed}\n(dislodged), A DEN-KIE"
    assert orders(text) == {"F1905M": "F: F LYO H; G: F BEL H, A DEN - KIE"}


def test_orders_without_spaces_are_not_lost_with_a_headline_after_them():
    assert "FAILS" in problem("Game: A\nFall 1905\nItaly: A RomH,FNap H\nSUPPORT FAILS").cause


def test_a_retreat_may_lose_its_space():
    assert orders("Game: A\nSummer 1905\nItaly: A VEN rROM") == {"S1905R": "I: A VEN R ROM"}


def test_a_maps_caption_starts_the_next_game():
    found = reading("""
        OBOE 1985ZZ Spring 1905 Orders
        ITALY A Ven H
        FLUTE 1985ZY after Spring 1905
        Winter 1904 adjustments:
        GER: +A Mun
        FLUTE 1985ZY Spring 1905 Orders
        GERMANY A Mun H
        """)
    assert {each.name: "MUN" in each.moves for each in found.games} == {
        "1985ZZ": False,
        "1985ZY": True,
    }


def test_orders_without_letters_are_known_for_zine_text():
    assert orders("Spring 1901\nA: Vie-Gal, Tri-Alb") == {"S1901M": "A: A VIE - GAL, F TRI - ALB"}


def mangled(text, chance):
    """Wrapped afresh, with spaces dropped, and a headline at one of the new line breaks."""
    width, lines = chance.randint(25, 70), []
    for line in text.splitlines():
        if not (found := ORDERS.match(line)):
            lines.append(line)
            continue
        kept = re.sub(" ", lambda _: " " * (chance.random() > 0.06), found[2])
        lines.append(found[1] + "\0".join(textwrap.wrap(kept, width, break_long_words=False)))
    first, *rest = "\n".join(lines).split("\0")
    if rest:
        at = chance.randrange(len(rest))
        rest[at] = f"{chance.choice(HEADLINES)}\n{rest[at]}"
    return "\n".join([first, *rest])


@pytest.mark.parametrize("path", sorted(MOVES.glob("*.txt")), ids=lambda path: path.stem)
def test_no_mangled_copy_is_misread_in_silence(path):
    text = path.read_text(encoding="utf-8")
    clean, alike = game(text), 0
    for seed in range(40):
        found = reading(mangled(text, random.Random(seed)))
        same = [(each.moves, each.seats) for each in found.games] == [(clean.moves, clean.seats)]
        told = [note for note in found.notes if "interrupts" not in note]
        assert same or found.problems or told, seed
        alike += same
    assert alike >= 35
