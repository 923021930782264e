"""What the keyboard needs beyond the buttons' own shortcuts. The browser's half is assets/scripts/desk_keys.js."""

import secrets

import streamlit as st

from pages.widgets.scripts import script

_FOCUS = "desk-focus"


def focus(key: str) -> None:
    """Put the cursor in the field that has this key, or lies in the container that has it."""
    st.session_state[_FOCUS] = {"key": key, "request": secrets.token_hex(4)}


def keyboard(view: str) -> None:
    """The panel scrolls back to its top when `view` changes."""
    component = st.components.v2.component("citeproof_desk_keys", js=script("desk_keys"), isolate_styles=False)
    component(key="desk-keys", data={"view": view, "focus": st.session_state.pop(_FOCUS, None)})
