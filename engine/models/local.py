"""The models that run in this process, on sentence-transformers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.models.memo import Memo, Rows

Pair = tuple[str, str]

_LABELS = ("entailment", "contradiction", "neutral")


def embedder(folder: str) -> Memo[str]:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(folder, local_files_only=True, model_kwargs={"dtype": "float32"})

    def run(texts: list[str]) -> Rows:
        return np.asarray(
            model.encode(texts, batch_size=len(texts), normalize_embeddings=True, show_progress_bar=False)
        )

    return Memo(run, len, budget=6000)


def entailment_model(folder: str) -> Memo[Pair]:
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(folder, local_files_only=True, max_length=512, model_kwargs={"dtype": cpu_precision()})
    columns = {label.lower(): column for column, label in model.config.id2label.items()}
    if set(columns) != set(_LABELS):
        raise ValueError(f"a judge needs the labels {', '.join(_LABELS)}, but it has {', '.join(columns)}.")
    remember_positions(model)
    order = [columns[label] for label in _LABELS]

    def run(pairs: list[Pair]) -> Rows:
        return np.asarray(model.predict(pairs, batch_size=len(pairs), show_progress_bar=False))[:, order]

    return Memo(run, lambda pair: len(pair[0]) + len(pair[1]), budget=4000)


def remember_positions(model: Any) -> None:
    """DeBERTa projects its fixed table of positions afresh on every call, which costs as much as 85 tokens."""
    for attention in model.modules():
        if getattr(attention, "share_att_key", False):
            for projection in (attention.query_proj, attention.key_proj):
                projection.forward = _remembering(projection.forward, rows=2 * attention.pos_ebd_size)


def _remembering(project: Callable[[Any], Any], rows: int) -> Callable[[Any], Any]:
    last: list[Any] = []

    def forward(vectors: Any) -> Any:
        if vectors.shape[:2] != (1, rows):
            return project(vectors)
        if not last or not last[0].equal(vectors):
            last[:] = vectors, project(vectors)
        return last[1]

    return forward


def cpu_precision() -> str:
    """Never the float16 that models are stored in, which a CPU runs many times slower. bfloat16 pays where native."""
    import torch

    return "bfloat16" if torch.cpu._is_avx512_bf16_supported() and not torch.cuda.is_available() else "float32"
