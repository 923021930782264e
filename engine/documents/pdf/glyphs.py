"""A PDF's characters, with where and how each is drawn."""

import ctypes
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pypdfium2 import raw

from engine.core.errors import InputError
from engine.documents.pdf.opening import opened

MOST_PAGES = 3000

_LINE_END_HYPHENS = (0x02, 0xAD, 0xFFFE)
_T = TypeVar("_T")


class Glyph(NamedTuple):
    """Coordinates are in points and follow the text, which is `turn` quarter turns from upright. y grows downwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    turn: int
    spaced: bool


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    label: str
    height: float
    glyphs: list[Glyph]
    pictured: bool
    """Whether it has almost no text, and something else drawn on it."""


def read_pages(data: bytes, digest_page: Callable[[Page], _T]) -> tuple[list[_T], dict[str, str]]:
    """What `digest_page` makes of each page, and the file's properties. Only one page's glyphs are held at a time."""
    with opened(data) as pdf:
        if len(pdf) > MOST_PAGES:
            raise InputError(f"has more than the limit of {MOST_PAGES} pages. Split it")
        pages = [digest_page(_page(pdf, index)) for index in range(len(pdf))]
        return pages, {key: _property(pdf, key) for key in ("Title", "Author", "Subject")}


def _property(pdf: Any, key: str) -> str:
    try:
        return " ".join(pdf.get_metadata_value(key).split())
    except UnicodeDecodeError:
        return ""


def _label(pdf: Any, index: int) -> str:
    try:
        return str(pdf.get_page_label(index))
    except UnicodeDecodeError:
        return ""


def _page(pdf: Any, index: int) -> Page:
    page = pdf[index]
    text_page = page.get_textpage()
    _, bottom, _, top = page.get_bbox()
    glyphs = _glyphs(text_page.raw, top)
    pictured = len(glyphs) < 20 and any(part.type != raw.FPDF_PAGEOBJ_TEXT for part in page.get_objects())
    text_page.close()
    page.close()
    return Page(index + 1, _label(pdf, index), top - bottom, glyphs, pictured)


def _glyphs(handle: Any, top: float) -> list[Glyph]:
    glyphs: list[Glyph] = []
    styles: dict[bytes, tuple[float, str, int]] = {}
    box, x, y, spaced = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double(), False
    for index in range(raw.FPDFText_CountChars(handle)):
        code = raw.FPDFText_GetUnicode(handle, index)
        text = "-" if code in _LINE_END_HYPHENS else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if text.isspace():
            # pdfium also guesses a line break at every superscript, so only its spaces are believed.
            spaced = spaced or text not in "\r\n"
            continue
        if 0xDC00 <= code < 0xE000 and glyphs:
            pair = (glyphs[-1].text + text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            glyphs[-1] = glyphs[-1]._replace(text=pair)
            continue
        run = bytes(raw.FPDFText_GetTextObject(handle, index))
        size, font, turn = styles.get(run) or styles.setdefault(run, _style(handle, index))
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        if turn == 0:
            place = (x.value, box.right, top - y.value)
        elif turn == 1:
            place = (y.value, box.top, x.value)
        elif turn == 2:
            place = (-x.value, -box.left, y.value)
        else:
            place = (-y.value, -box.bottom, -x.value)
        if size:
            glyphs.append(Glyph(text, *place, size, font, turn, spaced))
        spaced = False
    return glyphs


def _style(handle: Any, index: int) -> tuple[float, str, int]:
    """Size, font and turn. Slanted text is a watermark, and has no size."""
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    stretch = math.hypot(matrix.a, matrix.b) or 1
    size = abs(raw.FPDFText_GetFontSize(handle, index) * (matrix.a * matrix.d - matrix.b * matrix.c)) / stretch
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    # One typeface may be embedded as many subsets, each under its own prefix or number.
    font = re.sub(r"^[A-Z]{6}\+|\+\w\w$|(?<=[a-z]{3})u?(?:\d[\da-f]?|[a-f]\d)$", "", name.value.decode("latin-1"))
    return round(size, 1) if abs(turns - round(turns)) < 0.1 else 0, font, round(turns) % 4
