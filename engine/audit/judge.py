"""The judge: does this evidence back this claim, contradict it, or neither?"""

from collections.abc import Sequence

import numpy as np

from engine.audit.retrieval import Evidence
from engine.core.judgement import Judgement
from engine.models import Entailer
from engine.text.words import is_chinese


def judge(questions: Sequence[tuple[str, Evidence]], model: Entailer) -> list[Judgement]:
    pairs = [(evidence.premise, claim) for claim, evidence in questions]
    logits = np.zeros((len(pairs), 3))
    for multilingual in (False, True):
        if places := [at for at, pair in enumerate(pairs) if any(map(is_chinese, pair)) == multilingual]:
            logits[places] = model.entail([pairs[at] for at in places], multilingual)
    odds = np.exp(logits)
    return [Judgement(*map(float, row / row.sum())) for row in odds]
