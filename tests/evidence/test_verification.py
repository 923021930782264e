from dataclasses import replace

import pytest

from engine.documents import read_text
from engine.evidence.events import event_of
from engine.evidence.extraction import propose
from engine.evidence.relation import Polarity
from engine.evidence.verification import verify
from tests.support.models import ENTAILS, ScriptedModels


def altered(sentence, change):
    [relation] = propose("paper", read_text(sentence))
    return relation, replace(relation, finding=change(relation.finding))


@pytest.mark.parametrize(
    "change",
    [lambda f: replace(f, head=f.tail, tail=f.head), lambda f: replace(f, tail=event_of("potholes"))],
    ids=["swapped roles", "absent event"],
)
def test_the_sentence_overrules_a_model_that_agrees_to_anything(change):
    assert verify(altered("Road salt causes corrosion.", change), ScriptedModels(lambda *_: ENTAILS)) == [True, False]


@pytest.mark.parametrize("sentence", ["Zinc coating reduced corrosion.", "镀锌减少了桥梁腐蚀。"])
def test_real_models_refuse_the_wrong_direction(sentence, real_models):
    pair = altered(sentence, lambda f: replace(f, stance=replace(f.stance, polarity=Polarity.POSITIVE)))
    assert verify(pair, real_models) == [True, False]
