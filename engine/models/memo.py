"""Running a model in batches, and never twice on one input."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.core.errors import InferenceError

Input = TypeVar("Input", bound=Hashable)
Rows = NDArray[np.float32]

_REMEMBERED = 200_000


class Memo(Generic[Input]):
    """Maps each input to its row of numbers. `size` gives an input's length, and `budget` that of a batch."""

    def __init__(self, run: Callable[[list[Input]], Rows], size: Callable[[Input], int], budget: int) -> None:
        self._run, self._size, self._budget = run, size, budget
        self._rows: OrderedDict[Input, Rows] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, inputs: Sequence[Input], report: Callable[[int, int], None]) -> Rows:
        with self._lock:
            rows = {item: self._rows[item] for item in inputs if item in self._rows}
        # Batches of like length waste least on padding.
        pending = sorted(dict.fromkeys(item for item in inputs if item not in rows), key=self._size, reverse=True)
        done = 0
        while done < len(pending):
            report(done, len(pending))
            batch = pending[done : done + max(1, self._budget // max(1, self._size(pending[done])))]
            rows.update(self._compute(batch))
            done += len(batch)
        return np.array([rows[item] for item in inputs], dtype=np.float32)

    def _compute(self, batch: list[Input]) -> dict[Input, Rows]:
        with self._lock:
            try:
                rows = dict(zip(batch, self._run(batch), strict=True))
            except (RuntimeError, ValueError, IndexError, MemoryError) as error:
                raise InferenceError(f"A model failed on its input: {error}") from error
            self._rows.update(rows)
            while len(self._rows) > _REMEMBERED:
                self._rows.popitem(last=False)
        return rows
