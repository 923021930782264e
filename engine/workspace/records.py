"""A project's newest audit with its decisions, as a record. No model runs."""

from dataclasses import replace

from engine.audit.report import Claim, Report
from engine.core.document import File, Passage
from engine.matching.decide import decide
from engine.matching.trace import Outcome
from engine.signoff.record import Provenance, Record, Work, record_of
from engine.workspace.projects import Project
from engine.workspace.results import AUDIT, MATCHING, Result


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
            works.append(Work(name, entry.title if entry else name, File(entry.name if entry else "", sha256), digest))
        original = project.drafts.original(audit.version)
        self._provenance = Provenance(
            project.name(),
            File(original.name, original.sha256),
            tuple(works),
            audit.inputs["settings"],
            audit.made_at,
            audit.version,
            audit.staleness if audit.changed else None,
        )

    def record(self) -> Record:
        return record_of(self._draft, self._report, self._provenance, self._project.decisions.log(), self._held)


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
