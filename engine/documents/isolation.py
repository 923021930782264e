"""A process for the readers, so that one that crashes, hangs or eats the memory costs a file and nothing else."""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from engine.core.errors import InputError
from engine.core.progress import Progress

T = TypeVar("T")

MOST_MEMORY = 3 * 2**30
MOST_SECONDS = 600
"""For one file, or for one page of OCR."""

_TIMED_OUT = 1


class ReaderProcess:
    """It starts when it is first needed, and again after any fault."""

    def __init__(self, memory: int = MOST_MEMORY, seconds: float = MOST_SECONDS) -> None:
        self._limits, self._lock = (memory, seconds), threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        atexit.register(self.stop)

    def run(self, name: str, read: Callable[..., T], progress: Progress | None) -> T:
        """`read` is called there, with a stand-in for `progress` if there is one. `name` is the file's."""
        with self._lock:
            try:
                kind, value = self._exchange(read, progress)
            except (EOFError, OSError, pickle.UnpicklingError):
                kind, value = "ended", self._child and self._child.wait()
            except BaseException:
                self.stop()
                raise
            if kind not in ("read", "refused"):
                self.stop()
        if kind == "read":
            found: T = value
            return found
        raise InputError(value if kind == "refused" else f"{name} could not be read: {self._cause(kind, value)}")

    def stop(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:
                child.kill()

    def _cause(self, kind: str, value: object) -> str:
        memory, seconds = self._limits
        if kind == "memory":
            return f"it needs more than the limit of {memory / 2**30:g} GB of memory. Split it."
        if value == _TIMED_OUT:
            return f"it takes longer than the limit of {seconds:g} seconds. Split it."
        return "its reader crashed. The file may be damaged or too large. Save it again, or in another format."

    def _exchange(self, read: Callable[..., object], progress: Progress | None) -> tuple[str, Any]:
        if self._child is None or self._child.poll() is not None:
            self.stop()
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve{self._limits}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # Each idle thread of numpy's would count against the limit of memory.
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            )
        assert self._child.stdin and self._child.stdout
        pickle.dump((read, progress is not None), self._child.stdin)
        self._child.stdin.flush()
        while (message := pickle.load(self._child.stdout))[0] == "progress" and progress:
            progress(*message[1])
        return message[0], message[1]


def serve(memory: int, seconds: float) -> None:
    """The child's half. It ends with its input, and so with its parent."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The user's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    # What a library prints must not mix with the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def tell(kind: str, value: object = None) -> None:
        answers.write(pickle.dumps((kind, value)))
        answers.flush()

    def progress(*report: object) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True)
        tell("progress", report)

    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        # Its clock runs even while native code holds the interpreter, and ends the process with status 1.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            read, reports = pickle.load(sys.stdin.buffer)
            tell("read", read(progress if reports else None))
        except InputError as error:
            tell("refused", str(error))
        except BaseException as error:
            tell("memory" if isinstance(error, MemoryError) else "crashed")
        faulthandler.cancel_dump_traceback_later()
