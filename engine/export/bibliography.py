"""The draft's references as BibTeX and CSL JSON. A field is given only where it is known, and never guessed."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engine.audit.catalogue import Catalogue, Cited
from engine.audit.ties import tie_citations
from engine.core.document import Document, Source
from engine.documents.bibliographies.bibtex import KINDS
from engine.documents.sources import free_id
from engine.signoff.record import Record
from engine.text.emphasis import Emphasis

_TEX = {c: f"\\{c}" for c in "&%$#_"} | {
    # As commands, because BibTeX counts even escaped braces.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}


@dataclass(frozen=True, slots=True)
class _Entry:
    title: str
    authors: tuple[str, ...]
    year: int | None
    doi: str | None
    listed: str
    """As the draft's list has it."""
    kind: str = ""
    container: str = ""


def bibtex(record: Record, sources: Sequence[Source]) -> bytes:
    blocks = []
    for key, entry in _keyed(record, sources).items():
        fields = {
            "author": " and ".join(f"{{{_tex(name)}}}" for name in entry.authors),
            "title": f"{{{_tex(entry.title)}}}",
            "journal" if entry.kind == "article-journal" else "booktitle": _tex(entry.container),
            "year": entry.year,
            # A DOI is read verbatim, so it is not escaped.
            "doi": entry.doi and re.sub(r"[{}\\]", "", entry.doi),
            "note": _tex(entry.listed),
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        kind = next((own for own, csl in KINDS.items() if csl == entry.kind), "misc")
        blocks.append(f"@{kind}{{{key},\n{lines}}}\n")
    return "\n".join(blocks).encode(errors="replace")


def csl_json(record: Record, sources: Sequence[Source]) -> bytes:
    items = (
        {
            "id": key,
            "type": entry.kind or "document",
            "container-title": entry.container,
            "title": entry.title,
            "author": [{"family": name} for name in entry.authors],
            "issued": entry.year and {"date-parts": [[entry.year]]},
            "DOI": entry.doi,
            "note": entry.listed,
        }
        for key, entry in _keyed(record, sources).items()
    )
    known = [{name: value for name, value in item.items() if value} for item in items]
    return json.dumps(known, ensure_ascii=False, indent=2).encode(errors="replace")


def _keyed(record: Record, sources: Sequence[Source]) -> dict[str, _Entry]:
    """The draft's own list in its order, then the cited works that it lacks."""
    draft, documents = record.draft, {source.id: source.document for source in sources}
    uncited = tie_citations(draft, sources, {}, [reference.keys[0] for reference in draft.references if reference.keys])
    tied = {tie.key: tie.source for tie in (*uncited.values(), *record.report.ties) if tie.source}
    catalogue = Catalogue(draft, sources)
    works = {
        Cited(reference, catalogue.entry_of(reference)): next((tied[k] for k in reference.keys if k in tied), "")
        for reference in draft.references
        if not (reference.refers_to or reference.is_remark)
    }
    for tie in record.report.ties:
        cited, *rivals = catalogue.works(tie.key) or [Cited()]
        if cited.entry and not (cited.reference or rivals):
            works[cited] = tie.source or ""
    entries = [_entry(cited, documents.get(work), work) for cited, work in works.items()]
    unlisted = (work for work in dict.fromkeys(tied.values()) if work not in works.values())
    entries += [_entry(Cited(), documents.get(work), work) for work in unlisted]
    keyed: dict[str, _Entry] = {}
    for entry in entries:
        name = unicodedata.normalize("NFKD", next(iter(entry.authors), entry.listed or entry.title))
        stem = next(iter(re.findall("[a-z]{2,}", re.sub("[\u0300-\u036f]", "", name).lower())), "ref") + str(
            entry.year or ""
        )
        keyed[free_id(stem, keyed)] = entry
    return keyed


def _entry(cited: Cited, document: Document | None, work: str) -> _Entry:
    reference, known = cited.reference, cited.entry
    listed = Emphasis(reference.text).plain() if reference else ""
    if known and known.title:
        doi = cited.doi or (document.doi if document else None)
        return _Entry(known.title, known.authors, known.year, doi, listed, known.kind, known.container)
    years = (found[0] for key in (reference.keys if reference else ()) if (found := re.search(r"(?<=\D)\d{4}", key)))
    year, doi = int(next(years, 0)) or None, reference.doi if reference else None
    if document is None:
        return _Entry(listed or work, (), year, doi, "")
    # A document with no title of its own is called after its file.
    title = listed if document.title in ("", work) and listed else document.title or work
    return _Entry(" ".join(title.split()), document.authors, year or document.year, doi or document.doi, listed)


def _tex(text: str) -> str:
    return "".join(_TEX.get(character, character) for character in " ".join(text.split()))
