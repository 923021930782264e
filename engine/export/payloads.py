"""Results as JSON values. Scripts rely on these names: add to them, but never rename one."""

from dataclasses import fields, is_dataclass
from typing import Any

from engine.audit.report import CitedDraft, Report
from engine.core.document import Document, Passage

SCHEMA_VERSION = 1

Payload = dict[str, Any]


def to_json(result: Document | CitedDraft | Report) -> Payload:
    """What the command prints for this result under `--json`."""
    match result:
        case Document():
            body = {name: getattr(result, name) for name in ("title", "doi", "warnings", "text", "references")}
            body["sentences"] = [
                {name: getattr(sentence, name) for name in ("text", "start", "end", "page", "role", "citations")}
                for sentence in result.sentences
            ]
        case CitedDraft():
            body = {"text": result.text, "claims": result.claims, "links": result.links}
        case Report():
            body = {"text": result.text, "claims": result.claims, "ties": result.ties}
    return {"schema_version": SCHEMA_VERSION, **_plain(body)}


def _plain(value: Any) -> Any:
    match value:
        case Passage():
            return {
                "source": value.source,
                "page": value.page,
                "quote": value.text,
                "start": value.start,
                "end": value.end,
            }
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case float():
            return round(value, 4)
    return _plain({f.name: getattr(value, f.name) for f in fields(value)}) if is_dataclass(value) else value
