"""The size and habits of an invented hobby."""

from dataclasses import dataclass

LAST_YEAR = 2026


@dataclass(frozen=True)
class Shape:
    games: int
    seed: int = 1
    players: int | None = None  # one for every five games, if not given
    leaving: float = 1.0  # how often players leave, as a multiple of the usual rate
    length: float = 1.0  # how long games last, likewise
    similar_names: float = 0.03  # the share of people named almost like someone else
    charts: bool = True
    with_moves: int | None = None  # one game in eighty and at most 24, if not given

    @property
    def people(self) -> int:
        return self.players or max(self.games // 5, 30)

    @property
    def played(self) -> int:
        return min(self.games // 80, 24) if self.with_moves is None else self.with_moves

    @property
    def years(self) -> range:
        """The calendar years in which games start."""
        span = min(max(self.games // 60, 12), 50)
        return range(LAST_YEAR + 1 - span, LAST_YEAR + 1)

    @property
    def longest_game(self) -> int:
        """In game years."""
        return round(20 * self.length)
