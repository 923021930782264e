"""From measured candidates to citations: the weights, the threshold and the two gates. No model runs here."""

from engine.core.settings import GateSettings, MatchingSettings
from engine.matching.threshold import threshold_steps
from engine.matching.trace import Candidate, Features, Match, Measured, Outcome, Scored
from engine.matching.weights import weight_steps


def decide(sentence: Measured, settings: MatchingSettings) -> Match:
    """Rank the candidates, and say of each why it is cited or what stopped it."""
    # Across languages two features are always 0, which would distort the statistics.
    comparable = [candidate for candidate in sentence.candidates if not candidate.cross_language]
    weighting = weight_steps([candidate.features for candidate in comparable], settings.weights)
    weights = weighting[-1].weights
    path = threshold_steps([_parts(candidate, weights).total for candidate in comparable], settings.threshold)

    ranked: list[Scored] = []
    for candidate in sorted(sentence.candidates, key=lambda c: -_parts(c, weights).total):
        parts = _parts(candidate, weights)
        threshold = settings.threshold.cross_language if candidate.cross_language else path[-1].threshold
        if parts.total < threshold:
            outcome = Outcome.BELOW_THRESHOLD
            why = f"Its score of {parts.total:.2f} is under the threshold of {threshold:.2f}."
        else:
            outcome, why = _through_gates(candidate, parts.total, ranked, sentence, settings.gates)
        fixed_cosine_cites = candidate.features.semantic >= settings.fixed_cosine
        ranked.append(Scored(candidate, parts, threshold, outcome, why, fixed_cosine_cites))
    return Match(sentence, weighting, path, tuple(ranked))


def _parts(candidate: Candidate, weights: Features) -> Features:
    values = candidate.features
    if candidate.cross_language:
        return Features(values.semantic, 0.0, 0.0)
    return Features(
        weights.semantic * values.semantic, weights.keyword * values.keyword, weights.lexical * values.lexical
    )


def _through_gates(
    candidate: Candidate, score: float, above: list[Scored], sentence: Measured, gates: GateSettings
) -> tuple[Outcome, str]:
    matches = [other for other in above if other.outcome is not Outcome.BELOW_THRESHOLD]
    if any(other.candidate.passage.source == candidate.passage.source for other in matches):
        return Outcome.SAME_SOURCE, "A better passage speaks for this source."

    kept = [other for other in matches if other.outcome in (Outcome.CITED, Outcome.NOT_YET_JUDGED)]
    # Scores across languages are on another scale, so each kind has its own best.
    rivals = [other for other in matches if other.candidate.cross_language == candidate.cross_language]
    admitted = "It reaches the threshold"
    if gates.use_margin and rivals and score < (1 - gates.margin) * rivals[0].score:
        covered = {word for other in [rivals[0], *kept] for word in other.candidate.covers}
        added = len(set(candidate.covers) - covered) / max(len(sentence.keywords), 1)
        if added == 0 or added < gates.new_coverage:
            behind = 1 - score / rivals[0].score
            return Outcome.OUTSIDE_MARGIN, f"It is {behind:.0%} behind the best match, and adds little to it."
        admitted = "It covers a part of the sentence that the best match does not"
    if len(kept) >= gates.max_sources:
        return Outcome.TOO_MANY_SOURCES, "The sentence has as many sources as it may cite."
    if not gates.use_support:
        return Outcome.CITED, f"{admitted}."

    judgement = candidate.judgement
    if judgement is None:
        return Outcome.NOT_YET_JUDGED, f"{admitted}, but the judge has not read it yet."
    if judgement.contradict > max(judgement.aligned, judgement.neutral):
        return Outcome.CONTRADICTS, "It is similar, but it says otherwise."
    if judgement.aligned < gates.min_support:
        return Outcome.NO_SUPPORT, f"It is similar, but the judge gives its support only {judgement.aligned:.0%}."
    return Outcome.CITED, f"{admitted}, and the judge finds support in it."
