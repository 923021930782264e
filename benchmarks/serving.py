"""The app on a free port, started as the command starts it. The browser tests use this too."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

_PATIENCE_SECONDS = 90


@contextmanager
def served(wrapper: Sequence[str] = (), **options: Any) -> Iterator[str]:
    """Gives its address. `wrapper` is a program to run it under, and the options are those of `Popen`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*wrapper, sys.executable, "-m", "engine", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while not _is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("The app did not start.")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
