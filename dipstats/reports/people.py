"""People as tables: a career, two careers side by side, and places in lists."""

from collections import Counter

import polars as pl

from dipstats.registry import lookups
from dipstats.registry.archive import Archive
from dipstats.registry.names import PERSON, is_public, spellings_of
from dipstats.registry.polls import polls_naming
from dipstats.registry.printed import printed_places
from dipstats.reports.tables import Table, without_blank_columns
from dipstats.wording import plural

Named = tuple[int, str]  # an id and its main spelling

_STANDING = {"won": 4, "draw": 3, "survived": 2, "eliminated": 1}
_LEFT = ("dropped", "resigned", "replaced")


def career_table(archive: Archive, person: Named, wanted: lookups.CareerFilter) -> Table:
    person_id, name = person
    career = lookups.career(archive, person_id, wanted).drop("game_id")
    tally = Counter(career.select(pl.coalesce("result", "status")).to_series())
    record = ", ".join(f"{count} {result}" for result, count in tally.most_common())
    notes = [f"{plural(len(career), 'game')}: {record}." if record else "No games are recorded."]
    if run := lookups.games_run(archive, person_id):
        notes.append(f"GM of {plural(run, 'game')}.")
    if others := [spelling for spelling in spellings_of(archive, person_id) if spelling != name]:
        notes.append(f"Also printed as {'; '.join(others)}.")
    shown = career.with_columns(
        result=pl.coalesce("result", "status"),
        role=pl.when(pl.col("role") == "standby").then("role"),
        irregular=pl.when(pl.col("irregular").is_not_null()).then(True),
    )
    return Table(career, name, notes, without_blank_columns(shown.drop("status", "started")))


def head_to_head(archive: Archive, one: Named, other: Named, wanted: lookups.CareerFilter) -> Table:
    """The games that both played. Whoever left a game stands below whoever finished it."""
    theirs = lookups.career(archive, other[0], lookups.CareerFilter()).select(
        "game_id", other_power="power", other_result="result"
    )
    met = lookups.career(archive, one[0], wanted).join(theirs, on="game_id", maintain_order="left")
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
        wanted = (
            lookups.GameFilter(player=name) if kind == PERSON else lookups.GameFilter(zine=name)
        )
        games = lookups.games(archive, wanted)["game"] if is_public(archive, kind, name_id) else []
        sample = ", ".join(games[:8]) + ", ..." * (len(games) > 8)
        rows.append((name, "; ".join(spellings_of(archive, name_id)), len(games), sample))
    return Table(pl.DataFrame(rows, ["name", "spellings", "games", "which"], orient="row"))
