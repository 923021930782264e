"""The works that Zotero, Mendeley and EndNote keep inside a citation's field."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree import ElementTree

from engine.core.document import BibEntry
from engine.documents.bibliographies.csl import csl_entry, text_of
from engine.documents.bibliographies.entries import completed, plain, surname, year_in
from engine.documents.docx.runs import Field

_MENDELEY_CITE = "MENDELEY_CITATION_v3_"

Cited = tuple[BibEntry, str]
"""A work, and the pages that are given for it."""


def cited_works(field: Field) -> list[Cited]:
    """Empty for any other field, and for a damaged one, whose visible text is then read like any other."""
    try:
        if field.code.startswith(_MENDELEY_CITE):
            works = list(_csl(_unpacked(field.code.removeprefix(_MENDELEY_CITE))))
        elif "CSL_CITATION" in field.code or "ZOTERO_ITEM" in field.code:
            works = list(_csl(field.code))
        elif re.search(r"ADDIN EN\.CITE(?!\.DATA)", field.code):
            works = list(_endnote(field.code if "<EndNote>" in field.code else _unpacked(field.data)))
        else:
            return []
    except (ValueError, TypeError, LookupError, AttributeError, ElementTree.ParseError):
        return []
    whole = all(entry.title or entry.doi for entry, _ in works)
    return [(completed(replace(entry, keys=())), pages) for entry, pages in works if whole]


def _unpacked(packed: str) -> str:
    return base64.b64decode(packed + "==").decode(errors="replace")


def _csl(code: str) -> Iterator[Cited]:
    citation, _ = json.JSONDecoder(strict=False).raw_decode(code[code.index("{") :])
    for item in citation["citationItems"]:
        is_page = item.get("label") in (None, "", "page")
        yield csl_entry(item["itemData"]), text_of(item.get("locator")) * is_page


def _endnote(code: str) -> Iterator[Cited]:
    # Cut out so, it can declare no entity.
    xml = code[code.index("<EndNote>") : code.rindex("</EndNote>")] + "</EndNote>"
    for cite in ElementTree.fromstring(xml).iter("Cite"):

        def texts(path: str, cite: ElementTree.Element = cite) -> list[str]:
            return [plain("".join(found.itertext())) for found in cite.iterfind(path)] or [""]

        names = texts("record/contributors/authors/author")
        entry = BibEntry(
            (),
            title=texts("record/titles/title")[0],
            authors=tuple(filter(None, map(surname, names))),
            year=year_in(texts("record/dates/year")[0] or texts("Year")[0]),
            doi=texts("record/electronic-resource-num")[0],
            container=texts("record/titles/secondary-title")[0],
            abstract=texts("record/abstract")[0],
        )
        yield entry, texts("Pages")[0]
