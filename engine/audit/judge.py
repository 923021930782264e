"""The judge: does this evidence back this claim, contradict it, or neither?"""

from engine.audit.belief import belief
from engine.audit.llm_judge import ruling
from engine.audit.retrieval import Evidence
from engine.core.judgement import Judgement
from engine.models import Readers
from engine.text.words import is_chinese

_DOUBTFUL_FROM, _DOUBTFUL_TO = 0.3, 0.75
_SECOND_SHARE = 2 / 3


def belief_needed(strictness: str) -> float:
    return {"lenient": 0.35, "balanced": 0.5, "strict": 0.7}[strictness]


class Judge:
    """A `careful` judge puts a doubtful English claim to the second, larger model too, and any to a chosen LLM."""

    def __init__(self, models: Readers, *, careful: bool) -> None:
        self._models, self._careful = models, careful

    def __call__(self, claim: str, evidence: Evidence) -> Judgement:
        local = self._locally(claim, evidence)
        return ruling(self._models.judge, claim, evidence, local) if self._careful and self._models.judge else local

    def _locally(self, claim: str, evidence: Evidence) -> Judgement:
        pair = evidence.premise, claim
        chinese = any(map(is_chinese, pair))
        logits = self._models.entail([pair], chinese)[0]
        first = belief(claim, evidence, logits)
        if chinese or not self._careful or not _DOUBTFUL_FROM < first.aligned < _DOUBTFUL_TO:
            return first
        second = self._models.reconsider([pair])
        if second is None:
            return first
        return belief(claim, evidence, logits + _SECOND_SHARE * (second[0] - logits))
