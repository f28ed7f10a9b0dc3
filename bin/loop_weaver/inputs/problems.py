"""Gathering everything that is wrong, so that one run reports it all."""

from collections.abc import Iterator
from contextlib import contextmanager

from loop_weaver.core.errors import InputError


class Problems:
    def __init__(self) -> None:
        self.found: list[str] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Record an `InputError` from the block, and carry on after it."""
        try:
            yield
        except InputError as problem:
            self.found.append(str(problem))

    def stop_if_any(self) -> None:
        found = list(dict.fromkeys(self.found))
        if len(found) > 1:
            raise InputError("\n- ".join([f"{len(found)} problems with the inputs:", *found]))
        if found:
            raise InputError(found[0])
