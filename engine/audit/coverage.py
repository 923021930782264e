"""A citation at the end of a paragraph, which may stand for the uncited sentences that lead up to it."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from engine.core.document import Document, Sentence

_BETWEEN = re.compile(r"[\W_]*")


def covering_keys(draft: Document) -> dict[int, tuple[str, ...]]:
    """For the start of each such sentence, the keys of that citation."""
    covered: dict[int, tuple[str, ...]] = {}
    for _, group in groupby(draft.body, key=lambda sentence: sentence.paragraph):
        *earlier, last = group
        if keys := tuple(dict.fromkeys(reversed(list(_closing_keys(last))))):
            covered |= {s.start: keys for s in takewhile(lambda sentence: not sentence.markers, reversed(earlier))}
    return covered


def _closing_keys(sentence: Sentence) -> Iterator[str]:
    """Those of the markers that no word follows, last first."""
    end = len(sentence.text)
    for marker in reversed(sentence.markers):
        if not _BETWEEN.fullmatch(sentence.text, marker.end - sentence.start, end):
            return
        yield from reversed(marker.keys)
        end = marker.start - sentence.start
