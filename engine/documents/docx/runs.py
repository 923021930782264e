"""The text of a Word paragraph, and the fields in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from xml.etree.ElementTree import Element

from engine.documents.docx.package import CHARACTERS, SKIPPED, is_on, value
from engine.text.vocabulary import raised

_REFERENCE_LIST = re.compile(r"ZOTERO_BIBL|CSL_BIBLIOGRAPHY|EN\.REFLIST|^\s*BIBLIOGRAPHY\b")
_GREEK = str.maketrans("abgdemlkpsD³£±°´", "αβγδεμλκπσΔ≥≤±°×")


@dataclass(slots=True)
class Field:
    """`start` and `end` span what it shows. `code` is its instruction, and `data` what is packed beside it."""

    start: int
    end: int = 0
    code: str = ""
    data: str = ""


@dataclass(slots=True)
class Runs:
    """Reads paragraphs in their order, since a field can open in one and close in a later one."""

    is_superscript: Callable[[Element], bool]
    note_mark: Callable[[Element], str]
    _open: list[Field] = field(default_factory=list)

    def read(self, paragraph: Element) -> tuple[str, list[Field], bool]:
        """Its text, the fields that end in it, and whether it is part of a reference manager's list."""
        pieces: list[tuple[str, bool]] = []
        fields, length = [], 0
        listing = self._in_list()
        for carried in self._open:
            carried.start = 0
        for part, superscript in self._parts(paragraph):
            kind = part.get("fldCharType")
            if kind == "begin":
                self._open.append(Field(length, code=part.get("code", "")))
            if self._open and part.tag in ("instrText", "fldChar"):
                self._open[-1].code += (part.text or "") * (part.tag == "instrText")
                # EndNote packs a long record into a field inside the citation's own.
                self._open[0].data = self._open[0].data or part.findtext("fldData", "")
            if kind == "end" and self._open:
                fields.append(self._open.pop())
                fields[-1].end = length
            if text := self._text(part):
                pieces.append((text, superscript))
                length += len(text)
                listing = listing if length > len(text) else self._in_list()
        return _joined(pieces), fields, listing

    def _in_list(self) -> bool:
        return any(_REFERENCE_LIST.search(opened.code[:200] + opened.code[-40:]) for opened in self._open[:5])

    def _parts(self, element: Element) -> Iterator[tuple[Element, bool]]:
        """The content of its runs. A simple field and a content control are told as any other field is."""
        for child in element:
            if child.tag == "r":
                if not is_on(child, "rPr/vanish"):
                    superscript = self.is_superscript(child)
                    yield from ((part, superscript) for part in child)
            elif code := child.get("instr") or (child.tag == "sdt" and value(child, "sdtPr/tag")):
                yield Element("fldChar", fldCharType="begin", code=code), False
                yield from self._parts(child)
                yield Element("fldChar", fldCharType="end"), False
            elif child.tag not in SKIPPED:
                yield from self._parts(child)

    def _text(self, part: Element) -> str:
        if part.tag in ("footnoteReference", "endnoteReference"):
            return self.note_mark(part)
        if part.tag == "sym" and part.get("font") == "Symbol":
            return chr(int(part.get("char", "20")[-2:], 16)).translate(_GREEK)
        return (part.text or "") if part.tag == "t" else CHARACTERS.get(part.tag, "")


def _joined(pieces: list[tuple[str, bool]]) -> str:
    """Raising changes no length, so the fields' offsets hold."""
    groups = ((up, "".join(text for text, _ in group)) for up, group in groupby(pieces, lambda piece: piece[1]))
    return "".join(raised(text) if up else text for up, text in groups)
