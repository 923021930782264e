"""Citeproof: cite and audit a draft against its sources. The names in `__all__` are the whole public API."""

from engine.api import add_citations, audit_citations, build_graph, repair_draft, run_council, write_review
from engine.audit.report import CitedDraft, Report, Verdict
from engine.core.document import Document, Source
from engine.core.errors import CiteproofError, InputError, ModelError
from engine.core.settings import Settings, load_settings
from engine.documents import read_file, read_sources, read_text
from engine.export.payloads import to_json

__all__ = [
    "CitedDraft",
    "CiteproofError",
    "Document",
    "InputError",
    "ModelError",
    "Report",
    "Settings",
    "Source",
    "Verdict",
    "add_citations",
    "audit_citations",
    "build_graph",
    "load_settings",
    "read_file",
    "read_sources",
    "read_text",
    "repair_draft",
    "run_council",
    "to_json",
    "write_review",
]
