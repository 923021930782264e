"""The passages of the sources, ready to be measured against a sentence."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.core.document import Document, Source
from engine.matching.features import KeywordIndex, lexical_feature
from engine.matching.passages import Excerpt, sentences_of, windows_of
from engine.matching.tables import Table, cells_in, tables_of
from engine.matching.trace import Candidate, Features
from engine.models import Embedder
from engine.models.memo import Rows
from engine.text.words import is_chinese, keywords


class SourceIndex:
    """One source's sentences. They are embedded when first needed, so a source that is never cited costs nothing."""

    def __init__(self, source: str, document: Document, embedder: Embedder) -> None:
        self.id, self.document, self._embedder = source, document, embedder
        self.sentences = sentences_of(source, document) or tuple(
            # A file of tables alone has only their headings to say what it is about.
            Excerpt(table.head, " ".join(cells_in(table.head.text)), -1)
            for table in self.tables
        )
        self._has_chinese = any(is_chinese(sentence.wording) for sentence in self.sentences)
        self._vectors: dict[bool, Rows] = {}

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return tables_of(self.id, self.document)

    @cached_property
    def keyword_index(self) -> KeywordIndex:
        return KeywordIndex([keywords(sentence.wording) for sentence in self.sentences])

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        named = {name for table in self.tables for cell in table.cells for name in (cell.label, cell.heading)}
        return frozenset(word for words in (*(s.wording for s in self.sentences), *named) for word in keywords(words))

    def vectors(self, wording: str) -> tuple[Rows, Rows]:
        """The vector of the wording and those of the sentences, from a model that reads both."""
        multilingual = self._has_chinese or is_chinese(wording)
        if multilingual not in self._vectors:
            wordings = [sentence.wording for sentence in self.sentences]
            self._vectors[multilingual] = self._embedder.embed(wordings, multilingual)
        return self._embedder.embed([wording], multilingual)[0], self._vectors[multilingual]


def index_sources(sources: Sequence[Source], embedder: Embedder) -> dict[str, SourceIndex]:
    """The sources that have text to cite, by id."""
    indexes = (SourceIndex(source.id, source.document, embedder) for source in sources if source.document)
    return {index.id: index for index in indexes if index.sentences}


class PassageIndex:
    """The passages of several sources together."""

    def __init__(self, sources: Sequence[SourceIndex]) -> None:
        self._sources = sources
        windows = [list(windows_of(source.sentences, source.document)) for source in sources]
        self._ends = [np.array([(places[0], places[-1]) for places, _ in own]).T for own in windows]
        self._passages = [excerpt for own in windows for _, excerpt in own]
        self._chinese = [is_chinese(excerpt.wording) for excerpt in self._passages]
        self._keywords = KeywordIndex([keywords(p.wording) for p in self._passages]) if self._passages else None

    def candidates(self, wording: str, shortlist: int) -> list[Candidate]:
        """Every passage with its features or, above `shortlist`, the best by keyword and the best by meaning."""
        if self._keywords is None:
            return []
        wanted, chinese = distinct_keywords(wording), is_chinese(wording)
        semantic, keyword = self._cosines(wording).clip(0, 1), self._keywords.keyword_feature(wanted)
        places = list(range(len(self._passages)))
        if len(places) > shortlist:
            by_keyword = [at for at in np.argsort(-keyword, kind="stable")[: shortlist // 2] if keyword[at] > 0]
            places = sorted({*by_keyword, *np.argsort(-semantic, kind="stable")[: shortlist // 2]})

        def candidate(at: int) -> Candidate:
            excerpt = self._passages[at]
            if self._chinese[at] != chinese:
                return Candidate(excerpt.passage, Features(float(semantic[at]), 0.0, 0.0), cross_language=True)
            features = Features(float(semantic[at]), float(keyword[at]), lexical_feature(wording, excerpt.wording))
            return Candidate(excerpt.passage, features, tuple(w for w in wanted if w in keywords(excerpt.wording)))

        return [candidate(at) for at in places]

    def _cosines(self, wording: str) -> Rows:
        cosines = []
        for source, (first, last) in zip(self._sources, self._ends, strict=True):
            query, sentences = source.vectors(wording)
            # A window's vector is the sum of its sentences': a third of the cost of embedding it, and no worse.
            windows = sentences[first] + sentences[last]
            cosines.append(windows @ query / np.linalg.norm(windows, axis=1))
        return np.concatenate(cosines)


class Shelf:
    """The sources of one job, with their indexes. A search can add to them."""

    def __init__(self, sources: Sequence[Source], embedder: Embedder) -> None:
        self.sources: dict[str, Source] = {}
        self.indexes: dict[str, SourceIndex] = {}
        self._embedder = embedder
        self.add(sources)

    def add(self, sources: Sequence[Source]) -> None:
        self.sources |= {source.id: source for source in sources}
        self.indexes |= index_sources(sources, self._embedder)
        self._passages: PassageIndex | None = None

    @property
    def passages(self) -> PassageIndex:
        self._passages = self._passages or PassageIndex(list(self.indexes.values()))
        return self._passages


def distinct_keywords(wording: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keywords(wording)))
