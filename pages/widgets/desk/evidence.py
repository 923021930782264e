"""What speaks for and against one claim: each citation's own verdict, and its quotations in place."""

from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Claim, Pair
from engine.core.document import Passage
from engine.evidence.graph import EdgeKey
from engine.export.looks import in_words
from engine.signoff.standing import Standing
from pages.widgets.desk.state import Desk, key_of
from pages.widgets.desk.tools import save_edit
from pages.widgets.frame import link
from pages.widgets.graph.looks import edge_id
from pages.widgets.markup import Html, callout, counted, muted, show, tag
from pages.widgets.navigation import GRAPH
from pages.widgets.overstatement import strength_comparison
from pages.widgets.pdf_page import pdf_pages
from pages.widgets.quotations import quotation
from pages.widgets.saving import saving
from pages.widgets.verdicts import badge


def evidence(desk: Desk, standing: Standing) -> None:
    claim, key = standing.claim, key_of(standing)
    comparison = strength_comparison(claim.text, claim.deciding) if claim.deciding else None
    if comparison or claim.warnings:
        show(comparison, *(callout(warning, "warning") for warning in claim.warnings))
    if standing.picked:
        _passages(desk, "The reviewer's choice", [standing.picked], "cp-info", f"picked-{key}", is_open=True)
    if claim.pairs:
        show(tag("h3", "cp-label", "What the cited sources say"))
    for at, pair in enumerate(sorted(claim.pairs, key=lambda pair: pair != claim.deciding)):
        show(_pair(desk, pair, claim))
        if pair.evidence:
            _page(desk, pair.evidence[0], f"cited-{key}-{at}", is_open=not at and not standing.picked)
            _more(desk, pair)
        if pair.edge:
            _link_to_edge(desk, pair.edge)
    if claim.deciding and claim.deciding.edge and claim.deciding.edge not in {pair.edge for pair in claim.pairs}:
        _link_to_edge(desk, claim.deciding.edge)
    own = {passage for pair in claim.pairs for passage in pair.evidence}
    _passages(desk, "Counter-evidence", claim.counter_evidence, "cp-error", f"against-{key}")
    _passages(desk, "Other evidence", [p for p in claim.evidence if p not in own], "cp-info", f"other-{key}")
    if better := claim.better_citation:
        title = "A better citation" if claim.pairs else "A source that you could cite"
        _passages(desk, title, [better], "cp-good", f"better-{key}")
        label = "Cite this source instead" if claim.pairs else "Cite this source"
        st.button(
            label, icon=":material/add_link:", on_click=saving(save_edit), args=(desk, standing, None, better.source)
        )


def _pair(desk: Desk, pair: Pair, claim: Claim) -> Html:
    """What the claim's own verdict has already said is not said again."""
    apart = pair != claim.deciding and (len(claim.pairs) > 1 or pair.explanation != claim.explanation)
    sureness = f" {in_words(pair.confidence, desk.confident)}." if pair.confidence is not None else None
    return tag(
        "div",
        "cp-pair",
        tag("div", "cp-row", tag("strong", "", desk.title(pair.source)), badge(pair.verdict)),
        muted(pair.explanation, sureness) if apart else None,
        strength_comparison(claim.text, pair) if apart else None,
        *(callout(warning, "warning") for warning in pair.warnings if warning not in claim.warnings),
        *(_quotation(desk, passage) for passage in pair.evidence[:1]),
        data_verdict=pair.verdict,
    )


def _more(desk: Desk, pair: Pair) -> None:
    """The verdict rests most on the first passage, so the rest are folded away."""
    if rest := [quotation(passage, desk.document(passage.source)) for passage in pair.evidence[1:]]:
        more = tag("summary", "", f"{counted(len(rest), 'more passage')} that the judge read")
        show(tag("details", "cp-more", more, *rest, data_verdict=pair.verdict))


def _passages(desk: Desk, title: str, passages: Sequence[Passage], tone: str, key: str, is_open: bool = False) -> None:
    if passages:
        show(tag("h3", "cp-label", title))
    for at, passage in enumerate(passages):
        show(tag("strong", "", desk.title(passage.source)), _quotation(desk, passage), classes=f"cp-pair {tone}")
        _page(desk, passage, f"{key}-{at}", is_open)


def _quotation(desk: Desk, passage: Passage) -> Html:
    """A PDF's own page gives the context."""
    return quotation(passage, None if desk.has_pages(passage) else desk.document(passage.source))


def _page(desk: Desk, passage: Passage, key: str, is_open: bool) -> None:
    if desk.has_pages(passage):
        fold = st.expander("On the page", is_open, key=f"fold-{key}", type="compact", on_change="rerun")
        if fold.open:
            with fold:
                pdf_pages(desk.pages(passage), f"page-{key}")


def _link_to_edge(desk: Desk, edge: EdgeKey) -> None:
    link(GRAPH, "See its edge in the graph", project=desk.project.project_id, edge=edge_id(edge))
