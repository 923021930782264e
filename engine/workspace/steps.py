"""One bar for a task and the models that it calls."""

from engine.core.progress import Progress

_FEWEST_ITEMS_SHOWN = 32


class Steps:
    """A model's short batches would keep resetting the bar, so they repeat the task's own step instead."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._last: tuple[str, int, int] | None = None

    def of_task(self, step: str, done: int, total: int) -> None:
        self._last = step, done, total
        self._progress(step, done, total)

    def of_model(self, step: str, done: int, total: int) -> None:
        is_minor = 0 < total < _FEWEST_ITEMS_SHOWN
        # "Indexing passages" adds nothing to "Indexing" one of several sources.
        if self._last and (is_minor or step.split()[0] == self._last[0].split()[0]):
            step, done, total = self._last
        # Still reported, since a report is also where a job notices that it is cancelled.
        self._progress(step, done, total)
