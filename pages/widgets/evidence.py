"""One claim's verdict, with each citation's own verdict and its quotations in context."""

from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Claim, Pair, Verdict
from engine.core.document import Document, Passage
from engine.evidence.graph import EdgeKey
from engine.export.looks import in_words
from engine.export.markup import emphasised
from engine.text.emphasis import Emphasis
from engine.workspace.library import Library
from engine.workspace.projects import Project
from pages.widgets.frame import link
from pages.widgets.graph.looks import edge_id
from pages.widgets.markup import Html, callout, counted, muted, show, tag
from pages.widgets.navigation import GRAPH
from pages.widgets.overstatement import strength_comparison
from pages.widgets.verdicts import badge

_CONTEXT_CHARACTERS = 260


def evidence_panel(project: Project, claim: Claim, draft_text: str) -> None:
    library, confident = project.library, project.settings().audit.confident
    titles = {entry.id: entry.title for entry in library.entries()}
    own = {passage for pair in claim.pairs for passage in pair.evidence}
    confidence = None if claim.verdict is Verdict.NOT_A_CLAIM else claim.confidence

    def from_source(passage: Passage) -> Html:
        title = tag("strong", "", titles.get(passage.source, passage.source))
        return tag("div", "cp-pair", title, *_quotations([passage], library))

    def link_to_edge(edge: EdgeKey) -> None:
        link(GRAPH, "See its edge in the graph", project=project.project_id, edge=edge_id(edge))

    with st.container(key="evidence", gap="xxsmall"):
        show(
            tag(
                "div",
                "cp-row cp-verdict",
                badge(claim.verdict),
                None if confidence is None else tag("span", "cp-muted", in_words(confidence, confident)),
            ),
            tag("p", "cp-claim", *emphasised(Emphasis(draft_text), claim.start, claim.end)),
            tag("p", "cp-explanation", claim.explanation),
            strength_comparison(claim.text, claim.deciding) if claim.deciding else None,
            *(callout(warning, "warning") for warning in claim.warnings),
        )
        base_edge = claim.deciding.edge if claim.deciding else None
        if base_edge:
            link_to_edge(base_edge)
        if claim.pairs:
            show(tag("h3", "cp-label", "What the cited sources say"))
        for pair in claim.pairs:
            show(_pair(pair, claim, titles.get(pair.source, f"[{pair.source}]"), library, confident))
            if pair.edge and pair.edge != base_edge:
                link_to_edge(pair.edge)
        if other := [passage for passage in claim.evidence if passage not in own]:
            show(tag("h3", "cp-label", "Other evidence"), *map(from_source, other))
        if claim.better_citation:
            title = "A better citation" if claim.pairs else "A source that you could cite"
            show(tag("h3", "cp-label", title), from_source(claim.better_citation), classes="cp-good")


def _pair(pair: Pair, claim: Claim, title: str, library: Library, confident: float) -> Html:
    """What the claim's own verdict has already said is not said again."""
    apart = pair != claim.deciding and (len(claim.pairs) > 1 or pair.explanation != claim.explanation)
    sureness = f" {in_words(pair.confidence, confident)}." if pair.confidence is not None else None
    return tag(
        "div",
        "cp-pair",
        tag("div", "cp-row", tag("strong", "", title), badge(pair.verdict)),
        muted(pair.explanation, sureness) if apart else None,
        strength_comparison(claim.text, pair) if apart else None,
        *(callout(warning, "warning") for warning in pair.warnings if warning not in claim.warnings),
        *_quotations(pair.evidence, library),
        data_verdict=pair.verdict,
    )


def _quotations(passages: Sequence[Passage], library: Library) -> list[Html]:
    """The first is the one that the verdict rests on most; the rest are folded away."""
    documents = {source: library.document(source) for source in {passage.source for passage in passages}}
    quoted = [quotation(passage, documents[passage.source]) for passage in passages]
    if len(quoted) <= 1:
        return quoted
    more = tag("summary", "", f"{counted(len(quoted) - 1, 'more passage')} that the judge read")
    return [quoted[0], tag("details", "cp-more", more, *quoted[1:])]


def quotation(passage: Passage, document: Document | None = None) -> Html:
    """The passage, highlighted in its paragraph when the document is given and still holds it."""
    before, after = _surroundings(passage, document) if document else ("", "")
    return tag(
        "figure",
        "cp-quote",
        tag("blockquote", "", before, tag("mark", "", passage.text), after),
        tag("figcaption", "", passage.source, f" · page {passage.page}" if passage.page else None),
    )


def _surroundings(passage: Passage, document: Document) -> tuple[str, str]:
    text = document.text
    if text[passage.start : passage.end] != passage.text:
        return "", ""
    paragraphs = {s.paragraph for s in document.sentences if s.start < passage.end and s.end > passage.start}
    around = [sentence for sentence in document.sentences if sentence.paragraph in paragraphs]
    if not around:
        return "", ""
    before, after = text[around[0].start : passage.start], text[passage.end : around[-1].end]
    # Cut at a space where there is one; Chinese has none.
    if len(before) > _CONTEXT_CHARACTERS:
        before = "… " + before[-_CONTEXT_CHARACTERS:].split(" ", 1)[-1]
    if len(after) > _CONTEXT_CHARACTERS:
        after = after[:_CONTEXT_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return before, after
