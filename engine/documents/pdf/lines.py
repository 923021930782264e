"""Gather a page's glyphs into lines, with superscripts raised and columns kept apart."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.documents.pdf.glyphs import Glyph, Page
from engine.documents.pdf.greek import with_greek
from engine.text.vocabulary import WIDE, raised

# Distances are in ems.
WORD_GAP = 0.17
WIDE_GAP = 0.9
CELL_GAP = 1.6
NARROWEST_COLUMN = 11

_ACCENTS = dict(zip("´`¨ˆ˜ˇ¸˚˘", "\u0301\u0300\u0308\u0302\u0303\u030c\u0327\u030a\u0306", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")
_PRESENTATION_FORM = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf\U0001d400-\U0001d7ff]")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\uffff]")


class Part(NamedTuple):
    """Words with no wide gap among them."""

    text: str
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Line:
    """`cells` counts the parts between wide gaps. `fonts` holds those of its letters, the commonest first."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    fonts: tuple[str, ...]
    cells: int
    sideways: bool
    marginal: bool
    parts: tuple[Part, ...]


def page_lines(page: Page) -> list[Line]:
    pieces = _without_line_numbers(_pieces(with_greek(page.glyphs)))
    gutters = _gutters(pieces)
    rows: list[list[list[Glyph]]] = []
    for piece in pieces:
        if rows and _follows(rows[-1][-1], piece[0]) and not _crosses(rows[-1][-1], piece, gutters):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [line for row in rows if (line := _line(row, page)).text]


def _follows(piece: list[Glyph], glyph: Glyph) -> bool:
    last = piece[-1]
    size = max(last.size, glyph.size)
    if glyph.turn != last.turn or glyph.left < last.left - size:
        return False
    return min(abs(glyph.baseline - last.baseline), abs(glyph.baseline - piece[0].baseline)) < 0.6 * size


def _pieces(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """Runs of glyphs, in drawing order, with no wide gap in them."""
    pieces: list[list[Glyph]] = []
    for glyph in glyphs:
        if pieces and _follows(pieces[-1], glyph) and glyph.left - pieces[-1][-1].right < WIDE_GAP * glyph.size:
            pieces[-1].append(glyph)
        else:
            pieces.append([glyph])
    return pieces


def _is_wide(piece: list[Glyph]) -> bool:
    return piece[-1].right - piece[0].left > NARROWEST_COLUMN * piece[0].size


def _without_line_numbers(pieces: list[list[Glyph]]) -> list[list[Glyph]]:
    """A manuscript under review numbers its lines in the left margin."""
    numbers = [piece for piece in pieces if all(glyph.text.isdecimal() for glyph in piece)]
    margin = min((piece[0].left for piece in pieces if _is_wide(piece)), default=0)
    outside = {id(piece) for piece in numbers if piece[-1].right < margin}
    if len(outside) < max(10, 0.8 * sum(map(_is_wide, pieces))):
        return pieces
    return [piece for piece in pieces if id(piece) not in outside]


def _gutters(pieces: list[list[Glyph]]) -> list[float]:
    """The left edges of columns that have another column beside them."""
    wide = [piece for piece in pieces if _is_wide(piece)]
    first_end = min((piece[-1].right for piece in wide), default=0)
    starts = Counter(round(piece[0].left) for piece in wide)
    return [start for start, count in starts.items() if count >= 2 and start > first_end]


def _crosses(piece: list[Glyph], following: list[Glyph], gutters: list[float]) -> bool:
    if len(piece) < 6 and re.fullmatch(r"\[?\d+[.\]]?|\W", "".join(glyph.text for glyph in piece)):
        return following[0].left - piece[-1].right > 3 * piece[0].size and _is_wide(following)
    return any(piece[-1].right < gutter <= following[0].left + 1 for gutter in gutters)


def _line(row: list[list[Glyph]], page: Page) -> Line:
    glyphs = [glyph for piece in row for glyph in piece]
    sizes = Counter(glyph.size for glyph in glyphs)
    size = max(size for size, count in sizes.items() if count >= 0.5 * max(sizes.values()))
    baselines = sorted(glyph.baseline for glyph in glyphs if glyph.size == size)
    baseline = baselines[len(baselines) // 2]
    text = _text(glyphs, size, baseline)
    texts = [text] if len(row) == 1 else [_text(piece, size, baseline) for piece in row]
    gaps = [after[0].left - before[-1].right for before, after in pairwise(row)]
    fonts = Counter(glyph.font for glyph in glyphs if glyph.text.isalpha())
    return Line(
        text=text,
        page=page.number,
        left=glyphs[0].left,
        right=glyphs[-1].right,
        baseline=baseline,
        size=size,
        fonts=tuple(font for font, _ in fonts.most_common()),
        cells=1 + sum(gap > CELL_GAP * size for gap in gaps),
        sideways=glyphs[0].turn != 0,
        marginal=not 0.12 * page.height < baseline < 0.88 * page.height,
        parts=tuple(Part(own, piece[0].left, piece[-1].right) for own, piece in zip(texts, row, strict=True) if own),
    )


def _text(glyphs: list[Glyph], size: float, baseline: float) -> str:
    text, previous = "", glyphs[0]
    for is_raised, group in groupby(glyphs, lambda g: g.size < 0.9 * size and g.baseline < baseline - 0.15 * size):
        run = ""
        for glyph in group:
            run += " " * _is_spaced(previous, glyph, size) + glyph.text
            previous = glyph
        text += raised(run) if is_raised else run
    return _cleaned(text)


def _is_spaced(previous: Glyph, glyph: Glyph, size: float) -> bool:
    gap = glyph.left - previous.right
    if not glyph.spaced and gap <= WORD_GAP * size:
        return False
    if WIDE.match(previous.text) and WIDE.match(glyph.text):
        return gap > 0.7 * size
    # A letter-spaced word has small gaps and no spaces; a gap counts alone only where pdfium saw a new line.
    return glyph.spaced or gap > 0.5 * size or abs(glyph.baseline - previous.baseline) > 0.1 * size


def _cleaned(text: str) -> str:
    text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]), _INVISIBLE.sub("", text))
    text = _LOOSE_ACCENT.sub(lambda pair: pair[2].replace("ı", "i") + _ACCENTS[pair[1]], text)
    return unicodedata.normalize("NFC", text).strip()
