"""JSON and JSON Lines: records that each hold a text, or else a CSL bibliography."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.core.errors import InputError
from engine.documents.bibliographies.csl import csl_entry, read_csl, text_of
from engine.documents.bibliographies.entries import completed
from engine.documents.layout import Layout
from engine.documents.markdown import read_markdown

MOST_RECORDS = 10_000

_TEXTS = ("text", "content", "page_content", "contents", "body", "full_text", "fulltext", "markdown", "passage")
_IDS = ("id", "_id", "doc_id", "docid", "source_id", "key", "pmid")
_LISTS = ("sources", "documents", "docs", "items", "references", "records", "results", "data", "papers", "articles")
_FIELDS = f"Give it a field named {', '.join(_TEXTS[:3])} or abstract"


@dataclass(frozen=True, slots=True)
class Record:
    """`value` is the record as it was parsed. A line that is not JSON has a `problem`."""

    id: str
    place: str
    value: Any
    problem: str | None = None


def records_in(text: str, stem: str, as_lines: bool) -> list[Record] | None:
    """None where the file is one document, or a bibliography."""
    records = _records(text)
    if records is None and as_lines:
        records = [record for record in _lines(text) if record.id] or None
    if records is None or _is_csl([record.value for record in records if not record.problem]):
        return None
    if len(records) > MOST_RECORDS:
        raise InputError(f"has more than the limit of {MOST_RECORDS:,} records. Split it")
    if not any(_text(record.value) for record in records):
        raise InputError(records[0].problem or f"has no record with a text. {_FIELDS}" if records else "is empty")
    # A record with no id gets none that a citation could mean by chance, and nor do two with the same.
    counts = Counter(record.id for record in records)
    return [
        record if record.id and counts[record.id] == 1 else replace(record, id=f"{record.id or stem} ({record.place})")
        for record in records
    ]


def read_json(text: str) -> Layout:
    records = _records(text)
    values = [json.loads(text, strict=False)] if records is None else [record.value for record in records]
    if _is_csl(values):
        return read_csl(values)
    words = _text(values[0]) if values else ""
    if not words:
        raise InputError(f"has no text. {_FIELDS}")
    layout, entry = read_markdown(words), completed(csl_entry(_fields(values[0])))
    stated = {name: value for name in ("title", "doi", "authors", "year", "url") if (value := getattr(entry, name))}
    return replace(layout, metadata=replace(layout.metadata, **stated))


def _records(text: str) -> list[Record] | None:
    try:
        value = json.loads(text, strict=False)
    except ValueError as error:
        lines = list(_lines(text))
        if 2 * sum(isinstance(line.value, dict) for line in lines) < len(lines) or text.lstrip()[:1] == "[":
            raise InputError(f"is not valid JSON: {str(error).partition(' (char')[0]}") from error
        return lines
    if isinstance(value, dict):
        fields = _fields(value)
        if _text(value) or "title" in fields:
            return None
        listed = next((fields[name] for name in _LISTS if isinstance(fields.get(name), list)), None)
        if listed is None:
            return [Record(text_of(key), f"record {n}", own) for n, (key, own) in enumerate(value.items(), 1)]
        value = listed
    if not isinstance(value, list):
        return None
    return [Record(_id(own), f"record {number}", own) for number, own in enumerate(value, 1)]


def _lines(text: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip("\ufeff \t"):
            try:
                value = json.loads(line, strict=False)
            except ValueError:
                yield Record("", f"line {number}", None, "is not valid JSON")
            else:
                yield Record(_id(value), f"line {number}", value)


def _fields(value: Any) -> dict[str, Any]:
    """By lower-case name, with those that a pipeline keeps under "metadata"."""
    fields = {name.strip().lower(): own for name, own in value.items()} if isinstance(value, dict) else {}
    nested = fields.get("metadata") or fields.get("meta")
    return ({name.lower(): own for name, own in nested.items()} if isinstance(nested, dict) else {}) | fields


def _id(value: Any) -> str:
    fields = _fields(value)
    return next(filter(None, (text_of(fields.get(name)) for name in _IDS)), "")


def _text(value: Any) -> str:
    fields = _fields(value)
    parts = [_joined(fields.get("abstract")), next(filter(None, (_joined(fields.get(name)) for name in _TEXTS)), "")]
    words = value if isinstance(value, str) else parts[1] if parts[0] in parts[1] else "\n\n".join(parts).strip()
    return re.sub("[\0\ud800-\udfff]", "\ufffd", words) if words.strip() else ""


def _joined(value: Any) -> str:
    """A text, or a list of paragraphs or of sections."""
    if isinstance(value, list):
        return "\n\n".join(filter(None, (part if isinstance(part, str) else _text(part) for part in value)))
    return value if isinstance(value, str) else ""


def _is_csl(values: list[Any]) -> bool:
    items = [_fields(value) for value in values if isinstance(value, dict)]
    if not items or any(name in item for item in items for name in _TEXTS):
        return False
    typical = any({"issued", "container-title"} & item.keys() or {"type", "title"} <= item.keys() for item in items)
    return typical or all("title" in item and "abstract" not in item for item in items)
