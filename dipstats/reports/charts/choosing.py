"""One of the site's charts, asked for by name."""

from dataclasses import replace

from dipstats.errors import DipstatsError, WrongCall
from dipstats.ratings import patterns
from dipstats.ratings.careers import game_points
from dipstats.ratings.lists import ranked
from dipstats.ratings.powers import power_table, select_boards
from dipstats.ratings.recipe import load_recipe
from dipstats.ratings.scoring import score_games
from dipstats.registry.archive import Archive
from dipstats.registry.games import find_game, name_of
from dipstats.registry.history import load_charts, load_history, load_openings
from dipstats.registry.invented import NOTICE, is_invented
from dipstats.registry.names import PERSON, ZINE, find_name
from dipstats.registry.powers import power_named
from dipstats.registry.site import load_centre_charts, load_years
from dipstats.reports.charts import games, lists, powers
from dipstats.reports.charts.figures import Figure
from dipstats.reports.groups import Groups, rows_of

_SUBJECTS = {
    "centres": "a game",
    "career": "a player",
    "leaders": "a list",
    "race": "a list",
    "openings": "a power",
}


def chosen_figure(archive: Archive, kind: str, subject: str | None, recipe: str) -> Figure:
    """`recipe` is the list that rates a career."""
    if kind in _SUBJECTS and not subject:
        raise WrongCall(f"The chart '{kind}' is of {_SUBJECTS[kind]}: name one after it.")
    if subject and kind not in (*_SUBJECTS, "years"):
        raise WrongCall(f"The chart '{kind}' is of the whole archive: leave out '{subject}'.")
    figure = _figure(archive, kind, subject or "", recipe)
    if figure is None:
        of = f" of {subject}" if subject else ""
        raise DipstatsError(f"The archive holds too little to draw the chart '{kind}'{of}.")
    return replace(figure, note=f"{figure.note} {NOTICE}") if is_invented(archive) else figure


def _figure(archive: Archive, kind: str, subject: str, recipe: str) -> Figure | None:
    match kind:
        case "centres":
            game_id = find_game(archive, subject)
            charts = rows_of(load_centre_charts(archive, game_id))
            return games.centres_figure(f"{name_of(archive, game_id)}: centres by year", charts, ())
        case "years" if subject:
            zine_id, name = find_name(archive, ZINE, subject)
            return games.years_figure(
                f"{name}: games by year", rows_of(load_years(archive, zine_id))
            )
        case "years":
            return games.years_figure("Games by year", rows_of(load_years(archive)))
        case "career":
            return _career(archive, subject, recipe)
        case "leaders" | "race":
            return _of_a_list(archive, kind, subject)
    return _of_the_powers(archive, kind, subject)


def _career(archive: Archive, player: str, list_name: str) -> Figure | None:
    person_id, name = find_name(archive, PERSON, player)
    history, recipe = load_history(archive), load_recipe(list_name)
    points = game_points(history, recipe, score_games(history, recipe, None))
    theirs = rows_of(points.filter(person_id=person_id).collect())
    return lists.course_figure(f"{name}: {recipe.full_title} over time", theirs, recipe.decimals)


def _of_a_list(archive: Archive, kind: str, list_name: str) -> Figure | None:
    history, recipe = load_history(archive), load_recipe(list_name)
    scored = score_games(history, recipe, None)
    listed = ranked(history, recipe, scored)
    if kind == "leaders":
        return lists.leaders_figure(listed)
    courses = Groups(game_points(history, recipe, scored).collect(), "person_id")
    return lists.race_figure(listed, courses)


def _of_the_powers(archive: Archive, kind: str, power: str) -> Figure | None:
    history = load_history(archive)
    boards = select_boards(history)
    match kind:
        case "powers":
            return powers.performance_figure(power_table(history, boards).frame)
        case "growth":
            return powers.growth_figure(
                patterns.mean_centres(history, boards, load_charts(archive)).frame
            )
        case "lengths":
            return powers.lengths_figure(patterns.game_lengths(boards).frame)
        case "partners":
            return powers.partners_figure(patterns.draw_partners(history, boards).frame)
    if not (named := power_named(power)):
        raise WrongCall(f"'{power}' is not one of the seven powers.")
    results = patterns.opening_results(history, boards, load_openings(archive))
    return powers.openings_figure(results.frame, named)
