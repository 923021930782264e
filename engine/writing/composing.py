"""A paragraph built from the evidence, with no language model."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from engine.audit.wording import assertion
from engine.core.document import Document
from engine.core.lexicons import lexicon
from engine.core.settings import WritingSettings
from engine.evidence.events import EVENTS
from engine.matching.shelf import Shelf
from engine.text.abbreviations import abbreviations
from engine.text.words import is_chinese, keywords, literal_units
from engine.writing.citations import Citations
from engine.writing.points import Point, distinct
from engine.writing.retelling import WRITING, as_text, capitalised, cited, continuing, joined, phrases, spelled_out

_COST_OF_A_SOURCE_AGAIN = 0.12
_ALIKE = 0.62


def selected(
    points: Sequence[Point], settings: WritingSettings, holds: Callable[[Point], bool] = lambda _: True
) -> list[Point]:
    """The best points that hold, spread over at most the budget's sources, with both sides of each dispute."""
    chosen = _best(points, settings)
    while failed := [point for point in chosen if not holds(point)]:
        lost = {(point.facets, point.side) for point in failed if point.side is not None}
        points = [point for point in points if point not in failed]
        one_sided = {facets for facets, side in lost - {(point.facets, point.side) for point in points}}
        points = [point for point in points if point.side is None or point.facets not in one_sided]
        chosen = _best(points, settings)
    return chosen


def _best(points: Sequence[Point], settings: WritingSettings) -> list[Point]:
    waiting, chosen = distinct(points), list[Point]()
    for side in {(point.facets[0], point.side): None for point in waiting if point.side is not None}:
        chosen.append(next(point for point in waiting if (*point.facets[:1], point.side) == side))
    while len(chosen) < settings.findings:
        used = Counter(point.source for point in chosen)
        allowed = [p for p in waiting if p not in chosen and (p.source in used or len(used) < settings.source_budget)]
        allowed = [point for point in allowed if not any(_reads_alike(point, other) for other in chosen)]
        if not allowed:
            break
        chosen.append(max(allowed, key=lambda point: point.merit - _COST_OF_A_SOURCE_AGAIN * used[point.source]))
    sources = list(dict.fromkeys(point.source for point in chosen))
    return sorted(
        chosen,
        key=lambda p: (
            p.facets[:1] if p.side is not None else (),
            p.side or 0,
            sources.index(p.source),
            p.second_hand,
            p.passage.start,
        ),
    )


def _reads_alike(one: Point, other: Point) -> bool:
    first, second = set(keywords(one.wording)), set(keywords(other.wording))
    return one.source == other.source and len(first & second) >= _ALIKE * len(first | second)


def variant(chosen: Sequence[Point], points: Sequence[Point], number: int) -> list[Point]:
    """The same findings, in other words where their source has said them twice."""
    varied: list[Point] = []
    for point in chosen:
        alike = [p for p in points if p.repeats(point) and not any(p.repeats(o) for o in chosen if o is not point)]
        wordings = [point, *(other for other in alike if other is not point and other.merit >= point.merit - 0.1)]
        varied.append(wordings[number % len(wordings)])
    return varied


def composed(points: Sequence[Point], shelf: Shelf, citations: Citations, style: int) -> str:
    """Each source is introduced once, with its setting. `style` picks among the ways of doing so."""
    sentences: list[str] = []
    for place, ((source, _), own) in enumerate(groupby(points, key=lambda point: (point.source, point.side))):
        document, citation = shelf.indexes[source].document, citations.of(shelf.sources[source])
        citations.add(citation)
        for at, point in enumerate(own):
            earlier, before = " ".join(sentences), points[len(sentences) - 1] if sentences else None
            wording = _without_known_asides(point.wording, earlier if at else "")
            wording = spelled_out(wording, abbreviations(document.text), earlier)
            words = phrases(is_chinese(wording))
            contrast = words["contrast"] if point.side == 1 and before and before.side == 0 else ""
            if at and before and point.second_hand == before.second_hand:
                frames = [words["same_source"][(style + at) % 2]] if at == 1 and not _has_a_frame(wording) else []
            else:
                frames = list(_introductions(point, document, place, style))
            sentences.append(cited(as_text(_framed(contrast, frames, wording, document)), citation.marker))
    return joined(sentences)


def _without_known_asides(wording: str, earlier: str) -> str:
    """A paper repeats its doses in every sentence."""
    return re.sub(r" \([^()]*\d ?[mµμ]?g\b[^()]*\)", lambda aside: "" if aside[0] in earlier else aside[0], wording)


def _has_a_frame(wording: str) -> bool:
    return literal_units(assertion(wording)) != literal_units(wording) or bool(WRITING("<reported>").match(wording))


def _introductions(point: Point, document: Document, place: int, style: int) -> Iterator[str]:
    """The fullest first."""
    words, authors, setting = phrases(is_chinese(point.wording)), document.authors, _setting(point, document)
    names = words["and"].format(*authors) if len(authors) == 2 else "".join(authors[:1])
    names = words["et_al"].format(names) if authors[2:] else names
    if _has_a_frame(point.wording):
        if names:
            yield words["according_with_setting" if setting else "according"].format(names, setting)
        elif setting:
            yield words["found_in"][-1].format(setting)
        return
    if names:
        who = inside = words["authors" if authors[2:] else "author"][(style + place) % 2].format(names)
    else:
        who = words["next_source" if place else "first_source"][(style + place // 2) % 2]
        inside = continuing(who)
    if point.second_hand:
        yield words["second_hand"] + inside
    elif setting:
        yield words["setting"].format(setting) + inside if names else who.replace(" study ", f" study {setting} ")
    yield who


def briefed(points: Sequence[Point], shelf: Shelf) -> list[str]:
    """The points for a model's prompt, which has no titles to tell it of a setting."""
    lines: list[str] = []
    for point in points:
        document = shelf.indexes[point.source].document
        wording = spelled_out(point.wording, abbreviations(document.text), " ".join(lines))
        words, setting = phrases(is_chinese(wording)), _setting(point, document)
        frames = [frame.format(setting) for frame in words["found_in"] if setting]
        frames += [words["earlier_work"]] if point.second_hand and not _has_a_frame(wording) else []
        lines.append(_framed("", frames, wording, document))
    return lines


def _setting(point: Point, document: Document) -> str | None:
    """A paper's title says "in rats" where its sentence may not."""
    if point.second_hand or is_chinese(point.wording) or EVENTS("<setting>").search(point.wording):
        return None
    named = (
        setting
        for setting, pattern in lexicon("writing")["settings"].items()
        if WRITING.word(pattern).search(document.title)
    )
    setting = next(named, None)
    return None if setting and setting.split()[-1] in point.wording else setting


def _framed(contrast: str, frames: Sequence[str], wording: str, document: Document) -> str:
    """With the first frame that the audit reads past, so that the frame is not taken for part of the claim."""
    for frame in frames:
        opening = contrast + (continuing(frame, document) if contrast else frame)
        sentence = opening + continuing(wording, document) if opening else wording
        if literal_units(assertion(sentence)) == literal_units(assertion(wording)):
            return capitalised(sentence)
    return contrast + continuing(wording, document) if contrast else wording
