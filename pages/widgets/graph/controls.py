"""Search, focus and filters, and the downloads beside them."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import streamlit as st

from engine.evidence.graph import Graph
from engine.export.graph_files import edges_csv, graphml, quotations_csv
from pages.widgets.graph.looks import EDGE_LOOKS
from pages.widgets.graph.view import Filters
from pages.widgets.markup import muted, shorten, show
from pages.widgets.session import choose_edge

_SEARCH, _FOCUS, _LABELS, _SOURCES = "graph-search", "graph-focus", "graph-labels", "graph-sources"
_CONSENSUS, _DOCUMENTS = "graph-consensus", "graph-documents"
_UNSET: dict[str, Any] = {_SEARCH: "", _FOCUS: None, _LABELS: [], _SOURCES: [], _CONSENSUS: 0, _DOCUMENTS: 1}
_SIZES = (12, 24, 36, 48)
_FILES = (
    ("Edges (CSV)", edges_csv, "edges.csv", "text/csv"),
    ("Quotations (CSV)", quotations_csv, "quotations.csv", "text/csv"),
    ("Graph (GraphML)", graphml, "graph.graphml", "application/graphml+xml"),
)


def focus_on(event: str | None) -> None:
    st.session_state[_FOCUS], st.session_state[_SEARCH] = event, ""
    choose_edge(None)


def clear_filters() -> None:
    st.session_state.update(_UNSET)


def events_by_degree(graph: Graph) -> list[str]:
    return sorted(graph.network, key=lambda key: (-graph.network.degree(key), graph.names[key].casefold()))


def controls(graph: Graph, titles: Mapping[str, str]) -> tuple[Filters, int]:
    """The filters, and the most events to draw."""
    _forget_what_is_gone(graph, titles)
    unchoose: dict[str, Any] = {"on_change": choose_edge, "args": (None,)}
    hidden: dict[str, Any] = {"label_visibility": "collapsed", **unchoose}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        search = st.text_input(
            "Search", key=_SEARCH, placeholder="Search the events", icon=":material/search:", **hidden
        )
        focus = st.selectbox(
            "Focus",
            events_by_degree(graph),
            index=None,
            format_func=graph.names.__getitem__,
            key=_FOCUS,
            placeholder="Focus on one event's neighbours",
            **hidden,
        )
        used = sum(st.session_state[key] != _UNSET[key] for key in (_LABELS, _SOURCES, _CONSENSUS, _DOCUMENTS))
        with st.popover(f"Filters ({used})" if used else "Filters", icon=":material/filter_list:", key="graph-filters"):
            labels = st.pills(
                "Label",
                list(EDGE_LOOKS),
                selection_mode="multi",
                format_func=lambda label: EDGE_LOOKS[label].name,
                key=_LABELS,
                **unchoose,
            )
            names = {source: f"{shorten(title, 60)} ({source})" for source, title in titles.items()}
            sources = st.multiselect("Source", list(names), format_func=names.__getitem__, key=_SOURCES, **unchoose)
            consensus = st.slider("Least consensus", 0, 100, step=5, format="%d%%", key=_CONSENSUS, **unchoose)
            documents = st.number_input("Fewest papers (n)", 1, key=_DOCUMENTS, **unchoose)
            most_events = st.select_slider("Most events to draw", _SIZES, 24, key="graph-size")
        with st.popover("Export", icon=":material/download:"):
            for label, write, name, mime in _FILES:
                st.download_button(label, partial(write, graph), name, mime, on_click="ignore", width="stretch")
            show(muted("The whole graph, whatever the filters."))
    return Filters(search.strip(), focus, tuple(labels), tuple(sources), consensus / 100, documents), most_events


def _forget_what_is_gone(graph: Graph, sources: Collection[str]) -> None:
    """A merge, a rejection or a removal may take away what a control points at."""
    for key, value in _UNSET.items():
        st.session_state.setdefault(key, value)
    if st.session_state[_FOCUS] not in graph.network:
        st.session_state[_FOCUS] = None
    st.session_state[_SOURCES] = [source for source in st.session_state[_SOURCES] if source in sources]
