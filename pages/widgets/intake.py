"""Taking in files and pasted text."""

from collections.abc import Callable

import streamlit as st

from engine.documents import SUFFIXES
from engine.workspace.originals import Original
from pages.widgets.markup import notice


def intake(noun: str, receive: Callable[[list[Original]], None], *, several: bool) -> None:
    """An upload box and a paste box. Both are emptied once `receive` has what was in them."""
    # An uploader can only be emptied by giving it a new key.
    round_key = f"{noun}-round"
    key = f"{noun}-{st.session_state.setdefault(round_key, 0)}"
    originals = []
    upload, paste = st.tabs(["Upload", "Paste text"])
    with upload:
        label, types = f"Upload {noun}", sorted(SUFFIXES)
        if several:
            files = st.file_uploader(label, types, accept_multiple_files=True, key=key, label_visibility="collapsed")
        else:
            file = st.file_uploader(label, types, key=key, label_visibility="collapsed")
            files = [file] if file else []
        originals += [Original(file.name, file.getvalue()) for file in files]
    with paste, st.form(f"{key}-form", border=False):
        title = st.text_input("Title", max_chars=200, key=f"{key}-title") if several else ""
        text = st.text_area(f"Text of the {noun}", height=200, key=f"{key}-text")
        if st.form_submit_button(f"Add {noun}", type="primary"):
            if text.strip():
                originals.append(Original.from_text(text, title or ""))
            else:
                notice("Paste some text first.", "warning")
    if originals:
        receive(originals)
        st.session_state[round_key] += 1
        st.rerun()
