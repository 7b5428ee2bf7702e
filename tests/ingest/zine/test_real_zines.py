from pathlib import Path

import pytest

from tests.ingest.zine.pasting import game, reading, replayed

MOVES = Path(__file__).parents[3] / "data" / "raw" / "moves"


def transcribed(name):
    return (MOVES / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        *((name, "agrees") for name in ("1985AA", "1990HWrb32", "1991AJ", "1991HCrb32")),
        ("Nonsuch", "derived"),
        ("1985AB", "plausible"),
    ],
)
def test_the_transcribed_games_replay(name, verdict):
    assert replayed(transcribed(name)).verdict == verdict
    assert not reading(transcribed(name)).notes


def test_1983x_differs_only_in_listing_constantinople_for_smyrna():
    printed = transcribed("1983X")
    assert (replayed(printed).verdict, replayed(printed).phase) == ("differs", "F1906M")
    assert replayed(printed.replace("Owns: ank, con", "Owns: ank, smy")).verdict == "agrees"


@pytest.mark.parametrize(
    ("scan", "start", "end", "name"),
    [
        ("1992-hoodwink-25", "Marie Galante ~", "Hotspur ~", "1991AJ"),
        ("1992-hoodwink-25", "Hotspur ~", "Atropos -", "1990HWrb32"),
        ("1992-hoodwink-25", "Atropos -", "Nonsuch ~", "1991HCrb32"),
        ("1992-hoodwink-25", "Nonsuch ~", "submit standby orders", "Nonsuch"),
        ("1986-excelsior-15", "## WHO OWNS WHAT", "This mistake", "1985AB"),
        ("1985-diplomacy-world-39", "THE D.W. DEMO GAME", "Mr. Calhamer's", "1983X"),
    ],
)
def test_the_scan_pasted_whole_reads_as_its_transcription(corpus, scan, start, end, name):
    text = (corpus.parent / "zines" / f"{scan}.txt").read_text(encoding="utf-8")
    pasted = game(text[text.index(start) : text.index(end)])
    assert (pasted.moves, pasted.seats) == (
        game(transcribed(name)).moves,
        game(transcribed(name)).seats,
    )
