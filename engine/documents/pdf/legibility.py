"""Tell scans and garbled text layers from text that can be trusted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.errors import InputError
from engine.documents.pdf.glyphs import Page

UNUSABLE = 0.10
"""With this share of its characters wrong, a file is refused."""
DOUBTFUL = 0.02

_ADVICE = "Read it with OCR (--ocr in the command), or use another copy"


@dataclass(frozen=True, slots=True)
class Legibility:
    page: int
    characters: int
    wrong: int
    pictured: bool

    @property
    def is_garbled(self) -> bool:
        return self.wrong > max(20, DOUBTFUL * self.characters)


def legibility(page: Page) -> Legibility:
    """A broken font map gives unassigned codes, too few vowels, or Chinese characters as narrow as letters."""
    text = "".join(" " * glyph.spaced + glyph.text for glyph in page.glyphs)
    unassigned = len(re.findall("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]", text))
    narrow = sum("\u3400" <= g.text <= "\u9fff" and 0 < g.right - g.left < 0.7 * g.size for g in page.glyphs)
    letters = "".join(re.findall(r"[A-Za-z]{3,}", text))
    scrambled = len(letters) > 0.5 * len(text) > 150 and len(re.findall("[aeiou]", letters, re.I)) < 0.2 * len(letters)
    return Legibility(
        page.number, len(page.glyphs), len(page.glyphs) if scrambled else unassigned + narrow, page.pictured
    )


def legibility_warnings(pages: Sequence[Legibility]) -> tuple[str, ...]:
    """What the user should know of a file that can be used. One that cannot raises InputError."""
    characters, wrong = sum(page.characters for page in pages), sum(page.wrong for page in pages)
    scanned = [page.page for page in pages if page.pictured]
    if scanned and all(page.pictured or not page.characters for page in pages):
        raise InputError(f"is scanned: it has no text layer. {_ADVICE}")
    if wrong > UNUSABLE * characters:
        raise InputError(
            f"has a garbled text layer: {wrong / characters:.0%} of its characters are not those shown on the page. "
            f"{_ADVICE}"
        )
    warnings = []
    if scanned:
        warnings.append(
            f"Nothing was read from {_named(scanned)}: scanned or a picture, with no text layer. OCR can read it."
        )
    if garbled := [page.page for page in pages if page.is_garbled]:
        warnings.append(f"Some characters are garbled on {_named(garbled)}. OCR can read it anew.")
    return tuple(warnings)


def ocr_would_help(message: str) -> bool:
    """Whether a file's problem or warning is of the kind above."""
    return re.search(r"text layer[.:]|characters are garbled", message) is not None


def recognition_warning(pages: list[int]) -> str:
    return f"OCR read {_named(pages)}. It can mistake a letter or a digit, so check quotations against the page."


def _named(pages: list[int]) -> str:
    """ "page 2", or "pages 2, 5-7"."""
    numbers = set(pages)
    firsts, lasts = [n for n in pages if n - 1 not in numbers], [n for n in pages if n + 1 not in numbers]
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
    return f"page{'s' * (len(pages) > 1)} {', '.join(runs)}"
