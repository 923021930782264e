"""What the caches hold, and clearing them."""

import streamlit as st

from engine.core.cache import Cache
from engine.export.cache_sizes import cache_sizes
from pages.widgets.markup import muted, notice, show, tag

_ABOUT = "They spare repeated work, for all projects and for the command. Deleting a project removes its part."
_COST = (
    "Your projects, results and decisions stay. The next audit takes as long as a first one, and a language model "
    "is asked, and paid, again."
)


def caches_card() -> None:
    *parts, (_, total) = cache_sizes(Cache())
    with st.container(border=True, key="card-caches", gap="xsmall"):
        show(
            tag("h2", "", f"Caches: {total}"),
            muted(_ABOUT),
            *(tag("div", "cp-row", tag("span", "", name), tag("span", "cp-muted", size)) for name, size in parts),
            classes="cp-caches",
        )
        if st.button("Clear the caches", icon=":material/delete_sweep:", disabled=not parts):
            _clear()


@st.dialog("Clear the caches?")
def _clear() -> None:
    show(_COST)
    if st.button("Clear them", type="primary"):
        if Cache().clear():
            st.rerun()
        notice("The cache's file could not be removed. Try again when no job is running.", "error")
