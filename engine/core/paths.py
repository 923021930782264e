"""Where the app's own files and the user's data live."""

import os
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries the app inside the package; a checkout has it beside the package.
APP_ROOT = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
ASSETS = APP_ROOT / "assets"


def data_home() -> Path:
    """The folder for projects. Models live outside it, in the Hugging Face cache."""
    return Path(os.environ.get("CITEPROOF_HOME") or user_data_path("citeproof", appauthor=False)).expanduser()
