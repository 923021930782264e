"""Find the citation markers of a text, and give a sentence's wording without them."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from engine.core.document import Marker, Sentence
from engine.text.author_year import Certainty, author_page_markers, author_year_candidates
from engine.text.chat_markers import chat_markers, link_markers
from engine.text.keyed_markers import keyed_markers
from engine.text.numeric_markers import (
    bracket_markers,
    circled_markers,
    parenthesis_markers,
    superscript_markers,
    worded_markers,
)
from engine.text.vocabulary import CODE, LINK_TARGET, WIDE, unwrapped

_FEWEST_FOR_A_STYLE = 4
_GAP = "\x00"
_MARKUP = [
    (re.compile(rf"!?\[([^\[\]]*)\]{LINK_TARGET}"), r"\1"),
    (re.compile(r"^\s*(?:(?:[-*+•>]|#{1,6})\s+)+|\n\s*>+|</?(?:sub|b|i|em|strong|u)>|<sup>\x00*</sup>"), ""),
    (re.compile(r"\[cite_start\]|</cite>|~(?=\x00)"), ""),
    (re.compile(r"\*{2,3}|~~|`+|[\u00ad\u200b\ufeff]"), ""),
    (re.compile(r"(?<![A-Za-z0-9\\])([*_]|__)(?=[^\s*_])([^*\n]{1,300}?)(?<=\S)\1(?![A-Za-z0-9])"), r"\2"),
    (re.compile(r"^\*(?=\w)|(?<=[.!?。！？\x00])\*$"), ""),
    (re.compile(r"\\([\[\]*_#.()$])"), r"\1"),
]
_GAPS = re.compile(rf"{_GAP}(?:[ ,;，、–-]*{_GAP})*")
_EMPTY_BRACKETS = re.compile(rf"[(（\[] ?(?:(?:see|see also|e\.g\.|cf\.|refs?\.?),? ?)?{_GAP} ?[)）\]]", re.I)


def find_markers(text: str, listed: Collection[str] = ()) -> list[Marker]:
    """A whole document's markers, in order and not overlapping. `listed` holds its reference list's keys.

    What may or may not be a citation counts as one only in a document that cites in that style.
    """
    text = CODE.sub(lambda code: "`" * len(code[0]), text)
    numbered = [*keyed_markers(text, listed), *chat_markers(text), *bracket_markers(text)]
    candidates = list(author_year_candidates(text))
    certain = sum(candidate.certainty is Certainty.CERTAIN for candidate in candidates)
    raised = list(superscript_markers(text))
    if certain > max(_FEWEST_FOR_A_STYLE, 2 * len(raised)):
        # Among citations by name, a raised number is a footnote's.
        raised = [marker for marker in raised if all(key in listed for key in marker.keys)]
    numbered += [*raised, *worded_markers(text), *circled_markers(text, listed)]
    if listed and not certain and len(in_parentheses := list(parenthesis_markers(text, listed))) > 2 * len(numbered):
        numbered += in_parentheses
    needed = Certainty.DOUBTFUL if certain > len(numbered) else Certainty.LIKELY
    named = [
        candidate.marker
        for candidate in candidates
        if candidate.certainty >= needed or any(key in listed for key in candidate.marker.keys)
    ]
    if not certain:
        named += author_page_markers(text, listed)
    # A link whose own words are a marker is that marker.
    starts = {marker.start for marker in numbered + named}
    linked = [link for link in link_markers(text) if starts.isdisjoint((link.start, link.start + 1))]
    return without_overlaps(numbered + named + linked)


def without_overlaps(found: Iterable[Marker]) -> list[Marker]:
    """In order. Of two that overlap the earlier stays, and of two that start together the one that is given first."""
    markers: list[Marker] = []
    for marker in sorted(found, key=lambda marker: marker.start):
        if not markers or markers[-1].end <= marker.start:
            markers.append(marker)
    return markers


def without_markers(sentence: Sentence, start: int | None = None, end: int | None = None) -> str:
    """The wording of a sentence, or of its part between two document offsets, as a model should read it."""
    characters = list(sentence.text)
    for marker in sentence.markers:
        characters[marker.start - sentence.start : marker.end - sentence.start] = _GAP * (marker.end - marker.start)
    first = 0 if start is None else max(0, start - sentence.start)
    last = None if end is None else max(0, end - sentence.start)
    text = unwrapped("".join(characters[first:last]))
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    text = _EMPTY_BRACKETS.sub(_GAP, _GAPS.sub(_GAP, " ".join(text.split())))
    # In "[3] showed that", the marker is the subject.
    text = re.sub(rf"^{_GAP}(?= [a-z])", "The authors", text) if first == 0 else text
    text = re.sub(rf"(?<=[A-Za-z0-9.,]){_GAP}(?=[A-Za-z0-9])", " ", text)
    text = re.sub(rf"[,，]? ?{_GAP} ?(?=[.,;:!?。，；：！？])| ?{_GAP} ?(?=[)）]|{WIDE.pattern})|{_GAP}", "", text)
    text = re.sub(r" (?=[.,;:!?](?: |$)|[。，；：！？])", "", " ".join(text.split()))
    return unicodedata.normalize("NFC", re.sub(r"(?<!\.)\.\.$", ".", text))
