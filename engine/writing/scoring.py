"""Fluency, the composite score, and the choice among candidates."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from engine.core.settings import WritingSettings
from engine.writing.checking import is_firm
from engine.writing.trace import Author, Candidate

_UNKNOWN_FLUENCY = 0.5


def scored(candidates: Sequence[Candidate], evidence_weight: float) -> tuple[Candidate, ...]:
    """F is relative to the mean perplexity of all the candidates, so each new one moves the others'."""
    perplexities = [candidate.perplexity for candidate in candidates if candidate.perplexity]

    def score(candidate: Candidate) -> Candidate:
        mean = fmean(perplexities) if perplexities else 0
        fluency = mean / (mean + candidate.perplexity) if candidate.perplexity else _UNKNOWN_FLUENCY
        scores = [claim.score for claim in candidate.claims if claim.score is not None]
        claim_score = fmean(scores) if scores else None
        composite = fluency if claim_score is None else evidence_weight * claim_score + (1 - evidence_weight) * fluency
        return replace(candidate, claim_score=claim_score, fluency=fluency, composite=composite)

    return tuple(map(score, candidates))


def is_sound(candidate: Candidate) -> bool:
    return bool(candidate.claims) and all(map(is_firm, candidate.claims))


def best(candidates: Sequence[Candidate], places: Sequence[int], settings: WritingSettings) -> int | None:
    """The best of these places. A copied sentence is certain by construction, hence the allowance for a model's."""

    def standing(place: int) -> tuple[bool, float]:
        candidate = candidates[place]
        allowance = settings.own_words * (candidate.author is Author.MODEL)
        return not candidate.too_thin, candidate.composite + allowance

    return max((place for place in places if candidates[place].claims), key=standing, default=None)
