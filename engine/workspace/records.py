"""A project's newest audit with its decisions, as a record. No model runs."""

from dataclasses import replace

from engine.audit.report import Claim, Report, is_cleared
from engine.core.document import Document, File, Passage, Source
from engine.export.manuscript import Manuscript, with_repairs
from engine.matching.decide import decide
from engine.matching.trace import Outcome
from engine.signoff.record import Provenance, Record, Work, record_of
from engine.workspace.projects import Project
from engine.workspace.repairs import Decision
from engine.workspace.results import AUDIT, MATCHING, Result
from engine.writing.checking import fails


class Recorder:
    """Holds what decisions cannot change, so that the record is quick to make again after each."""

    def __init__(self, project: Project, audit: Result[Report]) -> None:
        self._project, self._audit = project, audit
        entries = project.library.entries()
        self._held = {entry.digest or entry.sha256 for entry in entries}
        self._draft = project.drafts.get(audit.version).document
        self._report = replace(audit.value, claims=_with_contradicting_matches(project, audit))
        same = {(entry.id, entry.sha256): entry for entry in entries}
        works = []
        for name, (sha256, digest, *_) in audit.inputs["sources"].items():
            entry = same.get((name, sha256))
            file, has_text = File(entry.name if entry else "", sha256), not (entry and digest and not entry.sentences)
            works.append(Work(name, entry.title if entry else name, file, digest, has_text))
        original, first = map(project.drafts.original, (audit.version, project.drafts.root(audit.version)))
        self._provenance = Provenance(
            project.name(),
            File(original.name, original.sha256),
            tuple(works),
            audit.inputs["settings"],
            audit.made_at,
            audit.version,
            audit.staleness if audit.changed else None,
            None if first.data == original.data else File(first.name, first.sha256),
        )

    def record(self) -> Record:
        return record_of(self._draft, self._report, self._provenance, self._project.decisions.log(), self._held)

    def sources(self) -> list[Source]:
        return self._project.library.sources()

    def manuscript(self) -> Manuscript:
        drafts = self._project.drafts
        root = drafts.root(self._audit.version)
        original = drafts.original(root)
        is_word = not original.pasted and original.name.lower().endswith(".docx")
        return Manuscript(drafts.get(root).document, original.data if is_word else None, self._with_open_repairs())

    def _with_open_repairs(self) -> Document:
        """Left out are deletions that nobody accepted, and repairs of what a reviewer has passed."""
        sheet = self._project.repairs.current()
        if sheet is None or sheet.head != self._audit.version:
            return self._draft
        passed = [s.claim.text for s in self.record().standings if fails(s.claim) and is_cleared(s.verdict)]
        waiting = [p for p in sheet.having(None) if not p.deletes and not any(text in p.before for text in passed)]
        if not waiting:
            return self._draft
        base, proposals = self._project.drafts.get(sheet.base), [*sheet.having(Decision.ACCEPTED), *waiting]
        return with_repairs(base.document, proposals, [*self.sources(), *sheet.repairs.found])


def current_record(project: Project) -> Record | None:
    audit = project.result(AUDIT)
    return Recorder(project, audit).record() if audit else None


def _with_contradicting_matches(project: Project, audit: Result[Report]) -> tuple[Claim, ...]:
    """The audit reads the sources that the draft cites. Matching has read the whole library."""
    matching = project.result(MATCHING)
    if matching is None or matching.version != audit.version or "sources" in matching.changed:
        return audit.value.claims
    settings = project.settings().matching
    # Where a sentence has several claims, it is not known which one a passage speaks against.
    against: dict[tuple[int, int], list[Passage]] = {
        (sentence.start, sentence.end): [
            scored.candidate.passage for scored in decide(sentence, settings).having(Outcome.CONTRADICTS)
        ]
        for sentence in matching.value
        if any(c.judgement and c.judgement.contradict > c.judgement.aligned for c in sentence.candidates)
    }

    def completed(claim: Claim) -> Claim:
        heard = {*claim.citations, *(passage.source for passage in claim.counter_evidence)}
        more = [passage for passage in against.get((claim.start, claim.end), ()) if passage.source not in heard]
        return replace(claim, counter_evidence=(*claim.counter_evidence, *more)) if more else claim

    return tuple(map(completed, audit.value.claims))
