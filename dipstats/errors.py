"""Errors that a user can cause. The command line prints them without a traceback."""


class DipstatsError(Exception):
    """The work could not be done. The message says why, and what to do next."""


class WrongCall(DipstatsError):
    """An argument or option cannot be understood."""


class BadInput(DipstatsError):
    """Text from a file cannot be read. `row` counts from 1, where it is known."""

    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__(cause)
        self.row = row
