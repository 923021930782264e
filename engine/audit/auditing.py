"""Auditing a draft: a verdict for each claim, against the sources that it cites."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from engine.audit.alignment import Aligner
from engine.audit.claims import Statement, statements_of
from engine.audit.combining import deciding_pair, warnings_of
from engine.audit.coverage import covering_keys
from engine.audit.judge import belief_needed
from engine.audit.pairing import Pairer
from engine.audit.recall import Recall
from engine.audit.report import Claim, Pair, Report, Tie, Verdict
from engine.audit.ties import tie_citations, unused_ties
from engine.audit.verdicts import pair_of
from engine.audit.wording import is_checkable
from engine.core.document import CitedPages, Document, Passage, Source
from engine.core.errors import InferenceError
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.evidence.curation import Curation
from engine.evidence.extraction import findings_of
from engine.evidence.survey import LocalGraph
from engine.matching.decide import decide
from engine.matching.index import distinct_keywords
from engine.matching.shelf import Shelf
from engine.matching.trace import Measured, Outcome
from engine.models import Readers
from engine.text.words import length_in_words

LONGEST_CLAIM = 250
"""In words. With its evidence, a longer one would lose its end to the judge's limit of tokens."""
_OTHER_SOURCES_TRIED = 2


def audit_draft(
    draft: Document,
    sources: Sequence[Source],
    models: Readers,
    settings: Settings,
    links: Mapping[str, str] | None = None,
    progress: Progress = silent,
    curation: Curation | None = None,
    arrived: Callable[[Claim], None] | None = None,
) -> Report:
    """`links` ties citation keys to source ids by hand. `arrived` hears of each claim as soon as it is judged."""
    ties = tie_citations(draft, sources, links or {})
    auditor = cache(lambda: Auditor(ties, Shelf(sources, models), models, settings, curation))
    cited = sorted({tie.source for tie in ties.values() if tie.source})
    recall = Recall(sources, models, settings, cited, curation or Curation())
    statements = [statement for sentence in draft.body for statement in statements_of(sentence)]
    covered = covering_keys(draft) if settings.audit.paragraph_citations else {}

    def judged(statement: Statement, text: str, covering: tuple[str, ...]) -> Claim:
        return auditor().claim(statement, text, covering)

    claims = []
    for done, statement in enumerate(statements):
        progress("Auditing claims", done, len(statements))
        text, covering = draft.text[statement.start : statement.end], covered.get(statement.start, ())
        key = [replace(statement, start=0, end=0), text, covering, [ties[own] for own in statement.keys + covering]]
        claim = recall(key, Claim, partial(judged, statement, text, covering))
        claims.append(replace(claim, start=statement.start, end=statement.end))
        if arrived:
            arrived(claims[-1])
    usage = models.usage
    report = Report(draft.text, tuple(claims), tuple(ties.values()), tuple(usage.faults), models=dict(usage.revisions))
    return replace(report, never_cited=unused_ties(draft, sources))


class Auditor:
    """Audits claims one at a time, against the local graph of the sources that `ties` name."""

    def __init__(
        self,
        ties: Mapping[str, Tie],
        shelf: Shelf,
        models: Readers,
        settings: Settings,
        curation: Curation | None,
    ) -> None:
        self._ties, self._settings = ties, settings
        self._shelf, self._indexes = shelf, shelf.indexes
        cited = {tie.source for tie in ties.values()}
        sources = [source for source in shelf.sources.values() if source.id in cited]
        self._graph = LocalGraph(sources, models, settings.graph, curation or Curation())
        self._aligner = Aligner(models, settings, careful=True)
        self._needed = belief_needed(settings.audit.strictness)
        self._pairer = Pairer(self._aligner, self._graph, self._needed)

    def claim(self, statement: Statement, text: str, covering: tuple[str, ...] = ()) -> Claim:
        """`covering` holds the keys at the end of the paragraph, which count where their sources speak of it."""
        place, wording = (text, statement.start, statement.end), statement.wording
        keys = tuple(key for key in statement.keys if not self._ties[key].is_remark)
        if not (statement.checkable and (keys or is_checkable(wording))):
            return Claim(*place, Verdict.NOT_A_CLAIM, None, "There is nothing here to check.")
        if keys:
            return self._cited(replace(statement, keys=keys), text)
        if covering := tuple(key for key in covering if self._ties[key].source):
            claim = self._cited(replace(statement, keys=covering), text)
            if claim.verdict not in (Verdict.UNSUPPORTED, Verdict.UNCHECKED) and _is_borne_out(claim):
                why = f"{claim.explanation} It is taken to cite what the end of its paragraph does."
                return replace(claim, explanation=why, covered=True)
        why = "This states something, but cites nothing."
        return Claim(*place, Verdict.UNCITED, None, why, score=0.0, better_citation=self._elsewhere(wording, ()))

    def _cited(self, statement: Statement, text: str) -> Claim:
        place, wording = (text, statement.start, statement.end), statement.wording
        ties = {
            (tie.source, None if tie.source else tie.key): tie for tie in map(self._ties.__getitem__, statement.keys)
        }
        cited = tuple(tie.source for tie in ties.values() if tie.source)
        pages = [(self._ties[own.key].source, own) for own in statement.pages if own.key in self._ties]
        pairs = [
            self._pair(wording, tie, [own for source, own in pages if source == tie.source]) for tie in ties.values()
        ]
        best = deciding_pair(pairs, self._joint(wording, pairs), self._settings.audit.confident)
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
            tuple(warnings_of(pairs, best)),
            deciding=best,
            better_citation=None if best.verdict.passes else self._elsewhere(wording, cited),
            counter_evidence=self._counter_evidence(wording, pairs),
        )

    def _counter_evidence(self, wording: str, pairs: Sequence[Pair]) -> tuple[Passage, ...]:
        shown = {passage for pair in pairs for passage in pair.evidence[:1]}
        opposed = (
            relation.passage
            for pair in pairs
            if pair.edge
            for finding in findings_of(wording)
            for relation in self._graph.opposing(finding, pair.source, pair.edge)
        )
        return tuple(passage for passage in dict.fromkeys(opposed) if passage not in shown)

    def _pair(self, wording: str, tie: Tie, pages: Sequence[CitedPages]) -> Pair:
        if tie.source is None:
            why = f"The citation “{tie.key}” is not tied to a source: {tie.how}."
            return Pair(tie.key, Verdict.UNCHECKED, "missing_source", why)
        if tie.source not in self._indexes:
            why = self._shelf.sources[tie.source].problem or f"{tie.source} has no body text to check against."
            return Pair(tie.source, Verdict.UNCHECKED, "unreadable_source", why)
        if length_in_words(wording) > LONGEST_CLAIM:
            why = f"This claim has more than {LONGEST_CLAIM} words, which is more than the judge reads. Split it."
            return Pair(tie.source, Verdict.UNCHECKED, "too_long", why)
        try:
            return self._pairer.pair(wording, self._indexes[tie.source], pages)
        except InferenceError as error:
            return Pair(tie.source, Verdict.UNCHECKED, "model_failed", str(error))

    def _joint(self, wording: str, pairs: Sequence[Pair]) -> Pair | None:
        read = [self._indexes[pair.source] for pair in pairs if pair.verdict is not Verdict.UNCHECKED]
        if len(read) < 2 or any(pair.verdict.passes or pair.verdict is Verdict.OVERSTATED for pair in pairs):
            return None
        try:
            return pair_of(wording, self._aligner.together(wording, read), read, self._needed)
        except InferenceError as error:
            return Pair(" + ".join(source.id for source in read), Verdict.UNCHECKED, "model_failed", str(error))

    def _elsewhere(self, wording: str, cited: Sequence[str]) -> Passage | None:
        """Support in a source that is not cited. It is only ever offered, and changes no verdict."""
        if self._indexes.keys() <= set(cited) or length_in_words(wording) > LONGEST_CLAIM:
            return None
        matching = self._settings.matching
        try:
            candidates = self._shelf.candidates(wording, matching.shortlist)
            found = [candidate for candidate in candidates if candidate.passage.source not in cited]
            match = decide(Measured(wording, 0, 0, distinct_keywords(wording), tuple(found)), matching)
            matches = [
                s.candidate.passage for s in match.ranked if s.outcome in (Outcome.CITED, Outcome.NOT_YET_JUDGED)
            ]
            for passage in matches[:_OTHER_SOURCES_TRIED]:
                source = self._indexes[passage.source]
                pair = pair_of(wording, self._aligner.on_text(wording, source, passage), [source], self._needed)
                if pair.verdict.passes:
                    return pair.evidence[0]
        except InferenceError:
            return None
        return None


def _is_borne_out(claim: Claim) -> bool:
    """A source that the sentence does not itself cite must do more than share its words, or lean against it."""
    if claim.verdict is Verdict.CONTRADICTED:
        return claim.reason != "other"
    return (claim.deciding is not None and claim.deciding.entailed) or claim.verdict is Verdict.OVERSTATED
