"""The keyword and lexical features. Each is on an absolute scale from 0 to 1, never relative to other candidates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

from engine.text.words import literal_units

_SATURATION, _LENGTH_WEIGHT = 1.5, 0.75
"""BM25's k1 and b."""


@dataclass(frozen=True, slots=True)
class Statistics:
    """Of a whole library's passages. `having` counts those that have a word."""

    passages: int
    average_length: float
    having: dict[str, int]

    def rarity(self, word: str) -> float:
        """A word in no passage weighs as much as the rarest that is in one."""
        count = self.having.get(word) or 1
        return math.log(1 + (self.passages - count + 0.5) / (count + 0.5))

    def bm25(self, word: str, counts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.float64]:
        """What the word adds to passages of these lengths, which have it so many times."""
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / self.average_length)
        return np.asarray(self.rarity(word) * (counts * (_SATURATION + 1) / (counts + damping)))


class KeywordIndex(BM25Okapi):  # type: ignore[misc]
    """BM25 over one or more passages, given as their keywords. `library` describes those that they were picked from."""

    def __init__(self, passages: Sequence[Sequence[str]], library: Statistics | None = None) -> None:
        self._library = library
        # The placeholder keeps the average length above 0 when no passage has a keyword.
        super().__init__([passage or [""] for passage in passages], k1=_SATURATION, b=_LENGTH_WEIGHT)

    def _calc_idf(self, nd: dict[str, int]) -> None:
        # rank-bm25's own IDF is zero or negative on a few passages.
        statistics = self._library or Statistics(self.corpus_size, self.avgdl, nd)
        self.avgdl: float = statistics.average_length
        self.rarity = statistics.rarity
        self.idf = {word: self.rarity(word) for word in statistics.having}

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
