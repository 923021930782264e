"""What a review is about, and whether the library speaks of it."""

import re
from collections.abc import Sequence

import numpy as np

from engine.core.errors import InputError
from engine.core.lexicons import lexicon
from engine.matching.shelf import Shelf
from engine.models import Embedder
from engine.models.memo import Rows
from engine.text.words import chinese_words, folded, is_chinese, keywords

LONGEST_TOPIC = 300
_SYNONYM = 0.65


class Topic:
    def __init__(self, text: str, embedder: Embedder) -> None:
        self.text, self._embedder = " ".join(text.split()), embedder
        if len(self.text) > LONGEST_TOPIC:
            raise InputError(f"A topic can have at most {LONGEST_TOPIC} characters.")
        if not keywords(self.text):
            raise InputError("Give a topic: a few words on what the review is about.")
        self.chinese = is_chinese(self.text)
        words = chinese_words(folded(self.text)) if self.chinese else re.findall(r"[^\W\d]\w+", self.text)
        filler = set(keywords(lexicon("writing")["topic_filler"]))
        self._words = [
            word for word in dict.fromkeys(words) if keywords(word) and not filler.issuperset(keywords(word))
        ]
        self._names = {word: [set(keywords(word))] for word in self._words}
        """For each word that names a subject, the sets of keywords of which any one stands for it."""
        self._queries = [self.text]
        for line in lexicon("events")["synonyms"]:
            names = line.split(" | ")
            for own in (name for name in names if set(keywords(name)) <= set(keywords(self.text))):
                self._queries += [re.sub(re.escape(own), other, self.text, flags=re.I) for other in names]
                for word in (word for word in self._words if set(keywords(word)) <= set(keywords(own))):
                    self._names[word] += [set(keywords(other)) for other in names]

    def missing_from(self, shelf: Shelf, events: Sequence[str]) -> list[str]:
        """The topic's words that no source has, in any form. One like the name of an event stands for that."""
        vocabulary = {
            word for index in shelf.indexes.values() for word in (*index.vocabulary, *keywords(index.document.title))
        }
        absent = self._absent_from(vocabulary)
        if not absent or not events:
            return absent
        vectors = self._embedder.embed([*absent, *events], any(map(is_chinese, [*absent, *events])))
        cosines = vectors[: len(absent)] @ vectors[len(absent) :].T
        for word, row in zip(absent, cosines, strict=True):
            self._names[word] += [set(keywords(event)) for event, c in zip(events, row, strict=True) if c >= _SYNONYM]
        return [word for word, row in zip(absent, cosines, strict=True) if row.max() < _SYNONYM]

    def unnamed_in(self, text: str) -> list[str]:
        return self._absent_from(set(keywords(text)))

    def _absent_from(self, has: set[str]) -> list[str]:
        return [word for word, names in self._names.items() if not any(name <= has for name in names)]

    def is_mostly(self, words: Sequence[str]) -> bool:
        return bool(words) and 2 * len(words) >= len(self._words)

    def is_about(self, event: str) -> bool:
        """Whether the event is the topic's own subject, and so no heading for a part of it."""
        return any(name <= set(keywords(event)) for names in self._names.values() for name in names)

    def share_in(self, text: str) -> float:
        """Of the topic's subjects, the share that the text names. A topic with none is about everything."""
        return 1 - len(self.unnamed_in(text)) / max(len(self._names), 1)

    def cosines(self, vectors: Rows, multilingual: bool) -> Rows:
        queries = self._embedder.embed(list(dict.fromkeys(self._queries)), multilingual)
        return np.asarray((vectors @ queries.T).max(axis=1))
