"""The drawn graph. pyvis builds its nodes and edges, and assets/scripts/graph.js draws them with pyvis's vis-network.

pyvis's own page is not used: it loads a style sheet from a CDN, and turns every title into HTML when one has "href".
"""

from collections import Counter, defaultdict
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
_BEND = 0.4
_BOX_WIDTH, _LETTER_WIDTH = 124, 8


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
    for key, neighbours in sorted(Counter(key for pair in between for key in pair).items()):
        name, degree = graph.names[key], graph.network.degree(key) if key in graph.network else 0
        title = f"{name}\n{counted(degree, 'edge')} · click to focus"
        group = "marked" if key in marked else "hub" if neighbours > 2 else "plain"
        label = shorten(name, 56)
        # vis-network would cut a long word in two.
        width = max([_BOX_WIDTH, *(_LETTER_WIDTH * len(word) for word in label.split() if word.isascii())])
        network.add_node(_NODE + key, label, "box", title=title, group=group, widthConstraint={"maximum": width})
    for parallel in between.values():
        for place, edge in enumerate(parallel):
            head, tail = edge.key.head, edge.key.tail
            bend = _BEND * (place - (len(parallel) - 1) / 2) * (1 if head < tail else -1)
            words = _edge_words(graph, edge, edge.key in context.disputed)
            network.add_edge(_NODE + head, _NODE + tail, id=edge_id(edge.key), **words, **_edge_line(edge, bend))
    return network


def _edge_words(graph: Graph, edge: Edge, disputed: bool) -> dict[str, str]:
    """One paper's undisputed word is the common case, so its figures are left to the tooltip."""
    key = edge.key
    is_lone = edge.documents == 1 and not disputed
    stated = f"{graph.names[key.head]} {verb(edge)} {graph.names[key.tail]}"
    return {
        "label": "" if is_lone else f"{'≠ ' if disputed else ''}n={edge.documents} · {edge.consensus:.0%}",
        "title": f"{stated}\n{EDGE_LOOKS[key.label].name} · {figures(edge)}{' · disputed' if disputed else ''}",
    }


def _edge_line(edge: Edge, bend: float) -> dict[str, Any]:
    look = EDGE_LOOKS[edge.key.label]
    return {
        "kind": edge.key.label,
        "width": 1 + 3 * edge.consensus**2,
        "dashes": list(look.dashes) or False,
        "arrows": {"to": {"enabled": True, "type": look.end, "scaleFactor": 0.5 if look.end == "bar" else 0.7}},
        # Without this, vis-network leaves a gap between a line and its bar.
        "arrowStrikethrough": look.end == "bar",
        "smooth": {"enabled": bool(bend), "type": "curvedCW" if bend > 0 else "curvedCCW", "roundness": abs(bend)},
    }


@cache
def _script() -> str:
    library = (files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js").read_text(encoding="utf-8")
    return f"{library}\n{script('graph_layout', 'graph_legend', 'graph')}"
