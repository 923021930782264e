"""Whether a source speaks of a claim's events at all. One that does not can neither back nor contradict it."""

import re
from collections.abc import Sequence

from engine.audit.retrieval import Evidence
from engine.evidence.extraction import findings_of
from engine.evidence.relation import Event
from engine.matching.index import SourceIndex
from engine.models import Embedder
from engine.text.words import chinese_words, is_chinese, keywords

_SYNONYM = 0.5
# A long claim may retell a few sentences wholly in its own words. It can hardly do so with a whole paper.
_SHORT_CLAIM, _LONG_SOURCE = 9, 400
"""Distinct keywords."""


def absent_event(claim: str, evidence: Evidence, sources: Sequence[SourceIndex], embedder: Embedder) -> str | None:
    """The claim's words for an event that the sources never name, with no word for it in the evidence either."""
    vocabulary = frozenset().union(*(source.vocabulary for source in sources))
    is_telling = len(set(keywords(claim))) <= _SHORT_CLAIM or len(vocabulary) >= _LONG_SOURCE
    if not is_telling or is_chinese(claim) != is_chinese(evidence.premise):
        return None
    for finding in findings_of(claim):
        for event in (finding.head, finding.tail):
            if vocabulary.isdisjoint(keywords(f"{event.words} {event.name}")) and not _is_reworded(
                event, evidence.premise, embedder
            ):
                return event.words
    return None


def _is_reworded(event: Event, premise: str, embedder: Embedder) -> bool:
    """As "deaths" is by "mortality"."""
    chinese = is_chinese(premise)
    words = chinese_words(premise) if chinese else re.findall(r"[\w-]+", premise)
    vectors = embedder.embed([event.name, *dict.fromkeys(filter(keywords, words))], chinese)
    return bool((vectors[1:] @ vectors[0] >= _SYNONYM).any())
