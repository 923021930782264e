"""Keeping the graph up with the library, and saying why it is empty when it is."""

import streamlit as st

from engine.evidence.curation import Curation
from engine.evidence.graph import Graph
from engine.workspace import tasks
from engine.workspace.projects import Project
from pages.widgets.frame import empty_state
from pages.widgets.jobs import busy, start, stopped_jobs, task_button
from pages.widgets.markup import counted, notice
from pages.widgets.navigation import GRAPH, LIBRARY, SETTINGS

_SURVEYING = "Building the graph"
_TRIED, _BUILT = "graph-tried", "graph-built"


def current_graph(project: Project) -> Graph:
    """Built again only when the project has changed, since it takes every source's document."""
    stamp = (project.project_id, project.revision(), project.changed_at())
    if _BUILT not in st.session_state or st.session_state[_BUILT][0] != stamp:
        st.session_state[_BUILT] = stamp, project.graph()
    graph: Graph = st.session_state[_BUILT][1]
    return graph


def follow_library(project: Project) -> None:
    """Survey new sources unasked, but once only, so that a cancel or a failure does not start it again."""
    with st.container(horizontal=True, vertical_alignment="center", key="graph-notices"):
        if busy(project):
            return
        waiting = {(project.project_id, entry.sha256) for entry in project.unsurveyed()}
        if not waiting <= st.session_state.setdefault(_TRIED, set()) and not stopped_jobs(project):
            st.session_state[_TRIED] = waiting
            start(project, _SURVEYING, tasks.survey)
            st.rerun()
        if waiting:
            notice(
                f"The graph leaves out {counted(len(waiting), 'source')}, not yet searched for relations.", "warning"
            )
            task_button(project, "Find the relations", _SURVEYING, tasks.survey, primary=True)
        else:
            st.session_state[_TRIED] = set()


def explain_empty(project: Project, graph: Graph) -> None:
    entries = project.library.entries()
    if not entries:
        empty_state(LIBRARY.icon, "No sources yet", "Add sources, and their findings are drawn here.", LIBRARY)
    elif all(entry.problem for entry in entries):
        empty_state(LIBRARY.icon, "No source could be read", "The Library gives the cause for each file.", LIBRARY)
    elif project.unsurveyed() and busy(project):
        empty_state("hourglass_top", "Working on it", "The graph grows here as each source is finished.")
    elif project.unsurveyed():
        empty_state(GRAPH.icon, "Not built yet", "Choose “Find the relations” to draw what the sources report.")
    elif graph.relations:
        least = project.settings().graph.min_consensus
        advice = f"No edge has the {least:.0%} consensus that is needed. Lower “Consensus to keep an edge”."
        empty_state("content_cut", "Every edge is pruned", advice, SETTINGS)
    elif project.corrections.current() != Curation() and any(project.relations.current(project.settings()).values()):
        empty_state("block", "Your corrections leave no relation", "Undo one below to bring its relation back.")
    else:
        advice = (
            "No sentence was found that says one thing affects, precedes or goes with another. Claims are still "
            "audited against the text. Add sources that report findings to get a graph."
        )
        empty_state(GRAPH.icon, "No relations were found", advice, LIBRARY)
