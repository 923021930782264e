"""The evidence graph: for each ordered pair of events, what the sources say and how far they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx

from engine.core.settings import GraphSettings
from engine.evidence.relation import Label, Polarity, Relation, Stance


@dataclass(frozen=True, slots=True)
class EdgeKey:
    """`head` and `tail` are the keys of events."""

    head: str
    tail: str
    label: Label


@dataclass(frozen=True, slots=True)
class Edge:
    key: EdgeKey
    relations: tuple[Relation, ...]
    documents: int
    """n: the distinct works that state it. Second-hand ones count only where there is no other."""
    consensus: float
    agreement: float
    """Of the works that speak of this pair, the share that agree in direction, whatever their strength."""
    kept: bool

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(relation.passage.source for relation in self.relations))


class Graph:
    """Built from verified relations, with no model. `works` gives each source's work, so that copies count once."""

    def __init__(self, relations: Iterable[Relation], works: Mapping[str, str], settings: GraphSettings) -> None:
        self.relations = tuple(relations)
        self._works = works
        self.network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        """The kept edges, keyed by label. A node has a `name`, and an edge its `edge`."""

        names: dict[str, Counter[str]] = defaultdict(Counter)
        pairs: dict[tuple[str, str], list[Relation]] = defaultdict(list)
        for relation in self.relations:
            head, tail = relation.finding.head, relation.finding.tail
            pairs[head.key, tail.key].append(relation)
            for event in (head, tail):
                names[event.key][event.name] += 1
        self.names = {key: counts.most_common(1)[0][0] for key, counts in names.items()}
        self._pairs = {pair: edges_of_pair(stated, works, settings) for pair, stated in pairs.items()}
        for edge in (edge for edges in self._pairs.values() for edge in edges if edge.kept):
            self.network.add_nodes_from((key, {"name": self.names[key]}) for key in (edge.key.head, edge.key.tail))
            self.network.add_edge(edge.key.head, edge.key.tail, key=edge.key.label, edge=edge)

    @property
    def edges(self) -> list[Edge]:
        return [data["edge"] for _, _, data in self.network.edges(data=True)]

    def between(self, head: str, tail: str) -> list[Edge]:
        """Every edge of the pair, pruned ones too."""
        return self._pairs.get((head, tail), [])

    def disputes(self) -> list[list[Edge]]:
        """The edges of each pair on which two works differ in direction, not merely in strength."""
        return [edges for edges in self._pairs.values() if self._is_disputed(edges)]

    def _is_disputed(self, edges: Sequence[Edge]) -> bool:
        said = {(self._works[r.passage.source], r.finding.stance) for edge in edges for r in edge.relations}
        return any(work != other and conflict(one, two) for work, one in said for other, two in said)


def conflict(one: Stance, other: Stance) -> bool:
    """Whether two stances on the same events cannot both hold."""
    if Label.TEMPORAL in (one.label, other.label):
        return False
    if Polarity.NONE in (one.polarity, other.polarity):
        return one.polarity is not other.polarity
    return one.signed and other.signed and one.polarity is not other.polarity


def consensus(count: int, total: int, smoothing: float) -> float:
    return (count + smoothing) / (total + len(Label) * smoothing)


def edges_of_pair(relations: Sequence[Relation], works: Mapping[str, str], settings: GraphSettings) -> list[Edge]:
    """One edge for each label. `relations` must be all the verified ones of one ordered pair of events."""
    by_label: dict[Label, list[Relation]] = defaultdict(list)
    for relation in relations:
        by_label[relation.finding.stance.label].append(relation)
    counted = {label: [r for r in stated if not r.second_hand] or stated for label, stated in by_label.items()}
    counts = {label: len({works[r.passage.source] for r in stated}) for label, stated in counted.items()}
    voices = {(works[r.passage.source], r.finding.stance) for stated in counted.values() for r in stated}

    def edge(label: Label, stated: list[Relation]) -> Edge:
        first = stated[0].finding
        share = consensus(counts[label], sum(counts.values()), settings.smoothing)
        agreeing = {work for work, stance in voices if any(not conflict(stance, r.finding.stance) for r in stated)}
        return Edge(
            EdgeKey(first.head.key, first.tail.key, label),
            tuple(stated),
            counts[label],
            share,
            len(agreeing) / len({work for work, _ in voices}),
            kept=share >= settings.min_consensus,
        )

    return [edge(label, stated) for label, stated in by_label.items()]
