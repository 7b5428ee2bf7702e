"""One import: the change that it is part of, and what it has done so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from dipstats.registry.archive import Change


@dataclass
class Intake:
    change: Change
    accept: bool = False  # Take a file's word where it contradicts the archive.
    games: Counter[str] = field(default_factory=Counter)  # added, changed and unchanged
    met: set[int] = field(default_factory=set)  # the held games that the files speak of
    events: list[tuple[str, str, str]] = field(default_factory=list)
    touched: set[int] = field(default_factory=set)  # the games that this import has written

    def report(self, action: str, subject: str, detail: str = "") -> None:
        """Tell the user of something `added`, `changed`, `kept`, or in `conflict`."""
        self.events.append((action, subject, detail))


class Entry(Protocol):
    """Something other than a game that a file holds."""

    def enter(self, intake: Intake) -> None:
        """Store it. Nothing is written if the archive has it already."""
