"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (step, done, total); total is 0 when unknown. It cancels the work by raising."""


def silent(step: str, done: int, total: int) -> None:
    """Report nothing."""
