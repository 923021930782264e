"""The drawn graph. pyvis builds its nodes and edges, and assets/scripts/graph.js draws them with pyvis's vis-network.

pyvis's own page is not used: it loads a style sheet from a CDN, and turns every title into HTML when one has "href".
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st
from pyvis.network import Network

from engine.evidence.graph import Edge, Graph
from pages.widgets.graph.looks import EDGE_LOOKS, edge_id, figures, verb
from pages.widgets.graph.view import Context
from pages.widgets.markup import counted, shorten
from pages.widgets.scripts import script

_KEY = "canvas"
# vis-network keeps nodes in a plain object, where an event named "constructor" would already be taken.
_NODE = "event:"
_BEND = 0.5


def canvas(
    graph: Graph,
    edges: Sequence[Edge],
    context: Context,
    *,
    marked: Collection[str],
    chosen: str | None,
    on_edge: Callable[[str | None], None],
    on_event: Callable[[str], None],
) -> None:
    """`marked` are the keys of the events to highlight, and `chosen` is an edge's id."""
    network = network_of(graph, edges, context, marked)
    looks = {label: asdict(look) for label, look in EDGE_LOOKS.items()}
    component = st.components.v2.component("citeproof_graph", js=_script(), isolate_styles=False)
    component(
        key=_KEY,
        data={"nodes": network.nodes, "edges": network.edges, "looks": looks, "chosen": chosen},
        on_edge_change=lambda: on_edge(st.session_state[_KEY]["edge"] or None),
        on_event_change=lambda: on_event(st.session_state[_KEY]["event"].removeprefix(_NODE)),
    )


def network_of(graph: Graph, edges: Sequence[Edge], context: Context, marked: Collection[str]) -> Any:
    network = Network(directed=True)
    between: dict[frozenset[str], list[Edge]] = defaultdict(list)
    for edge in sorted(edges, key=lambda edge: edge_id(edge.key)):
        between[frozenset((edge.key.head, edge.key.tail))].append(edge)
    for key in sorted({key for pair in between for key in pair}):
        name, degree = graph.names[key], graph.network.degree(key) if key in graph.network else 0
        title = f"{name}\n{counted(degree, 'edge')} · click to focus"
        group = "marked" if key in marked else "hub" if degree > 2 else "plain"
        network.add_node(_NODE + key, shorten(name, 56), "box", title=title, group=group)
    for parallel in between.values():
        for place, edge in enumerate(parallel):
            key, look = edge.key, EDGE_LOOKS[edge.key.label]
            bend = _BEND * (place - (len(parallel) - 1) / 2) * (1 if key.head < key.tail else -1)
            disputed = key in context.disputed
            stated = f"{graph.names[key.head]} {verb(edge)} {graph.names[key.tail]}"
            numbered = disputed or edge.documents > 1 or len(graph.between(key.head, key.tail)) > 1
            network.add_edge(
                _NODE + key.head,
                _NODE + key.tail,
                id=edge_id(key),
                kind=key.label,
                label=f"{'≠ ' if disputed else ''}n={edge.documents} · {edge.consensus:.0%}" if numbered else "",
                title=f"{stated}\n{look.name} · {figures(edge)}{' · disputed' if disputed else ''}",
                width=0.6 + 3.4 * edge.consensus**2,
                dashes=list(look.dashes) or False,
                arrows={"to": {"enabled": True, "type": look.end, "scaleFactor": 0.7}},
                smooth={"enabled": bool(bend), "type": "curvedCW" if bend > 0 else "curvedCCW", "roundness": abs(bend)},
            )
    return network


@cache
def _script() -> str:
    library = (files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js").read_text(encoding="utf-8")
    return f"{library}\n{script('graph_layout', 'graph_legend', 'graph')}"
