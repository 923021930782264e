"""Citation fields as markers. A field knows its works for certain; its key is the one that the page shows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.core.document import BibEntry, Marker, Role
from engine.documents.docx.managers import Cited, cited_works
from engine.documents.docx.runs import Field
from engine.documents.layout import Paragraph
from engine.documents.references import LABEL
from engine.text.locators import cited_pages
from engine.text.markers import find_markers
from engine.text.numeric_markers import listed_numbers
from engine.text.titles import letters_of
from engine.text.vocabulary import lowered

Read = tuple[Paragraph, list[Field]]


def with_citations(read: Sequence[Read]) -> tuple[list[Paragraph], tuple[BibEntry, ...]]:
    """The paragraphs with a marker for each citation field, and the works under their keys."""
    cited = [[(field, works) for field in fields if (works := cited_works(field))] for _, fields in read]
    keys = _Keys([paragraph for paragraph, _ in read] if any(cited) else [])
    shown = [
        (_shown(paragraph.text[field.start : field.end]), works)
        for (paragraph, _), own in zip(read, cited, strict=True)
        for field, works in own
    ]
    # A number that stands alone in one field tells which work it is in a field of several.
    for visible, works in sorted(shown, key=lambda pair: len(pair[1])):
        keys.learn(visible, [entry for entry, _ in works])
    paragraphs = []
    for (paragraph, _), own in zip(read, cited, strict=True):
        markers = (_marker(paragraph, field, works, keys) for field, works in own)
        paragraphs.append(replace(paragraph, markers=tuple(sorted(filter(None, markers), key=lambda m: m.start))))
    return paragraphs, keys.entries([entry for _, works in shown for entry, _ in works])


def _shown(text: str) -> list[str]:
    found = [key for marker in find_markers(text) for key in marker.keys]
    return found or list(listed_numbers(lowered(text).strip("[]() ")))


def _marker(paragraph: Paragraph, field: Field, works: list[Cited], keys: "_Keys") -> Marker | None:
    text = paragraph.text[field.start : field.end]
    start, end = field.start + len(text) - len(text.lstrip()), field.start + len(text.rstrip())
    # In "Ames et al. (2003)" the names are words of the sentence.
    if paragraph.role is not Role.REFERENCES and (narrative := re.search(r"(?<=\S )[(\[][^()\[\]]+[)\]]\s*$", text)):
        start = field.start + narrative.start() if text.lstrip()[0].isalpha() else start
    cited = [(keys.of(entry), pages) for entry, pages in works]
    visible = _shown(text)
    in_order = sorted(dict(cited), key=lambda key: visible.index(key) if key in visible else len(visible))
    pages = tuple(page for key, locator in cited for page in cited_pages([key], locator))
    return Marker(start, end, tuple(in_order), pages) if start < end else None


class _Keys:
    """One key for each work, and one work for each key."""

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._listed: dict[str, str] = {}
        for paragraph in paragraphs:
            label = LABEL.match(paragraph.text) or re.match(r"(\d{1,3})()\s", paragraph.text)
            if number := label[1] or label[2] if label else paragraph.label:
                self._listed[number] = self._listed.get(number, "") + letters_of(paragraph.text[:1000])
        self._keys: dict[str, str] = {}
        self._taken: set[str] = set()

    def learn(self, visible: list[str], works: list[BibEntry]) -> None:
        for entry in works:
            title = letters_of(entry.title)
            fitting = [
                key
                for key in visible
                if re.sub(r"(?<=\d)[a-z]$", "", key) in entry.keys or (title and title in self._listed.get(key, ""))
            ]
            if len(fitting) == 1:
                self._give(entry, fitting[0])
        keyless = [entry for entry in works if _identity(entry) not in self._keys]
        spare = [key for key in visible if key not in self._taken]
        if len(keyless) == len(spare) == 1:
            self._give(keyless[0], spare[0])

    def of(self, entry: BibEntry) -> str:
        stem = next(iter(entry.keys), "") or letters_of(entry.title)[:30] or "work"
        for number in range(1, len(self._taken) + 2):
            if _identity(entry) in self._keys:
                break
            self._give(entry, stem if number == 1 else f"{stem}-{number}")
        return self._keys[_identity(entry)]

    def entries(self, works: list[BibEntry]) -> tuple[BibEntry, ...]:
        distinct = {_identity(entry): entry for entry in works}
        return tuple(replace(entry, keys=(self.of(entry),)) for entry in distinct.values())

    def _give(self, entry: BibEntry, key: str) -> None:
        if key not in self._taken and _identity(entry) not in self._keys:
            self._keys[_identity(entry)] = key
            self._taken.add(key)


def _identity(entry: BibEntry) -> str:
    return entry.doi or f"{letters_of(entry.title)} {entry.year} {entry.authors[:1]}"
