"""What is kept between audits, and that nothing kept is ever out of date."""

import pytest

from engine.audit.auditing import Auditor, audit_draft
from engine.audit.citing import match_draft
from engine.core.cache import Cache
from engine.core.errors import InferenceError
from engine.core.settings import Settings
from engine.documents import read_text
from tests.support.library import sources_of
from tests.support.models import ScriptedModels

DRAFT = "Green roofs retain rain [1]. Trees cool streets [2]. Bees like roofs."
TEXTS = ["Green roofs retain much rain.", "Trees do not cool streets.", "Wild bees like roofs."]


def cached_models():
    models = ScriptedModels()
    models.cache = Cache()
    return models


def audit(models, draft=DRAFT, texts=TEXTS, settings=None, links=None):
    return audit_draft(read_text(draft), sources_of(texts), models, Settings(**settings or {}), links)


@pytest.fixture
def judged(monkeypatch):
    texts, claim = [], Auditor.claim
    monkeypatch.setattr(Auditor, "claim", lambda self, *given: texts.append(given[1]) or claim(self, *given))
    return texts


def test_after_an_edit_only_that_sentence_is_judged(judged):
    audit(cached_models())
    judged.clear()
    edited = DRAFT.replace("retain rain", "retain a lot of snow")
    report = audit(cached_models(), edited)
    assert judged == ["Green roofs retain a lot of snow [1]."]
    assert report == audit(ScriptedModels(), edited)


@pytest.mark.parametrize(
    "change",
    [
        {"texts": ["Green roofs do not retain rain.", *TEXTS[1:]]},
        {"texts": TEXTS[:2]},
        {"texts": [*TEXTS, "Tall trees cool streets."]},
        {"links": {"1": "2", "2": "1"}},
        {"settings": {"graph": {"smoothing": 0.9}}},
        {"draft": "Green roofs retain rain [1]. Bees like roofs. Trees cool streets [3]."},
    ],
)
def test_a_change_gives_what_an_audit_with_no_cache_gives(change):
    first = audit(cached_models())
    assert audit(cached_models(), **change) == audit(ScriptedModels(), **change) != first


def test_a_verdict_that_a_failed_model_spoiled_is_not_kept():
    def failing(*_):
        models.usage.failures += 1
        raise InferenceError("Out of memory.")

    models = cached_models()
    models.entail = failing
    assert audit(models).claims[0].reason == "model_failed"
    assert audit(cached_models()).claims[0].verdict.passes


def test_matching_is_kept_and_follows_the_library():
    def matched(models, texts):
        return match_draft(read_text(DRAFT), sources_of(texts), models, Settings())

    first, again = matched(cached_models(), TEXTS), cached_models()
    assert matched(again, TEXTS) == first and not again.history
    assert matched(again, TEXTS[1:]) == matched(ScriptedModels(), TEXTS[1:]) != first
