"""Fluency, the composite score, and the choice among candidates."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from engine.core.settings import WritingSettings
from engine.writing.checking import is_firm
from engine.writing.trace import Author, Candidate

_UNKNOWN_FLUENCY = 0.5


def scored(candidates: Sequence[Candidate], settings: WritingSettings) -> tuple[Candidate, ...]:
    """F is relative to the mean perplexity of all the candidates, so each new one moves the others'."""
    perplexities = [candidate.perplexity for candidate in candidates if candidate.perplexity]

    weight = settings.evidence_weight

    def score(candidate: Candidate) -> Candidate:
        mean = fmean(perplexities) if perplexities else 0
        fluency = mean / (mean + candidate.perplexity) if candidate.perplexity else _UNKNOWN_FLUENCY
        scores = [claim.score for claim in candidate.claims if claim.score is not None]
        claim_score = fmean(scores) if scores else None
        composite = fluency if claim_score is None else weight * claim_score + (1 - weight) * fluency
        allowance = settings.own_words * (candidate.author is Author.MODEL)
        return replace(candidate, claim_score=claim_score, fluency=fluency, composite=composite, allowance=allowance)

    return tuple(map(score, candidates))


def is_sound(candidate: Candidate) -> bool:
    return bool(candidate.claims) and all(map(is_firm, candidate.claims))


def best(candidates: Sequence[Candidate], places: Sequence[int]) -> int | None:
    """The best of these places. A candidate with no claim is never chosen, and a thin one only for want of others."""

    def standing(place: int) -> tuple[bool, float]:
        candidate = candidates[place]
        return not candidate.too_thin, candidate.composite + candidate.allowance

    return max((place for place in places if candidates[place].claims), key=standing, default=None)
