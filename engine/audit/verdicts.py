"""From a reading to a verdict, its reason and its score."""

from collections.abc import Sequence
from dataclasses import replace

from engine.audit.alignment import Reading
from engine.audit.quotations import misquoted
from engine.audit.report import Pair, Verdict
from engine.audit.tables import Lookup
from engine.core.judgement import Judgement
from engine.evidence.graph import conflict
from engine.evidence.relation import Commitment, Polarity, Stance
from engine.evidence.scope import wider_scope
from engine.evidence.softening import soften
from engine.evidence.survey import Lead
from engine.matching.index import SourceIndex

# Not fitted: the data has too few such cases.
_RULE_CONFIDENCE = 0.8
_TABLE_CONFIDENCE = 0.7
_SAME_SUBJECT = 0.4

_SHARES = {
    (Verdict.SUPPORTED, None): 1.0,
    (Verdict.UNDERSTATED, None): 0.7,
    (Verdict.OVERSTATED, "strength"): -0.5,
    (Verdict.OVERSTATED, "temporal_as_causal"): -0.75,
}
_SAYS = {
    Commitment.PRECEDES: "that one came before the other",
    Commitment.ASSOCIATED: "an association",
    Commitment.POSSIBLE: "a possible effect",
    Commitment.CONTRIBUTES: "a contribution",
    Commitment.CAUSES: "a cause",
}

Ruling = tuple[Verdict, str | None, str, float]
"""The verdict, its reason, the explanation and the confidence."""


def score(verdict: Verdict, reason: str | None, weight: float) -> float:
    """`weight` is q x c. A claim that says too much loses more than one that says too little."""
    return weight * (-1.0 if verdict is Verdict.CONTRADICTED else _SHARES.get((verdict, reason), 0.0))


def pair_of(wording: str, reading: Reading, sources: Sequence[SourceIndex], needed: float) -> Pair:
    """`needed` is the belief in a claim that passes it."""
    verdict, reason, explanation, confidence = _rule(wording, reading, sources, needed)
    name = " + ".join(source.id for source in sources)
    if reason == "no_evidence" and any(source.document.abstract_only for source in sources):
        why = "Only the abstract of this work is here, and it does not say this. Add the full text."
        return Pair(name, Verdict.UNCHECKED, "abstract_only", why)
    differs = verdict in (Verdict.OVERSTATED, Verdict.UNDERSTATED)
    source_stance = reading.strength.source if differs else None
    caveats = _warnings(reading) if differs or verdict.passes else ()
    return Pair(
        name,
        verdict,
        reason,
        explanation,
        score(verdict, reason, confidence * reading.consensus if reason == "number" else reading.weight),
        confidence,
        tuple(dict.fromkeys(excerpt.passage for excerpt in reading.evidence.excerpts)),
        basis="edge" if reading.edge and reading.edge.kept else "text",
        edge=reading.edge.key if reading.edge else None,
        consensus=reading.consensus,
        claim_stance=reading.strength.claim if differs else None,
        source_stance=source_stance,
        softened=soften(wording, source_stance.commitment) if source_stance and not verdict.passes else None,
        warnings=tuple(filter(None, [*caveats, reading.judgement.warning])),
        entailed=reading.judgement.entailed,
        figures=reading.figures.conflict,
    )


def reversed_pair(pair: Pair, lead: Lead) -> Pair:
    finding = lead.relation.finding
    return replace(
        Pair(pair.source, Verdict.CONTRADICTED, "direction", ""),
        explanation=f"The source has it the other way round: from “{finding.head.words}” to “{finding.tail.words}”.",
        score=score(Verdict.CONTRADICTED, "direction", _RULE_CONFIDENCE * lead.edge.consensus),
        confidence=_RULE_CONFIDENCE,
        evidence=(lead.relation.passage,),
        basis="edge" if lead.edge.kept else "text",
        edge=lead.edge.key,
        consensus=lead.edge.consensus,
    )


def table_pair(wording: str, reading: Reading, source: SourceIndex, lookup: Lookup, needed: float) -> Pair | None:
    """None where the table settles nothing."""
    if lookup.conflict:
        why = f"The claim gives {lookup.conflict[0]}. {lookup.in_words}"
        weight = score(Verdict.CONTRADICTED, "number", _TABLE_CONFIDENCE * reading.consensus)
        evidence = (lookup.cells[0].passage,)
        pair = Pair(source.id, Verdict.CONTRADICTED, "number", why, weight, _TABLE_CONFIDENCE, evidence, "text")
        return replace(pair, consensus=reading.consensus, figures=lookup.conflict)
    pair = pair_of(wording, reading, [source], needed)
    # Where the claim has its own words for the column, shared words are not enough.
    if (pair.verdict.passes or pair.verdict is Verdict.OVERSTATED) and (lookup.names_columns or pair.entailed):
        return replace(pair, explanation=f"{pair.explanation} {lookup.in_words}")
    return None


def _rule(wording: str, reading: Reading, sources: Sequence[SourceIndex], needed: float) -> Ruling:
    judgement, figures = reading.judgement, reading.figures
    if figures.conflict:
        why = "The claim gives {}, but the source gives {}.".format(*figures.conflict)
        return Verdict.CONTRADICTED, "number", why, max(_RULE_CONFIDENCE, judgement.contradict)

    whole_text = " ".join(source.document.text for source in sources)
    if reading.evidence.is_on_the_point and (scope := wider_scope(wording, reading.evidence.premise, whole_text)):
        why = "The claim speaks of “{}”, but the evidence of “{}”.".format(*scope)
        return Verdict.UNSUPPORTED, "scope", why, _RULE_CONFIDENCE
    if reading.absent:
        return (
            Verdict.UNSUPPORTED,
            "no_evidence",
            f"The source does not speak of “{reading.absent}”.",
            judgement.neutral,
        )
    if judgement.aligned < needed and not _says_more_of_the_same(reading):
        return _not_aligned(judgement, reading.strength.claim, reading.strength.source)

    if figures.missing:
        why = f"The source speaks of this, but does not give {' or '.join(figures.missing)}."
        return Verdict.UNSUPPORTED, "no_evidence", why, max(0.5, 1 - judgement.aligned)
    if quotation := misquoted(wording, [sentence.wording for source in sources for sentence in source.sentences]):
        return Verdict.UNSUPPORTED, "quotation", f"The words “{quotation}” are not in the source.", _RULE_CONFIDENCE

    claim, source = reading.strength.claim, reading.strength.source
    if claim and source and reading.strength.is_stronger:
        reason = "temporal_as_causal" if source.commitment is Commitment.PRECEDES else "strength"
        why = f"The claim states {_SAYS[claim.commitment]}, but the source reports only {_SAYS[source.commitment]}."
        return Verdict.OVERSTATED, reason, why, max(0.5, judgement.aligned * _RULE_CONFIDENCE)
    if reading.strength.is_weaker:
        return Verdict.UNDERSTATED, None, "The source says this, and more firmly than the claim.", judgement.aligned
    why = "The source says this." if judgement.entailed else "The source appears to back this."
    return Verdict.SUPPORTED, None, why, judgement.aligned


def _says_more_of_the_same(reading: Reading) -> bool:
    """An overstatement fails either way, so it needs no more than a shared subject and no conflict."""
    judgement, claim, source = reading.judgement, reading.strength.claim, reading.strength.source
    if not (claim and source and reading.strength.is_stronger):
        return False
    if reading.edge:
        return judgement.contradict < 0.5 and not conflict(claim, source)
    # With no events matched, opposite cues prove nothing: "lowers the risk" may retell "improves survival".
    return reading.evidence.similarity >= _SAME_SUBJECT and judgement.contradict < judgement.neutral


def _not_aligned(judgement: Judgement, claim: Stance | None, source: Stance | None) -> Ruling:
    if judgement.contradict <= judgement.neutral:
        why = "The judge found no passage of the source that says this."
        return Verdict.UNSUPPORTED, "no_evidence", why, judgement.neutral
    if not (claim and source and conflict(claim, source)):
        reason, why = "other", "The source says otherwise."
    elif source.polarity is Polarity.NONE:
        reason, why = "null_result", "The claim states an effect, but the source reports none."
    elif claim.polarity is Polarity.NONE:
        reason, why = "polarity", "The claim denies an effect that the source reports."
    else:
        reason, why = "polarity", "The source reports an effect in the opposite direction."
    return Verdict.CONTRADICTED, reason, why, judgement.contradict


def _warnings(reading: Reading) -> tuple[str, ...]:
    warnings = []
    if not reading.judgement.entailed:
        warnings.append("No passage says all of this in so many words. Read the quotation before you rely on it.")
    if reading.second_hand:
        warnings.append("The source quotes this from another work. Consider citing the original.")
    if reading.figures.unconfirmed:
        warnings.append(f"The source does not give “{'” or “'.join(reading.figures.unconfirmed)}” in so many words.")
    if reading.edge and reading.edge.agreement < 1:
        warnings.append("Another of the draft's sources disagrees on this.")
    return tuple(warnings)
