"""Cutting the noun phrases on either side of a Chinese cue."""

import re

from engine.evidence.patterns import Patterns
from engine.text.vocabulary import word_set

CUES = Patterns("chinese_cues")
# In the word segmenter's tags: prepositions, conjunctions, aspect particles and modal particles.
_CLAUSE_TAGS = {"p", "c", "ul", "uz", "ug", "uv", "y"}


def subject_of(text: str) -> str:
    """The subject that ends the text, without what reports or joins it, or the means that follow it."""
    text = CUES("<connective>").sub("", CUES("<reporting>").sub("", text.strip()))
    return re.split("(?<=..)(?:可以?|能够?)?通过", text)[0]


def listed(text: str) -> list[str]:
    """The coordinated phrases, each without the people whose it is: 患者的空腹血糖 is about 空腹血糖.

    One clause among them shows that the list was cut in the wrong places, so then there are none.
    """
    parts = (CUES("<owner>").sub("", part).strip(' “”"「」') for part in CUES("<coordinator>").split(text))
    phrases = [part for part in parts if part]
    return [] if any(map(_is_clause, phrases)) else phrases


def _is_clause(phrase: str) -> bool:
    import rjieba

    words: list[tuple[str, str]] = rjieba.tag(phrase)
    if any(tag in _CLAUSE_TAGS or word in word_set("chinese_cues", "clause_words") for word, tag in words):
        return True
    return CUES("<loose_end>").search(phrase) is not None
