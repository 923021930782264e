"""Finding a quotation among a PDF's characters, which may be drawn in any order, with other text in between."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile

_SEED = 4
_CONTEXT = 60
_LEAST_FOUND = 0.8
# A shorter match, with its context, is chance.
_LEAST_MATCH = 8


def letters(text: str) -> str:
    """What reading leaves as it is: letters and digits, without case, accents, ligatures or raising."""
    return "".join(
        c
        for c in unicodedata.normalize("NFKD", text).casefold()
        if unicodedata.category(c)[0] in "LN" and c not in "ˆˇ"
    )


def locate(before: str, quotation: str, after: str, drawn: str, line_starts: Sequence[int]) -> list[range]:
    """The pieces of `drawn` that make up the quotation, or none where too little of it is there.

    All four texts are `letters`. The context tells like phrases apart, and places a lone word at a column's end.
    """
    before = before[-_CONTEXT:]
    wanted, at, end = before + quotation + after[:_CONTEXT], len(before), len(before) + len(quotation)
    pieces: list[range] = []
    while at < end:
        back, ahead, start = max(_matches(wanted, at, drawn), key=lambda m: m[0] + m[1], default=(0, 0, 0))
        if back + ahead < min(_LEAST_MATCH, len(wanted)):
            at += 1
            continue
        if at + ahead < end:
            # Text breaks off at the end of a line. What matches past it belongs to the next column, by chance.
            line = line_starts[bisect_right(line_starts, start + ahead) - 1]
            ahead = line - start if line > start else ahead
        length = min(ahead, end - at)
        pieces.append(range(start, start + length))
        at += length
    return pieces if sum(map(len, pieces)) >= _LEAST_FOUND * len(quotation) else []


def _matches(wanted: str, at: int, drawn: str) -> Iterator[tuple[int, int, int]]:
    """For each place where `wanted` could go on from `at`: how far it matches backwards and ahead, and the place."""
    onward, backward = wanted[at : at + _SEED], wanted[max(0, at - _SEED + 1) : at + 1]
    starts = {found.start() for found in re.finditer(f"(?={re.escape(onward)})", drawn)}
    starts |= {found.start() + len(backward) - 1 for found in re.finditer(f"(?={re.escape(backward)})", drawn)}
    for start in sorted(starts):
        back = _shared(wanted[max(0, at - _CONTEXT) : at][::-1], drawn[max(0, start - _CONTEXT) : start][::-1])
        yield back, _shared(wanted[at:], drawn[start : start + len(wanted)]), start


def _shared(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
