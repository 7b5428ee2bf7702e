from dataclasses import replace
from datetime import date

import pytest

from dipstats.errors import DipstatsError
from dipstats.ratings.recipe import built_in_names, load_recipe, recipe_text
from tests.ratings.hobby import game, scores


@pytest.fixture
def own(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "Mine.toml").write_text(text, encoding)
        return load_recipe(tmp_path / "Mine.toml")

    return load


@pytest.mark.parametrize("name", built_in_names())
def test_a_copy_is_the_same_recipe(own, name):
    assert own(recipe_text(name)) == replace(load_recipe(name), name="mine")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_as_windows_saves_it(own, encoding):
    assert own('scoring = "calhamer"\r\ntitle = "Zoë"\r\n', encoding).title == "Zoë"


def test_what_is_unsaid_comes_from_the_scorings_recipe(own):
    recipe = own('scoring = "dragonstooth"\n[constants]\nwin = 60')
    assert (recipe.constants["win"], recipe.constants["survival"]) == (60, 9.5)
    assert (recipe.combine, recipe.full_title) == ("average", "mine (a reconstruction)")


@pytest.mark.parametrize("year", ["1984", '"1984"'])
def test_a_period_runs_from_its_first_day_to_its_last(own, year):
    games = own(
        f'scoring = "calhamer"\n[games]\nfinished_from = {year}\nfinished_to = {year}'
    ).games
    assert (games.finished_from, games.finished_to) == (date(1984, 1, 1), date(1984, 12, 31))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("decimal = 2", "no key 'decimal'. Did you mean 'decimals'"),
        ("decimals = 2.5", "'decimals': must be a whole number"),
        ("minimum_games = true", "must be a whole number"),
        ('combine = "mean"', 'must be one of "total", "average"'),
        ('columns = ["age"]', "'columns': must be one of"),
        ("games = 3", "'games' must be a section"),
        ("[game]\nyears = 3", "no key 'game'. Did you mean 'games'"),
        ("years = 3", r"'years' belongs under \[games\]"),
        ("[constants]\ndecimals = 3", "'decimals' belongs above the first section"),
        ("[games]\nissues = [63, 48]", "first and last issue"),
        ('[games]\nfinished_to = "soon"', "not a date"),
        ("[games]\nvariants = []", "at least one"),
        ("[constants]\nwins = 3", "Did you mean 'win'"),
        ("[constants]\nwin = nan", "must be a number"),
        ("[constants]\nwin = [1]", "must be a number"),
        ("title = ", "not a TOML recipe"),
    ],
)
def test_a_wrong_key_is_named(own, lines, message):
    with pytest.raises(DipstatsError, match=message):
        own(f'scoring = "calhamer"\n{lines}')


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "'scoring' is missing"), ('scoring = "elo"', "one of c-diplo, calhamer, calhamer-av")],
)
def test_the_scoring_must_be_known(own, text, message):
    with pytest.raises(DipstatsError, match=message):
        own(text)


def test_a_list_can_be_the_basis_of_another(own):
    assert own('scoring = "ipr"').games.years == 4


@pytest.mark.parametrize(
    ("scoring", "constant"),
    [("ghost", "divisor = 0"), ("jdpr", "scale = 0"), ("jdpr", "scale = 0.001")],
)
def test_constants_that_cannot_work_are_refused(own, scoring, constant):
    with pytest.raises(DipstatsError, match="infinite or far too large"):
        scores(own(f'scoring = "{scoring}"\n[constants]\n{constant}'), game("W S S E E E E"))


def test_every_fault_is_told_at_once(own):
    with pytest.raises(DipstatsError) as raised:
        own('scoring = "ipr"\nmin_games = 1\n[games]\nzine = "A"\n[constants]\nwin = "one"')
    keys = [line.split("'")[1] for line in str(raised.value).splitlines()]
    assert keys == ["min_games", "zine", "win"]


def test_a_choice_may_be_typed_as_in_prose(own):
    recipe = own('scoring = "Draw size"\ncolumns = ["Wins and draws"]\n[credit]\nto = "Pro rata"')
    assert (recipe.credit.to, recipe.columns) == ("pro-rata", ("wins_and_draws",))
