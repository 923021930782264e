"""What a publisher prints around a paper: running heads, page numbers, notices, bylines and affiliations."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from engine.core.lexicons import lexicon
from engine.documents.pdf.boxes import Box
from engine.documents.pdf.lines import Line
from engine.documents.pdf.signs import is_prose
from engine.text.vocabulary import word_set

_PAGE_NUMBER = re.compile(r"\W*(?:page |第)?\d{1,5}(?: ?(?:of|/) ?\d+)?页?\W*", re.I)


def running_lines(lines: Sequence[Line]) -> set[Line]:
    """Page numbers, and lines in a margin that come back at the same height on other pages."""
    alike: defaultdict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if line.marginal or line.sideways:
            alike[re.sub(r"[\W\d]", "", line.text)].append(line)
    running = set()
    for letters, group in alike.items():
        pages: defaultdict[int, set[int]] = defaultdict(set)
        for line in group:
            for step in (-1, 0, 1):
                pages[round(line.baseline / 2) + step].add(line.page)
        needed = 2 if lines[-1].page < 6 or len(letters) > 20 else 3
        for line in group:
            repeats = len(pages[round(line.baseline / 2)]) >= needed and len(letters) > 1
            if repeats or (line.marginal and _PAGE_NUMBER.fullmatch(line.text)):
                running.add(line)
    return running


def has_notice(box: Box) -> bool:
    return _notices()[1].search(box.text) is not None


def is_notice(box: Box) -> bool:
    openings, _ = _notices()
    opens = openings.match(box.text) and not re.match("[a-z]+ [a-z]", box.text)
    return bool(opens or (len(box.text) < 1000 and has_notice(box)))


def is_affiliation(box: Box) -> bool:
    lowered = box.text.lower()
    named = any(word in lowered for word in word_set("structure", "affiliations"))
    return named and not is_prose(box) and not box.text.endswith("。") and len(re.findall("[,，]", lowered)) > 1


def is_byline(box: Box) -> bool:
    """Names or places, each with the raised number that ties them together."""
    return len(re.findall("[¹²³⁴⁵⁶⁷⁸⁹]+", box.text)) > max(1, len(box.text) / 35) and not re.search(
        r"。|[a-z]{3}\.", box.text
    )


@cache
def _notices() -> tuple[re.Pattern[str], re.Pattern[str]]:
    openings, anywhere = ("|".join(lexicon("structure")[key]) for key in ("notice_openings", "notices"))
    return re.compile(openings, re.I), re.compile(anywhere, re.I)
