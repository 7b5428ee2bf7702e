"""A remembered function of one argument, for the loops that run once an order or a unit."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

MOST_REMEMBERED = 100_000


class Memo(dict[Key, Value]):
    """`memo[key]` is `work_out(key)`. A hit costs half as much as a call through `lru_cache`."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
