"""Each fast route against sentence-transformers as it comes."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from engine.core.progress import silent
from engine.core.settings import Settings
from engine.models import hardware, hub, local
from engine.models.compiled import bert, deberta
from engine.models.compiled.checkpoint import Checkpoint
from engine.models.hardware import Route, route_for

CHOSEN = Settings().models
# Of unlike lengths, so that some are padded. The long one has distances that share a bucket.
PAIRS = [
    ("The kettle is hot.", "The kettle is cold."),
    ("Owls hunt mice at night, ２０ µg… 绿色屋顶\n", "Owls hunt."),
    ("It rained in May. " + "The old town has schools, depots and markets. " * 13, "It rained."),
]

pytestmark = pytest.mark.xdist_group("routes")


@pytest.fixture(scope="module")
def judge(real_models):
    folder = hub.fetch(CHOSEN.nli, silent)
    return folder, local.entailment_model(folder, Route.PLAIN)(PAIRS)


@pytest.mark.parametrize(
    ("route", "tolerance"), [(Route.FLOAT32, 1e-3), (Route.GPU, 1e-2), (Route.BFLOAT16, 0.3), (Route.INT8, 0.5)]
)
def test_a_fast_judge_gives_the_plain_ones_logits(judge, route, tolerance):
    """With no GPU, its route runs on the processor."""
    folder, plain = judge
    fast = local.entailment_model(folder, route)(PAIRS)
    assert fast == pytest.approx(plain, abs=tolerance)
    assert list(fast.argmax(axis=1)) == [1, 0, 0]


@pytest.mark.parametrize("multilingual", [False, True])
def test_a_compiled_embedder_gives_the_plain_ones_vectors(real_models, multilingual):
    folder = hub.fetch(CHOSEN.multilingual_embedder if multilingual else CHOSEN.embedder, silent)
    texts = [*(text for pair in PAIRS for text in pair), "Longer than it reads. " * 80]
    assert real_models.embed(texts, multilingual) == pytest.approx(local.embedder(folder, Route.PLAIN)(texts), abs=1e-4)


def test_the_default_models_are_compiled_and_one_of_another_build_is_not(real_models, tmp_path):
    judges, embedders = (CHOSEN.nli, CHOSEN.second_nli, CHOSEN.multilingual_nli), (CHOSEN.multilingual_embedder,)
    assert all(deberta.is_classifier(Checkpoint(hub.fetch(name, silent))) for name in judges)
    assert all(bert.is_embedder(Checkpoint(hub.fetch(name, silent))) for name in (*embedders, CHOSEN.embedder))

    folder = Path(shutil.copytree(hub.fetch(CHOSEN.embedder, silent), tmp_path / "other"))
    pooling = {"word_embedding_dimension": 384, "pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    (folder / "1_Pooling/config.json").write_text(json.dumps(pooling))
    own, plain = (local.embedder(str(folder), route)(["Owls hunt."]) for route in (Route.FLOAT32, Route.PLAIN))
    assert np.array_equal(own, plain)


@pytest.mark.parametrize(
    ("gpu", "bfloat16", "route"),
    [("cuda", True, Route.GPU), (None, True, Route.BFLOAT16), (None, False, Route.FLOAT32)],
)
def test_the_route_follows_the_machine_unless_one_is_chosen(monkeypatch, gpu, bfloat16, route):
    monkeypatch.setattr(hardware, "gpu", lambda: gpu)
    monkeypatch.setattr(hardware, "has_bfloat16", lambda: bfloat16)
    assert (route_for("automatic"), route_for("int8")) == (route, Route.INT8)


@pytest.mark.parametrize(("flags", "native"), [("avx2 avx512f", False), ("avx512f avx512_bf16 clzero", True)])
def test_bfloat16_is_read_from_the_processors_flags(tmp_path, monkeypatch, flags, native):
    monkeypatch.setattr(hardware, "_PROCESSORS", tmp_path / "cpuinfo")
    assert not hardware.has_bfloat16.__wrapped__()
    (tmp_path / "cpuinfo").write_text(f"flags\t: {flags}\n")
    assert hardware.has_bfloat16.__wrapped__() is native
