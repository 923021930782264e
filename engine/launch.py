"""Start the web app. Streamlit runs as a child process, since the engine never imports it."""

import os
import signal
import socket
import subprocess
import sys

from engine.core.errors import InputError
from engine.core.paths import APP_ROOT

_LOOPBACK = "127.0.0.1"


def serve(port: int, open_browser: bool) -> int:
    """Run the app until it is stopped, and return its exit status."""
    _check_free(port)
    print(f"Citeproof is starting at http://{_LOOPBACK}:{port}", flush=True)
    with subprocess.Popen(_command(port, open_browser)) as server:
        previous = signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        try:
            return server.wait()
        except KeyboardInterrupt:
            server.terminate()
            return 0
        finally:
            signal.signal(signal.SIGTERM, previous)


def _command(port: int, open_browser: bool) -> list[str]:
    """Streamlit finds the theme beside app.py. Privacy is set by flags, which no environment variable outranks."""
    return [
        sys.executable,
        "-P",  # A folder named "engine" or "pages" in the working folder must not be imported.
        *("-m", "streamlit", "run", str(APP_ROOT / "app.py")),
        f"--server.port={port}",
        f"--server.address={_LOOPBACK}",
        f"--server.allowedHosts={_LOOPBACK}",
        "--server.allowedHosts=localhost",
        "--browser.gatherUsageStats=false",
        f"--server.headless={str(not open_browser).lower()}",
    ]


def _check_free(port: int) -> None:
    if not 1 <= port <= 65535:
        raise InputError(f"{port} is not a port. Choose one from 1 to 65535 with --port.")
    with socket.socket() as probe:
        if os.name == "posix":  # As the server does, so that a port closed a moment ago counts as free.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_LOOPBACK, port))
        except OSError as error:
            raise InputError(
                f"Port {port} cannot be used: {error.strerror}. If Citeproof is already running, open "
                f"http://{_LOOPBACK}:{port}. Otherwise choose another port with --port."
            ) from error
