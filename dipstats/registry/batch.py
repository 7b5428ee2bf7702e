"""Many games as frames, one for each of the archive's tables. This is how games move in bulk."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from dipstats.registry.numbers import BOARDMAN, MILLER, serial_of
from dipstats.registry.records import SCORING, Citation, Game, Tenure
from dipstats.registry.variants import Variants

_TEXT, _WHOLE, _FLAG = pl.String(), pl.Int32(), pl.Boolean()
TENURE: dict[str, pl.DataType] = {
    **{"seq": _WHOLE, "name": _TEXT, "since": _TEXT, "until": _TEXT, "reason": _TEXT},
    **{"standby": _FLAG, "shared": _FLAG},
}
GAME_FACTS: dict[str, pl.DataType] = {
    **dict.fromkeys(("label", "variant", "status", "started", "finished", "last_season"), _TEXT),
    **{"conceded": _FLAG, "irregular": _TEXT, "anonymous": _FLAG},
    **{"issue": _WHOLE, "start_issue": _WHOLE, "rules": _TEXT, "note": _TEXT},
}
_OWN_COLUMNS: dict[str, dict[str, pl.DataType]] = {
    "games": {"name": _TEXT, **GAME_FACTS},
    "numbers": {"name": _TEXT},
    "seats": {"power": _TEXT, "result": _TEXT, "centres": _WHOLE, "out": _WHOLE},
    "tenures": {"power": _TEXT, **TENURE},
    "hosts": {"role": _TEXT, **TENURE},
    "centres": {"power": _TEXT, "year": _WHOLE, "centres": _WHOLE},
    "moves": {"digest": _TEXT, "notation": _TEXT},
    "citations": {"seq": _WHOLE, "source": _TEXT, "dated": _TEXT, "fact": _TEXT},
}
COLUMNS = {table: {"game_id": _WHOLE, **columns} for table, columns in _OWN_COLUMNS.items()}
NUMBER = r"^((?:19|20|21)\d\d)([A-Z]{1,3})([a-z]{1,3}(?:\d{1,3}(?:/\d{1,2})?)?)?$"


class Batch:
    """Until a batch is stored, its game ids only tie its own rows together."""

    def __init__(self, tables: Mapping[str, pl.DataFrame]) -> None:
        self.tables = {name: _conformed(tables.get(name), COLUMNS[name]) for name in COLUMNS}

    def __getitem__(self, table: str) -> pl.DataFrame:
        return self.tables[table]

    def __len__(self) -> int:
        return len(self["games"])

    def changed(self, **tables: pl.DataFrame) -> Batch:
        return Batch(self.tables | tables)

    def only(self, ids: pl.Series) -> Batch:
        wanted = pl.col("game_id").is_in(ids.cast(_WHOLE).implode())
        return Batch({name: frame.filter(wanted) for name, frame in self.tables.items()})

    def renumbered(self, old: pl.Series, new: pl.Series) -> Batch:
        game_id = pl.col("game_id").replace_strict(old, new, return_dtype=_WHOLE)
        return Batch({name: frame.with_columns(game_id) for name, frame in self.tables.items()})

    @staticmethod
    def of(games: Sequence[Game]) -> Batch:
        """A game with no id takes its place in the list."""
        rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for place, game in enumerate(games):
            _add_rows(rows, game, place if game.game_id is None else game.game_id)
        return Batch(
            {name: pl.DataFrame(found, COLUMNS[name], orient="row") for name, found in rows.items()}
        )

    def games(self) -> list[Game]:
        games = {row["game_id"]: Game(**row) for row in self["games"].iter_rows(named=True)}
        for game_id, name in self["numbers"].sort("name").rows():
            if name != games[game_id].name:
                games[game_id].other_names.append(name)
        for game_id, power, *fate in self["seats"].sort("power").rows():
            seat = games[game_id].seat(power)
            seat.result, seat.centres, seat.out = fate
        for game_id, power, _, *tenure in self["tenures"].sort("seq").rows():
            games[game_id].seat(power).players.append(Tenure(*tenure))
        for game_id, role, _, *tenure in self["hosts"].sort("seq").rows():
            game = games[game_id]
            (game.zines if role == "zine" else game.gms).append(Tenure(*tenure))
        charts = self["centres"].sort("year").group_by("game_id", "power").agg("year", "centres")
        for game_id, power, years, counts in charts.rows():
            games[game_id].seat(power).chart = dict(zip(years, counts, strict=True))
        for game_id, _, notation in self["moves"].rows():
            games[game_id].moves = notation
        for game_id, _, *citation in self["citations"].sort("seq").rows():
            games[game_id].citations.append(Citation(*citation))
        return list(games.values())

    def numbers(self) -> pl.DataFrame:
        """Every name with its key, kind, year, serial and designator."""
        parts = pl.col("name").str.extract_groups(NUMBER)
        year, letters, designator = (parts.struct[n] for n in range(3))
        frame = self["numbers"].with_columns(
            year=year.cast(_WHOLE), letters=letters, designator=designator
        )
        serials = {each: serial_of(each) for each in frame["letters"].drop_nulls().unique()}
        is_label = pl.col("year").is_null()
        return frame.with_columns(
            key=pl.when(is_label).then(pl.col("name").str.to_lowercase()).otherwise("name"),
            kind=pl.when(is_label)
            .then(pl.lit("label"))
            .when(pl.col("designator").is_null())
            .then(pl.lit(BOARDMAN))
            .otherwise(pl.lit(MILLER)),
            serial=pl.col("letters").replace_strict(serials, default=None, return_dtype=_WHOLE),
        ).drop("letters")

    def completed(self, variants: Variants) -> Batch:
        """With what follows at once: a result ends the game, and the other powers lost."""
        designators = self.numbers().drop_nulls("designator").select("game_id", "designator")
        decided = self["seats"].filter(pl.col("result").is_in(SCORING))["game_id"].unique()
        is_decided = pl.col("game_id").is_in(decided.implode())
        games = (
            self["games"]
            .join(designators.unique("game_id"), on="game_id", how="left", maintain_order="left")
            .with_columns(
                variant=pl.coalesce("variant", "designator"),
                status=pl.coalesce("status", pl.when(is_decided).then(pl.lit("finished"))),
            )
        )
        powers = pl.DataFrame(
            [(v, power) for v in games["variant"].unique() for power in variants.powers(v) or ()],
            {"variant": _TEXT, "power": _TEXT},
            orient="row",
        )
        unnamed = (
            games.filter(is_decided)
            .select("game_id", "variant")
            .join(powers, on="variant", nulls_equal=True, maintain_order="left")
            .join(self["seats"], on=["game_id", "power"], how="anti", maintain_order="left")
            .drop("variant")
        )
        seats = pl.concat([self["seats"], unnamed], how="diagonal").with_columns(
            result=pl.coalesce("result", pl.when(is_decided).then(pl.lit("lost")))
        )
        return self.changed(games=games, seats=seats)


def _conformed(frame: pl.DataFrame | None, columns: Mapping[str, pl.DataType]) -> pl.DataFrame:
    if frame is None or frame.is_empty():
        return pl.DataFrame(schema=columns)
    return frame.select(
        (pl.col(name) if name in frame else pl.lit(None)).cast(dtype).alias(name)
        for name, dtype in columns.items()
    )


def _add_rows(rows: dict[str, list[tuple[Any, ...]]], game: Game, game_id: int) -> None:
    def add_chain(table: str, of: str, chain: list[Tenure]) -> None:
        rows[table] += [
            (game_id, of, seq, t.name, t.since, t.until, t.reason, t.standby, t.shared)
            for seq, t in enumerate(chain)
        ]

    rows["games"].append((game_id, game.name, *(getattr(game, fact) for fact in GAME_FACTS)))
    rows["numbers"] += [(game_id, name) for name in dict.fromkeys([game.name, *game.other_names])]
    add_chain("hosts", "zine", game.zines)
    add_chain("hosts", "gm", game.gms)
    for power, seat in game.seats.items():
        rows["seats"].append((game_id, power, seat.result, seat.centres, seat.out))
        rows["centres"] += [(game_id, power, *count) for count in seat.chart.items()]
        add_chain("tenures", power, seat.players)
    if game.moves:
        rows["moves"].append((game_id, hashlib.sha1(game.moves.encode()).hexdigest(), game.moves))
    rows["citations"] += [
        (game_id, seq, cited.source, cited.dated, cited.fact)
        for seq, cited in enumerate(game.citations)
    ]
