"""One claim's verdict, with each citation's own verdict and its quotations in context."""

from collections.abc import Mapping, Sequence

from engine.audit.report import Claim, Pair, Verdict
from engine.core.document import Document, Passage
from engine.workspace.library import Library
from pages.widgets.markup import Html, callout, counted, muted, show, tag
from pages.widgets.verdicts import badge

_CONTEXT_CHARACTERS = 260


def evidence_panel(claim: Claim, library: Library) -> None:
    titles = {entry.id: entry.title for entry in library.entries()}
    own = {passage for pair in claim.pairs for passage in pair.evidence}
    other = [passage for passage in claim.evidence if passage not in own]
    confidence = claim.confidence is not None and claim.verdict is not Verdict.NOT_A_CLAIM
    show(
        tag(
            "div",
            "cp-row",
            badge(claim.verdict),
            tag("span", "cp-muted", f"Confidence {claim.confidence:.0%}") if confidence else None,
        ),
        tag("p", "cp-claim", claim.text),
        tag("p", "cp-explanation", claim.explanation),
        *(callout(warning, "warning") for warning in claim.warnings),
        tag("h3", "cp-label", "What the cited sources say") if claim.pairs else None,
        *(_pair(pair, claim, titles, library) for pair in claim.pairs),
        tag("h3", "cp-label", "Other evidence") if other else None,
        *(
            tag("div", "cp-pair", tag("strong", "", titles.get(p.source, p.source)), *_quotations([p], library))
            for p in other
        ),
        classes="cp-evidence",
    )


def _pair(pair: Pair, claim: Claim, titles: Mapping[str, str], library: Library) -> Html:
    return tag(
        "div",
        "cp-pair",
        tag("div", "cp-row", tag("strong", "", titles.get(pair.source, f"[{pair.source}]")), badge(pair.verdict)),
        muted(pair.explanation) if pair.explanation != claim.explanation else None,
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
