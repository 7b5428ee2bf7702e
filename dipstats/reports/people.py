"""People as tables: a career, two careers side by side, and places in lists."""

from collections import Counter

import polars as pl

from dipstats.registry import careers, directory, lookups
from dipstats.registry.archive import Archive
from dipstats.registry.names import PERSON
from dipstats.registry.polls import polls_naming
from dipstats.registry.printed import printed_places
from dipstats.reports.tables import Table, without_blank_columns
from dipstats.wording import plural

Named = tuple[int, str]  # an id and its main spelling

_STANDING = {"won": 4, "draw": 3, "survived": 2, "eliminated": 1}
_SAMPLE = 8
_LEFT = ("dropped", "resigned", "replaced")


def career_table(archive: Archive, person: Named, wanted: careers.CareerFilter) -> Table:
    person_id, name = person
    career = careers.career(archive, person_id, wanted).drop("game_id")
    tally = Counter(career.select(pl.coalesce("result", "status")).to_series())
    record = ", ".join(f"{count} {result}" for result, count in tally.most_common())
    notes = [f"{plural(len(career), 'game')}: {record}." if record else "No games are recorded."]
    if run := careers.games_run(archive, person_id):
        notes.append(f"GM of {plural(run, 'game')}.")
    if others := directory.other_spellings(archive, person_id):
        notes.append(f"Also printed as {'; '.join(others)}.")
    shown = career.with_columns(
        result=pl.coalesce("result", "status"),
        role=pl.when(pl.col("role") == "standby").then("role"),
        irregular=pl.when(pl.col("irregular").is_not_null()).then(True),
    )
    return Table(career, name, notes, without_blank_columns(shown.drop("status", "started")))


def head_to_head(archive: Archive, one: Named, other: Named, wanted: careers.CareerFilter) -> Table:
    """The games that both played. Whoever left a game stands below whoever finished it."""
    theirs = careers.career(archive, other[0], careers.CareerFilter()).select(
        "game_id", other_power="power", other_result="result"
    )
    met = careers.career(archive, one[0], wanted).join(theirs, on="game_id", maintain_order="left")
    met = met.filter(pl.col("power") != pl.col("other_power"))
    ahead = [_ahead(*results) for results in met.select("result", "other_result").rows()]
    names = {1: one[1], 0: "level", -1: other[1], None: None}
    frame = met.select(
        *("game", "power", "result", "other_power", "other_result", "finished"),
        ahead=pl.Series([names[sign] for sign in ahead], dtype=pl.String),
    )
    note = (
        f"{plural(len(frame), 'game')} together: {one[1]} did better in {ahead.count(1)},"
        f" {other[1]} in {ahead.count(-1)}; level in {ahead.count(0)}"
        + f"; not known in {ahead.count(None)}"
        * (None in ahead)
    )
    return Table(frame, f"{one[1]} and {other[1]}", [f"{note}." if ahead else "They have not met."])


def _ahead(first: str | None, second: str | None) -> int | None:
    """A loss of unknown kind is below a win or draw, and cannot be set against another loss."""
    pair = {first, second}
    if pair & {None, "disputed"} or ("lost" in pair and not pair & {"won", "draw", *_LEFT}):
        return None
    a, b = (0 if result in _LEFT else _STANDING.get(str(result), 1) for result in (first, second))
    return (a > b) - (a < b)


def places_table(archive: Archive, person: Named) -> Table:
    columns = ("title", "category", "rank", "of", "score", "source")
    frames = [printed_places(archive, person[0]).select(columns)]
    if polls_naming(archive, person[0]):
        from dipstats.reports.polls import poll_places  # Tallying is slow to load.

        frames.append(
            poll_places(archive, person[0])
            .with_columns(
                category=None,
                score=pl.col("score").round(2).cast(pl.String).str.strip_suffix(".0"),
                source=pl.lit("counted from the ballots"),
            )
            .select(columns)
        )
    places = pl.concat(frames, how="vertical_relaxed")
    notes = ["None."] * places.is_empty()
    return Table(
        places, f"{person[1]} in printed tables and polls", notes, without_blank_columns(places)
    )


def merge_preview(archive: Archive, kind: str, other: Named, kept: Named) -> Table:
    rows = []
    for name_id, name in (other, kept):
        played, run, carried = (
            lookups.GameFilter(player_id=name_id),
            lookups.GameFilter(gm_id=name_id),
            lookups.GameFilter(zine_id=name_id),
        )
        filters = (played, run) if kind == PERSON else (carried,)
        games = pl.concat([lookups.games(archive, wanted)["game"] for wanted in filters])
        sample = ", ".join(games[:_SAMPLE]) + ", ..." * (len(games) > _SAMPLE)
        spellings = "; ".join(directory.other_spellings(archive, name_id)) or None
        rows.append((name, spellings, len(games), sample))
    frame = pl.DataFrame(rows, ["name", "other spellings", "games", "which"], orient="row")
    return Table(without_blank_columns(frame))
