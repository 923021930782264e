"""The sources of one job, and the shortlist of their passages for a sentence."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core.document import Source
from engine.matching.features import KeywordIndex, Statistics, lexical_feature
from engine.matching.index import SourceIndex, distinct_keywords
from engine.matching.trace import Candidate, Features
from engine.models import Embedder
from engine.text.words import is_chinese, keywords

Scores = NDArray[np.floating[Any]]


class Shelf:
    """A search can add to it. Nothing is indexed until it is needed, so a job whose results are cached pays nothing."""

    def __init__(self, sources: Sequence[Source], embedder: Embedder) -> None:
        self.sources = {source.id: source for source in sources}
        self._embedder = embedder

    @cached_property
    def indexes(self) -> dict[str, SourceIndex]:
        """The sources that have text to cite, by id."""
        return self._indexed(list(self.sources.values()))

    def add(self, sources: Sequence[Source]) -> None:
        self.indexes.update(self._indexed(sources))
        self.sources |= {source.id: source for source in sources}

    def candidates(self, wording: str, shortlist: int) -> list[Candidate]:
        """Every passage with its features or, above `shortlist`, the best by keyword and the best by meaning."""
        sources = list(self.indexes.values())
        if not sources:
            return []
        wanted, chinese = distinct_keywords(wording), is_chinese(wording)
        starts = np.cumsum([0, *(len(source.segment.windows) for source in sources)])
        semantic, (sparse, statistics) = self._cosines(wording, sources), _sparse_scores(wanted, sources, starts)
        places = list(range(starts[-1]))
        if len(places) > shortlist:
            by_keyword = [at for at in _best(sparse, shortlist // 2) if sparse[at] > 0]
            places = sorted({*by_keyword, *_best(semantic, shortlist // 2)})
        excerpts = []
        for at, owner in zip(places, np.searchsorted(starts, places, side="right") - 1, strict=True):
            source = sources[owner]
            first, last, _ = source.segment.windows[at - starts[owner]]
            excerpts.append(source.segment.excerpt(source.id, source.document, first, last))
        keyword = KeywordIndex([keywords(excerpt.wording) for excerpt in excerpts], statistics).keyword_feature(wanted)
        found = []
        for excerpt, meaning, shared in zip(excerpts, semantic[places].tolist(), keyword.tolist(), strict=True):
            if is_chinese(excerpt.wording) != chinese:
                found.append(Candidate(excerpt.passage, Features(meaning, 0.0, 0.0), cross_language=True))
                continue
            features = Features(meaning, shared, lexical_feature(wording, excerpt.wording))
            covers = tuple(word for word in wanted if word in keywords(excerpt.wording))
            found.append(Candidate(excerpt.passage, features, covers))
        return found

    def _cosines(self, wording: str, sources: Sequence[SourceIndex]) -> Scores:
        chinese = is_chinese(wording)
        models = [chinese or source.segment.has_chinese for source in sources]
        queries = {multilingual: self._embedder.embed([wording], multilingual)[0] for multilingual in set(models)}
        cosines = [source.window_cosines(queries[own], own) for source, own in zip(sources, models, strict=True)]
        return np.concatenate(cosines).clip(0, 1)

    def _indexed(self, sources: Sequence[Source]) -> dict[str, SourceIndex]:
        indexes = (SourceIndex(source.id, source.document, self._embedder) for source in sources if source.document)
        return {index.id: index for index in indexes if index.segment.wordings}


def _sparse_scores(
    wanted: Sequence[str], sources: Sequence[SourceIndex], starts: NDArray[np.int64]
) -> tuple[Scores, Statistics]:
    """The keyword feature of every window, from the postings of the wanted words alone."""
    lengths = np.concatenate([source.segment.windows[:, 2] for source in sources])
    statistics, scores = Statistics(len(lengths), float(lengths.mean()), {}), np.zeros(len(lengths))
    for word in wanted:
        postings = [source.segment.occurrences(word) for source in sources]
        shifts = np.repeat(starts[:-1], [len(own) // 4 for own in postings])
        windows, counts = np.unique(np.frombuffer(b"".join(postings), np.int32) + shifts, return_counts=True)
        statistics.having[word] = len(windows)
        scores[windows] += statistics.bm25(word, counts, lengths[windows])
    return np.minimum(scores / (sum(map(statistics.rarity, wanted)) or 1), 1), statistics


def _best(scores: Scores, count: int) -> list[int]:
    """Of equal ones, the first."""
    contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return list(contenders[np.argsort(-scores[contenders], kind="stable")[:count]].tolist())
