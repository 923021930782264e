"""Long work, on one background thread. It belongs to the process, so it outlives reruns and reloads of a page.

One thread runs the jobs of all projects in turn, because the models use every core.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from queue import SimpleQueue

from engine.core.errors import CiteproofError
from engine.core.progress import Progress

_log = logging.getLogger(__name__)

Work = Callable[[Progress], None]


class Cancelled(BaseException):
    """Raised from the progress callback. It is no Exception, so that no handler on the way mistakes it for a fault."""


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


@dataclass(eq=False)
class Job:
    project_id: str
    title: str
    state: State = State.QUEUED
    progress: tuple[str, int, int] = ("", 0, 0)
    error: str | None = None
    cancelling: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    def report(self, step: str, done: int, total: int) -> None:
        if self.cancelling:
            raise Cancelled
        self.progress = (step, done, total)


class Worker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: list[Job] = []
        self._queue: SimpleQueue[tuple[Job, Work]] = SimpleQueue()
        threading.Thread(target=self._serve, name="citeproof-worker", daemon=True).start()

    def submit(self, project_id: str, title: str, work: Work) -> Job:
        self.forget_ended(project_id)
        job = Job(project_id, title)
        with self._lock:
            self._jobs.append(job)
        self._queue.put((job, work))
        return job

    def jobs(self, project_id: str) -> tuple[Job, ...]:
        with self._lock:
            return tuple(job for job in self._jobs if job.project_id == project_id)

    def active(self, project_id: str) -> Job | None:
        """The project's running job, or else the next to run."""
        return next((job for job in self.jobs(project_id) if not job.ended.is_set()), None)

    def cancel(self, project_id: str) -> None:
        """Queued jobs end at once, and the running one at its next report of progress."""
        with self._lock:
            for job in self._jobs:
                if job.project_id == project_id:
                    job.cancelling = True
                    if job.state is State.QUEUED:
                        job.state = State.CANCELLED
                        job.ended.set()

    def forget_ended(self, project_id: str) -> None:
        with self._lock:
            self._jobs = [job for job in self._jobs if job.project_id != project_id or not job.ended.is_set()]

    def _serve(self) -> None:
        while True:
            self._run(*self._queue.get())

    def _run(self, job: Job, work: Work) -> None:
        with self._lock:
            if job.state is not State.QUEUED:
                return
            job.state = State.RUNNING
        try:
            work(job.report)
            job.state = State.DONE
        except Cancelled:
            job.state = State.CANCELLED
        except BaseException as error:  # A panic in a native library is no Exception, and must not end the thread.
            job.error, job.state = explain(error), State.FAILED
        job.ended.set()


def explain(error: BaseException) -> str:
    """A message for the user. The traceback of an unforeseen error goes to the log alone."""
    if isinstance(error, CiteproofError):
        return str(error)
    _log.error("Unforeseen error", exc_info=error)
    if isinstance(error, MemoryError):
        return "This machine ran out of memory. Close other programs, or use fewer sources, and try again."
    return "Citeproof met an internal error. Your saved work is safe; the terminal that runs the app has the details."
