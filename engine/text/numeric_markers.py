"""Markers that cite by number: [1, 3-5], ¹² and (1, 2), and the intervals and exponents that look like them."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from engine.core.document import Marker
from engine.text.locators import LOCATOR, cited_pages
from engine.text.vocabulary import HAN, LINK_TARGET, lowered, word_set

LONGEST_RANGE = 200

_DASH = "[-‐‑‒–—−－~～]"
_BRACKETS = re.compile(
    rf"(?P<caret>\^)?\\?[\[［【〔](?P<double>\[)?(?P<inside>[^\[\]［］【】〔〕\\]{{1,400}})\\?[\]］】〕](?(double)\])"
    rf"(?(caret)\^?)(?:{LINK_TARGET})?"
)
_RANGE_END = re.compile(rf"\s?{_DASH}{{1,2}}\s?[\[［【](\d{{1,3}})[\]］】]")
_LEAD_IN = re.compile(r"^(?:(?:see|also|e\.g\.|cf\.|参见|见|#),?\s*)+", re.I)
_LOCATOR = re.compile(rf"[,，:：]?\s*(?<![a-z]){LOCATOR}.*|(?<=\d)[:：] ?\d{{1,4}}(?:{_DASH}\d{{1,4}})?$", re.I)
# GB/T 7714 sets the page right after the bracket.
_PAGES_AFTER = re.compile(rf"[\d⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,4}}(?:(?:{_DASH}|⁻)[\d⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,4}})?(?=[。，；])")
_ITEM = re.compile(rf"(\d{{1,3}})(?:\s*(?:{_DASH}{{1,2}}|to)\s*(\d{{1,3}}))?")
_LISTING = r"\d[\d\s,–-]{0,60}"
_SUPERSCRIPT = re.compile(
    r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:(?:[,，˒] ?|[⁻–-])[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*|⁽([⁰¹²³⁴⁵⁶⁷⁸⁹,˒⁻–-]+)⁾"
    rf"|<sup>\(?({_LISTING})\)?</sup>|\^({_LISTING})\^|\^\{{({_LISTING})\}}"
)
_CIRCLED = re.compile(rf"(?<=[{HAN}。”’》）])[①-⑳]+")
_PARENTHESES = re.compile(r"(?:(?<=[^\W\d]|[.)%。])|(?<=(?:19|20)\d\d)) ?([(（]([\d\s,，;–-]{1,60})[)）])")
_AVERAGE = re.compile(r"(?i:median|\bmean\b|\brange\b|quartile)|IQR|\bCI\b|中位|平均")
_BEFORE_AN_INTERVAL = re.compile(
    r"\b(?:(?:l(?:ie|ies|ying|ay)|values?|falls?|bounded|uniformly) in"
    r"|(?:scaled|normali[sz]ed|clipped|mapped) (?:in)?to|rang(?:e[sd]?|ing) (?:over|from|in)|scale (?:of|from)) $"
)
_UNIT = re.compile(r" ?(?:%|°|(?:mm|cm|km|kg|mg|ml|ms|Hz)\b)")


def bracket_markers(text: str) -> Iterator[Marker]:
    position = 0
    while match := _BRACKETS.search(text, position):
        inside, position = _LEAD_IN.sub("", match["inside"].strip()), match.end()
        parts = [(listed_numbers(_LOCATOR.sub("", part)), _LOCATOR.search(part)) for part in re.split("[;；]", inside)]
        keys = tuple(dict.fromkeys(key for numbers, _ in parts for key in numbers))
        if not all(numbers for numbers, _ in parts) or _is_mathematics(text, match.start(), match.end(), inside):
            continue
        pages = tuple(page for numbers, found in parts if found for page in cited_pages(numbers[-1:], found[0]))
        last = _RANGE_END.match(text, position) if len(keys) == 1 else None
        if last and (run := listed_numbers(f"{keys[0]}-{last[1]}")):
            keys, position = run, last.end()
        elif len(keys) == 1 and (after := _PAGES_AFTER.match(text, position)):
            pages, position = cited_pages(keys, lowered(after[0])), after.end()
        yield Marker(match.start(), position, keys, pages)


def superscript_markers(text: str) -> Iterator[Marker]:
    for match in _SUPERSCRIPT.finditer(text):
        before, after = text[max(0, match.start() - 30) : match.start()], text[match.end() : match.end() + 2]
        keys = listed_numbers(lowered(next(filter(None, match.groups()), match[0])))
        if keys and not _is_exponent(before, after, keys):
            yield Marker(match.start(), match.end(), keys)


def worded_markers(text: str) -> Iterator[Marker]:
    """ "See refs. 3-5"."""
    for match in re.finditer(rf"\b[Rr]efs?\. ?(\d{{1,3}}(?:(?:, ?| and |{_DASH})\d{{1,3}})*)(?![\w%]|\.\d)", text):
        if keys := listed_numbers(match[1]):
            yield Marker(*match.span(), keys)


def circled_markers(text: str, listed: Collection[str]) -> Iterator[Marker]:
    """A circled number also counts the items of a list, so it cites only a note that is there."""
    for match in _CIRCLED.finditer(text):
        keys = tuple(unicodedata.normalize("NFKC", mark) for mark in match[0])
        if all(key in listed for key in keys):
            yield Marker(*match.span(), keys)


def parenthesis_markers(text: str, listed: Collection[str]) -> Iterator[Marker]:
    """ "(1, 2)" also numbers steps and equations, so it cites only what a reference list holds."""
    for match in _PARENTHESES.finditer(text):
        keys, before = listed_numbers(match[2]), text[max(0, match.start() - 12) : match.start()]
        if (
            keys
            and not re.search(r"(?:\b(?:eqs?\.?|equations?|and|or|step)|式)$", before, re.I)
            and all(key in listed for key in keys)
        ):
            yield Marker(*match.span(1), keys)


def listed_numbers(listing: str, lowest: int = 1) -> tuple[str, ...]:
    """The numbers of "1, 3-5", or none if it is not such a list."""
    numbers: list[int] = []
    listing = unicodedata.normalize("NFKC", listing)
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
    cue = re.search(r"([A-Za-z]+|区间|范围)\)?(?: of| is| was|为|是|在)?[\s:：]*$", before)
    word, numbers = cue[1].lower() if cue else "", [int(number) for number in re.findall(r"\d+", inside)]
    if len(numbers) > 1 and word in word_set("citations", "array_cues"):
        return True
    if len(numbers) != 2 or _LOCATOR.search(inside):
        return False
    # A median or a mean, with the interval that holds it: "45 years [32-58]".
    middle = re.search(r"(?<![\w.-])(\d{1,3}(?:\.\d+)?) ?(?:%|years?|months?|weeks?|days?|h|min|岁|天)? ?$", before)
    averaged = _AVERAGE.search(text[max(0, start - 100) : start].rpartition(". ")[2])
    if (middle and averaged and numbers[0] <= float(middle[1]) <= numbers[1]) or _BEFORE_AN_INTERVAL.search(before):
        return True
    return bool(_UNIT.match(text, end)) or word in word_set("citations", "interval_cues")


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
