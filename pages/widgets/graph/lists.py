"""Edges as text: the disputes, one event's edges, and the table."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from engine.evidence.graph import Edge, Graph
from pages.widgets.graph.looks import EDGE_LOOKS, edge_id, figures, verb
from pages.widgets.graph.view import Context
from pages.widgets.markup import counted, muted, shorten, show, tag
from pages.widgets.session import choose_edge

_MOST_ROWS = 25
_BEST_BACKED = 4


def stated(graph: Graph, edge: Edge) -> list[str]:
    """The edge as a sentence."""
    key = edge.key
    return [graph.names[key.head], " ", tag("em", "", verb(edge), data_label=key.label), " ", graph.names[key.tail]]


def edge_row(graph: Graph, edge: Edge, scope: str) -> None:
    name = edge_id(edge.key)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        about = f"{figures(edge)} · {shorten(', '.join(edge.sources), 60)}"
        show(*stated(graph, edge), muted(about), classes="cp-edge-row")
        st.button("Read", key=f"{scope}-{name}", on_click=choose_edge, args=(name,))


def edge_rows(graph: Graph, edges: Sequence[Edge], scope: str) -> None:
    for edge in edges[:_MOST_ROWS]:
        edge_row(graph, edge, scope)
    if len(edges) > _MOST_ROWS:
        show(muted(f"The table below has {len(edges) - _MOST_ROWS:,} more."))


def overview(graph: Graph) -> None:
    disputes = sorted(graph.disputes(), key=lambda edges: -sum(edge.documents for edge in edges))
    lead = (
        "Two papers differ in direction here, not merely in strength."
        if disputes
        else "No dispute was found: no two papers differ in direction on the same pair of events."
    )
    show(tag("h2", "", "Where the sources disagree"), muted(lead))
    for edges in disputes[:_MOST_ROWS]:
        with st.container(border=True, gap="xsmall"):
            for edge in sorted(edges, key=lambda edge: -edge.documents):
                edge_row(graph, edge, "dispute")
    if len(disputes) > _MOST_ROWS:
        show(muted(f"The table below marks {counted(len(disputes) - _MOST_ROWS, 'more dispute')}."))
    shared = [edge for edge in graph.edges if edge.documents > 1 and edge.agreement == 1]
    if shared:
        show(tag("h2", "", "Where they agree"), muted("What the most papers state, with none against."))
        edge_rows(graph, sorted(shared, key=lambda edge: -edge.documents)[:_BEST_BACKED], "shared")
    show(muted("Click an edge to read its quotations, or an event to see its neighbours."))


def edge_table(graph: Graph, edges: Sequence[Edge], context: Context) -> None:
    rows = [
        {
            "From": graph.names[edge.key.head],
            "Relation": verb(edge),
            "To": graph.names[edge.key.tail],
            "Label": EDGE_LOOKS[edge.key.label].name,
            "n": edge.documents,
            "Consensus": 100 * edge.consensus,
            "Agree in direction": 100 * edge.agreement,
            "Disputed": "Yes" if edge.key in context.disputed else "",
            "Sources": ", ".join(edge.sources),
        }
        for edge in edges
    ]
    # Other rows make another table, so that a selected cell never passes to a different edge.
    key = f"edge-table-{hash(tuple(edge.key for edge in edges))}"

    def open_row() -> None:
        for row, _ in st.session_state[key]["selection"]["cells"]:
            choose_edge(edge_id(edges[row].key))

    percent = st.column_config.NumberColumn(format="%.0f%%")
    st.dataframe(
        pd.DataFrame(rows),
        hide_index=True,
        column_config={"Consensus": percent, "Agree in direction": percent},
        key=key,
        on_select=open_row,
        selection_mode="single-cell",
    )
