"""All that a report tells: the audit, the decisions, and what both were made from."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from engine.audit.report import Report
from engine.core.document import Document, File, Role
from engine.signoff.decisions import Signed, Subject
from engine.signoff.standing import Standing, standings_of
from engine.signoff.subjects import Finder, subjects_of
from engine.text.emphasis import Emphasis


@dataclass(frozen=True, slots=True)
class Work:
    """A source as it was audited. One that could not be read has no `digest`."""

    id: str
    title: str
    file: File | None
    digest: str | None
    has_text: bool = True
    """False for a bibliography, which nothing can cite."""

    @property
    def identity(self) -> str:
        return self.digest or (self.file.sha256 if self.file else self.id)


@dataclass(frozen=True, slots=True)
class Provenance:
    title: str
    draft_file: File
    works: tuple[Work, ...]
    settings: dict[str, Any]
    audited_at: datetime
    version: int | None = None
    out_of_date: str | None = None
    """What has changed since the audit, as a sentence."""
    first_file: File | None = None
    """The user's own file, where the audited version grew from it by citing, repairing or editing."""

    @property
    def files(self) -> list[tuple[str, str]]:
        """What each is, and its SHA-256."""
        drafts = {"Draft": self.draft_file, "Draft before its changes": self.first_file}
        return [
            *((f"{role}: {file.name or 'pasted text'}", file.sha256) for role, file in drafts.items() if file),
            *((f"Source: {work.file.name or work.id}", work.file.sha256) for work in self.works if work.file),
        ]


@dataclass(frozen=True, slots=True)
class Record:
    draft: Document
    report: Report
    provenance: Provenance
    standings: tuple[Standing, ...]
    """One for each claim of the report."""
    orphans: tuple[Signed, ...]
    """What was done to claims that are no longer in the draft."""

    @property
    def counted(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.counts]

    @property
    def titles(self) -> dict[str, str]:
        return {work.id: work.title for work in self.provenance.works}

    @property
    def log(self) -> list[Signed]:
        lines = [*self.orphans, *(line for standing in self.standings for line in standing.history)]
        return sorted(lines, key=lambda line: line.id)

    def standing_of(self, subject: Subject) -> Standing | None:
        """The claim that this one has become, perhaps from another version of the draft."""
        at = Finder([standing.subject for standing in self.standings]).place_of(subject)
        return None if at is None else self.standings[at]


def record_of(
    draft: Document, report: Report, provenance: Provenance, log: Sequence[Signed] = (), held: Collection[str] = ()
) -> Record:
    """`held` has the identity of each work that the library has now."""
    works = {work.id: work.identity for work in provenance.works}
    gone = set(works.values()).difference(held)
    subjects = subjects_of(draft, report, works)
    standings, orphans = standings_of(report.claims, subjects, _sections(draft, report), log, gone, held)
    return Record(draft, report, provenance, standings, orphans)


def _sections(draft: Document, report: Report) -> list[str]:
    headings = [sentence for sentence in draft.sentences if sentence.role is Role.HEADING]
    starts = [heading.start for heading in headings]
    names = ["", *(Emphasis(heading.text).plain() for heading in headings)]
    return [names[bisect_right(starts, claim.start)] for claim in report.claims]
