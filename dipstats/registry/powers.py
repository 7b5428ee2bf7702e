"""The powers' names, as people write them."""

import re
from collections.abc import Sequence

STANDARD = ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey")

_ALSO = {
    "Austria": ("austriahungary", "austrohungary", "austrohungarian", "ah", "austrian", "aut"),
    "England": ("english", "britain", "greatbritain", "uk"),
    "France": ("french", "fre"),
    "Italy": ("italian",),
    "Russia": ("russian",),
    "Turkey": ("turkish", "ottoman"),
}


def power_named(text: str, powers: Sequence[str] = STANDARD) -> str | None:
    """The one power that `text` names, in full or by its first letters (`A`, `AUS`, `A-H`)."""
    key = _letters(text)
    if not key:
        return None
    exact = [power for power in powers if key == _letters(power) or key in _ALSO.get(power, ())]
    fitting = exact or [power for power in powers if _letters(power).startswith(key)]
    return fitting[0] if len(fitting) == 1 else None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
