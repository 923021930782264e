"""An audit of files on disk, as the command exports it. Nobody has decided anything yet."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from engine.audit.report import Report
from engine.core.document import Document, Source
from engine.core.settings import Settings, for_auditing
from engine.documents.sources import described
from engine.export.manuscript import Manuscript, with_repairs
from engine.signoff.record import Provenance, Record, Work, record_of
from engine.writing.repair import Repairs


class AuditedFiles:
    def __init__(
        self,
        path: Path,
        draft: Document,
        sources: Sequence[Source],
        report: Report,
        settings: Settings,
        propose: Callable[[], Repairs],
    ) -> None:
        self._path, self._sources, self._propose = path, sources, propose
        works = tuple(
            Work(s.id, s.document.title or s.id, s.file, s.document.digest, not s.document.is_bibliography)
            if s.document
            else Work(s.id, s.id, s.file, None)
            for s in sources
        )
        provenance = Provenance(draft.title, described(path), works, for_auditing(settings), datetime.now(UTC))
        self._record = record_of(draft, report, provenance, held={work.identity for work in works})

    def record(self) -> Record:
        return self._record

    def sources(self) -> Sequence[Source]:
        return self._sources

    def manuscript(self) -> Manuscript:
        draft, repairs = self._record.draft, self._propose()
        word_file = self._path.read_bytes() if self._path.suffix.lower() == ".docx" else None
        return Manuscript(draft, word_file, with_repairs(draft, repairs.rewordings, [*self._sources, *repairs.found]))
