"""Comparing how strongly a claim and its evidence commit."""

from dataclasses import dataclass

from engine.audit.retrieval import Evidence
from engine.evidence.relation import Commitment, Polarity, Stance
from engine.evidence.stance import stance_of, stances_of
from engine.evidence.survey import Lead
from engine.text.words import keywords


@dataclass(frozen=True, slots=True)
class Comparison:
    """Either stance is None where its wording has no cue. That is never held against the claim."""

    claim: Stance | None = None
    source: Stance | None = None

    @property
    def _lead(self) -> int:
        if not self.claim or not self.source or Polarity.NONE in (self.claim.polarity, self.source.polarity):
            return 0
        return self.claim.commitment.rank - self.source.commitment.rank

    @property
    def is_stronger(self) -> bool:
        # What comes before something is also associated with it.
        return self._lead > 0 and self.claim is not None and self.claim.commitment is not Commitment.ASSOCIATED

    @property
    def is_weaker(self) -> bool:
        return self._lead < 0


def compare_strength(wording: str, evidence: Evidence, lead: Lead | None) -> Comparison:
    if lead:
        return Comparison(lead.finding.stance, lead.relation.finding.stance)
    claim, wanted = stance_of(wording), set(keywords(wording))
    best, *others = (
        (Comparison(claim, _counterpart(claim, e.wording)), wanted.intersection(keywords(e.wording)))
        for e in evidence.excerpts
    )
    # A paper may word one finding twice, and a claim may rest on the firmer wording.
    if any(other.source and not other.is_stronger and has >= best[1] for other, has in others) and best[0].is_stronger:
        return Comparison(best[0].claim)
    return best[0]


def _counterpart(claim: Stance | None, sentence: str) -> Stance | None:
    """Of a sentence's findings, the one in the claim's own cue words, or else its main one."""
    cues = set(keywords(" ".join(claim.cues))) if claim else set()
    alike = (s for s in stances_of(sentence) if cues and cues <= set(keywords(" ".join(s.cues))))
    return next(alike, None) or stance_of(sentence, evidence=True)
