import pytest

from dipstats.engine.notation import load
from dipstats.errors import BadInput
from dipstats.ingest import droidippy

GAME = """\
PHASE 1905 Fall Retreat
POSITIONS
France: fleet mid
France: supply bre
Italy: fleet/dislodged spa/sc
ORDERS
spa/sc move gol
PHASE 1905 Fall Adjustment
POSITIONS
ORDERS
build Fleet stp/nc
remove nrg
lon move bel via convoy
nat support mid move iri
nth convoy lon move bel
par support null bur
"""


def test_reads_positions_and_orders_in_our_codes():
    assert droidippy.fits(GAME)
    (game,) = droidippy.read(GAME, "old/game_7.txt").games
    retreat, winter = load(game.moves).turns
    assert game.name == "game_7"
    assert (retreat.phase, retreat.played, retreat.orders) == (
        "F1905R",
        True,
        {"": ["SPA/SC - LYO"]},
    )
    assert retreat.before.units["Italy"] == ["*F SPA/SC"]
    assert (retreat.before.units["France"], retreat.before.centres["Turkey"]) == (["F MAO"], [])
    assert (winter.phase, winter.played) == ("W1905A", False)
    assert winter.orders[""] == [
        "F STP/NC B",
        "NWG D",
        "LON - BEL VIA",
        "NAO S MAO - IRI",
        "NTH C LON - BEL",
        "par support null bur",
    ]


def test_an_editors_changes_make_no_difference():
    edited = "\ufeff\r\n" + GAME.replace("\n", "  \r\n\r\n").replace("fleet mid", "Fleet  MID")
    assert droidippy.fits(edited)
    assert droidippy.read(edited, "a.txt") == droidippy.read(GAME, "a.txt")


@pytest.mark.parametrize(
    ("old", "new", "row", "words"),
    [
        ("France: fleet", "Spain: fleet", 3, "not a power"),
        ("fleet mid", "tank mid", 3, "cannot read"),
        ("Fall Adjustment", "Fall Party", 8, "cannot read"),
        ("ORDERS\nspa", "spa", 6, "out of place"),
        ("ORDERS\nspa/sc move gol\n", "", 6, "out of place"),
        ("spa/sc move gol", "France: army par", 7, "out of place"),
        (GAME[GAME.index("ORDERS") :], "", 5, "middle of a position"),
        ("Fall Adjustment", "Fall Retreat", 8, "given twice"),
    ],
)
def test_a_bad_file_is_refused_with_its_row(old, new, row, words):
    with pytest.raises(BadInput, match=words) as refusal:
        droidippy.read(GAME.replace(old, new), "a.txt")
    assert refusal.value.row == row


def test_too_long_a_game_is_refused():
    blocks = "".join(f"PHASE {year} Spring Movement\nPOSITIONS\nORDERS\n" for year in range(1001))
    with pytest.raises(BadInput, match="at most 1,000 phases"):
        droidippy.read(blocks, "a.txt")


def test_a_block_out_of_order_is_put_in_its_place():
    reading = droidippy.read(GAME.replace("1905 Fall Adj", "1904 Fall Adj"), "g.txt")
    turns = load(reading.games[0].moves).turns
    assert [(turn.phase, turn.played) for turn in turns] == [("W1904A", True), ("F1905R", False)]
    assert reading.notes == ["g.txt, row 8: W1904A is written after F1905R, and is put in order"]
