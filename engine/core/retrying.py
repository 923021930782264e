"""Trying a request again, after waits that double."""

import time
from collections.abc import Callable
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from engine.core.progress import Progress

T = TypeVar("T")

FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 60


class PassingFault(Exception):
    """A fault that may be gone in a moment. `retry_after` is the server's header of that name."""

    def __init__(self, message: str, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.seconds = int(retry_after) if retry_after and retry_after.isdecimal() else 0


def with_retries(request: Callable[[], T], retries: int, progress: Progress) -> T:
    """Raises the last `PassingFault`; at once, if the server asks for a wait that no user would sit through."""

    def wait(state: RetryCallState) -> float:
        fault = state.outcome.exception() if state.outcome else None
        assert isinstance(fault, PassingFault)
        if fault.seconds > _LONGEST_WAIT_SECONDS:
            raise fault
        return float(
            max(fault.seconds, min(FIRST_WAIT_SECONDS * 2 ** (state.attempt_number - 1), _LONGEST_WAIT_SECONDS))
        )

    def sleep(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            progress("Waiting to try again", 0, 0)
            time.sleep(min(left, 0.2))

    retry = retry_if_exception_type(PassingFault)
    return Retrying(sleep=sleep, stop=stop_after_attempt(retries + 1), wait=wait, retry=retry, reraise=True)(request)
