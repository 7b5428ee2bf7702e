"""Wording that every layer's messages share."""


def plural(count: int, one: str, many: str | None = None) -> str:
    """`1 game`, `2,000 games`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
