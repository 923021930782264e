"""Taking in files and pasted text."""

from collections.abc import Callable
from pathlib import PurePosixPath

import streamlit as st

from engine.documents import SUFFIXES
from engine.documents.bundles import is_hidden
from engine.workspace.originals import Original
from pages.widgets.markup import notice


def intake(noun: str, receive: Callable[[list[Original]], None], *, several: bool) -> None:
    """An upload box and a paste box. Both are emptied once `receive` has what was in them."""
    # An uploader can only be emptied by giving it a new key.
    round_key = f"{noun}-round"
    key = f"{noun}-{st.session_state.setdefault(round_key, 0)}"
    originals = []
    upload, *folder, paste = st.tabs(["Upload", *["Folder"] * several, "Paste text"])
    label, types = f"Upload {noun}", sorted(SUFFIXES)
    with upload:
        if several:
            files = st.file_uploader(label, types, accept_multiple_files=True, key=key, label_visibility="collapsed")
        else:
            file = st.file_uploader(label, types, key=key, label_visibility="collapsed")
            files = [file] if file else []
    for tab in folder:
        files = files + tab.file_uploader(
            "Upload a folder", types, "directory", f"{key}-folder", label_visibility="collapsed"
        )
    # A folder's files come with their paths, and with what the system hides in it.
    paths = ((file, PurePosixPath(file.name)) for file in files)
    originals += [Original(path.name, file.getvalue()) for file, path in paths if not is_hidden(path.parts)]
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
