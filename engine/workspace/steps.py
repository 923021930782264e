"""One bar for a task and the models that it calls."""

from engine.core.progress import Progress


class Steps:
    """A model's batches would keep resetting the bar, so they repeat the task's own step instead."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._last: tuple[str, int, int] | None = None

    def of_task(self, step: str, done: int, total: int) -> None:
        self._last = step, done, total
        self._progress(step, done, total)

    def of_model(self, step: str, done: int, total: int) -> None:
        # Still reported, since a report is also where a job notices that it is cancelled.
        is_a_batch = total and not step.startswith("Downloading")
        self._progress(*(self._last if self._last and is_a_batch else (step, done, total)))
