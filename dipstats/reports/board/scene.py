"""What one picture of the board shows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from dipstats.engine.position import Position
from dipstats.engine.rulings import Ruling
from dipstats.engine.steps import Step


@dataclass(frozen=True, slots=True)
class Scene:
    """A position, with the orders given in it where there are any."""

    position: Position
    rulings: Sequence[Ruling] = ()
    disputed: frozenset[str] = frozenset()  # where the record disagrees with the rules

    @classmethod
    def of_step(cls, step: Step) -> Scene:
        return cls(step.before, step.rulings, step.disputed)


def scenes(steps: Sequence[Step], final: Position) -> list[Scene]:
    """A scene for each step, then one of the final position.

    `final` is the replay's, since the record may end otherwise than the last step does.
    """
    return [*map(Scene.of_step, steps), Scene(final)]
