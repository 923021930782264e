"""Split a paragraph into sentences. sentencex reads a copy with no markers or markup, and offsets are mapped back."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sentencex import get_sentence_boundaries

from engine.core.document import Marker
from engine.text.vocabulary import CODE, HAN, LINK_TARGET, word_set

WINDOW = 10_000
RUN_ON = 500
"""A sentence longer than this may be several, held together by a quotation mark or bracket that never closes."""

_MARKUP = re.compile(rf"\*+|(?<=[.!?])_+|(?<=\]){LINK_TARGET}|</?sup>|\[cite_start\]|[\u0300-\u036f\u200b\ufeff]")
_BEFORE_MARKER = re.compile(r"[\s,;]*")
_OPENER = "[cite_start]"
# These read as an initial, which would hold the next sentence on.
_CLOSING_UNIT = re.compile(
    r"(?:\d ?(?:[hsdgmlLMVWK]|°C)|[a-zμµ]/[A-Za-z]|\b(?:[Vv]itamin|[Hh]epatitis|[Cc]hlorophyll) [A-Ea]"
    r"|[a-z] [a-z](?<! v))\. +(?=[A-Z][a-z]+\b(?!\.))"
)
_CLOSERS = "\"'”’)）"


def split_sentences(text: str, markers: Sequence[Marker] = ()) -> list[tuple[int, int]]:
    """The (start, end) of each sentence. Together they hold all of `text` but the space between them."""
    plain, offsets = _masked(text, markers)
    breaks = {position for position in _proposed(plain) if _is_break(plain, position)}
    breaks.update(_after_cited_stops(plain, offsets, markers), (unit.end() for unit in _CLOSING_UNIT.finditer(plain)))
    places = {position: offsets[position] for position in breaks} | _cited_subjects(text, plain, offsets, markers)
    starts = [0]
    for _, start in sorted(places.items()):
        start -= len(_OPENER) * text.endswith(_OPENER, starts[-1], start)
        # Emphasis that opens a sentence was masked with the space before it.
        while text[start - 1] == "*" and text[starts[-1] : start].rstrip("*")[-1:].isspace():
            start -= 1
        starts.append(start)
    spans = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _masked(text: str, markers: Sequence[Marker]) -> tuple[str, list[int]]:
    """The copy to split, and the offset in `text` of each of its characters."""
    copy = list(re.sub(r"[\s\ud800-\udfff]", " ", CODE.sub(lambda code: "X" * len(code[0]), text)))
    for match in _MARKUP.finditer(text):
        copy[match.start() : match.end()] = [""] * len(match[0])
    previous_end = None
    for marker in markers:
        start = marker.start
        if previous_end is not None and _BEFORE_MARKER.fullmatch(text, previous_end, start):
            start = previous_end
        while start and copy[start - 1] == " ":
            start -= 1
        copy[start : marker.end] = [""] * (marker.end - start)
        if text[marker.end : marker.end + 1].isalnum():
            copy[marker.end - 1] = " "
        previous_end = marker.end
    offsets = [index for index, character in enumerate(copy) if character]
    return "".join(copy), offsets


def _starts(plain: str) -> list[int]:
    """Where sentencex starts each sentence. Its time grows with the square of the length, so it reads in windows."""
    starts, position = [0], 0
    while position < len(plain):
        # The English rules split Chinese too, and unlike the Chinese rules they keep "E. coli" whole.
        sentences = get_sentence_boundaries("en", plain[position : position + WINDOW])
        starts += [position + sentence["start_index"] for sentence in sentences[1:]]
        position = starts[-1] if len(sentences) > 1 and position + WINDOW < len(plain) else position + WINDOW
    return starts


def _proposed(plain: str) -> Iterator[int]:
    for start, end in pairwise([*_starts(plain), len(plain)]):
        starts = [start]
        if end - start > RUN_ON:
            unquoted = re.sub(r"[\"'“”‘’()（）\[\]「」]", " ", plain[start:end])
            for inner in _starts(unquoted)[1:]:
                position = start + inner
                starts.append(position - (plain[position - 1] in "“‘(（[「" or plain[position - 2 : position] == ' "'))
        for position in starts:
            while position < len(plain) and plain[position] == " ":
                position += 1
            yield position


def _last_word(plain: str, position: int) -> str:
    match = re.search(r"([A-Za-z][A-Za-z.]*)\.\s*$", plain[max(0, position - 30) : position])
    return match[1].lower() if match else ""


def _is_break(plain: str, position: int) -> bool:
    if (
        not 0 < position < len(plain)
        or plain[position] in ".,;:，；。)）"
        or plain[max(0, position - 200) : position].isspace()
    ):
        return False
    if not re.search(r"\w", plain[position : position + 40]):
        return False
    if (
        plain[position - 1] in ".?!"
        and plain[position].isascii()
        and not re.match(r"[A-Z][a-z]", plain[position : position + 2])
    ):
        return False
    word = _last_word(plain, position)
    if word in word_set("structure", "abbreviations") - {"ms"}:
        return False
    if len(word) == 1 and re.search(rf"[{HAN}][A-Z]\. ?$", plain[max(0, position - 4) : position]):
        return not plain[position].isascii()
    return not (word != "ms" and _is_shortened(word) and re.match(r"[a-z]+\b|[(\d]", plain[position : position + 30]))


def _after_cited_stops(plain: str, offsets: list[int], markers: Sequence[Marker]) -> Iterator[int]:
    """A full stop beside a marker ends the sentence even after an abbreviation: "in the U.S. [1]. Costs rose"."""
    for marker in markers:
        position = bisect_left(offsets, marker.end)
        following = re.match(r"(\.?) +(?=[A-Z])", plain[position : position + 20])
        stopped = plain[max(0, position - 3) : position].rstrip(_CLOSERS).endswith(".")
        if following and position and (following[1] or (stopped and _last_word(plain, position) != "al")):
            yield position + following.end()


def _cited_subjects(text: str, plain: str, offsets: list[int], markers: Sequence[Marker]) -> dict[int, int]:
    """In "Rates fell. [3] showed why", the marker opens a sentence. Gives its start for each place in `plain`."""
    subjects = {}
    for marker in markers:
        position = bisect_left(offsets, marker.end)
        stopped = re.search(r"[.!?][\])]?\s+$", text[max(0, marker.start - 5) : marker.start])
        word = _last_word(plain, position)
        if stopped and re.match(r" [a-z]+\b", plain[position : position + 30]) and not _is_shortened(word):
            subjects[position + 1] = marker.start
    return subjects


def _is_shortened(word: str) -> bool:
    lists = (word_set("structure", name) for name in ("abbreviations", "weak_abbreviations"))
    return len(word) == 1 or "." in word or any(word in words for words in lists)
