"""Choosing the few sentences of a source that the judge should read for a claim."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from engine.core.document import Passage
from engine.core.lexicons import lexicon
from engine.matching.index import SourceIndex, distinct_keywords
from engine.matching.passages import Excerpt
from engine.text.abbreviations import abbreviations
from engine.text.words import keywords, length_in_words, simplified

_WORD_BUDGET = 130
_AIM_PENALTY = 0.1
_QUESTION_PENALTY = 1.0
_NOVELTY_WEIGHT = 0.7
_NEIGHBOUR_BONUS = 0.05
_ON_THE_POINT = 0.6


@dataclass(frozen=True, slots=True)
class Evidence:
    """What was picked for one claim from one source, best first."""

    excerpts: tuple[Excerpt, ...]
    similarity: float
    """The cosine of the claim and the excerpts together."""
    coverage: float
    """The share of the claim's keywords that the excerpts have."""
    relevance: float
    """That of the first excerpt, for ranking."""

    @property
    def is_on_the_point(self) -> bool:
        return self.similarity >= _ON_THE_POINT

    @property
    def second_hand(self) -> bool:
        return self.excerpts[0].cites

    @property
    def premise(self) -> str:
        in_order = sorted(self.excerpts, key=lambda excerpt: (excerpt.passage.source, excerpt.passage.start))
        return " ".join(excerpt.wording for excerpt in in_order)


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(lexicon("sources")[kind]), re.I)


def gather(
    claim: str, source: SourceIndex, most: int, within: Passage | None = None, pages: Collection[int] = ()
) -> Evidence:
    """The best sentence (of the passage `within`, if given), then those that best cover what is still missing.

    With `pages`, all are from those pages, if any sentence is.
    """
    wanted = distinct_keywords(claim)
    long_forms = {
        short: f"{long} ({short})" if short in claim else long
        for short, long in abbreviations(source.document.text).items()
        if (short not in claim or f"({short})" in claim) and set(keywords(long)) <= set(wanted)
    }
    authors = _pattern("authors").match(claim)
    sentences = [_as_read(sentence, long_forms, authors["who"] if authors else None) for sentence in source.sentences]
    has = [set(wanted).intersection(keywords(sentence.wording)) for sentence in sentences]
    rarity = {word: source.keyword_index.rarity(word) for word in wanted}

    def share(words: set[str]) -> float:
        return sum(rarity[word] for word in sorted(words)) / (sum(rarity.values()) or 1)

    query, vectors = source.vectors(claim)
    relevance = [
        0.6 * cosine + 0.4 * share(words) - _penalty(sentence.wording, claim)
        for cosine, words, sentence in zip(vectors @ query, has, sentences, strict=True)
    ]
    places = sorted(range(len(sentences)), key=lambda at: -relevance[at])
    places = [at for at in places if sentences[at].passage.page in pages] or places
    first = next(at for at in places if not within or within.start <= sentences[at].passage.start < within.end)
    chosen, covered = [first], set(has[first])
    while len(chosen) < most:
        room = _WORD_BUDGET - sum(length_in_words(sentences[at].wording) for at in chosen)
        gains = {
            at: relevance[at] + _NOVELTY_WEIGHT * share(has[at] - covered) + _NEIGHBOUR_BONUS * (abs(at - first) == 1)
            for at in places[:30]
            if at not in chosen and relevance[at] > 0 and length_in_words(sentences[at].wording) <= room
        }
        if not gains:
            break
        chosen.append(max(gains, key=gains.__getitem__))
        covered |= has[chosen[-1]]
    together = vectors[chosen].sum(axis=0)
    return Evidence(
        tuple(sentences[at] for at in chosen),
        similarity=max(float(together @ query / np.linalg.norm(together)), float(vectors[first] @ query)),
        coverage=len(covered) / max(len(wanted), 1),
        relevance=float(relevance[first]),
    )


def joined(claim: str, parts: Sequence[Evidence]) -> Evidence:
    """The evidence of several sources as one, without the parts that add nothing to better ones."""
    wanted = set(distinct_keywords(claim))
    ranked = sorted(parts, key=lambda part: -part.relevance)
    excerpts: list[Excerpt] = []
    covered: set[str] = set()
    for excerpt in (excerpt for part in ranked for excerpt in part.excerpts):
        has = wanted.intersection(keywords(excerpt.wording))
        if len(excerpts) < 2 or not has <= covered:
            excerpts.append(excerpt)
            covered |= has
    coverage = len(covered) / max(len(wanted), 1)
    return replace(ranked[0], excerpts=tuple(excerpts), coverage=coverage)


def _as_read(sentence: Excerpt, long_forms: dict[str, str], authors: str | None) -> Excerpt:
    """The sentence in the claim's terms: simplified Chinese, long forms, and "the trial" or the like for "we"."""
    wording = simplified(sentence.wording)
    if authors:
        wording = re.sub(r"\b([Ww])e\b", lambda we: f"{'The' if we[1] == 'W' else 'the'} {authors}", wording, count=1)
    for short, long in long_forms.items():
        if short in wording and long.removesuffix(f" ({short})").lower() not in wording.lower():
            wording = re.sub(rf"(?<![\w(-]){re.escape(short)}s?\b", long.replace("\\", ""), wording, count=1)
    return replace(sentence, wording=wording)


def _penalty(sentence: str, claim: str) -> float:
    """Aims and questions are poor evidence, except for a claim about what was asked."""
    for kind, penalty in (("questions", _QUESTION_PENALTY), ("aims", _AIM_PENALTY)):
        if _matches(kind, sentence) and not _matches(kind, claim):
            return penalty
    return 0.0


@lru_cache(maxsize=100_000)
def _matches(kind: str, wording: str) -> bool:
    return _pattern(kind).search(wording) is not None
