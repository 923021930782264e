"""The formats in which an audit is handed on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from engine.core.document import Source
from engine.export.bibliography import bibtex, csl_json
from engine.export.claim_files import record_csv, record_json
from engine.export.manuscript import Manuscript
from engine.export.report_html import report_html
from engine.signoff.record import Record

DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Audited(Protocol):
    """What an export can ask for. Each format asks only for what it needs, since proposing repairs is slow."""

    def record(self) -> Record: ...

    def sources(self) -> Sequence[Source]: ...

    def manuscript(self) -> Manuscript: ...


@dataclass(frozen=True, slots=True)
class Format:
    suffix: str
    name: str
    purpose: str
    mime: str
    make: Callable[[Audited], bytes]


def _word(audited: Audited) -> bytes:
    # Imported late: python-docx would slow the start of every command.
    from engine.export.word.reviewed import reviewed_docx

    return reviewed_docx(audited.record(), audited.manuscript())


FORMATS = (
    Format(".html", "HTML report", "One file to read, print or send.", "text/html", lambda a: report_html(a.record())),
    Format(".docx", "Word", "The draft, with comments and tracked changes.", DOCX_TYPE, _word),
    Format(".csv", "CSV", "A row for each claim, for Excel.", "text/csv", lambda a: record_csv(a.record())),
    Format(".json", "JSON", "Everything, for programs.", "application/json", lambda a: record_json(a.record())),
    Format(
        ".bib",
        "BibTeX",
        "The references, for LaTeX.",
        "application/x-bibtex",
        lambda a: bibtex(a.record(), a.sources()),
    ),
    Format(
        ".csl.json",
        "CSL",
        "The references, for Zotero or pandoc.",
        "application/json",
        lambda a: csl_json(a.record(), a.sources()),
    ),
)
REPORT_SUFFIXES = tuple(form.suffix for form in FORMATS)


def format_of(name: str) -> Format:
    return max((form for form in FORMATS if name.lower().endswith(form.suffix)), key=lambda form: len(form.suffix))
