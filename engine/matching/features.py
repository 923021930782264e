"""The keyword and lexical features. Each is on an absolute scale from 0 to 1, never relative to other candidates."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

from engine.text.words import literal_units


class KeywordIndex(BM25Okapi):  # type: ignore[misc]
    """BM25 over passages given as their keywords. There must be at least one passage."""

    def __init__(self, passages: Sequence[Sequence[str]]) -> None:
        # The placeholder keeps the average length above 0 when no passage has a keyword.
        super().__init__([passage or [""] for passage in passages])

    def _calc_idf(self, nd: dict[str, int]) -> None:
        # The library's own IDF is zero or negative on a few passages.
        self.idf = {word: self._rarity(count) for word, count in nd.items()}

    def _rarity(self, count: int) -> float:
        return math.log(1 + (self.corpus_size - count + 0.5) / (count + 0.5))

    def rarity(self, word: str) -> float:
        """A word in no passage weighs as much as the rarest that is in one."""
        return float(self.idf.get(word) or self._rarity(1))

    def keyword_feature(self, keywords: Sequence[str]) -> NDArray[np.float64]:
        """Each passage's score, over that of an average-length passage with each keyword once."""
        ideal = sum(map(self.rarity, keywords))
        return np.asarray(np.minimum(self.get_scores(keywords) / (ideal or 1), 1), dtype=np.float64)


def lexical_feature(sentence: str, passage: str) -> float:
    """The share of the sentence's words and word pairs (characters, in Chinese) that the passage has."""
    wanted = _words_and_pairs(sentence)
    return len(wanted & _words_and_pairs(passage)) / max(len(wanted), 1)


def _words_and_pairs(text: str) -> set[str | tuple[str, str]]:
    units = literal_units(text)
    return {*units, *pairwise(units)}
