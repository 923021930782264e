"""Auditing a draft: a verdict for each claim, against the sources that it cites."""

from collections.abc import Mapping, Sequence

from engine.audit.claims import Statement, statements_of
from engine.audit.judge import judge
from engine.audit.report import Claim, Pair, Report, Tie, Verdict
from engine.audit.retrieval import gather
from engine.audit.ties import tie_citations
from engine.audit.wording import assertion
from engine.core.document import Document, Source
from engine.core.errors import InferenceError
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.matching.index import index_sources
from engine.models import Readers


def audit_draft(
    draft: Document,
    sources: Sequence[Source],
    models: Readers,
    settings: Settings,
    links: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Report:
    """`links` ties citation keys to source ids by hand."""
    ties = tie_citations(draft, sources, links or {})
    indexes = index_sources(sources, models)
    problems = {source.id: source.problem for source in sources}

    def check(statement: Statement, tie: Tie) -> Pair:
        if tie.source is None:
            why = f"The citation “{tie.key}” is not tied to a source: {tie.how}."
            return Pair(tie.key, Verdict.UNCHECKED, "missing_source", why)
        if tie.source not in indexes:
            why = problems[tie.source] or f"{tie.source} has no body text to check against."
            return Pair(tie.source, Verdict.UNCHECKED, "unreadable_source", why)
        claim = assertion(statement.wording)
        try:
            evidence = gather(claim, indexes[tie.source], settings.audit.evidence_sentences)
            found = judge([(claim, evidence)], models)[0]
        except InferenceError as error:
            return Pair(tie.source, Verdict.UNCHECKED, "model_failed", str(error))
        quotes = tuple(excerpt.passage for excerpt in evidence.excerpts)
        belief = max(found.aligned, found.contradict, found.neutral)
        if belief == found.aligned:
            return Pair(tie.source, Verdict.SUPPORTED, None, "The source says this.", belief, belief, quotes)
        if belief == found.contradict:
            why = "The source says otherwise."
            return Pair(tie.source, Verdict.CONTRADICTED, "other", why, -belief, belief, quotes)
        why = "Nothing in the source says this."
        return Pair(tie.source, Verdict.UNSUPPORTED, "no_evidence", why, 0.0, belief, quotes)

    statements = [statement for sentence in draft.body for statement in statements_of(sentence)]
    claims = []
    for done, statement in enumerate(statements):
        progress("Auditing claims", done, len(statements))
        cited = {ties[key].source or key: ties[key] for key in statement.keys if statement.checkable}
        claims.append(_claim(draft, statement, [check(statement, tie) for tie in cited.values()]))
    return Report(draft.text, tuple(claims), tuple(ties.values()))


def _claim(draft: Document, statement: Statement, pairs: list[Pair]) -> Claim:
    place = draft.text[statement.start : statement.end], statement.start, statement.end
    if not statement.checkable:
        return Claim(*place, Verdict.NOT_A_CLAIM, None, "There is nothing here to check.")
    if not pairs:
        return Claim(*place, Verdict.UNCITED, None, "This states something, but cites nothing.", score=0.0)
    best = max(pairs, key=lambda pair: (list(Verdict).index(pair.verdict), pair.confidence or 0))
    cited = tuple(pair.source for pair in pairs if pair.reason != "missing_source")
    return Claim(
        *place,
        best.verdict,
        best.reason,
        best.explanation,
        cited,
        best.score,
        best.confidence,
        tuple(pairs),
        best.evidence,
    )
