"""What does the literature say, and where does it disagree?"""

from collections.abc import Mapping, Sequence

import streamlit as st

from engine.evidence.curation import Curation
from engine.evidence.graph import Edge, Graph
from engine.workspace.projects import Project
from engine.workspace.results import AUDIT
from pages.widgets.frame import begin, empty_state
from pages.widgets.graph.canvas import canvas
from pages.widgets.graph.controls import clear_filters, controls, focus_on
from pages.widgets.graph.corrections import correction_list, merge_control
from pages.widgets.graph.edge_panel import edge_panel
from pages.widgets.graph.lists import edge_rows, edge_table, overview
from pages.widgets.graph.looks import edge_id
from pages.widgets.graph.upkeep import current_graph, explain_empty, follow_library
from pages.widgets.graph.view import Context, Filters, readable_part
from pages.widgets.markup import counted, muted, notice, section, show, tag
from pages.widgets.navigation import GRAPH
from pages.widgets.session import choose_edge, chosen_edge


def find_edge(graph: Graph, name: str | None) -> Edge | None:
    """Pruned edges too: a claim can rest on one, and a dispute can have one for a side."""
    if name is None:
        return None
    pairs = {(relation.finding.head.key, relation.finding.tail.key) for relation in graph.relations}
    return next((edge for pair in pairs for edge in graph.between(*pair) if edge_id(edge.key) == name), None)


def summary(graph: Graph, matching: Sequence[Edge], drawn: Sequence[Edge], filters: Filters) -> None:
    sources = {relation.passage.source for relation in graph.relations}
    whole = f"{counted(len(graph.edges), 'edge')} from {counted(len(sources), 'source')}"
    about = [counted(len(graph.network), "event"), counted(len(graph.disputes()), "dispute")]
    if filters != Filters():
        about.append(f"{len(matching):,} in this selection")
    if len(drawn) < len(matching):
        about.append(f"the main {len(drawn)} are drawn, and the table has them all")
    with st.container(horizontal=True, vertical_alignment="center", key="graph-summary"):
        show(tag("strong", "", whole), tag("span", "cp-muted", " · ".join(about)), classes="cp-summary")
        if filters != Filters():
            st.button("Show all", type="tertiary", icon=":material/close:", on_click=clear_filters)


def event_panel(project: Project, graph: Graph, event: str, edges: Sequence[Edge]) -> None:
    show(tag("h2", "", graph.names[event]))
    merge_control(project, graph, event)
    edge_rows(graph, edges, "neighbour")


def explore(project: Project, graph: Graph, titles: Mapping[str, str]) -> None:
    audit = project.result(AUDIT)
    context, name = Context.of(graph, audit.value if audit else None), chosen_edge()
    chosen = find_edge(graph, name)
    heading, tools = st.container(), st.container()
    with tools:
        filters, most_events = controls(graph, titles)
    matching = sorted(filters.apply(graph), key=lambda edge: -context.importance(edge))
    drawn = readable_part(matching, context, most_events)
    with heading:
        summary(graph, matching, drawn, filters)
    if chosen and chosen not in drawn:
        drawn += [edge for edge in graph.between(chosen.key.head, chosen.key.tail) if edge not in drawn]

    picture, side = st.columns([7, 3])
    with picture:
        if drawn:
            marked = {filters.focus} if filters.focus else filters.found(graph)
            canvas(graph, drawn, context, marked=marked, chosen=name, on_edge=choose_edge, on_event=focus_on)
        else:
            empty_state("search_off", "No edge matches", "Try other words, or choose “Show all”.")
    with side, st.container(border=True, key="sticky-graph", gap="xsmall"):
        if chosen:
            st.button("Back", type="tertiary", icon=":material/arrow_back:", on_click=choose_edge, args=(None,))
            edge_panel(project, graph, chosen, context, titles)
            if audit and audit.changed and chosen.key in context.claims:
                show(muted(f"The verdicts are from the last audit. {audit.staleness}"))
        else:
            if name:
                notice("That edge is not in the graph now. It was corrected, or its source is not in the graph.")
            if filters.focus:
                event_panel(project, graph, filters.focus, matching)
            else:
                overview(graph)
    if matching:
        section("Edge table", "Every edge of the selection, drawn or not. Click a row to read it beside the graph.")
        edge_table(graph, matching, context)


def main() -> None:
    project = begin(GRAPH, "What does the literature say, and where does it disagree?")
    follow_library(project)
    graph = current_graph(project)
    if graph.edges:
        explore(project, graph, {entry.id: entry.title for entry in project.library.entries() if entry.digest})
    else:
        explain_empty(project, graph)
    if graph.edges or project.corrections.current() != Curation():
        correction_list(project)


main()
