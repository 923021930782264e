import numpy as np
import pytest

from engine.core.errors import InferenceError
from engine.models.memo import Memo


def test_each_input_runs_once_in_batches_of_like_length_and_comes_back_in_order():
    batches = []

    def run(texts):
        batches.append(texts)
        return np.array([[len(text)] for text in texts])

    memo = Memo(run, len, budget=4)
    assert memo(["a", "cccc", "bb", "a"], lambda *_: None).tolist() == [[1], [4], [2], [1]]
    assert memo(["bb", "ddd"], lambda *_: None).tolist() == [[2], [3]]
    assert batches == [["cccc"], ["bb", "a"], ["ddd"]]


def test_a_failure_inside_the_model_is_named():
    def run(texts):
        raise RuntimeError("out of memory")

    with pytest.raises(InferenceError, match="out of memory"):
        Memo(run, len, budget=4)(["a"], lambda *_: None)
