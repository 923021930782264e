"""From a model's logits and plain measures of overlap to a belief. `benchmarks/fit_judge.py` fits the weights."""

import json
import math
from collections.abc import Mapping
from functools import cache

import numpy as np

from engine.audit.retrieval import Evidence
from engine.core.judgement import Judgement
from engine.core.paths import ASSETS
from engine.matching.index import distinct_keywords
from engine.models.memo import Rows
from engine.text.words import is_chinese

WEIGHTS_FILE = ASSETS / "judge.json"
_SHORT, _LONG = 4, 20
"""A claim's keywords. The model is sure-footed on a short claim, and calls most long ones neutral."""

Signals = dict[str, float]


def aligned_signals(claim: str, evidence: Evidence, logits: Rows) -> Signals:
    """Each signal twice, shared out between a short claim's weights and a long one's."""
    entailment, contradiction, neutral = map(float, logits)
    signals = {
        "entailment": entailment - float(np.logaddexp(contradiction, neutral)),
        "objection": max(contradiction - max(entailment, neutral), 0.0),
        **_overlap(claim, evidence),
    }
    length = min(max(len(distinct_keywords(claim)), _SHORT), _LONG)
    long = math.log(length / _SHORT) / math.log(_LONG / _SHORT)
    shares = {"short": 1 - long, "long": long}
    return {f"{kind}_{name}": share * value for kind, share in shares.items() for name, value in signals.items()}


def contradict_signals(claim: str, evidence: Evidence, logits: Rows) -> Signals:
    """For a claim that is not aligned: is it contradicted, or merely not spoken of?"""
    return {"contradiction": float(logits[1] - logits[2]), **_overlap(claim, evidence)}


def _overlap(claim: str, evidence: Evidence) -> Signals:
    # A translation shares no keywords.
    coverage = evidence.coverage if is_chinese(claim) == is_chinese(evidence.premise) else evidence.similarity
    return {"coverage": coverage, "similarity": evidence.similarity, "bias": 1.0}


def belief(claim: str, evidence: Evidence, logits: Rows) -> Judgement:
    aligned = _logistic(_weights()["aligned"], aligned_signals(claim, evidence, logits))
    against = _logistic(_weights()["contradict"], contradict_signals(claim, evidence, logits))
    return Judgement(aligned, (1 - aligned) * against, (1 - aligned) * (1 - against), int(logits.argmax()) == 0)


def _logistic(weights: Mapping[str, float], signals: Signals) -> float:
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in signals.items())))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
