"""The part of a citation that says where in the work to look: "p. 4", "pp. 123-5", "第3页"."""

import re
from collections.abc import Iterable

from engine.core.document import CitedPages

_RANGE = r"(\d{1,5})(?:\s*[-‐–—－~～至]{1,2}\s*(\d{1,5}))?"
_PAGES = re.compile(
    rf"(?:\b(?:pp?|pgs?)\.?|\bpages?|第(?=[\d\s–—－~～至,，、-]+[页頁]))\s*((?:{_RANGE}[,，、]?\s*)+)", re.I
)
_BARE = re.compile(rf"\s*[,，:：]?\s*((?:{_RANGE}[,，、]?\s*)+)[页頁]?\.?\s*")

LOCATOR = r"(?:pp?\.|pp? (?=\d)|pages?\b|ch\.|chap(?:ter|\.)|sec(?:tion|\.)|fig(?:ure|\.)|table|para\.|§|第)\s*\d"
"""How one starts."""


def cited_pages(keys: Iterable[str], locator: str) -> tuple[CitedPages, ...]:
    """Bare numbers are pages. Chapters, figures and the like give none."""
    found = _PAGES.search(locator) or _BARE.fullmatch(locator)
    ranges = re.findall(_RANGE, found[1]) if found else []
    # In "123-5" the last page borrows its first digits.
    spans = [(int(first), int(first[: max(0, len(first) - len(last))] + last)) for first, last in ranges]
    return tuple(CitedPages(key, first, max(first, last)) for key in keys for first, last in spans)
