import re

import pytest

from engine.core.errors import ModelError
from engine.core.paths import APP_ROOT
from engine.council.merging import Merger
from tests.support.models import ENTAILS, NEUTRAL, ScriptedModels

PAIRS = [
    re.split(" ([=/]) ", line)
    for line in (APP_ROOT / "benchmarks" / "answer_pairs.txt").read_text(encoding="utf-8").splitlines()[1:]
]


def places(wordings, models, question="Which?"):
    return [at for _, at in Merger(question, (), models).place(wordings)]


class Credulous(ScriptedModels):
    """To it, everything means the same."""

    def embed(self, texts, multilingual):
        return super().embed(["same"] * len(texts), multilingual)


@pytest.mark.parametrize(
    "wordings",
    [
        ["USA", "the United States", "U.S.", "United States of America (USA)", "美国"],
        ["Lake Erie", "Erie", "ERIE"],
        ["WHO", "World Health Organisation"],
        ["Type II diabetes", "type 2 diabetes"],
        ["Reduced stress", "Stress reduction", "Lowers stress levels"],
        ["Ringo Starr (drums and vocals)", "Ringo Starr (drummer)", "Ringo Starr"],
    ],
)
def test_spelling_alone_joins(wordings):
    assert set(places(wordings, ScriptedModels(lambda *_: NEUTRAL), "Which are the Great Lakes?")) == {0}


@pytest.mark.parametrize(
    "wordings",
    [
        *(["type 1", "type 2"], ["Niger", "Nigeria"], ["Sudan", "South Sudan"], ["C", "C++", "C#"]),
        *(["Vitamin A", "Vitamin D"], ["Hypertension", "Hypotension"], ["尼日尔", "尼日利亚"], ["1 2", "12"]),
    ],
)
def test_look_alikes_stay_apart_whatever_the_models_say(wordings):
    assert places(wordings, Credulous(lambda *_: ENTAILS)) == list(range(len(wordings)))


def test_only_the_kind_that_is_asked_for_may_be_left_out():
    wordings = ["Kidney cancer", "Cancer", "Lyme disease", "Lyme"]
    assert places(wordings, ScriptedModels(), "Which diseases harm the kidneys?") == [0, 1, 2, 2]


def test_an_ambiguous_name_joins_neither():
    assert places(["Georgia (country)", "Georgia (state)", "Georgia"], ScriptedModels()) == [0, 1, 2]


def test_without_its_models_it_merges_by_spelling_and_says_so():
    class Offline(ScriptedModels):
        def embed(self, texts, multilingual):
            raise ModelError("No download.")

    merger = Merger("Which?", (), Offline())
    assert [at for _, at in merger.place(["USA", "Peru", "US"])] == [0, 1, 0]
    assert "spelling alone" in merger.warnings[0]


def test_the_real_models_join_synonyms_and_no_two_different_answers(real_models):
    joined = {(a, sign, b) for a, sign, b in PAIRS if places([a, b], real_models) == [0, 0]}
    assert {sign for _, sign, _ in joined} == {"="}
    assert {("Car", "=", "Automobile"), ("法国", "=", "France")} <= joined
