"""Planning a review's subsections from the events of the topic graph, and giving each its findings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.settings import WritingSettings
from engine.models import Embedder
from engine.models.memo import Rows
from engine.text.words import is_chinese, keywords
from engine.writing.composing import selected
from engine.writing.points import Material, Point, distinct
from engine.writing.retelling import capitalised, phrases

_FEWEST_RELATIONS = 2
_POINTS_A_SUBSECTION, _FEW_POINTS = 3, 6
_SAME_SOURCE, _COST_OF_SIZE = 0.5, 0.1
_RELATED, _UNDER_THE_HEADING = 0.1, 0.42


@dataclass(frozen=True, slots=True)
class Subsection:
    heading: str
    covers: tuple[str, ...] = ()
    """Events of the graph, or any words. With none, the heading says what to look for."""


def plan_outline(material: Material, settings: WritingSettings) -> tuple[Subsection, ...]:
    """A subsection for each group of findings, those in the topic's language first, and one for each dispute."""
    words, points = phrases(material.topic.chinese), distinct(_usable(material.points))
    agreed = [point for point in points if point.side is None][: 2 * settings.subsections * settings.findings]
    own = [point for point in agreed if is_chinese(point.wording) == material.topic.chinese]
    foreign = [point for point in agreed if point not in own]
    room_abroad = max(settings.subsections * len(foreign) // len(agreed), 1) if foreign else 0
    groups = [*_grouped(own, max(settings.subsections - room_abroad, 1)), *_grouped(foreign, room_abroad)]
    # Groups with no event would all have one heading.
    plain = [point for group in groups if not any(point.facets for point in group) for point in group]
    groups = [*(group for group in groups if any(point.facets for point in group)), *([plain] if plain else [])]
    disputes = dict.fromkeys(point.facets[0] for point in points if point.side is not None)
    return (
        *(
            Subsection(_heading(selected(group, settings)), tuple(dict.fromkeys(map(_main_facet, group))))
            for group in groups
        ),
        *(Subsection(words["dispute"].format(events=name), (name,)) for name in disputes),
    )


def _grouped(points: Sequence[Point], most: int) -> list[list[Point]]:
    """Findings on one event start as a group. The nearest two groups join, small ones first, until few are left."""
    by_facet = defaultdict(list)
    for point in points:
        by_facet[_main_facet(point)].append(point)
    groups, sources = list(by_facet.values()), list({point.source: None for point in points})
    # What all the points share is the topic, which tells none of them apart.
    shared = np.mean([point.vector for point in points], axis=0) if points else 0

    def profile(group: Sequence[Point]) -> Rows:
        meaning = np.sum([point.vector - shared for point in group], axis=0)
        origin = np.array([sum(point.source == source for point in group) for source in sources])
        return np.concatenate([_unit(meaning), _SAME_SOURCE**0.5 * _unit(origin)])

    while len(groups) > min(most, -(-len(points) // _POINTS_A_SUBSECTION)) or (
        groups[1:] and min(map(len, groups)) < 2
    ):
        profiles, sizes = np.array([profile(group) for group in groups]), np.array([len(group) for group in groups])
        likeness = profiles @ profiles.T - _COST_OF_SIZE * np.log(
            np.minimum.outer(sizes, sizes) * np.add.outer(sizes, sizes)
        )
        likeness[np.tril_indices(len(groups))] = -np.inf
        if len(groups) <= most and sizes.min() < 2:
            likeness[np.minimum.outer(sizes, sizes) > 1] = -np.inf
        earlier, later = np.unravel_index(likeness.argmax(), likeness.shape)
        # A lone finding stands better alone than under a heading that is not its own.
        if len(points) > _FEW_POINTS and len(groups) <= most and profiles[earlier] @ profiles[later] < _RELATED:
            break
        groups[earlier] += groups.pop(later)
    return [sorted(group, key=lambda point: -point.merit) for group in groups]


def _unit(vector: Rows) -> Rows:
    return np.asarray(vector / (np.linalg.norm(vector) or 1))


def _usable(points: Sequence[Point]) -> list[Point]:
    """Sentences with no relation are planned for only where their source has next to none."""
    related = Counter(point.source for point in distinct([point for point in points if point.relations]))
    plain: Counter[str] = Counter()
    usable = []
    for point in points:
        if point.relations or related[point.source] + plain[point.source] < _FEWEST_RELATIONS:
            usable.append(point)
            plain[point.source] += not point.relations
    return usable


def _main_facet(point: Point) -> str:
    return point.facets[0] if point.facets else point.source


def _heading(told: Sequence[Point]) -> str:
    """The two events that most of the findings are about."""
    words, middle = phrases(is_chinese(told[0].wording)), _unit(np.sum([point.vector for point in told], axis=0))
    weights: dict[str, float] = defaultdict(float)
    for point in told:
        for place, name in enumerate(point.facets[:3]):
            weights[name] += float(point.vector @ middle) / (1 + 2 * place) / (1 + point.second_hand)
    if not weights:
        return str(words["other"])
    first, *others = sorted(weights, key=lambda name: -weights[name])
    second = next((name for name in others if set(keywords(name)).isdisjoint(keywords(first))), None)
    return capitalised(words["and"].format(first, second) if second else first)


def assign_points(outline: Sequence[Subsection], material: Material, embedder: Embedder) -> list[list[Point]]:
    """Each subsection's points, best first. What the user added picks first, and no finding is told twice."""
    usable = _usable(material.points)
    known = set(map(_main_facet, usable))
    owners: dict[Point, int] = {}
    for at, subsection in enumerate(outline):
        if terms := [term for term in subsection.covers or (subsection.heading,) if term not in known]:
            vectors = embedder.embed(terms, material.multilingual)
            for point in (point for point in material.points if point.side is None):
                is_named = any(keywords(term) and set(keywords(term)) <= set(keywords(point.wording)) for term in terms)
                if is_named or (vectors @ point.vector).max() >= _UNDER_THE_HEADING:
                    owners.setdefault(point, at)
    for at, subsection in enumerate(outline):
        for point in (point for point in usable if _main_facet(point) in (subsection.covers or (subsection.heading,))):
            owners.setdefault(point, at)
    leaders = distinct([point for point in material.points if point in owners])
    # A repeat goes with the point that it repeats, as another wording of it.
    homes = {point: owners[next(lead for lead in leaders if lead is point or lead.repeats(point))] for point in owners}
    return [[point for point in material.points if homes.get(point) == at] for at in range(len(outline))]
