"""The sentences of the library that a review of a topic could retell, best first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.audit.wording import is_checkable
from engine.core.document import Passage, Role
from engine.core.errors import InputError
from engine.evidence.events import is_generic
from engine.evidence.extraction import is_second_hand, reporting_sentences
from engine.evidence.graph import Graph, conflict
from engine.evidence.relation import Relation
from engine.matching.index import SourceIndex
from engine.matching.passages import Excerpt
from engine.matching.shelf import Shelf
from engine.models import Embedder
from engine.models.memo import Rows
from engine.text.abbreviations import abbreviations
from engine.text.words import is_chinese, keywords, length_in_words
from engine.writing.retelling import WRITING, phrases, retold, spelled_out, stands_alone
from engine.writing.topic import Topic

_COVERED, _RELEVANT, _NEAR_THE_BEST = 0.52, 0.35, 0.5
_SECOND_HAND_COST, _NO_RELATION_COST, _RESULT_BONUS = 0.1, 0.2, 0.08
_UNNAMED_COST, _BY_TITLE = 0.15, 0.8
_EASY_LENGTH, _COST_A_WORD = 32, 0.006
_FEWEST_KEYWORDS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Point:
    passage: Passage
    wording: str
    relations: tuple[Relation, ...]
    second_hand: bool
    vector: Rows
    relevance: float = 0.0
    merit: float = 0.0
    """Its relevance, less what makes it a poorer sentence for a review."""
    facets: tuple[str, ...] = ()
    """The events that it adds to the topic, the main one first."""
    side: int | None = None
    """In a dispute, 0 or 1. Its one facet then names the dispute."""

    @property
    def source(self) -> str:
        return self.passage.source

    def repeats(self, other: "Point") -> bool:
        """Whether one source says much the same in both."""
        if self.source != other.source or self.side != other.side:
            return False
        own, others = ({(r.finding.head.key, r.finding.tail.key) for r in p.relations} for p in (self, other))
        return 2 * len(own & others) > min(len(own), len(others)) or float(self.vector @ other.vector) >= 0.9


@dataclass(frozen=True, slots=True)
class Material:
    topic: Topic
    points: tuple[Point, ...]
    multilingual: bool
    """Which embedder the points' vectors come from."""


def gather_points(topic: Topic, shelf: Shelf, graph: Graph, embedder: Embedder) -> Material:
    """Raises an InputError where the library does not cover the topic."""
    stated = defaultdict(list)
    for relation in graph.relations:
        stated[relation.passage].append(relation)
    drafts = [
        (index, excerpt.passage, wording, is_second_hand(excerpt) or bool(WRITING("<hearsay>").search(wording)))
        for index in shelf.indexes.values()
        for excerpt, wording in _retellable(index)
    ]
    missing = topic.missing_from(shelf, list(dict.fromkeys(graph.names.values())))
    speaks_its_language = any(is_chinese(wording) == topic.chinese for _, _, wording, _ in drafts)
    if not drafts or (speaks_its_language and topic.is_mostly(missing)):
        raise _not_covered(topic, missing if speaks_its_language else [])

    texts = [spelled_out(wording, abbreviations(index.document.text), "") for index, _, wording, _ in drafts]
    multilingual = any(map(is_chinese, [topic.text, *texts]))
    vectors = embedder.embed(texts, multilingual)
    points = []
    for (index, passage, wording, second_hand), text, vector, cosine in zip(
        drafts, texts, vectors, topic.cosines(vectors, multilingual), strict=True
    ):
        relations = tuple(stated[passage])
        events = [graph.names[event.key] for r in relations for event in (r.finding.tail, r.finding.head)]
        named = topic.share_in(" ".join([text, *events]))
        if relations and not second_hand and WRITING("<result>").search(wording):
            # A paper's own result is about what its title is, though it may say only "the gel".
            named = max(named, _BY_TITLE * topic.share_in(index.document.title))
        # A sentence that never names the topic, as one in another language cannot, rests on its meaning alone.
        relevance = float(max(0.6 * cosine + 0.4 * named, cosine - _UNNAMED_COST * (is_chinese(text) == topic.chinese)))
        facets = [name for name in dict.fromkeys(events) if not is_generic(name)]
        facets = [name for name in facets if not topic.is_about(name)] or facets
        point = Point(passage, wording, relations, second_hand, vector, relevance, facets=tuple(facets))
        points.append(replace(point, merit=_merit(point)))
    best = max(point.relevance for point in points)
    bar = max(_RELEVANT, _NEAR_THE_BEST * best)
    kept = [
        point for point in _with_sides(points, graph, topic, bar) if point.relevance >= bar or point.side is not None
    ]
    if best < _COVERED or not kept:
        raise _not_covered(topic, [])
    return Material(topic, tuple(sorted(kept, key=lambda point: -point.merit)), multilingual)


def _retellable(index: SourceIndex) -> Iterator[tuple[Excerpt, str]]:
    whole = {(s.start, s.end) for s in index.document.sentences if s.role is Role.BODY}
    for excerpt in reporting_sentences(index.id, index.document):
        if (excerpt.passage.start, excerpt.passage.end) in whole:
            wording = retold(excerpt, index.document)
            if stands_alone(wording) and len(keywords(wording)) >= _FEWEST_KEYWORDS and is_checkable(wording):
                yield excerpt, wording


def _merit(point: Point) -> float:
    return (
        point.relevance
        + _RESULT_BONUS * bool(WRITING("<result>").search(point.wording))
        - _SECOND_HAND_COST * point.second_hand
        - _NO_RELATION_COST * (not point.relations)
        - _COST_A_WORD * max(length_in_words(point.wording) - _EASY_LENGTH, 0)
    )


def _with_sides(points: Sequence[Point], graph: Graph, topic: Topic, bar: float) -> list[Point]:
    """A disputed finding is told with its opposite, or not at all."""
    by_passage = {point.passage: point for point in points}
    for edges in graph.disputes():
        relations = [relation for edge in edges for relation in edge.relations]
        first = next(r for r in relations if any(conflict(r.finding.stance, o.finding.stance) for o in relations))
        sides = {r.passage: int(conflict(first.finding.stance, r.finding.stance)) for r in relations}
        told = [by_passage.pop(p) for p in sides if p in by_passage and by_passage[p].side is None]
        if {sides[point.passage] for point in told} == {0, 1} and max(point.relevance for point in told) >= bar:
            name = phrases(topic.chinese)["and"].format(graph.names[edges[0].key.head], graph.names[edges[0].key.tail])
            by_passage |= {p.passage: replace(p, facets=(name,), side=sides[p.passage]) for p in told}
    return list(by_passage.values())


def distinct(points: Sequence[Point]) -> list[Point]:
    kept: list[Point] = []
    for point in points:
        kept += [] if any(map(point.repeats, kept)) else [point]
    return kept


def _not_covered(topic: Topic, missing: Sequence[str]) -> InputError:
    why = f"no source speaks of {listed(missing)}" if missing else "no source reports a finding on it"
    return InputError(f"The library does not cover “{topic.text}”: {why}. Add sources on it, or reword the topic.")


def listed(words: Sequence[str]) -> str:
    return " or ".join(f"“{word}”" for word in words)
