"""Verifying proposed relations: all of a library's for the topic graph, or on demand for an audit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from engine.core.cache import Cache, Kind, remembered
from engine.core.document import Source, fingerprint
from engine.core.errors import ChatError
from engine.core.progress import Progress, silent
from engine.core.settings import GraphSettings
from engine.evidence.curation import Curation
from engine.evidence.events import event_similarity
from engine.evidence.extraction import propose
from engine.evidence.graph import Edge, EdgeKey, Graph, conflict, edges_of_pair
from engine.evidence.llm_extraction import missed_relations
from engine.evidence.relation import Event, Finding, Relation
from engine.evidence.verification import verify
from engine.evidence.works import works_of
from engine.models import Readers
from engine.models.chat import Chat
from engine.text.words import is_chinese

EXTRACTOR_VERSION = 1
"""Raise this when a change to extraction should replace the relations that projects have stored."""


def relations_of(source: Source, models: Readers, progress: Progress = silent) -> tuple[Relation, ...]:
    progress(f"Finding relations in {source.id}", 0, 0)
    proposed = _proposed_in(source, models.cache, models.extractor)
    return tuple(relation for relation, holds in zip(proposed, verify(proposed, models), strict=True) if holds)


def _proposed_in(source: Source, cache: Cache | None, extractor: Chat | None) -> tuple[Relation, ...]:
    if source.document is None:
        return ()
    key, by_reading = [source.id, fingerprint(source.document)], partial(propose, source.id, source.document)
    by_rules = remembered(cache, Kind.RELATIONS, key, tuple[Relation, ...], by_reading)
    return by_rules + missed_relations(extractor, source.id, source.document, by_rules) if extractor else by_rules


def topic_graph(sources: Sequence[Source], models: Readers, settings: GraphSettings, progress: Progress) -> Graph:
    relations = [relation for source in sources for relation in relations_of(source, models, progress)]
    return Graph(relations, works_of(sources), settings)


@dataclass(frozen=True, slots=True)
class Lead:
    """A source's verified relation between the events of a claim's finding, and the edge that it belongs to."""

    finding: Finding
    relation: Relation
    edge: Edge


class LocalGraph:
    """The graph of a draft's sources. A pair of events is verified, in all of them, when a claim first needs it."""

    def __init__(self, sources: Sequence[Source], models: Readers, settings: GraphSettings, curation: Curation) -> None:
        self._sources, self._models, self._settings, self._curation = sources, models, settings, curation
        self._works = works_of(sources)
        self._edges: dict[tuple[str, str], list[Edge]] = {}

    @cached_property
    def _proposed(self) -> dict[tuple[str, str], list[Relation]]:
        pairs = defaultdict(list)
        for source in self._sources:
            try:
                proposed = _proposed_in(source, self._models.cache, self._models.extractor)
            except ChatError:
                # The report tells of the fault. An audit can do without edges, since it reads the text too.
                proposed = _proposed_in(source, self._models.cache, None)
            for relation in proposed:
                for curated in self._curation.apply([relation]):
                    # The sentence is verified as it was written, whatever its events were merged into.
                    pairs[curated.finding.head.key, curated.finding.tail.key].append(relation)
        return pairs

    def leads(self, finding: Finding, source: str, *, reverse: bool = False) -> list[Lead]:
        """What this one source says of the finding's events or, with `reverse`, of them the other way round."""
        head, tail = map(
            self._curation.merged, (finding.tail, finding.head) if reverse else (finding.head, finding.tail)
        )
        own = [(pair, r.finding) for pair, rs in self._proposed.items() for r in rs if r.passage.source == source]
        heads = self._alike(head, [stated.head for _, stated in own])
        tails = self._alike(tail, [stated.tail for _, stated in own])
        pairs = dict.fromkeys(pair for (pair, _), *alike in zip(own, heads, tails, strict=True) if all(alike))
        return [
            Lead(finding, relation, edge)
            for pair in pairs
            for edge in self._verified(pair)
            for relation in edge.relations
            if relation.passage.source == source
        ]

    def opposing(self, finding: Finding, source: str, edge: EdgeKey) -> list[Relation]:
        """What any source says against the finding, where it rests on this source's edge."""
        if not any(lead.edge.key == edge for lead in self.leads(finding, source)):
            return []
        stated = (relation for other in self._verified((edge.head, edge.tail)) for relation in other.relations)
        return [relation for relation in stated if conflict(finding.stance, relation.finding.stance)]

    def _alike(self, event: Event, others: Sequence[Event]) -> list[bool]:
        if not others:
            return []
        others = [self._curation.merged(other) for other in others]
        names = [other.name for other in others]
        multilingual = any(map(is_chinese, [event.name, *names]))
        cosines = self._models.embed(names, multilingual) @ self._models.embed([event.name], multilingual)[0]
        return [
            event_similarity(event, other, float(cosine)) >= self._settings.event_threshold
            for other, cosine in zip(others, cosines, strict=True)
        ]

    def _verified(self, pair: tuple[str, str]) -> list[Edge]:
        if pair not in self._edges:
            proposed = self._proposed[pair]
            held = [relation for relation, holds in zip(proposed, verify(proposed, self._models), strict=True) if holds]
            self._edges[pair] = edges_of_pair(list(self._curation.apply(held)), self._works, self._settings)
        return self._edges[pair]
