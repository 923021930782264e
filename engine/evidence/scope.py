"""Telling when a claim is about others than its evidence: mice told as people, or children as adults."""

import re
from collections import Counter

from engine.core.lexicons import lexicon
from engine.evidence.patterns import Patterns
from engine.text.words import simplified

_SCOPE = Patterns("scope")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
# A long animal study mentions patients in its introduction.
_DOMINANCE = 4


def wider_scope(claim: str, evidence: str, source_text: str) -> tuple[str, str] | None:
    """The claim's words for whom it is about and the source's, where they plainly differ. In doubt, None."""
    claim, evidence, source_text = simplified(claim), simplified(evidence), simplified(source_text)
    people = _SCOPE("<humans>").search(claim)
    if people and not _laboratory(claim) and not _people(evidence):
        in_source = _laboratory(source_text)
        only_laboratory = len(in_source) > _DOMINANCE * len(_people(source_text))
        stated = _laboratory(evidence)
        if stated and len(in_source) >= len(_people(source_text)):
            return people[0], stated[0]
        if only_laboratory:
            return people[0], Counter(in_source).most_common(1)[0][0]
    for kind in ("species", "ages", "sexes"):
        claimed, shown = _groups(kind, claim), _groups(kind, evidence)
        if claimed and shown and not claimed.keys() & (shown.keys() | _groups(kind, source_text).keys()):
            return next(iter(claimed.values())), next(iter(shown.values()))
    return None


def _groups(kind: str, text: str) -> dict[str, str]:
    matches = {group: _SCOPE(pattern).search(text) for group, pattern in lexicon("scope")[kind].items()}
    return {group: match[0] for group, match in matches.items() if match}


def _laboratory(text: str) -> list[str]:
    return _SCOPE("|".join([*lexicon("scope")["species"].values(), "<laboratory>"])).findall(text)


def _people(text: str) -> list[str]:
    """The mentions of people, but for those such as "we did not study people"."""
    mentions: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        for mention in _SCOPE("<humans>|<human_study>").finditer(sentence):
            if not _SCOPE("<disclaimer>").search(sentence):
                mentions.append(mention[0])
    return mentions
