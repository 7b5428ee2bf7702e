"""Rating lists, explanations, comparisons and editions as tables."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

import polars as pl

from dipstats.ratings.compare import agreement, side_by_side
from dipstats.ratings.lists import RatingList
from dipstats.ratings.method import counted, describe_count, the_last
from dipstats.ratings.ranking import printed
from dipstats.ratings.recipe import TALLIES, Recipe
from dipstats.ratings.selection import INCOMPLETE
from dipstats.registry.editions import Edition
from dipstats.reports.tables import Table

# The signs that the originals set before and after a name.
_BEFORE = {"active": "*"}
_AFTER = {"network": "#", "inactive": "*", "provisional": "?"}


@dataclass(frozen=True)
class Layout:
    """How a list is printed."""

    columns: Sequence[str]
    decimals: int
    rounding: str

    @classmethod
    def of(cls, recipe: Recipe) -> "Layout":
        return cls(recipe.columns, recipe.decimals, recipe.rounding)

    def figure(self, column: str) -> pl.Expr:
        value = printed(pl.col(column).cast(pl.Float64), self.decimals, self.rounding)
        return value.cast(pl.Decimal(38, self.decimals)).alias(column)


def list_table(listed: RatingList) -> Table:
    layout = Layout.of(listed.recipe)
    shown = _shown(listed.frame, layout)
    title = listed.title + (": best countries" if "power" in listed.frame.columns else "")
    return Table(listed.frame, _dated(title, listed.as_of), _notes(listed), shown, layout.decimals)


def as_edition(listed: RatingList) -> Edition:
    as_of = listed.as_of.isoformat() if listed.as_of else None
    layout = asdict(Layout.of(listed.recipe))
    return Edition(listed.recipe.name, listed.title, as_of, _notes(listed), layout, listed.frame)


def edition_table(edition: Edition) -> Table:
    layout = Layout(**edition.layout)
    title = _dated(f"{edition.title}, edition {edition.number}", edition.as_of)
    notes = [*edition.notes, f"Frozen on {edition.frozen}. Later corrections are not in it."]
    return Table(edition.frame, title, notes, _shown(edition.frame, layout), layout.decimals)


def explanation_table(listed: RatingList, games: pl.DataFrame, person: tuple[int, str]) -> Table:
    """One player's rows of `game_points`, and where they leave that player in the list."""
    person_id, name = person
    frame = games.filter(person_id=person_id).drop("person_id", "game_id")
    frame = frame.sort(
        pl.col("finished").is_null() & pl.col("points").is_null(), maintain_order=True
    )
    # A game's points are shown finer than the list, so that they can be seen to add up.
    layout = Layout((), max(listed.recipe.decimals, 2) + 1, "nearest")
    role = pl.when("standby").then(pl.lit("standby")).otherwise(pl.lit("original"))
    partial = ["weight"] if (frame["weight"] != 1).any() else []
    shown = frame.select(
        *("game", "finished", "power"),
        pl.concat_str(role, "left", separator=", ", ignore_nulls=True).alias("role"),
        "result",
        *map(layout.figure, (*partial, "points")),
        Layout.of(listed.recipe).figure("rating").alias("score after"),
        *(Layout.of(listed.recipe).figure(end) for end in ("low", "high") if end in frame),
        pl.col("left_out").alias("left out"),
    )
    notes = [_standing(listed, frame, person_id, name), _recipe_note(listed)]
    title = _dated(f"{name} in {listed.title}", listed.as_of)
    return Table(frame, title, notes, shown, layout.decimals)


def comparison_table(first: RatingList, second: RatingList, top: int | None = None) -> Table:
    both = side_by_side(first, second)
    notes = [
        f"{letter}: {_dated(listed.title, listed.as_of)}. {_recipe_note(listed)}"
        f" {describe_count(listed.counted, listed.left_out)}"
        for letter, listed in (("a", first), ("b", second))
    ]
    shared = f"On both lists: {counted(both['difference'].count(), 'player')}."
    if (correlation := agreement(both)) is not None:
        shared += f" Their ranks correlate at {correlation:.2f} (Spearman)."
    if top:
        both = both.filter(pl.min_horizontal("rank_a", "rank_b") <= top)
    shown = both.select(
        "player",
        *("rank_a", Layout.of(first.recipe).figure("score_a")),
        *("rank_b", Layout.of(second.recipe).figure("score_b")),
        _signed(pl.col("difference")),
    )
    return Table(both, f"{first.title} (a) beside {second.title} (b)", [*notes, shared], shown)


def _shown(frame: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    first = [name for name in ("power", "rank") if name in frame.columns]
    apart = {*first, "player", "score", "person_id", "previous_rank", "movement", "change"}
    own = [name for name in frame.columns if name not in {*apart, *TALLIES, *_BEFORE, *_AFTER}]
    before, after = (
        [pl.when(name).then(pl.lit(sign)) for name, sign in signs.items() if name in frame.columns]
        for signs in (_BEFORE, _AFTER)
    )
    moved = []
    if "movement" in frame.columns:
        moved = [_signed(pl.col("movement")).fill_null("new"), layout.figure("change")]
    marks = [name for name in (*_BEFORE, *_AFTER) if name in frame.columns]
    return frame.cast(dict.fromkeys(marks, pl.Boolean)).select(
        *first,
        pl.concat_str(*before, "player", *after, ignore_nulls=True).alias("player"),
        layout.figure("score"),
        *(layout.figure(name) if frame.schema[name].is_float() else name for name in own),
        *layout.columns,
        *moved,
    )


def _signed(places: pl.Expr) -> pl.Expr:
    text = places.cast(pl.String)
    return (
        pl.when(places > 0)
        .then("+" + text)
        .when(places == 0)
        .then(pl.lit("="))
        .otherwise(text)
        .name.keep()
    )


def _dated(title: str, as_of: date | str | None) -> str:
    return f"{title}, as of {as_of}" if as_of else title


def _recipe_note(listed: RatingList) -> str:
    return f"Recipe '{listed.recipe.name}': {listed.method}"


def _notes(listed: RatingList) -> list[str]:
    notes = [_recipe_note(listed), describe_count(listed.counted, listed.left_out)]
    if listed.frame.is_empty():
        return [_why_empty(listed), *notes]
    if listed.too_few_games:
        unit = "record" if "power" in listed.frame.columns else "player"
        notes.append(f"Not listed, with too few games: {counted(listed.too_few_games, unit)}.")
    if listed.since:
        notes.append(f"Movement (in places) and change (in score) are since {listed.since}.")
    return [*notes, *_legend(listed), *listed.notes]


def _why_empty(listed: RatingList) -> str:
    if listed.too_few_games:
        why = f"no player has {listed.recipe.minimum_games} games that count."
    elif listed.counted:
        why = "no player is known in the games that count, or none meets the recipe's terms."
    else:
        why = "no game counts."
    if incomplete := listed.left_out.get(INCOMPLETE):
        why += (
            f" Players are missing from {counted(incomplete, 'finished game')}, and this list needs"
            " whole rosters: rating only those who are known would rate the winners alone."
        )
    return f"Nobody can be rated: {why}"


def _legend(listed: RatingList) -> list[str]:
    recipe, frame = listed.recipe, listed.frame
    marks = recipe.marks
    meanings = {
        "active": f"* The score has risen in {the_last(marks.risen_years, 'year')}.",
        "inactive": f"* Inactive: no result in {counted(marks.inactive_years, 'year')},"
        " and no game in progress.",
        "network": "# Has played on a computer network.",
        "provisional": "? Provisional.",
    }
    legend = [text for name, text in meanings.items() if name in frame and frame[name].any()]
    if "starts" in frame:
        span = (
            (marks.starts_issues, "issue") if recipe.games.issues else (marks.starts_years, "year")
        )
        legend.append(f"Starts are games known to have begun in {the_last(*span)}.")
    return legend


def _standing(listed: RatingList, games: pl.DataFrame, person_id: int, name: str) -> str:
    count = games["points"].count()
    tally = f"{counted(count, 'game')} counted and {len(games) - count} left out."
    place = listed.frame.filter(person_id=person_id)
    if place.is_empty():
        needed = counted(max(listed.recipe.minimum_games, 1), "game")
        return f"{name} is not listed, for the list needs {needed}: {tally}"
    rank, score = place.select("rank", Layout.of(listed.recipe).figure("score")).row(0)
    return f"{name} is ranked {rank} of {len(listed.frame):,} with {score}: {tally}"
