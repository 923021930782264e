"""Running a model in batches, and never twice on one input."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.core.cache import Cache, Kind, hashed
from engine.core.errors import InferenceError

Input = TypeVar("Input", str, tuple[str, str])
Rows = NDArray[np.float32]
Report = Callable[[int, int], None]

_LONG_LIST = 4000
"""In characters. The vectors of such a list, mostly a source's sentences, are one entry, which is quicker to read."""


class Memo(Generic[Input]):
    """Maps each input to its row of numbers. `load` gives the model, and is called only when a row is not cached."""

    def __init__(
        self, load: Callable[[], Callable[[list[Input]], Rows]], cache: Cache, kind: Kind, model: str, batch: int
    ) -> None:
        """`batch` is in characters."""
        self._load: Callable[[], Callable[[list[Input]], Rows]] = load
        self._cache, self._kind, self._model, self._batch = cache, kind, model, batch
        # For this job alone, so that it repeats nothing even where the disk is full.
        self._held: dict[str, bytes] = {}

    def __call__(self, inputs: Sequence[Input], report: Report) -> Rows:
        if self._kind is not Kind.EMBEDDINGS or sum(map(_size, inputs)) < _LONG_LIST:
            return self._by_row(inputs, report, keep=True)
        key = hashed([self._model, "list", inputs])
        for kept in self._cache.read(self._kind, [key]).values():
            return np.frombuffer(kept, np.float32).reshape(len(inputs), -1)
        rows = self._by_row(inputs, report, keep=False)
        self._cache.write(self._kind, {key: rows.tobytes()})
        return rows

    def _by_row(self, inputs: Sequence[Input], report: Report, *, keep: bool) -> Rows:
        keys = {item: hashed([self._model, item]) for item in inputs}
        if unknown := [key for key in keys.values() if key not in self._held]:
            self._held |= self._cache.read(self._kind, unknown)
        kept = self._held if keep else {key: self._held[key] for key in keys.values() if key in self._held}
        # Batches of like length waste least on padding.
        pending, done = sorted((item for item, key in keys.items() if key not in kept), key=_size, reverse=True), 0
        while done < len(pending):
            run = self._load()
            report(done, len(pending))
            batch = pending[done : done + max(1, self._batch // max(1, _size(pending[done])))]
            computed = {keys[item]: row.tobytes() for item, row in zip(batch, self._compute(run, batch), strict=True)}
            if keep:
                self._cache.write(self._kind, computed)
            kept |= computed
            done += len(batch)
        return np.array([np.frombuffer(kept[keys[item]], np.float32) for item in inputs], np.float32)

    def _compute(self, run: Callable[[list[Input]], Rows], batch: list[Input]) -> Rows:
        try:
            return np.asarray(run(batch), np.float32)
        except Exception as error:  # ONNX Runtime's errors have no narrower base.
            raise InferenceError(f"A model failed on its input: {error}") from error


def _size(item: str | tuple[str, str]) -> int:
    return len(item) if isinstance(item, str) else sum(map(len, item))
