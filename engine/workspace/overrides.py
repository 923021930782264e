"""Settings are stored as their differences from the defaults, so that better defaults reach old projects."""

from typing import Any

from engine.core.errors import InputError
from engine.core.settings import Settings, parse_settings


def overrides_of(settings: Settings) -> dict[str, Any]:
    """The values that differ from the defaults, by dotted name, such as "matching.gates.margin"."""
    defaults = _flatten(parse_settings({}).model_dump(mode="json"))
    return {
        name: value for name, value in _flatten(settings.model_dump(mode="json")).items() if value != defaults[name]
    }


def settings_from(overrides: dict[str, Any]) -> Settings:
    """A value that this release no longer has, or no longer allows, goes back to its default."""
    if settings := _valid(overrides):
        return settings
    kept: dict[str, Any] = {}
    # Twice, because one bound of a range may be valid only once the other has moved.
    for name, value in [*overrides.items()] * 2:
        if _valid(kept | {name: value}):
            kept[name] = value
    return parse_settings(_nest(kept))


def _valid(overrides: dict[str, Any]) -> Settings | None:
    try:
        return parse_settings(_nest(overrides))
    except InputError:
        return None


def _flatten(values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        flat |= _flatten(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def _nest(flat: dict[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for dotted, value in flat.items():
        *sections, name = dotted.split(".")
        inner = nested
        for section in sections:
            inner = inner.setdefault(section, {})
        inner[name] = value
    return nested
