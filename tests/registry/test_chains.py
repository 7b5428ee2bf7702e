import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipstats.errors import BadInput
from dipstats.registry.chains import chain_text, parse_chain, settled
from dipstats.registry.likeness import name_key, near_matches
from dipstats.registry.records import Tenure
from dipstats.registry.results import parse_result


def names(text, holders="players"):
    return [tenure.name for tenure in parse_chain(text, holders)]


def test_a_chain_of_players():
    assert parse_chain("Gus Gray (dro F02), Hal Hunt (res S04), CD") == [
        Tenure("Gus Gray", until="F1902", reason="dropped"),
        Tenure("Hal Hunt", until="S1904", reason="resigned", standby=True),
        Tenure(None, standby=True),
    ]


def test_commas_and_brackets_that_belong_to_a_name():
    assert names("Lee Kendter, Sr., John Smith (II)") == ["Lee Kendter, Sr.", "John Smith (II)"]
    assert names("North Sealth, West George", "zines") == ["North Sealth, West George"]
    assert names("Marsh, Gina", "gms") == ["Marsh, Gina"]


def test_one_player_or_two_is_asked():
    with pytest.raises(BadInput, match="one player or two"):
        parse_chain("Abel, Ann")
    assert names("Abel; Ann") == ["Abel", "Ann"]


def test_chains_as_people_mistype_them():
    dropped = Tenure("Gus Gray", until="F1902", reason="dropped")
    standby = Tenure("Hal Hunt", standby=True)
    assert parse_chain("Gus Gray (dro F02)\nHal Hunt") == [dropped, standby]
    assert names("Gus Gray > Hal Hunt") == ["Gus Gray", "Hal Hunt"]
    for text in ("Hal Hunt*", "Hal Hunt (standby)", "TBA, Hal Hunt"):
        assert parse_chain(text) == [standby]
    assert names("Robert (Bob) Ross") == ["Robert (Bob) Ross"]


@pytest.mark.parametrize(
    "text", ["Al Ash/Bo Birch", "Al Ash dro F02", "Al Ash (CD F03)", "Al Ash (18)", "#REF!"]
)
def test_news_in_a_name_does_not_make_a_new_person(text):
    with pytest.raises(BadInput, match="not one person's name"):
        parse_chain(text)
    assert names(f'"{text}"') == [text]


def test_unknown_predecessors_and_shared_seats():
    assert (
        parse_chain("?, Hal Hunt") == parse_chain("*Hal Hunt") == [Tenure("Hal Hunt", standby=True)]
    )
    assert parse_chain("Ann Abel & Ed Eames") == [
        Tenure("Ann Abel"),
        Tenure("Ed Eames", shared=True),
    ]


awkward = st.text('AaBb ,;&()*"?.-', min_size=1, max_size=8).map(lambda s: " ".join(s.split()))
seasons = st.sampled_from([None, "S1901", "F1910", "W2103", "1905"])
tenures = st.builds(
    Tenure,
    name=awkward.filter(bool)
    | st.sampled_from(["Jr. Smith", "CD", "Al (dro)", "Bo, Sr.", "Jo"])
    | st.sampled_from(["TBA", "Al Ash/Bo Birch", "Al > Bo", "Al dro F02", "#REF!"]),
    since=seasons,
    until=seasons,
    reason=st.sampled_from([None, "dropped", "resigned"]),
)


@given(st.lists(tenures, min_size=1, max_size=4), st.sampled_from(["players", "gms", "zines"]))
def test_any_chain_reads_back(chain, holders):
    assert parse_chain(chain_text(settled(chain), holders), holders) == settled(chain)


@pytest.mark.parametrize(
    ("text", "victors"),
    [
        ("Won: Russia", "R"),
        ("AUS win", "A"),
        ("A-H", "A"),
        ("E/F/T draw", "EFT"),
        ("3-way draw (EFT)", "EFT"),
        ("Draw between England, France and Austria-Hungary", "EFA"),
        ("E-F draw", "EF"),
        ("conceded to Italy", "I"),
    ],
)
def test_results(text, victors):
    assert "".join(power[0] for power in parse_result(text).victors) == victors


@pytest.mark.parametrize(
    "text", ["draw", "E draw", "E/F win", "3-way E/F", "Spain won", "E/E draw", "Art"]
)
def test_results_that_cannot_be(text):
    with pytest.raises(BadInput):
        parse_result(text)


def test_case_spacing_and_accents_make_no_difference():
    assert len(set(map(name_key, ["Łukasz Søby", "LUKASZ  SOBY", "Lukasz Søby "]))) == 1
    assert name_key("Zoe\u0308") == name_key("Zoë")
    assert name_key("王伟") != name_key("王薇")
    assert name_key("Ron J. Brown") != name_key("J. Ron Brown")


@pytest.mark.parametrize(
    ("first", "second", "evidence"),
    [
        ("Dan MacLellan", "Dan McLellan", "Mc and Mac"),
        ("Bob Acheson", "Robert Acheson", "familiar"),
        ("Jan Bluebaum", "Jan Blübaum", "umlaut"),
        ("Abel, Ann", "Ann Abel", "order"),
        ("Russ Rusnak", "Russ Russnak", "one letter"),
    ],
)
def test_near_matches(first, second, evidence):
    ((*pair, why),) = near_matches([first, second, "Tom Tate", "Player 11", "Player 12"])
    assert pair == [first, second]
    assert evidence in why


def test_the_members_of_a_series_are_not_near_matches():
    series = ["The Abyss", "The Abyss II", "The Abyss III", "The Abyss 2", "The Abyss XLI"]
    assert near_matches([*series, "Rocky II Returns", "Rocky III Returns"], titles=True) == []
    assert near_matches(["Tom Tate II", "Tom Tate III"]) == []
    assert len(near_matches(["Tom Tate", "Tom Tate III"])) == 1
