"""Markers that cite by number or by key: [1, 3-5], ¹², [^1], [ID:4] and [@key]."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from engine.core.document import Marker
from engine.text.vocabulary import HAN, LINK_TARGET, lowered, word_set

LONGEST_RANGE = 200

_DASH = "[-‐‑‒–—−－~～]"
_LABEL = r"(?:ID|sources?|refs?\.?|references?|doc(?:ument)?|citation|cite|web|passage|文献|来源)\s*[:：_]?\s*"
_BRACKETS = re.compile(
    rf"\\?[\[［【〔](?P<double>\[)?(?P<inside>[^\[\]［］【】〔〕\\]{{1,400}})\\?[\]］】〕](?(double)\])(?:{LINK_TARGET})?"
)
_RANGE_END = re.compile(rf"\s?{_DASH}{{1,2}}\s?[\[［【](\d{{1,3}})[\]］】]")
_LOCATOR = re.compile(r"[,:]\s*(?:pp?\.|pages?|ch\.|chap\.|sec\.|fig\.|table)\s*\d[\d\s,\-–]*$|(?::\d+)?†.*$", re.I)
_ITEM = re.compile(rf"(\d{{1,3}})(?:\s*{_DASH}{{1,2}}\s*(\d{{1,3}}))?")
_KEY = re.compile(r"(?:^|[\s;；,，])-?@(?:\{([^{}]+)\}|([^@;；,，]+))")
_SUPERSCRIPT = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:(?:[,，˒] ?|[⁻–-])[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*|<sup>([\d\s,–-]+)</sup>")
_PARENTHESES = re.compile(r"(?<=[^\W\d]|[.)%]) ?(\(([\d\s,;–-]{1,60})\))")


def bracket_markers(text: str) -> Iterator[Marker]:
    position = 0
    while match := _BRACKETS.search(text, position):
        inside, position = match["inside"].strip(), match.end()
        if "@" in inside:
            keys = tuple(" ".join((braced or bare).split()) for braced, bare in _KEY.findall(inside))
        elif re.fullmatch(r"\^[^\s^]+", inside):
            keys = (inside.strip("^"),)
        elif re.match(_LABEL, inside, re.I):
            keys = _numbers(re.sub(_LABEL, "", inside, flags=re.I), lowest=0)
        elif _is_mathematics(text, match.start(), match.end(), inside):
            continue
        else:
            keys = _numbers(inside, lowest=0 if "†" in inside else 1)
            if (
                len(keys) == 1
                and (last := _RANGE_END.match(text, position))
                and (run := _numbers(f"{keys[0]}-{last[1]}"))
            ):
                keys, position = run, last.end()
        if keys := tuple(filter(None, keys)):
            yield Marker(match.start(), position, keys)


def superscript_markers(text: str) -> Iterator[Marker]:
    for match in _SUPERSCRIPT.finditer(text):
        before, after = text[max(0, match.start() - 30) : match.start()], text[match.end() : match.end() + 2]
        keys = _numbers(match[1] or lowered(match[0]))
        if keys and not _is_exponent(before, after, keys):
            yield Marker(match.start(), match.end(), keys)


def parenthesis_markers(text: str, listed: Collection[str]) -> Iterator[Marker]:
    """ "(1, 2)" also numbers steps and equations, so it cites only what a reference list holds."""
    for match in _PARENTHESES.finditer(text):
        keys, before = _numbers(match[2]), text[max(0, match.start() - 12) : match.start()]
        if keys and set(keys) <= set(listed) and not re.search(r"\b(?:eqs?\.?|equations?|and|or|step)$", before, re.I):
            yield Marker(*match.span(1), keys)


def _numbers(listing: str, lowest: int = 1) -> tuple[str, ...]:
    """The numbers of "1, 3-5", or none if it is not such a list."""
    numbers: list[int] = []
    listing = _LOCATOR.sub("", unicodedata.normalize("NFKC", listing))
    for item in re.split(r",\s*and\b|[,;、&]|\band\b", listing):
        match = _ITEM.fullmatch(item.strip())
        if match is None or re.fullmatch(r"0\d\d", match[1]):
            return ()
        first, last = int(match[1]), int(match[2] or match[1])
        if not lowest <= first <= last <= first + LONGEST_RANGE:
            return ()
        numbers += range(first, last + 1)
    return tuple(map(str, dict.fromkeys(numbers)))


def _is_mathematics(text: str, start: int, end: int, inside: str) -> bool:
    before = text[max(0, start - 40) : start]
    if re.search(r"[=∈⊂×]\s*$|(?<![\w'’-])(?:[a-z]|dp|arr|[a-z]+_\w+)(?:\[\w+\])*$", before, re.ASCII):
        return True
    if len(re.findall(r"\d+", inside)) != 2:
        return False
    cue = re.search(r"([A-Za-z]+|区间|范围)(?: of| is| was|为|是|在)?[\s:：]*$", before)
    measured = re.match(r" ?(?:%|°|(?:mm|cm|km|kg|mg|ml|ms|Hz)\b)", text[end : end + 5])
    return bool(measured or (cue and cue[1].lower() in word_set("citations", "interval_cues")))


def _is_exponent(before: str, after: str, keys: tuple[str, ...]) -> bool:
    """True also for charges (Ca²⁺), isotopes (¹⁴C) and the number that opens a footnote."""
    if not before.strip() or before[-1] in "⁻⁺\n(" or re.match(r"[⁺⁻A-Za-z]|[.·][⁰¹²³⁴⁵⁶⁷⁸⁹]", after):
        return True
    if number := re.search(r"(?<![\w.-])-?[\d.]*\d$", before, re.ASCII):
        return not re.fullmatch(r"(?:19|20)\d\d", number[0])
    if len(keys) > 1 or int(keys[0]) > 4:
        return False
    if before[-1] in word_set("citations", "chinese_units") or re.search(r"\([^()]*(?:[+−/*]| - )[^()]*\)$", before):
        return True
    base = re.search(rf"[^\W\d{HAN}]+$", before)
    if base is None or re.search(r"(?:['’]s|(?:vitamin|hepatitis|type|group) \w)$", before, re.I):
        return False
    return len(base[0]) == 1 or base[0].lower() in word_set("citations", "units")
