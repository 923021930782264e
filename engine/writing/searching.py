"""Looking for a source that a claim could cite: in the library, and then in OpenAlex if the user has chosen that."""

import re
from collections.abc import Collection

from engine.audit.wording import assertion
from engine.core.document import Source
from engine.core.openalex import SearchError
from engine.core.progress import Progress
from engine.core.settings import Settings
from engine.evidence.extraction import findings_of
from engine.matching.shelf import Shelf
from engine.text.words import chinese_words, folded, is_chinese, keywords
from engine.writing import openalex

_SOURCES_TRIED = 2
_LEAST_SIMILARITY = 0.5
_QUERY_WORDS = 6


class Search:
    def __init__(self, shelf: Shelf, settings: Settings, progress: Progress) -> None:
        self._shelf, self._settings, self._progress = shelf, settings, progress
        self._asked: set[str] = set()
        self.fault: str | None = None

    def in_library(self, wording: str, cited: Collection[str]) -> list[Source]:
        """The other sources that come nearest to the claim. Whether they back it is for the audit to say."""
        found = self._shelf.candidates(assertion(wording), self._settings.matching.shortlist)
        near = [c for c in found if c.features.semantic >= _LEAST_SIMILARITY and c.passage.source not in cited]
        near.sort(key=lambda candidate: -candidate.features.semantic - candidate.features.keyword)
        sources = dict.fromkeys(candidate.passage.source for candidate in near)
        return [self._shelf.sources[source] for source in sources][:_SOURCES_TRIED]

    def abroad(self, wording: str) -> str | None:
        """Put OpenAlex's abstracts for the claim on the shelf. Returns the query, if one was sent."""
        query = _query(assertion(wording))
        if not self._settings.search.openalex or self.fault or not query or query in self._asked:
            return None
        self._asked.add(query)
        held = {source.document.doi for source in self._shelf.sources.values() if source.document} - {None}
        try:
            for source in openalex.search(query, self._settings.search, self._progress):
                if source.document and source.document.doi not in held and source.id not in self._shelf.sources:
                    self._shelf.add([source])
        except SearchError as error:
            self.fault = f"{error} From then on, only the library was searched."
        return query


def _query(claim: str) -> str:
    """OpenAlex wants every word to match, so the events alone are best. Lower case has no operators."""
    events = [event.words for finding in findings_of(claim)[:1] for event in (finding.head, finding.tail)]
    text = folded(" ".join(events) or claim)
    words = chinese_words(text) if is_chinese(text) else re.findall(r"\w+", text)
    return " ".join([word for word in dict.fromkeys(words) if keywords(word) and not word.isdigit()][:_QUERY_WORDS])
