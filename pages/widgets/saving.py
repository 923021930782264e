"""A control's callback runs before its page, where a failure to save would leave no page at all."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from engine.core.errors import CiteproofError
from pages.widgets.markup import notice

_FAILURE = "failure-to-save"


def saving(callback: Callable[..., object]) -> Callable[..., None]:
    def guarded(*arguments: Any) -> None:
        try:
            callback(*arguments)
        except CiteproofError as error:
            st.session_state[_FAILURE] = f"That was not saved. {error}"

    return guarded


def failure_to_save() -> None:
    if message := st.session_state.pop(_FAILURE, None):
        notice(message, "error")
