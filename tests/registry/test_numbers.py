import pytest
from hypothesis import given
from hypothesis import strategies as st

from dipstats.errors import BadInput
from dipstats.registry.calendar import AmbiguousDate, last_day, parse_date, season
from dipstats.registry.numbers import LAST_SERIAL, letters_of, parse_number, serial_of
from dipstats.registry.powers import power_named


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("85 AA", "1985AA"),
        ("1990 HWrb32", "1990HWrb32"),
        ("1990HWRB32", "1990HWrb32"),
        ("1990hwrb32", "1990HWrb32"),
        ("1974-N", "1974N"),
        ("69AGb", "1969AGb"),
        ("1983w", "1983W"),
        ("1966ABy", "1966ABy"),
        ("1994Bab01/07", "1994Bab01/07"),
        ("61A", "2061A"),
        ("1969?", "None"),
        ("Nonsuch", "None"),
        ("182934", "None"),
    ],
)
def test_numbers_as_people_write_them(typed, number):
    assert str(parse_number(typed)) == number


def test_letters_run_a_to_z_and_then_aa():
    assert [letters_of(n) for n in (1, 26, 27, 52, 53, 702, 703)] == [
        *("A", "Z", "AA", "AZ", "BA", "ZZ", "AAA")
    ]


@given(st.integers(1, LAST_SERIAL))
def test_letters_read_back(serial):
    assert serial_of(letters_of(serial)) == serial


@pytest.mark.parametrize("typed", ["Austria", "Austria-Hungary", "A-H", "AUS", "a", " austria "])
def test_powers(typed):
    assert power_named(typed) == "Austria"


def test_an_ambiguous_power_is_none():
    assert power_named("S", ["South America", "Soviet Union"]) is None


@pytest.mark.parametrize(
    "typed",
    [
        *("1985-03-25", "1985/3/25", "25/03/1985", "3/25/85", "25.03.1985", "19850325", "31131"),
        *("25 March 1985", "March 25th, 1985", "25-Mar-85", "Monday, 25 Mar. 1985"),
        *("1985-03-25 00:00:00", "1985-03-25T10:30:00Z", "3/25/1985 12:00 AM"),
    ],
)
def test_a_day_in_its_usual_spellings(typed):
    assert parse_date(typed) == "1985-03-25"


@pytest.mark.parametrize("typed", ["1985-03", "March 1985", "3/1985", "Mar-85"])
def test_a_month(typed):
    assert parse_date(typed) == "1985-03"


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousDate):
        parse_date("02/03/1985")
    assert parse_date("02/03/1985", day_first=True) == "1985-03-02"
    assert parse_date("02/03/1985", day_first=False) == "1985-02-03"
    assert parse_date("03/03/1985") == "1985-03-03"


@pytest.mark.parametrize("typed", ["1985-02-30", "soon", "1885", "13/13/1985", "Ju 1985", ""])
def test_not_dates(typed):
    with pytest.raises(BadInput):
        parse_date(typed)


def test_a_period_stands_for_its_last_day():
    assert [str(last_day(d)) for d in ("1984", "1984-02")] == ["1984-12-31", "1984-02-29"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("F02", "F1902"),
        ("Fall 1902", "F1902"),
        ("F1902M", "F1902"),
        ("w'05", "W1905"),
        ("1907", "1907"),
    ],
)
def test_seasons(typed, name):
    assert season(typed) == name


@given(st.text(alphabet="0123456789/-. MarchF²٣", max_size=14))
def test_mangled_dates_and_seasons_give_a_message(text):
    for parse, shortest in ((parse_date, 4), (season, 4)):
        try:
            assert len(parse(text)) >= shortest
        except BadInput as error:
            assert text in str(error)
