"""Which paragraphs and words of one text are which in another."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from engine.text.edits import aligned, tokens
from engine.text.vocabulary import lowered

Span = tuple[int, int]

_LEAST_ALIKE = 0.3
_LOOK_AHEAD = 200


class Correspondence:
    def __init__(self, old: str, old_spans: Sequence[Span], new: str, new_spans: Sequence[Span]) -> None:
        self._old, self._new = lowered(old), lowered(new)
        self.pairs = list(self._paired(old_spans, new_spans))
        """Every paragraph of both, in order. One that has no counterpart is paired with None."""
        self._ends = {old[1] for old, _ in self.pairs if old}

    def moved(self, start: int, end: int) -> Span:
        """The span of the new text that stands for this one, with whatever replaced the words at its edges."""
        runs, starts = self._runs, self._starts
        if not runs:
            return 0, 0
        old, new, length = runs[max(0, bisect_right(starts, start) - 1)]
        first = new + max(0, min(start - old, length))
        if start == end:
            return first, first
        at = max(0, bisect_right(starts, end - 1) - 1)
        old, new, length = runs[at]
        is_in_a_gap = end > old + length and at + 1 < len(runs) and old not in self._ends
        return first, max(first, runs[at + 1][1] if is_in_a_gap else new + min(end - old, length))

    @cached_property
    def _runs(self) -> list[tuple[int, int, int]]:
        """(old start, new start, length) of what is the same. Each paragraph opens and closes with an empty run."""
        runs: list[tuple[int, int, int]] = []
        for old, new in self.pairs:
            if old and new:
                runs += [(old[0], new[0], 0), *self._same_words(old, new), (old[1], new[1], 0)]
        return runs

    @cached_property
    def _starts(self) -> list[int]:
        return [run[0] for run in self._runs]

    def _same_words(self, old: Span, new: Span) -> Iterator[tuple[int, int, int]]:
        before, after = (re.sub(r"\s", " ", text) for text in (self._old[slice(*old)], self._new[slice(*new)]))
        if before == after:
            yield old[0], new[0], len(before)
            return
        left, right = (sorted([*tokens(text), *re.finditer(" ", text)], key=re.Match.start) for text in (before, after))
        for a, b, size in aligned(left, right).get_matching_blocks()[:-1]:
            yield old[0] + left[a].start(), new[0] + right[b].start(), left[a + size - 1].end() - left[a].start()

    def _paired(self, old: Sequence[Span], new: Sequence[Span]) -> Iterator[tuple[Span | None, Span | None]]:
        # By letters alone, so that a new citation or other markup parts no pair.
        before, after = (
            [re.sub(r"[\W\d_]", "", text[slice(*span)]) for span in spans]
            for text, spans in ((self._old, old), (self._new, new))
        )
        for _, a, a_end, b, b_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if a_end - a == b_end - b:
                yield from zip(old[a:a_end], new[b:b_end], strict=True)
            else:
                yield from self._by_likeness(old[a:a_end], new[b:b_end])

    def _by_likeness(self, old: Sequence[Span], new: Sequence[Span]) -> Iterator[tuple[Span | None, Span | None]]:
        offered, at = [_words(self._new, span) for span in new], 0
        for span in old:
            words = _words(self._old, span)
            likeness = [len(words & other) / len(words | other | {""}) for other in offered[at : at + _LOOK_AHEAD]]
            if max(likeness, default=0) < _LEAST_ALIKE:
                yield span, None
                continue
            best = at + likeness.index(max(likeness))
            yield from ((None, skipped) for skipped in new[at:best])
            yield span, new[best]
            at = best + 1
        yield from ((None, left) for left in new[at:])


def _words(text: str, span: Span) -> set[str]:
    return {token[0] for token in tokens(text[slice(*span)])}
