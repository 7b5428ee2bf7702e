"""From scores to what is printed: scores that print the same share a rank (21, 21, 23)."""

import polars as pl

_GUARD_DIGITS = 7
_FIXED_POINT = 2.0**64


def printed(score: pl.Expr, decimals: int, rounding: str = "nearest") -> pl.Expr:
    """The score at `decimals` places, cut `down` or rounded with halves away from zero."""
    # Without the guard, three thirds could be cut down to 0.99.
    scaled = (score * 10**decimals).round(_GUARD_DIGITS)
    whole = (scaled.abs() + (0.5 if rounding == "nearest" else 0)).floor().cast(pl.Int64)
    signed: pl.Expr = whole * scaled.sign().cast(pl.Int64)
    return signed.truediv(10**decimals).round(decimals)


def rank(score: pl.Expr, decimals: int, rounding: str = "nearest") -> pl.Expr:
    return printed(score, decimals, rounding).rank("min", descending=True).cast(pl.Int64)


def exact_sum(points: pl.Expr) -> pl.Expr:
    """A sum that is the same to the last bit in whatever order the rows come."""
    return (points * _FIXED_POINT).cast(pl.Int128).sum().cast(pl.Float64) / _FIXED_POINT
