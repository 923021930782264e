"""The verdicts of the audit that is running, for a page to show before the report is whole."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.audit.report import Claim

_running: dict[tuple[str, int], list[Claim]] = {}


@contextmanager
def announcing(project_id: str, version: int) -> Iterator[Callable[[Claim], None]]:
    claims = _running[project_id, version] = []
    try:
        yield claims.append
    finally:
        _running.pop((project_id, version), None)


def arrived(project_id: str, version: int) -> tuple[Claim, ...]:
    return tuple(_running.get((project_id, version), ()))
