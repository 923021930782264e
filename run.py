"""Set up .venv if it needs it, then start the app (`python3 run.py`) or run the tests (`python3 run.py test`)."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(testing: bool) -> None:
    """Install again only when pyproject.toml has changed, so that later starts are quick and work offline."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / ("installed-dev" if testing else "installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Citeproof into .venv. The first time, this takes a few minutes.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", ".[dev]" if testing else "."], cwd=ROOT):
        sys.exit("The installation failed; pip's message is above.")
    for done in {stamp, VENV / "installed"}:
        done.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Citeproof needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    set_up(testing)
    if testing:
        os.chdir(ROOT)
    command = [str(PYTHON), "-m", *(["pytest", *arguments[1:]] if testing else ["engine", *arguments])]
    if os.name == "nt":
        return subprocess.call(command)
    os.execv(PYTHON, command)  # So that a signal reaches the app itself.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
