"""The rating lists that a site shows, and each player's part in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import polars as pl
import polars.selectors as cs
from markupsafe import Markup

from dipstats.ratings.careers import game_points
from dipstats.ratings.lists import RatingList, ranked, rating_list, with_movement
from dipstats.ratings.recipe import Recipe, built_in_names
from dipstats.ratings.scoring import Scored, score_games
from dipstats.ratings.selection import years_before
from dipstats.ratings.system import PointSystem, system_named
from dipstats.registry.editions import Edition
from dipstats.registry.history import History
from dipstats.reports.charts.figures import Figure
from dipstats.reports.charts.lists import RACERS, course_figure, race_figure
from dipstats.reports.groups import Groups
from dipstats.reports.lists import Layout
from dipstats.reports.site.markup import Figures, grid, link
from dipstats.reports.site.writer import page_of_row, slug

_COURSE = ("person_id", "game", "finished", "rating", "low", "high")


@dataclass(frozen=True)
class Standing:
    stem: str
    listed: RatingList
    race: Figure | None
    best_countries: RatingList | None


def list_stem(name: str) -> str:
    return f"list/{name if name in built_in_names() else slug(name)}"


class Standings:
    """A player's games show the points of the first list that scores single games. The chart of a
    career is of the first list with intervals, or else of the first that rates anybody."""

    def __init__(
        self, history: History, recipes: Sequence[Recipe], editions: Sequence[Edition]
    ) -> None:
        self.points_note = ""
        self._points: Groups | None = None
        self._courses: tuple[RatingList, Groups] | None = None
        self.lists = [self._compute(history, recipe, editions) for recipe in recipes]
        places = [_places(n, standing.listed) for n, standing in enumerate(self.lists)]
        self._places = Groups(pl.concat(places), "person_id") if places else None

    def _compute(self, history: History, recipe: Recipe, editions: Sequence[Edition]) -> Standing:
        scored = score_games(history, recipe, None)
        listed, stem = ranked(history, recipe, scored), list_stem(recipe.name)
        if listed.frame.is_empty():
            return Standing(stem, listed, None, None)
        race = race_figure(listed, self._follow(history, listed, scored))
        has_countries = recipe.scoring == "dragonstooth"  # as its original had
        countries = ranked(history, recipe, scored, by_power=True) if has_countries else None
        del scored  # Movement scores the games again, and two sets would fill the memory.
        return Standing(stem, _moved(history, listed, editions), race, countries)

    def _follow(self, history: History, listed: RatingList, scored: Scored) -> Groups:
        """Scores game by game: everyone's if players' pages show them, else only the leaders'."""
        recipe = listed.recipe
        gives_points = not self._points and isinstance(system_named(recipe.scoring), PointSystem)
        gives_course = not self._courses or _has_intervals(listed) > _has_intervals(
            self._courses[0]
        )
        if not (gives_points or gives_course):
            leading = pl.col("person_id").is_in(listed.frame["person_id"].head(RACERS).implode())
            history = replace(history, tenures=history.tenures.filter(leading))
        course = cs.by_name(_COURSE, require_all=False)
        wanted = course | cs.by_name("game_id", "power", "points") if gives_points else course
        games = game_points(history, recipe, scored).drop_nulls("points").select(wanted).collect()
        courses = Groups(games.select(course), "person_id")
        if gives_points:
            points = Layout((), max(recipe.decimals, 2), recipe.rounding).figure("points")
            shown = games.select("person_id", "game_id", "power", points.cast(pl.String))
            self._points = Groups(shown, "person_id")
            self.points_note = f"Points are those of the list {listed.title}."
        if gives_course:
            self._courses = listed, courses
        return courses

    def points_of(self, person_id: int) -> dict[tuple[int, str], str]:
        """By game and power."""
        rows = self._points[person_id] if self._points else ()
        return {(row.game_id, row.power): row.points for row in rows}

    def course_of(self, person_id: int) -> Figure | None:
        if not self._courses:
            return None
        listed, games = self._courses
        return course_figure(f"{listed.title} over time", games[person_id], listed.recipe.decimals)

    def ranks_table(self, person_id: int) -> Markup:
        rows = []
        for place in self._places[person_id] if self._places else ():
            standing = self.lists[place.list]
            page = page_of_row(standing.stem, place.row)
            title = link(f"{page}#n{person_id}", standing.listed.title)
            rank = Markup(f"{place.rank:,} <small>of {len(standing.listed.frame):,}</small>")
            rows.append((title, rank, place.score))
        return grid(("List", Figures("Rank"), Figures("Score")), rows, sortable=False)


def _has_intervals(listed: RatingList) -> bool:
    return "low" in listed.frame.columns


def _places(number: int, listed: RatingList) -> pl.DataFrame:
    score = Layout.of(listed.recipe).figure("score").cast(pl.String)
    if "provisional" in listed.frame.columns:
        score = score + pl.when("provisional").then(pl.lit(" (provisional)")).otherwise(pl.lit(""))
    return listed.frame.with_row_index("row").select("person_id", "rank", "row", score, list=number)


def _moved(history: History, listed: RatingList, editions: Sequence[Edition]) -> RatingList:
    """With movement since the last earlier edition, or else since a year before."""
    if listed.as_of is None:
        return listed
    own = [
        date.fromisoformat(e.as_of) for e in editions if e.as_of and e.list == listed.recipe.name
    ]
    a_year_before = pl.select(years_before(listed.as_of, 1)).item()
    since = max((day for day in own if day < listed.as_of), default=a_year_before)
    earlier = rating_list(history, listed.recipe, since).frame
    if earlier.is_empty():
        return listed
    return replace(listed, frame=with_movement(listed.frame, earlier), since=since)
