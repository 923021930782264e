"""Timing functions and whole commands."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch


class Stopwatch:
    """Adds up the time spent inside one function."""

    def __init__(self, owner: Any, name: str) -> None:
        self.seconds = 0.0
        function: Callable[..., Any] = getattr(owner, name)

        def timed(*arguments: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments)
            self.seconds += time.perf_counter() - started
            return result

        setattr(owner, name, timed)


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float
    """The peak of its largest process."""


def cost_of(*command: object) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1e6)


@contextmanager
def cold_home() -> Iterator[Path]:
    """An empty data folder, and so empty caches, for this process and its children."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, CITEPROOF_HOME=folder):
        yield Path(folder)
