"""One edge: its figures, the draft's claims that rest on it, and its quotations."""

import re
from collections.abc import Mapping, Sequence

import streamlit as st

from engine.audit.report import Claim
from engine.evidence.curation import Rejection
from engine.evidence.graph import Edge, Graph
from engine.evidence.relation import Relation
from engine.export.markup import emphasised
from engine.text.emphasis import Emphasis
from engine.workspace.projects import Project
from pages.widgets.frame import link
from pages.widgets.graph.lists import edge_row, stated
from pages.widgets.graph.looks import label_badge
from pages.widgets.graph.view import Context
from pages.widgets.markup import Html, callout, counted, icon, shorten, show, tag
from pages.widgets.navigation import REVIEW
from pages.widgets.saving import saving
from pages.widgets.verdicts import badge

_QUOTATIONS_IN_VIEW = 6


def edge_panel(project: Project, graph: Graph, edge: Edge, context: Context, titles: Mapping[str, str]) -> None:
    disputed = edge.key in context.disputed
    figures = (
        (str(edge.documents), "paper (n)" if edge.documents == 1 else "papers (n)"),
        (f"{edge.consensus:.0%}", "consensus"),
        (f"{edge.agreement:.0%}", "agree in direction"),
    )
    show(
        tag(
            "div",
            "cp-tags",
            label_badge(edge.key.label),
            tag("span", "cp-badge cp-warning", "≠ Disputed") if disputed else None,
        ),
        tag("p", "cp-stated", *stated(graph, edge)),
        tag("div", "cp-figures cp-edge-figures", *(tag("div", "", tag("b", "", n), name) for n, name in figures)),
        None if edge.kept else callout("Too few of the papers say this, so it is pruned from the graph."),
    )
    if claims := context.claims.get(edge.key):
        show(tag("h3", "cp-label", "In your draft"))
        for claim in claims:
            _claim(project, claim)
    if rivals := [other for other in graph.between(edge.key.head, edge.key.tail) if other is not edge]:
        show(tag("h3", "cp-label", "Also said of these two"))
        for rival in rivals:
            edge_row(graph, rival, "rival")
    show(tag("h3", "cp-label", counted(len(edge.relations), "quotation")))
    _quotations(project, edge.relations, titles)


def _claim(project: Project, claim: Claim) -> None:
    with st.container(gap="xxsmall"):
        show(tag("p", "cp-claim", *emphasised(Emphasis(claim.text), 0, len(claim.text))))
        with st.container(horizontal=True, vertical_alignment="center"):
            show(badge(claim.verdict))
            link(REVIEW, "Open in Review", project=project.project_id, sentence=str(claim.start))


def _quotations(project: Project, relations: Sequence[Relation], titles: Mapping[str, str]) -> None:
    rest = len(relations) - _QUOTATIONS_IN_VIEW
    holder = st.container()
    for number, relation in enumerate(sorted(relations, key=lambda relation: relation.second_hand)):
        if number == _QUOTATIONS_IN_VIEW:
            holder = st.expander(counted(rest, "more quotation"))
        with holder, st.container(gap="xxsmall", horizontal_alignment="right"):
            show(_quotation(relation, titles))
            st.button(
                "Reject",
                # Named after its relation, so that a double click cannot reject the next one too.
                key=f"reject-{number}-{hash(relation)}",
                type="tertiary",
                icon=":material/block:",
                help="The sentence does not say this. You can undo it under “Your corrections”.",
                on_click=saving(project.corrections.reject),
                args=(Rejection.of(relation),),
            )


def _quotation(relation: Relation, titles: Mapping[str, str]) -> Html:
    passage, finding = relation.passage, relation.finding
    title = titles.get(passage.source, passage.source)
    place = [passage.source, *([f"page {passage.page}"] if passage.page else [])]
    marks = [tag("span", "cp-badge cp-info", words) for words in (*finding.settings, *finding.quantities)]
    if relation.second_hand:
        hint = "The source quotes this from another work."
        marks.insert(0, tag("span", "cp-badge cp-warning", icon("format_quote"), "Second-hand", title=hint))
    return tag(
        "figure",
        "cp-quote",
        tag("blockquote", "", *_highlighted(passage.text, (finding.head.words, finding.tail.words))),
        tag("figcaption", "", " · ".join(dict.fromkeys([shorten(title, 80), *place]))),
        tag("div", "cp-tags", *marks) if marks else None,
        data_label=finding.stance.label,
    )


def _highlighted(text: str, phrases: Sequence[str]) -> list[str]:
    wanted = "|".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in sorted(phrases, key=len, reverse=True))
    return [tag("mark", "", part) if at % 2 else part for at, part in enumerate(re.split(f"({wanted})", text))]
