"""Repairing a user's draft. Sound and unchecked sentences are never touched, and a deletion is only ever proposed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.audit.annotation import reference_list
from engine.audit.auditing import audit_draft
from engine.audit.report import Report
from engine.core.document import Document, Source
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.documents import reread
from engine.documents.as_markdown import markdown_marks
from engine.evidence.curation import Curation
from engine.matching.shelf import Shelf
from engine.models import Writers
from engine.text.edits import Edit, applied
from engine.writing.checking import Checker, fails
from engine.writing.citations import Citations
from engine.writing.mending import Mender
from engine.writing.proposal import Proposal
from engine.writing.searching import Search


@dataclass(frozen=True, slots=True)
class Repairs:
    proposals: tuple[Proposal, ...] = ()
    found: tuple[Source, ...] = ()
    """The abstracts from a search that some proposal cites."""
    warnings: tuple[str, ...] = ()

    @property
    def rewordings(self) -> list[Proposal]:
        """What can be applied with nobody asked: all but the deletions."""
        return [proposal for proposal in self.proposals if not proposal.deletes]


@dataclass(frozen=True, slots=True)
class RepairedDraft(Report):
    """The audit of the repaired text. The offsets of `repairs` point into the draft as it was given."""

    repairs: tuple[Proposal, ...] = ()
    found: tuple[Source, ...] = ()
    model_unusable: bool = False


def propose_repairs(
    draft: Document,
    report: Report,
    sources: Sequence[Source],
    models: Writers,
    settings: Settings,
    links: Mapping[str, str] | None = None,
    progress: Progress = silent,
    curation: Curation | None = None,
) -> Iterator[Repairs]:
    """All the proposals so far, after each sentence. `report` is the draft's audit."""
    shelf = Shelf(sources, models)
    search = Search(shelf, settings, progress)
    checker = Checker(Citations(draft, sources, links), shelf, models, settings, curation)
    mender, failing = Mender(checker, search, models.writer), [claim for claim in report.claims if fails(claim)]
    faults = {s: own for s in draft.body if (own := {c.text for c in failing if s.start <= c.start < s.end})}
    proposals: list[Proposal] = []
    for done, (sentence, own) in enumerate(faults.items()):
        progress("Repairing sentences", done, len(faults))
        # Away from its draft, a doubtful marker can read otherwise. That must not put a sound claim at risk.
        if own.issuperset(part.claim.text for part in checker.check(sentence.text) if fails(part.claim)):
            proposals += filter(None, [mender.mend(sentence.text, sentence.start)])
        new = {citation.source for p in proposals for citation in p.citations} - {source.id for source in sources}
        found = tuple(shelf.sources[name] for name in sorted(new))
        yield Repairs(tuple(proposals), found, tuple(filter(None, [*models.usage.faults, search.fault])))


def last_of(steps: Iterable[Repairs]) -> Repairs:
    *_, repairs = Repairs(), *steps
    return repairs


def repaired_text(draft: Document, accepted: Sequence[Proposal], sources: Sequence[Source]) -> str:
    """The draft with these proposals, and an entry in its reference list for each new citation that needs one."""
    by_id = {source.id: source for source in sources}
    new = {c.key: by_id[c.source] for p in accepted for c in p.citations if c.needs_entry and c.source in by_id}
    edits = [*markdown_marks(draft), *(sentence_edit(draft.text, p.start, p.end, p.after) for p in accepted)]
    if new:
        place, entries = reference_list(draft, new)
        edits.append(Edit(place, place, entries))
    return applied(draft.text, edits)


def sentence_edit(text: str, start: int, end: int, after: str) -> Edit:
    if after:
        return Edit(start, end, after)
    # A deleted sentence takes the space after it. The last of a line takes that before it, and a list's mark.
    if gap := re.compile(r"[ \t]+(?=\S)").match(text, end):
        return Edit(start, gap.end(), "")
    line = text.rfind("\n", 0, start) + 1
    if re.fullmatch(r"\s*(?:(?:[-*+•>]|\d+[.)])\s*)?", text[line:start]):
        return Edit(line, end + (text[end : end + 1] == "\n"), "")
    return Edit(line + len(text[line:start].rstrip()), end, "")


def repair_draft(
    draft: Document,
    sources: Sequence[Source],
    models: Writers,
    settings: Settings,
    links: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> RepairedDraft:
    """Take every proposal but the deletions, and audit the result."""
    report = audit_draft(draft, sources, models, settings, links, progress)
    repairs = last_of(propose_repairs(draft, report, sources, models, settings, links, progress))
    if accepted := repairs.rewordings:
        sources = [*sources, *repairs.found]
        repaired = reread(repaired_text(draft, accepted, sources), draft.bibliography)
        report = audit_draft(repaired, sources, models, settings, links, progress)
    warnings = tuple(dict.fromkeys([*report.warnings, *repairs.warnings]))
    return RepairedDraft(
        report.text,
        report.claims,
        report.ties,
        warnings,
        repairs.proposals,
        repairs.found,
        models.usage.is_unusable,
        never_cited=report.never_cited,
    )
