"""One source's part of the library's index. Each is kept on its own, so a source comes or goes with no rebuilding."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import ConfigDict, with_config

from engine.core.document import Document, Passage
from engine.matching.passages import Excerpt, sentences_of, windows_of
from engine.matching.tables import cells_in, tables_of
from engine.text.words import is_chinese, keywords

Numbers = NDArray[np.int32]


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True)
class Segment:
    """The tables of numbers are held as their bytes, which load without parsing."""

    wordings: tuple[str, ...]
    has_chinese: bool
    sentence_table: bytes
    """For each sentence: its start, end, page or 0, paragraph, and whether it cites."""
    window_table: bytes
    """For each window: its first and last sentence, and how many keywords it has."""
    words: tuple[str, ...]
    word_starts: bytes
    postings: bytes
    """For each of the sorted `words` in turn, the window of each occurrence."""

    @classmethod
    def of(cls, source: str, document: Document) -> Self:
        sentences = sentences_of(source, document) or tuple(
            # A file of tables alone has only their headings to say what it is about.
            Excerpt(table.head, " ".join(cells_in(table.head.text)), -1)
            for table in tables_of(source, document)
        )
        windows, occurrences = [], defaultdict(list)
        for at, (places, window) in enumerate(windows_of(sentences, document)):
            words = keywords(window.wording)
            windows.append((places[0], places[-1], max(len(words), 1)))
            for word in words:
                occurrences[word].append(at)
        ordered = sorted(occurrences)
        return cls(
            tuple(sentence.wording for sentence in sentences),
            any(is_chinese(sentence.wording) for sentence in sentences),
            _packed([(s.passage.start, s.passage.end, s.passage.page or 0, s.paragraph, s.cites) for s in sentences]),
            _packed(windows),
            tuple(ordered),
            _packed([0, *accumulate(len(occurrences[word]) for word in ordered)]),
            _packed([at for word in ordered for at in occurrences[word]]),
        )

    @cached_property
    def windows(self) -> Numbers:
        return np.frombuffer(self.window_table, np.int32).reshape(-1, 3)

    def occurrences(self, word: str) -> bytes:
        at = bisect_left(self.words, word)
        if self.words[at : at + 1] != (word,):
            return b""
        start, end = memoryview(self.word_starts).cast("i")[at : at + 2]
        return self.postings[4 * start : 4 * end]

    def excerpt(self, source: str, document: Document, first: int, last: int) -> Excerpt:
        """The sentences from `first` to `last` as one."""
        table = memoryview(self.sentence_table).cast("i")
        (start, _, page, paragraph, cites), end = table[5 * first : 5 * first + 5], table[5 * last + 1]
        passage = Passage(source, document.text[start:end], start, end, page or None)
        return Excerpt(passage, " ".join(self.wordings[first : last + 1]), paragraph, bool(cites) and first == last)


def _packed(numbers: list[Any]) -> bytes:
    return np.array(numbers, np.int32).tobytes()
