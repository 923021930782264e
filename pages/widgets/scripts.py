"""The browser's half of a component."""

from engine.core.paths import ASSETS


def script(*names: str) -> str:
    """Files of assets/scripts as one module, after the shared helpers. An inline module cannot import others."""
    return "\n".join((ASSETS / "scripts" / f"{name}.js").read_text(encoding="utf-8") for name in ("elements", *names))
