"""The judge: does this evidence back this claim, contradict it, or neither?"""

import numpy as np

from engine.audit.retrieval import Evidence
from engine.core.judgement import Judgement
from engine.models import Entailer
from engine.text.words import is_chinese


def belief_needed(strictness: str) -> float:
    return {"lenient": 0.35, "balanced": 0.5, "strict": 0.75}[strictness]


class Judge:
    def __init__(self, model: Entailer) -> None:
        self._model = model

    def __call__(self, claim: str, evidence: Evidence) -> Judgement:
        pair = evidence.premise, claim
        odds = np.exp(self._model.entail([pair], any(map(is_chinese, pair)))[0])
        return Judgement(*map(float, odds / odds.sum()))
