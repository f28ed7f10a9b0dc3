"""The one error that users are meant to see."""

from os import PathLike


class InputError(Exception):
    """Something the user gave is wrong. The message says what, and how to mend it."""

    def __init__(
        self, message: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = f"{file}, line {line}: " if file and line else f"{file}: " if file else ""
        super().__init__(place + message)
