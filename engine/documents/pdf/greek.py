"""Greek letters in symbol fonts that call them Latin ones, so that "5 μg" would be read as "5 mg"."""

import re

from engine.documents.pdf.glyphs import Glyph

_GREEK = dict(zip("abgkm", "αβγκμ", strict=True))
# Some typesetters' fonts have a number for a name, and say no more than that they are not the text's own.
_SYMBOLIC = re.compile(r"Symbol|Greek|^Adv(?:P|TT)\w+$")
_AS_A_SYMBOL = re.compile(r".[abg]-|-[abg].|[\d(/ ]m[glLmM]|-kB")


def with_greek(glyphs: list[Glyph]) -> list[Glyph]:
    """Only in a font that sets no other letter on the page, and only where a Greek letter is usual."""
    suspects = {font for font in {glyph.font for glyph in glyphs} if _SYMBOLIC.search(font)}
    suspects -= {g.font for g in glyphs if g.font in suspects and g.text.isalnum() and g.text not in _GREEK}
    mended = list(glyphs)
    for at in range(1, len(glyphs) - 1 if suspects else 0):
        before, glyph, after = glyphs[at - 1 : at + 2]
        is_alone = glyph.font in suspects and glyph.text in _GREEK and glyph.font not in (before.font, after.font)
        if is_alone and _AS_A_SYMBOL.fullmatch((" " if glyph.spaced else before.text) + glyph.text + after.text):
            mended[at] = glyph._replace(text=_GREEK[glyph.text])
    return mended
