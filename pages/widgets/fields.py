"""Controls generated from the settings' own titles, descriptions, types and bounds."""

import hashlib
from enum import Enum
from typing import Any, Literal, get_args, get_origin

import streamlit as st
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from pages.widgets.markup import muted, show

_RESETS = "settings-resets"


def controls_key(scope: str, saved: BaseModel) -> str:
    """A prefix for keys. It changes with the saved values and with `reset_controls`, which redraws them afresh."""
    digest = hashlib.sha256(saved.model_dump_json().encode()).hexdigest()[:8]
    return f"{scope}-{digest}-{st.session_state.get(_RESETS, 0)}"


def reset_controls() -> None:
    st.session_state[_RESETS] = st.session_state.get(_RESETS, 0) + 1


def subsections(section: BaseModel) -> dict[str, BaseModel]:
    return {name: value for name, value in section if isinstance(value, BaseModel)}


def title_of(section: BaseModel, name: str) -> str:
    return type(section).model_fields[name].title or name.replace("_", " ").capitalize()


def compact_control(section: BaseModel, name: str, key: str) -> Any:
    """One setting, with its description behind a question mark."""
    field = type(section).model_fields[name]
    return _control(field, title_of(section, name), getattr(section, name), f"{key}.{name}", field.description)


def described_controls(section: BaseModel, key: str) -> dict[str, Any]:
    """A whole section in two columns, each setting with its description and default. Returns nested values."""
    values: dict[str, Any] = {}
    inner = subsections(section)
    plain = [(name, field) for name, field in type(section).model_fields.items() if name not in inner]
    for row in range(0, len(plain), 2):
        for column, (name, field) in zip(st.columns(2, gap="large"), plain[row : row + 2], strict=False):
            with column, st.container(gap="xxsmall"):
                value = getattr(section, name)
                values[name] = _control(field, title_of(section, name), value, f"{key}.{name}", None)
                default = field.get_default(call_default_factory=True)
                show(muted(field.description, f" The default is {_in_words(default)}." if value != default else None))
    for name, subsection in inner.items():
        with st.expander(title_of(section, name)):
            values[name] = described_controls(subsection, f"{key}.{name}")
    return values


def _control(field: FieldInfo, label: str, value: Any, key: str, hint: str | None) -> Any:
    kind = field.annotation
    common: dict[str, Any] = {"key": key, "help": hint, "persist_state": "page"}
    if kind is bool:
        return st.toggle(label, value, **common)
    if get_origin(kind) is Literal or isinstance(value, Enum):
        options: list[Any] = list(type(value)) if isinstance(value, Enum) else list(get_args(kind))
        return st.selectbox(label, options, options.index(value), format_func=_in_words, **common)
    if kind in (int, float):
        step = 1 if kind is int else 0.01
        low, high = _bounds(field, step)
        if kind is float and low is not None and high is not None:
            return st.slider(label, low, high, value, step, **common)
        return st.number_input(label, low, high, value, step, **common)
    return st.text_input(label, value, **common).strip()


def _bounds(field: FieldInfo, step: float) -> tuple[Any, Any]:
    """The lowest and highest value, of the same type as the step, as Streamlit demands."""

    def bound(closed: str, opened: str, inward: float) -> Any:
        for rule in field.metadata:
            for name, shift in ((closed, 0), (opened, inward)):
                if (limit := getattr(rule, name, None)) is not None:
                    return type(step)(limit + shift)
        return None

    return bound("ge", "gt", step), bound("le", "lt", -step)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value.value if isinstance(value, Enum) else value)
