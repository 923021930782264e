"""Word lists, kept as TOML files in assets/lexicons."""

import tomllib
from functools import cache
from typing import Any

from engine.core.paths import ASSETS


@cache
def lexicon(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "lexicons" / f"{name}.toml").read_text(encoding="utf-8"))
