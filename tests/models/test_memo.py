import numpy as np
import pytest

from engine.core.cache import Cache, Kind
from engine.core.errors import InferenceError
from engine.core.progress import silent
from engine.models.memo import Memo


class Counting:
    def __init__(self):
        self.batches = []

    def __call__(self, texts):
        self.batches.append(texts)
        return np.array([[len(text), 1] for text in texts])


def lengths(run, texts, model="a model"):
    return Memo(lambda: run, Cache(), Kind.EMBEDDINGS, model, 4)(texts, lambda *at: silent("", *at))[:, 0].tolist()


def test_each_input_runs_once_in_batches_of_like_length_and_comes_back_in_order():
    run = Counting()
    assert lengths(run, ["a", "cccc", "bb", "a"]) == [1, 4, 2, 1]
    assert lengths(run, ["bb", "ddd"]) == [2, 3]
    assert lengths(run, ["bb"], "another model") == [2]
    assert run.batches == [["cccc"], ["bb", "a"], ["ddd"], ["bb"]]


def test_a_whole_source_is_not_embedded_twice():
    sentences = ["x" * length for length in range(1, 200)]
    assert lengths(Counting(), sentences) == lengths(None, sentences) == list(range(1, 200))


def test_a_failure_inside_the_model_is_named():
    def run(texts):
        raise RuntimeError("out of memory")

    with pytest.raises(InferenceError, match="out of memory"):
        lengths(run, ["a"])
