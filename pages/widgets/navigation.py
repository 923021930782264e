"""The list of pages, and the frame around each."""

from dataclasses import dataclass

import streamlit as st

from engine.core.errors import CiteproofError
from engine.core.paths import APP_ROOT, ASSETS
from engine.export.looks import verdict_styles
from pages.widgets.graph.looks import label_styles
from pages.widgets.markup import notice

_FRAMED = "framed"


@dataclass(frozen=True, slots=True)
class Place:
    """A page. Its file and its address are its title in lower case."""

    title: str
    icon: str

    def page(self) -> st.Page:
        path = APP_ROOT / "pages" / f"{self.title.lower().replace(' ', '_')}.py"
        # No icon: Streamlit would make it the favicon, and fetch it from Google Fonts.
        return st.Page(path, title=self.title, default=self is HOME)


HOME = Place("Home", "home")
LIBRARY = Place("Library", "library_books")
REVIEW = Place("Review", "fact_check")
MATCHING = Place("Matching", "stacked_bar_chart")
GRAPH = Place("Evidence graph", "hub")
WRITE = Place("Write", "stylus")
COUNCIL = Place("Council", "groups")
SETTINGS = Place("Settings", "tune")
PLACES = (HOME, LIBRARY, REVIEW, MATCHING, GRAPH, WRITE, COUNCIL, SETTINGS)


def run_chosen_page() -> None:
    page = _navigation()
    brand = ASSETS / "brand"
    st.set_page_config(page_title=f"{page.title} · Citeproof", page_icon=str(brand / "mark.svg"), layout="wide")
    st.logo(str(brand / "logo.svg"))
    sheets = [path.read_text(encoding="utf-8") for path in sorted((ASSETS / "styles").glob("*.css"))]
    st.html(f"<style>{''.join(sheets)}{verdict_styles()}{label_styles()}</style>")
    st.session_state[_FRAMED] = True
    try:
        page.run()
    except CiteproofError as error:
        notice(str(error), "error")


def ensure_frame() -> None:
    """Until `st.navigation` has run once, Streamlit answers a direct link by running the page without app.py."""
    if not st.session_state.pop(_FRAMED, False):
        _navigation()
        st.rerun()


def _navigation() -> st.Page:
    return st.navigation([place.page() for place in PLACES], position="top")
