"""One game, for the terminal."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.chains import chain_text
from dipstats.registry.conflicts import open_conflicts
from dipstats.registry.games import public_games
from dipstats.registry.numbers import own_label
from dipstats.registry.records import ENDED, Game
from dipstats.registry.results import result_text
from dipstats.registry.verdicts import verdicts
from dipstats.reports.tables import Table, without_blank_columns


@dataclass(frozen=True)
class GameSheet:
    game: Game
    verdict: dict[str, Any]
    conflicts: pl.DataFrame

    def as_row(self) -> Table:
        """For programs: one row, with columns for each power."""
        row = {"game": self.game.name} | self._facts()
        for seat in self._seats().iter_rows(named=True):
            power = seat.pop("power")
            row |= {f"{power}_{part}".removesuffix("_players"): seat[part] for part in seat}
        row |= {part: self.verdict[part] for part in ("verdict", "phase", "detail")}
        row |= {"sources": self._sources(), "conflicts": len(self.conflicts)}
        return Table(pl.DataFrame([row]))

    def tables(self) -> list[Table]:
        game = self.game
        known = self._facts() | {"label": own_label(game.label, game.name, *game.other_names)}
        facts = [(n.replace("_", " "), str(v)) for n, v in known.items() if v is not None]
        about = pl.DataFrame(facts, [f"{game.name} ", " "], orient="row")
        tables = [Table(about)]
        seats = without_blank_columns(self._seats())
        if seats.width > 1:
            tables.append(Table(seats))
        if years := sorted({year for seat in game.seats.values() for year in seat.chart}):
            chart = [[p, *map(game.seats[p].chart.get, years)] for p in sorted(game.seats)]
            columns = {
                "centres": pl.String(),
                **{
                    f"{year % 100:02}" if len(years) < 100 else str(year): pl.Int32()
                    for year in years
                },
            }
            tables.append(Table(pl.DataFrame(chart, columns, orient="row")))
        if len(self.conflicts):
            tables.append(Table(self.conflicts.drop("game_id", "game"), "Open conflicts"))
        phase = f" in {self.verdict['phase']}" if self.verdict["phase"] else ""
        notes = [
            *["The players are secret until the game ends."]
            * bool(game.anonymous and game.status not in ENDED),
            f"Verdict: {self.verdict['verdict']}{phase}. {self.verdict['detail']}",
            f"Sources: {self._sources()}.",
        ]
        return [*tables, Table(pl.DataFrame(), notes=notes)]

    def _facts(self) -> dict[str, Any]:
        game, result = self.game, result_text(self.game)
        disputed = "result" in self.conflicts["fact"]
        return {
            "status": game.status,
            "also": "; ".join(game.other_names) or None,
            "label": game.label,
            "variant": game.variant,
            "zine": chain_text(game.zines, "zines") or None,
            "gm": chain_text(game.gms, "gms") or None,
            "started": game.started,
            "finished": game.finished,
            "last_season": game.last_season,
            "result": f"{result} (disputed)" if result and disputed else result,
            "irregular": game.irregular,
            "issue": game.issue,
            "rules": game.rules,
            "note": game.note,
        }

    def _seats(self) -> pl.DataFrame:
        rows = [
            (power, chain_text(seat.players) or None, seat.result, seat.centres, seat.out)
            for power, seat in sorted(self.game.seats.items())
        ]
        texts = dict.fromkeys(("power", "players", "result"), pl.String())
        return pl.DataFrame(rows, {**texts, "centres": pl.Int32(), "out": pl.Int32()}, orient="row")

    def _sources(self) -> str:
        return "; ".join(dict.fromkeys(cited.source for cited in self.game.citations))


def game_sheet(archive: Archive, game_id: int) -> GameSheet:
    (game,) = public_games(archive, [game_id])
    verdict = verdicts(archive, [game_id]).row(0, named=True)
    return GameSheet(game, verdict, open_conflicts(archive, game_id))
