"""What is known about one game. `None` always means unknown.

Dates are ISO text at the precision known (`1985`, `1985-03`, `1985-03-02`). Seasons are `S1901`,
`F1901`, `W1901` or a bare game year. Names are spelled as their source printed them.
"""

from dataclasses import dataclass, field

STATUSES = ("running", "orphaned", "suspended", "finished", "abandoned", "cancelled", "unknown")
IN_PLAY = ("running", "orphaned", "suspended")
ENDED = ("finished", "abandoned", "cancelled")
RESULTS = ("won", "draw", "survived", "eliminated", "lost")
SCORING = ("won", "draw")


@dataclass(frozen=True, slots=True)
class Tenure:
    """One player's time in a seat, or one zine's or GM's time with a game."""

    name: str | None  # None is civil disorder
    since: str | None = None
    until: str | None = None
    reason: str | None = None  # why it ended: dropped, resigned, or replaced if no more is known
    standby: bool = False
    shared: bool = False  # held together with the tenure before it


@dataclass(slots=True)
class Seat:
    """One power in one game."""

    players: list[Tenure] = field(default_factory=list)
    result: str | None = None  # one of RESULTS
    centres: int | None = None  # at the end of the game
    out: int | None = None  # the game year of elimination
    chart: dict[int, int] = field(default_factory=dict)  # game year -> centres after Fall


@dataclass(frozen=True, slots=True)
class Citation:
    """A source for a game. The first covers every fact that no later one names."""

    source: str
    dated: str | None = None
    fact: str | None = None


@dataclass(slots=True)
class Game:
    """One game, as a source states it or as the archive holds it."""

    name: str  # its number, or else the label that it goes by
    other_names: list[str] = field(default_factory=list)  # a second number; an earlier label
    label: str | None = None  # what its own zine or judge calls it
    variant: str | None = None  # None is the regular game
    status: str | None = None  # one of STATUSES
    started: str | None = None
    finished: str | None = None
    last_season: str | None = None  # the last played, or the latest reported
    conceded: bool | None = None
    irregular: str | None = None  # the reason for the ruling
    anonymous: bool | None = None
    issue: int | None = None  # of the bulletin that reported the result
    start_issue: int | None = None  # of the bulletin that reported the start
    rules: str | None = None  # the name of a rule set, where a source or a person states one
    note: str | None = None
    zines: list[Tenure] = field(default_factory=list)
    gms: list[Tenure] = field(default_factory=list)
    seats: dict[str, Seat] = field(default_factory=dict)  # by the power's full name
    moves: str | None = None  # in the engine's stored notation
    citations: list[Citation] = field(default_factory=list)  # the file's name, if left empty
    game_id: int | None = None

    def seat(self, power: str) -> Seat:
        return self.seats.setdefault(power, Seat())

    @property
    def victors(self) -> list[str]:
        """The winner, or the powers in the draw."""
        return [power for power, seat in self.seats.items() if seat.result in SCORING]
