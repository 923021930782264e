"""A Word document's text, and the runs that hold each part of it."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from engine.documents.docx.package import CHARACTERS, SKIPPED
from engine.text.correspondence import Span


@dataclass(slots=True)
class Piece:
    start: int
    end: int
    run: Any
    paragraph: Any


def name_of(node: Any) -> str:
    return str(node.tag).rpartition("}")[2]


def element(name: str, *children: Any, **attributes: str) -> Any:
    made = OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})
    made.extend(children)
    return made


def text_element(text: str) -> Any:
    made = element("t")
    made.text = text
    made.set(qn("xml:space"), "preserve")
    return made


class Runs:
    """The text is read as `engine.documents.docx` reads it, with earlier tracked changes accepted.

    Equations are left out, so that no change can break one.
    """

    def __init__(self, body: Any) -> None:
        self._pieces: list[Piece] = []
        self.paragraphs: list[Span] = []
        texts, start, offset = [], 0, 0
        for paragraph in _outermost(body, "p"):
            for run in _outermost(paragraph, "r"):
                text = "".join(map(_text_of, run))
                if text and not run.xpath("w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"):
                    self._pieces.append(Piece(offset, offset + len(text), run, paragraph))
                    texts.append(text)
                    offset += len(text)
            if offset > start and not paragraph.xpath("w:pPr/w:rPr/w:del"):
                self.paragraphs.append((start, offset))
                texts.append("\n")
                start = offset = offset + 1
        self.text = "".join(texts)

    def within(self, start: int, end: int) -> list[Piece]:
        """The runs of this span, cut at its ends."""
        first, last = self._cut(start), self._cut(end)
        return self._pieces[first:last]

    def beside(self, offset: int) -> tuple[Piece | None, Piece | None]:
        """The runs that end and start here. At a paragraph's edge, there is only one."""
        at = self._cut(offset)
        before = next((piece for piece in self._pieces[max(0, at - 1) : at] if piece.end == offset), None)
        return before, next((piece for piece in self._pieces[at : at + 1] if piece.start == offset), None)

    def _cut(self, offset: int) -> int:
        """Returns the place of the first run from this offset on."""
        at = bisect_right(self._pieces, offset, key=lambda piece: piece.start) - 1
        if at >= 0 and (piece := self._pieces[at]).start < offset < piece.end:
            rest = _split(piece.run, offset - piece.start)
            self._pieces.insert(at + 1, Piece(offset, piece.end, rest, piece.paragraph))
            piece.end = offset
        return bisect_left(self._pieces, offset, key=lambda piece: piece.start)


def _outermost(node: Any, name: str) -> Iterator[Any]:
    for child in node:
        if child.tag == qn(f"w:{name}"):
            yield child
        elif name_of(child) not in SKIPPED:
            yield from _outermost(child, name)


def _text_of(part: Any) -> str:
    return (part.text or "") if name_of(part) == "t" else CHARACTERS.get(name_of(part), "")


def _split(run: Any, length: int) -> Any:
    rest = element("r", *map(copy.deepcopy, run.findall(qn("w:rPr"))))
    for part in list(run):
        text = _text_of(part)
        if length <= 0:
            rest.append(part)
        elif length < len(text):
            run.replace(part, text_element(text[:length]))
            rest.append(text_element(text[length:]))
        length -= len(text)
    run.addnext(rest)
    return rest
