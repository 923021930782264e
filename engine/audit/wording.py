"""What a sentence of a draft asserts, if anything."""

import re
from functools import cache

from engine.core.lexicons import lexicon
from engine.text.words import folded, keywords, simplified

_FEWEST_KEYWORDS = 2


@cache
def _signpost() -> re.Pattern[str]:
    return re.compile("|".join(lexicon("claims")["signposts"]), re.I)


@cache
def _frames() -> list[re.Pattern[str]]:
    words = lexicon("claims")
    free = rf"(?:(?!\b(?:{words['doubts']}|that)\b)[^;])"
    reported = rf"^{free}{{0,140}}?\b(?:{words['reporters']})\b{free}{{0,140}}?\b(?:{words['reporting_verbs']}) that,? "
    patterns = [words["connectives"], reported, *words["frames"], words["connectives"]]
    return [re.compile(pattern, re.I) for pattern in patterns]


def is_checkable(wording: str) -> bool:
    """Whether a sentence states something that a source could back. In doubt, it does."""
    asks_or_introduces = folded(wording).endswith(("?", ":"))
    too_short = len(keywords(wording)) < _FEWEST_KEYWORDS
    return not (asks_or_introduces or too_short or _signpost().search(simplified(wording)))


def without_connective(wording: str) -> str:
    return _frames()[0].sub("", wording, count=1)


def opening_frame(wording: str) -> str:
    """The words before the assertion, such as "However, Kim found that"."""
    return wording[: max(wording.lower().find(assertion(wording).lower()[:20]), 0)]


def assertion(wording: str) -> str:
    """The wording without its opening connective, and without who reported it."""
    text = simplified(wording)
    for frame in _frames():
        shorter = frame.sub("", text, count=1)
        if len(keywords(shorter)) >= _FEWEST_KEYWORDS:
            text = shorter
    first_word = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first_word.islower() else text
