import pytest

from tests.ingest.zine.pasting import marks, orders, problem, reading, turns

SPRING = "Spring 1905\nFrance: "


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("A PIC sup A BEL-HOL", "A PIC S A BEL - HOL"),
        ("A Pic SA Bel", "A PIC S A BEL"),
        ("A Ser S T A Gre - Alb", "A SER S A GRE - ALB"),
        ("F MAO sup FA GAS-SPA", "F MAO S A GAS - SPA"),
        ("a bur s eng a bel", "A BUR S A BEL"),
        ("A Mun S Fre A Tyr", "A MUN S A TYR"),
        ("A Bur (S) ITA A Mun-Ruh", "A BUR S A MUN - RUH"),
        ("A War S Ecg A Lva-Mos", "A WAR S A LVN - MOS"),
        ("F BLAs\naus a bul-con. Owns: sev, rum", "F BLA S A BUL - CON"),
        ("F BLA s\naus a bul-con. Owns: sev, rum", "F BLA S A BUL - CON"),
        ("A Par H. No\nchange.", "A PAR H"),
        ("A Par H. Build\n2.", "A PAR H"),
        ("F Con-BulE, F StPn-Bar", "F CON - BUL/EC, F STP/NC - BAR"),
        ("F SpaS F Por", "F SPA S F POR"),
        ("A WarS A Mos", "A WAR S A MOS"),
        ("FNthCA Lon-Nwy", "F NTH C A LON - NWY"),
        ("F BLA con A CON-SEV", "F BLA C A CON - SEV"),
        ("ABurH", "A BUR H"),
        ("F Rom holds", "F ROM H"),
        ("F N Af - M A O", "F NAF - MAO"),
        ("F POR-SPA(s)", "F POR - SPA/SC"),
        ("F Por - Spa/nc", "F POR - SPA/NC"),
        ("F Spa(S) F Por", "F SPA S F POR"),
        ("F Spa(SC) (S) F Por", "F SPA/SC S F POR"),
        ("F SPA(s). F POR hold", "F POR H"),
        ("F Con-Bul(nc)", "F CON - BUL/EC"),
        ("F(StP sc)-GoB", "F STP/SC - BOT"),
        ("F St.P.(s.c.)-Gulf of Both-\nnia", "F STP/SC - BOT"),
        ("Fleet Brest to Mid-\nAtlantic Ocean.", "F BRE - MAO"),
        ("A Moscow - St\nPetersburg", "A MOS - STP"),
        ("A Gas-\nCon", "A GAS - CON"),
        ("A BUD\nsup RF\nRUM", "A BUD S F RUM"),
        ("A Lon-Nth-Nwy", "A LON - NWY VIA"),
        ("A Pic-Bel (via convoy)", "A PIC - BEL VIA"),
        ("a BUR-mun s by a RUH & a TRL", "A BUR - MUN, A RUH S A BUR - MUN, A TYR S A BUR - MUN"),
        ("a BER-lvn c by f BAL", "A BER - LVN, F BAL C A BER - LVN"),
        ("A Bre-Wal (C) F EnC; F EnC (C) A Bre-Wal", "A BRE - WAL, F ENG C A BRE - WAL"),
        ("a MUN & a BUR s a sil", "A MUN S A SIL, A BUR S A SIL"),
        ("A Bul MS A Rum", "A BUL S A RUM, A RUM S A BUL"),
        ("A Bul MS by A Rum", "A BUL S A RUM, A RUM S A BUL"),
        ("A Par H, A Mar S, A Gas (U), A Bur hold (unordered)", "A PAR H"),
        ("F Nth counts herring, A Par-Bur", "F NTH H, A PAR - BUR"),
        ("A Par-Bur. Thanks to everybody for the cards.", "A PAR - BUR"),
        ("**A Par** \u2192 _Bur_", "A PAR - BUR"),
        ("A Par-Mos", "A PAR - MOS"),  # illegal, and part of the game
    ],
)
def test_an_order_as_printed(printed, meant):
    assert orders(SPRING + printed) == {"S1905M": f"F: {meant}"}


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("A Ven-Tyr, F Ion-Tyr", "A VEN - TYR, F ION - TYS"),
        ("A War-Liv, A Yor-Liv", "A WAR - LVN, A YOR - LVP"),
        ("F StP(n)-Nor, F Lon-Nor, A Tun-Nor", "F STP/NC - NWY, F LON - NTH, A TUN - NAF"),
        ("F Edi-Nor, F Lon S F Edi-Nor", "F EDI - NTH, F LON S F EDI - NTH"),
        ("A Lon-Nor, F Nth C A Lon-Nor", "A LON - NWY, F NTH C A LON - NWY"),
        ("A Liv H, A War S A Liv", "A LVN H, A WAR S A LVN"),
        ("F Bre-Atl, F Cly-Atl, F Smy-Med", "F BRE - MAO, F CLY - NAO, F SMY - EAS"),
        ("F Swe-Gul, F Mar-Gul", "F SWE - BOT, F MAR - LYO"),
        ("A Mnc-Brg, F HlB-Hld, F Chn-Bst", "A MUN - BUR, F HEL - HOL, F ENG - BRE"),
        ("F NorwS-BaS, F Ins-EM, F BS-Svs", "F NWG - BAR, F ION - EAS, F BLA - SEV"),
    ],
)
def test_codes_are_settled_by_reach(printed, meant):
    assert orders(SPRING + printed) == {"S1905M": f"F: {meant}"}


def test_codes_are_settled_by_where_units_stand():
    text = "Spring 1901\nEngland: Edi-Nwg, Liv H\nFall 1901\nEngland: F Nor H"
    assert orders(text) == {"S1901M": "E: F EDI - NWG, A LVP H", "F1901M": "E: F NWG H"}


def test_two_readings_name_the_order():
    found = problem("Spring 1901\nEngland: F Lon-Eng,\nF Edi-Nor")
    assert found.row == 3
    assert "'F Edi-Nor'" in found.cause
    assert "North Sea (NTH) or Norwegian Sea (NWG)" in found.cause


def test_a_scanner_slip_is_mended_and_reported():
    text = SPRING + "A LYA-WAR, f trl-ALB"
    assert orders(text) == {"S1905M": "F: A LVN - WAR, F TRI - ALB"}
    assert ["'LYA' is read as Livonia" in note for note in reading(text).notes] == [True, False]


@pytest.mark.parametrize(
    ("printed", "outcomes"),
    [
        ("A Gal* - War", {"GAL dislodged"}),
        ("A Gal\\*-War (BOOM!)", {"GAL dislodged", "GAL annihilated"}),
        ("a gal-war [d]", {"GAL dislodged"}),
        ("A Gal (H) (A)", {"GAL annihilated"}),
        ("A Gal (H) (D) (Boh, Sil, o.b.)", {"GAL dislodged", "GAL retreats BOH SIL"}),
        ("A War H, A Gal (ret BOH,\nSIL?)", {"GAL retreats BOH SIL"}),
        ("A Gal H (*Dislodged*, retreat to Bohemia or OTB)", {"GAL dislodged", "GAL retreats BOH"}),
        ("A Gal holds - dislodged", {"GAL dislodged"}),
        ("A Lvn-Pru /a/, F Spa/sc-Por/d/", {"LVN annihilated", "SPA dislodged"}),
        ("A Gal H (retBOH, SIL?)", {"GAL retreats BOH SIL"}),
        ("A Gal S A War-Sil (no suchorder)", {"GAL no such order"}),
        ("A VIE sup A TRI (noAVIE), A TRI hold", {"VIE no unit"}),
        ("A Gal $ A War", {"GAL failed"}),
        ("F Nth [C] A Lon-Bel", {"NTH failed"}),
        ("<u>A Gal-War</u>, A Mos-Ukr (fails)", {"GAL failed", "MOS failed"}),
        ("A Gal S A War (cut), A Mos S A War (not cut)", {"GAL cut"}),
        ("A Gal S A War-Sil [nso]", {"GAL no such order"}),
        ("A VIE sup A TRI (no A VIE), A TRI hold", {"VIE no unit"}),
        ("A TRI sup A VIE (no A VIE)", {"TRI no such order"}),
        ("a gal-BOH, a VEN-rom, f nth-NWY", {"GAL succeeded", "VEN failed", "NTH succeeded"}),
        ("f bre-MAO, f lon-NTH, f NWG-nwy", set()),  # only seas are in capitals
        ("A Gal-War (a bold stroke)", set()),
    ],
)
def test_printed_outcomes(printed, outcomes):
    assert marks(turns(SPRING + printed)["S1905M"]) == outcomes


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("A Par-Xyz", "cannot read 'A Par-Xyz' at 'Xyz'"),
        ("A Par-, A Mar-Spa", "is unfinished"),
        ("A Par suports A Mar", "at 'suports'"),
        ("A Par-Bur,\nA Qqq-Zzz", "at 'Qqq'"),
        ("Bre-Pic, A Par H", "'Bre-Pic' needs A (army) or F (fleet)"),
        ("A Par-Bur\nGremany: A Mun-Bur", "'Gremany' gives orders, but is not a power"),
    ],
)
def test_an_order_that_cannot_be_read_is_named(printed, cause):
    assert cause in problem(SPRING + printed).cause
