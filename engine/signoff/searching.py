"""A reviewer's search of one source. No model runs, so it answers at once."""

import math
from collections import Counter

from engine.core.document import Document, Passage, Role
from engine.text.words import folded, keywords

_SEARCHED = (Role.BODY, Role.CAPTION, Role.TABLE)


def search(source: str, document: Document, query: str, most: int) -> list[Passage]:
    """Sentences and table rows with the query as typed come first, then those with its rarest words."""
    phrase, wanted = " ".join(folded(query).split()), set(keywords(query))
    sentences = [sentence for sentence in document.sentences if sentence.role in _SEARCHED]
    has = [wanted.intersection(keywords(sentence.text)) for sentence in sentences]
    counts = Counter(word for words in has for word in words)
    scores = [
        (
            bool(phrase) and phrase in " ".join(folded(sentence.text).split()),
            math.fsum(math.log(1 + len(sentences) / counts[word]) for word in words),
        )
        for sentence, words in zip(sentences, has, strict=True)
    ]
    ranked = sorted(zip(scores, sentences, strict=True), key=lambda found: found[0], reverse=True)
    return [Passage(source, s.text, s.start, s.end, s.page) for score, s in ranked[:most] if any(score)]
