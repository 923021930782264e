"""CSL JSON, as Zotero, Mendeley and pandoc write it, in a file or in a Word field."""

from collections.abc import Sequence
from typing import Any

from engine.core.document import BibEntry
from engine.documents.bibliographies.entries import bibliography_layout, plain, surname, year_in
from engine.documents.layout import Layout
from engine.text.words import has_chinese


def read_csl(items: Sequence[Any]) -> Layout:
    read = (csl_entry(item) if isinstance(item, dict) else "it is not an object" for item in items)
    return bibliography_layout("CSL", ((f"Item {number}", entry) for number, entry in enumerate(read, 1)))


def csl_entry(item: dict[str, Any]) -> BibEntry:
    fields = {name.lower(): value for name, value in item.items()}
    return BibEntry(
        keys=(text_of(fields.get("citation-key") or fields.get("id")),),
        title=text_of(fields.get("title")),
        authors=surnames(fields.get("author") or fields.get("authors") or fields.get("editor")),
        year=year_in(fields.get("issued") or fields.get("year") or fields.get("date")),
        doi=text_of(fields.get("doi")),
        url=text_of(fields.get("url")),
        kind=text_of(fields.get("type")),
        container=text_of(fields.get("container-title")),
        abstract=text_of(fields.get("abstract")),
    )


def text_of(value: Any) -> str:
    """Crossref gives a title as a list of one."""
    value = value[0] if isinstance(value, list) and value else value
    return plain(str(value)) if isinstance(value, str | int | float) else ""


def surnames(names: Any) -> tuple[str, ...]:
    listed = names.replace(" and ", ";").split(";") if isinstance(names, str) else names
    return tuple(filter(None, map(_surname, listed))) if isinstance(listed, list) else ()


def _surname(name: Any) -> str:
    if not isinstance(name, dict):
        return surname(text_of(name))
    family = text_of(name.get("family") or name.get("last"))
    if has_chinese(family):
        return family + text_of(name.get("given"))
    whole = f"{text_of(name.get('non-dropping-particle'))} {family}".strip()
    return whole or text_of(name.get("literal")) or surname(text_of(name.get("name")))
