"""The embedders and judges. One that cannot be compiled, or runs on a GPU or in bfloat16, is sentence-transformers'."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.models.compiled import bert, deberta
from engine.models.compiled.checkpoint import Checkpoint
from engine.models.hardware import Route, gpu, has_bfloat16
from engine.models.memo import Rows
from engine.models.trimming import trim

Pair = tuple[str, str]

_LABELS = ("entailment", "contradiction", "neutral")


def embedder(folder: str, route: Route) -> Callable[[list[str]], Rows]:
    """Always in float32, since the evidence is chosen by small differences of cosine."""
    checkpoint = Checkpoint(folder)
    if route.is_compiled and bert.is_embedder(checkpoint):
        return bert.embedder(checkpoint)
    model, lock = _transformer("SentenceTransformer", folder, route, "float32"), threading.Lock()

    def run(texts: list[str]) -> Rows:
        with lock:
            vectors = model.encode(texts, batch_size=len(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors)

    return run


def entailment_model(folder: str, route: Route) -> Callable[[list[Pair]], Rows]:
    checkpoint = Checkpoint(folder)
    columns = {label.lower(): int(column) for column, label in checkpoint.config.get("id2label", {}).items()}
    if set(columns) != set(_LABELS):
        raise ValueError(f"a judge needs the labels {', '.join(_LABELS)}, but it has {', '.join(columns) or 'none'}.")
    order = [columns[label] for label in _LABELS]
    if route.is_compiled and deberta.is_classifier(checkpoint):
        classify = deberta.classifier(checkpoint, int8=route is Route.INT8)
        return lambda pairs: classify(pairs)[:, order]
    precision = "bfloat16" if route is Route.BFLOAT16 else "float32"
    model, lock = _transformer("CrossEncoder", folder, route, precision, max_length=512), threading.Lock()
    if route is not Route.PLAIN and deberta.is_classifier(checkpoint):
        trim(model.model)

    def run(pairs: list[Pair]) -> Rows:
        with lock:
            return np.asarray(model.predict(pairs, batch_size=len(pairs), show_progress_bar=False))[:, order]

    return run


def _transformer(kind: str, folder: str, route: Route, precision: str, **options: Any) -> Any:
    import sentence_transformers
    import transformers

    transformers.logging.disable_progress_bar()
    device = gpu() if route is Route.GPU else "cpu"
    build = getattr(sentence_transformers, kind)
    return build(folder, local_files_only=True, device=device, model_kwargs={"dtype": precision}, **options)


def cpu_precision() -> str:
    """Never the float16 that models are stored in, which a CPU runs many times slower."""
    return "bfloat16" if has_bfloat16() else "float32"
