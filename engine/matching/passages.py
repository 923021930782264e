"""Cutting a source into the passages that can be cited."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.core.document import Document, Passage, Role, Sentence
from engine.text.instructions import addresses_a_model
from engine.text.markers import without_markers
from engine.text.words import keywords, length_in_words

# The multilingual embedder drops, in silence, what lies past 128 tokens.
MAX_WORDS = 80

_BREAKS = [re.compile(pattern) for pattern in (r"[;；:：•|]\s*", r"[,，、]\s*", r"\s+", r"(?s).")]


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A passage, and its wording as a model reads it."""

    passage: Passage
    wording: str
    paragraph: int
    cites: bool = False
    """Whether the sentence cites another work."""


@lru_cache(maxsize=64)
def sentences_of(source: str, document: Document) -> tuple[Excerpt, ...]:
    """The sentences that can be evidence: those of the body and the captions. An overlong one comes in pieces."""
    excerpts = (
        Excerpt(
            Passage(source, document.text[start:end], start, end, sentence.page),
            without_markers(sentence, start, end),
            sentence.paragraph,
            bool(sentence.markers),
        )
        for sentence in document.sentences
        if sentence.role in (Role.BODY, Role.CAPTION) and not addresses_a_model(sentence.text)
        for start, end in _pieces(sentence, 0, len(sentence.text))
    )
    return tuple(excerpt for excerpt in excerpts if keywords(excerpt.wording))


def windows_of(sentences: Sequence[Excerpt], document: Document) -> Iterator[tuple[range, Excerpt]]:
    """Each sentence alone, and each two neighbours of a paragraph, with their places in `sentences`."""
    for place, first in enumerate(sentences):
        yield range(place, place + 1), first
        for second in sentences[place + 1 : place + 2]:
            wording = f"{first.wording} {second.wording}"
            if second.paragraph == first.paragraph and length_in_words(wording) <= MAX_WORDS:
                start, end = first.passage.start, second.passage.end
                passage = replace(first.passage, text=document.text[start:end], end=end)
                yield range(place, place + 2), Excerpt(passage, wording, first.paragraph)


def _pieces(sentence: Sentence, start: int, end: int) -> Iterator[tuple[int, int]]:
    text = sentence.text[start:end]
    if length_in_words(text) <= MAX_WORDS:
        yield sentence.start + start, sentence.start + start + len(text.rstrip())
        return
    quarter = len(text) // 4
    cuts = next(filter(None, ([m.end() for m in b.finditer(text, quarter, 3 * quarter)] for b in _BREAKS)))
    cut = start + min(cuts, key=lambda at: abs(at - 2 * quarter))
    yield from _pieces(sentence, start, cut)
    yield from _pieces(sentence, cut, end)
