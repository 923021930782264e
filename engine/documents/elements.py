"""Paragraphs from a tree of elements: what the readers of HTML and JATS share."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from html.entities import html5
from typing import Any

from lxml import etree

from engine.core.document import Role
from engine.documents.decoding import one_line
from engine.documents.layout import Paragraph
from engine.documents.tables import Cell, span, table_rows
from engine.text.vocabulary import raised, unwrapped

Element = Any

_NUMBERS = re.compile(r"\d[\d\s,;–‐−-]*")


class Kind(Enum):
    INLINE = auto()
    SKIPPED = auto()
    BLOCK = auto()
    FLOAT = auto()
    """A block that may stand in the middle of a sentence, and is told after its paragraph."""


class TreeReader:
    """A format says what each element is, and may read some of them in its own way."""

    def kind(self, element: Element) -> Kind:
        raise NotImplementedError

    def block(self, element: Element, role: Role) -> Iterator[Paragraph]:
        """`role` is that of the block around it."""
        raise NotImplementedError

    def is_citation(self, element: Element) -> bool:
        raise NotImplementedError

    def content(self, element: Element, role: Role) -> Iterator[Paragraph]:
        pieces: list[str] = []
        floats: list[Element] = []
        for part in [*self._parts(element), None]:
            if isinstance(part, str):
                pieces.append(part)
            elif part is not None and self.kind(part) is Kind.FLOAT:
                floats.append(part)
            else:
                if any(piece.strip() for piece in pieces):
                    yield from (Paragraph(_tidied(words), role) for words in re.split(r"\f\s*\f", "".join(pieces)))
                for block in [*floats, *([] if part is None else [part])]:
                    yield from self.block(block, role)
                pieces, floats = [], []

    def text(self, element: Element | None) -> str:
        if element is None:
            return ""
        return _tidied("".join(p if isinstance(p, str) else f" {self.text(p)} " for p in self._parts(element)))

    def inline(self, element: Element) -> Iterator[Element | str]:
        if element.tag in ("br", "break"):
            yield "\f"
        elif element.tag == "sup" or self.is_citation(element):
            yield self._raised_or_cited(element)
        else:
            yield from self._parts(element)

    def rows(self, table: Element) -> Iterator[Paragraph]:
        rows = table.xpath("tr | thead/tr | tbody/tr") + table.xpath("tfoot/tr")
        yield from table_rows(
            [Cell(self.text(cell), span(cell.get("colspan")), span(cell.get("rowspan"))) for cell in row.xpath("td|th")]
            for row in rows
        )

    def _raised_or_cited(self, element: Element) -> str:
        """A number that links to a reference is bracketed, so that it is never taken for an exponent."""
        parts = (part if isinstance(part, str) else self.text(part) for part in self._parts(element))
        words = "".join(parts)
        if not any(map(self.is_citation, element.iter())):
            return raised(words)
        bare = words.replace("\x01\x01", ",").replace("\x01", "").strip()
        if element.tag == "sup" and _NUMBERS.fullmatch(bare):
            return f" [{bare}]"
        return f"\x01{bare}\x01" if _NUMBERS.fullmatch(bare) else raised(words) if element.tag == "sup" else words

    def _parts(self, element: Element) -> Iterator[Element | str]:
        """Its text, and the blocks that stand in it."""
        yield (element.text or "").replace("\f", " ").replace("\x01", "")
        for child in element:
            if child.tag is etree.Entity:
                yield html5.get(f"{child.name};", "")
            elif isinstance(child.tag, str) and (kind := self.kind(child)) is not Kind.SKIPPED:
                yield from self.inline(child) if kind is Kind.INLINE else [child]
            yield (child.tail or "").replace("\f", " ").replace("\x01", "")


def labelled(paragraphs: Iterator[Paragraph], label: str | None) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        yield replace(paragraph, label=paragraph.label or label)
        label = None if paragraph.text else label


def _tidied(words: str) -> str:
    """Linked numbers stand between \\x01 so far. A run of them gets brackets, in place of any that it has."""
    run = r"\x01[^\x01]+\x01(?:[\s,;–‐−-]{0,3}\x01[^\x01]+\x01)*"

    def bracketed(found: re.Match[str]) -> str:
        numbers = next(filter(None, found.groups())).replace("\x01\x01", ",").replace("\x01", "")
        return f"[{numbers}]"

    # A year that links is part of "Ames (2003)".
    words = re.sub(r"\x01(\d{4})\x01", r"\1", words)
    words = re.sub(rf"\[({run}[^\[\]\x01]{{0,30}})\]|\(({run})\)|({run})", bracketed, words)
    # A list or a range may be set as one superscript for each of its parts.
    words = re.sub(r"(?<=\d)\]([⁻,]) \[(?=\d)", lambda joint: joint[1].replace("⁻", "–"), words)
    return one_line(unwrapped(words.replace("\x01", "")))
