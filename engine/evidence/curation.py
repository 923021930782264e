"""A person's corrections to the graph: events that are one, and relations that are wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.evidence.relation import Event, Relation


@dataclass(frozen=True, slots=True)
class Merge:
    event: Event
    into: Event


@dataclass(frozen=True, slots=True)
class Rejection:
    """Names a relation by its words, which outlast offsets and merges."""

    source: str
    quote: str
    head: str
    tail: str

    @classmethod
    def of(cls, relation: Relation) -> "Rejection":
        finding = relation.finding
        return cls(relation.passage.source, relation.passage.text, finding.head.words, finding.tail.words)


@dataclass(frozen=True, slots=True)
class Curation:
    merges: tuple[Merge, ...] = ()
    """In the order in which they were made."""
    rejections: tuple[Rejection, ...] = ()

    def merged(self, event: Event) -> Event:
        for merge in self.merges:
            if event.key == merge.event.key:
                event = replace(merge.into, words=event.words)
        return event

    def apply(self, relations: Iterable[Relation]) -> Iterator[Relation]:
        """The relations that stand. One between two merged events says nothing, and goes too."""
        rejected = set(self.rejections)
        for relation in relations:
            head, tail = self.merged(relation.finding.head), self.merged(relation.finding.tail)
            if head.key != tail.key and Rejection.of(relation) not in rejected:
                yield replace(relation, finding=replace(relation.finding, head=head, tail=tail))
