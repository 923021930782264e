"""Where a passage stands on its PDF's pages, and those pages as pictures."""

import ctypes
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from pypdfium2 import raw

from engine.core.document import Document, Passage
from engine.documents.pdf.locating import letters, locate
from engine.documents.pdf.opening import opened

# A page of tables may lie between the two halves of a sentence.
_PAGES_SEARCHED = 3
_CONTEXT = 200
_PICTURE_PIXELS = 2000
_GRID = 100_000


@dataclass(frozen=True, slots=True)
class Highlight:
    """A part of one line, in shares of the page as it is shown, from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class _Character(NamedTuple):
    letters: str
    line: int
    box: Highlight


def highlights_of(data: bytes, document: Document, passage: Passage) -> list[Highlight]:
    """None at all where the passage cannot be found."""
    first = (passage.page or 1) - 1
    with opened(data) as pdf:
        pages = range(first, min(first + _PAGES_SEARCHED, len(pdf)))
        characters = [character for index in pages for character in _characters(pdf[index], index + 1)]
    owners = [at for at, character in enumerate(characters) for _ in character.letters]
    lines = [(characters[at].box.page, characters[at].line) for at in owners]
    text = document.text
    pieces = locate(
        letters(text[max(0, passage.start - _CONTEXT) : passage.start]),
        letters(passage.text),
        letters(text[passage.end : passage.end + _CONTEXT]),
        "".join(character.letters for character in characters),
        [at for at, line in enumerate(lines) if not at or line != lines[at - 1]],
    )
    found = (characters[owners[piece[0]] : _with_punctuation(characters, owners[piece[-1]] + 1)] for piece in pieces)
    return [_around(list(line)) for part in found for _, line in groupby(part, lambda c: (c.box.page, c.line))]


def picture_of(data: bytes, page: int) -> tuple[bytes, float]:
    """The page as a JPEG, and its width over its height."""
    with opened(data) as pdf:
        drawn = pdf[page - 1]
        bitmap = drawn.render(scale=_PICTURE_PIXELS / max(drawn.get_size()))
        saved = io.BytesIO()
        bitmap.to_pil().save(saved, "JPEG", quality=80)
        shape = bitmap.width / bitmap.height
        bitmap.close()
    return saved.getvalue(), shape


def _characters(page: Any, number: int) -> Iterator[_Character]:
    text_page, line, previous = page.get_textpage(), 0, None
    handle, edges, x, y = text_page.raw, raw.FS_RECTF(), ctypes.c_int(), ctypes.c_int()

    def shown(across: float, up: float) -> tuple[float, float]:
        raw.FPDF_PageToDevice(page.raw, 0, 0, _GRID, _GRID, 0, across, up, x, y)
        return x.value / _GRID, y.value / _GRID

    for index in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code > 0x10FFFF or chr(code).isspace():
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, edges)
        across, down = zip(shown(edges.left, edges.top), shown(edges.right, edges.bottom), strict=True)
        box = Highlight(number, min(across), min(down), max(across), max(down))
        line += previous is not None and not _adjoins(previous, box)
        previous = box
        yield _Character(letters(chr(code)), line, box)
    text_page.close()


def _adjoins(one: Highlight, other: Highlight) -> bool:
    """Whether two characters follow each other in a line. Sideways text is marked letter by letter."""
    across = max(one.left, other.left) - min(one.right, other.right)
    down = max(one.top, other.top) - min(one.bottom, other.bottom)
    heights = one.bottom - one.top, other.bottom - other.top
    return down < -0.3 * min(heights) and across < 3 * max(heights)


def _with_punctuation(characters: list[_Character], end: int) -> int:
    following = characters[end : end + 1]
    return end + any(not c.letters and c.line == characters[end - 1].line for c in following)


def _around(line: list[_Character]) -> Highlight:
    boxes = [character.box for character in line]
    return Highlight(
        boxes[0].page,
        min(box.left for box in boxes),
        min(box.top for box in boxes),
        max(box.right for box in boxes),
        max(box.bottom for box in boxes),
    )
