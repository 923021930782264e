"""Which part of the graph is shown: what the filters leave, and of that as much as can be read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from engine.audit.report import Claim, Report
from engine.evidence.graph import Edge, EdgeKey, Graph
from engine.evidence.relation import Label
from engine.text.words import folded, simplified

_EDGES_PER_EVENT = 1.1
_MOST_NEIGHBOURS = 7


@dataclass(frozen=True, slots=True)
class Filters:
    """An empty filter lets everything through."""

    search: str = ""
    focus: str | None = None
    labels: Collection[Label] = ()
    sources: Collection[str] = ()
    min_consensus: float = 0.0
    min_documents: int = 1

    def apply(self, graph: Graph) -> list[Edge]:
        found = self.found(graph)
        return [
            edge
            for edge in graph.edges
            if (not self.search or found.intersection(_ends(edge)))
            and (self.focus is None or self.focus in _ends(edge))
            and (not self.labels or edge.key.label in self.labels)
            and (not self.sources or any(source in self.sources for source in edge.sources))
            and edge.consensus >= self.min_consensus
            and edge.documents >= self.min_documents
        ]

    def found(self, graph: Graph) -> set[str]:
        """The events that have every word of the search, in their name or in a source's own words for them."""
        wanted = _searchable(self.search).split()
        if not wanted:
            return set()
        events = {event for relation in graph.relations for event in (relation.finding.head, relation.finding.tail)}
        return {e.key for e in events if all(word in _searchable(f"{e.name} {e.words}") for word in wanted)}


@dataclass(frozen=True, slots=True)
class Context:
    """What makes an edge worth a look, besides its own figures."""

    disputed: Collection[EdgeKey] = ()
    claims: Mapping[EdgeKey, Sequence[Claim]] = field(default_factory=dict)
    """The draft's claims that rest on each edge."""

    @classmethod
    def of(cls, graph: Graph, report: Report | None) -> "Context":
        claims = defaultdict(list)
        for claim in report.claims if report else ():
            for key in {pair.edge for pair in claim.pairs if pair.edge}:
                claims[key].append(claim)
        return cls({edge.key for edges in graph.disputes() for edge in edges}, dict(claims))

    def importance(self, edge: Edge) -> float:
        first_hand = sum(not relation.second_hand for relation in edge.relations)
        noted = 6 * (edge.key in self.disputed) + 4 * (edge.key in self.claims)
        return noted + 3 * min(edge.documents - 1, 4) + 0.5 * min(first_hand, 4)


def readable_part(edges: Sequence[Edge], context: Context, most_events: int) -> list[Edge]:
    """Grown from the most important edges outwards. The edges of one pair of events come together, or not at all."""
    pairs: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in edges:
        pairs[_ends(edge)].append(edge)
    degree = Counter(event for pair in pairs for event in pair)
    if len(degree) <= most_events and len(edges) <= most_events * _EDGES_PER_EVENT:
        return list(edges)
    worth = {
        pair: max(map(context.importance, own)) + 0.1 * sum(min(degree[event], 8) for event in pair)
        for pair, own in pairs.items()
    }
    sources = {pair: {source for edge in own for source in edge.sources} for pair, own in pairs.items()}
    shown: Counter[str] = Counter()
    heard: Counter[str] = Counter()
    chosen: list[Edge] = []

    def appeal(pair: tuple[str, str]) -> float:
        # An edge that joins what is shown tells more than a lone one, until a hub crowds out the rest.
        joined = 2 * any(event in shown for event in pair) - 4 * any(shown[event] >= _MOST_NEIGHBOURS for event in pair)
        # Nor may one wordy paper fill the picture.
        return worth[pair] + joined - 0.25 * min(heard[source] for source in sources[pair])

    while len(chosen) < most_events * _EDGES_PER_EVENT:
        fitting = [pair for pair in pairs if len(shown) + sum(event not in shown for event in pair) <= most_events]
        if not fitting:
            break
        best = max(fitting, key=appeal)
        chosen += pairs.pop(best)
        shown.update(best)
        heard.update(sources[best])
    return chosen


def _ends(edge: Edge) -> tuple[str, str]:
    return edge.key.head, edge.key.tail


def _searchable(text: str) -> str:
    return folded(simplified(text))
