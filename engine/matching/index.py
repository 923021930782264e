"""One source, ready to be measured against a sentence."""

from functools import cached_property

import numpy as np

from engine.core.cache import Kind, remembered
from engine.core.document import Document, fingerprint
from engine.matching.features import KeywordIndex
from engine.matching.passages import Excerpt
from engine.matching.segment import Segment
from engine.matching.tables import Table, tables_of
from engine.models import Embedder
from engine.models.memo import Rows
from engine.text.words import is_chinese, keywords


class SourceIndex:
    """One source's sentences. They are embedded when first needed, so a source that is never cited costs nothing."""

    def __init__(self, source: str, document: Document, embedder: Embedder) -> None:
        self.id, self.document, self._embedder = source, document, embedder
        self.segment = remembered(
            embedder.cache, Kind.INDEX, fingerprint(document), Segment, lambda: Segment.of(source, document)
        )
        self._vectors: dict[bool, Rows] = {}
        self._window_lengths: dict[bool, Rows] = {}

    @cached_property
    def sentences(self) -> tuple[Excerpt, ...]:
        return tuple(self.segment.excerpt(self.id, self.document, at, at) for at in range(len(self.segment.wordings)))

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return tables_of(self.id, self.document)

    @cached_property
    def keyword_index(self) -> KeywordIndex:
        return KeywordIndex([keywords(wording) for wording in self.segment.wordings])

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        named = {name for table in self.tables for cell in table.cells for name in (cell.label, cell.heading)}
        return frozenset(word for words in (*self.segment.wordings, *named) for word in keywords(words))

    def vectors(self, wording: str) -> tuple[Rows, Rows]:
        """The vector of the wording and those of the sentences, from a model that reads both."""
        multilingual = self.segment.has_chinese or is_chinese(wording)
        return self._embedder.embed([wording], multilingual)[0], self.embedded(multilingual)

    def embedded(self, multilingual: bool) -> Rows:
        if multilingual not in self._vectors:
            self._vectors[multilingual] = self._embedder.embed(self.segment.wordings, multilingual)
        return self._vectors[multilingual]

    def window_cosines(self, query: Rows, multilingual: bool) -> Rows:
        """A window's vector is the sum of its sentences': a third of the cost of embedding it, and no worse."""
        sentences, (first, last, _) = self.embedded(multilingual), self.segment.windows.T
        if multilingual not in self._window_lengths:
            self._window_lengths[multilingual] = np.linalg.norm(sentences[first] + sentences[last], axis=1)
        cosines = sentences @ query
        return np.asarray((cosines[first] + cosines[last]) / self._window_lengths[multilingual])


def distinct_keywords(wording: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keywords(wording)))
