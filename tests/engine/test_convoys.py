from dipstats.engine.convoys import fleets_on_routes, paradox_core
from tests.engine.setups import BOARD


def test_a_fleet_on_a_detour_is_on_no_route():
    fleets = {"ION", "TYS", "WES", "ADR"}
    assert fleets_on_routes("TUN", "NAP", fleets, BOARD) == {"ION", "TYS"}
    assert fleets_on_routes("NAF", "VEN", fleets, BOARD) == fleets


def test_a_convoy_that_only_waits_on_a_paradox_is_no_part_of_it():
    awaits = {"BRE": {"NWY"}, "NWY": {"BRE"}, "TUN": {"BRE"}}
    assert sorted(paradox_core(awaits)) == ["BRE", "NWY"]
