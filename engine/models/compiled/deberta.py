"""A classifier of pairs that is DeBERTa-v3."""

from collections.abc import Callable

import numpy as np

from engine.models.compiled.checkpoint import Array, Checkpoint
from engine.models.compiled.network import Network

MOST_TOKENS = 512

_WORDS = "deberta.embeddings.word_embeddings.weight"
_BUCKETS = 256


def is_classifier(checkpoint: Checkpoint) -> bool:
    return sorted(checkpoint.config.get("pos_att_type") or ()) == ["c2p", "p2c"] and checkpoint.fits(
        _WORDS,
        model_type="deberta-v2",
        hidden_act="gelu",
        pooler_hidden_act="gelu",
        norm_rel_ebd="layer_norm",
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        position_buckets=_BUCKETS,
        max_relative_positions=-1,
        max_position_embeddings=MOST_TOKENS,
        type_vocab_size=0,
        conv_kernel_size=None,
        embedding_size=None,
    )


def classifier(checkpoint: Checkpoint, *, int8: bool) -> Callable[[list[tuple[str, str]]], Array]:
    """Gives the logits in the checkpoint's own order."""
    net = Network(checkpoint, int8=int8)
    rows = net.normalised("vectors", "deberta.embeddings.LayerNorm")
    distances = net.normalised(net.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    layers = [f"deberta.encoder.layer.{at}" for at in range(checkpoint.config["num_hidden_layers"])]
    for layer in layers:
        attended = _attention(net, rows, distances, f"{layer}.attention.self")
        if layer == layers[-1]:
            # The verdict is read from each pair's first token alone.
            rows, attended = (net.op("Gather", own, "firsts") for own in (rows, attended))
        rows = net.after_attention(rows, attended, layer)
    logits = net.exact_linear(net.op("Gelu", net.exact_linear(rows, "pooler.dense")), "classifier")
    run = net.compiled(logits, firsts=np.int64, low=np.int64, high=np.int64, of_keys=np.int32, of_queries=np.int32)
    words, tokenizer, heads = checkpoint.tensor(_WORDS), checkpoint.tokenizer(MOST_TOKENS), net.heads

    def classify(pairs: list[tuple[str, str]]) -> Array:
        tokens, real = tokenizer(pairs)
        buckets = distance_buckets(tokens.shape[1])
        low, everywhere = buckets.min(), (len(pairs), heads, 1, 1)
        return run(
            words[tokens],
            real,
            firsts=np.arange(0, tokens.size, tokens.shape[1], dtype=np.int64),
            low=np.array([low], np.int64),
            high=np.array([buckets.max() + 1], np.int64),
            of_keys=np.tile(buckets - low, everywhere),
            of_queries=np.tile(buckets.T - low, everywhere),
        )

    return classify


def distance_buckets(tokens: int) -> Array:
    """For each query and key, the row of the table of distances. Far ones share a row."""
    distances, near = np.subtract.outer(np.arange(tokens), np.arange(tokens)), _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(distances), near) / near) / np.log((MOST_TOKENS - 1) / near) * (near - 1))
    buckets = np.where(abs(distances) <= near, distances, np.sign(distances) * (near + far))
    return np.asarray((buckets + _BUCKETS).clip(0, 2 * _BUCKETS - 1), np.int32)


def _attention(net: Network, rows: str, distances: str, layer: str) -> str:
    projections = (f"{layer}.{part}_proj" for part in ("query", "key", "value"))
    queries, keys, values = map(net.by_head, net.linears(rows, *projections))

    def by_distance(tokens: str, part: str, buckets: str) -> str:
        # The table is projected once, as the graph is loaded, and only the distances that occur are scored.
        table = net.op("Reshape", net.exact_linear(distances, f"{layer}.{part}_proj"), [2 * _BUCKETS, net.heads, -1])
        occurring = net.op("Slice", net.op("Transpose", table, perm=[1, 2, 0]), "low", "high", [2])
        return net.op("GatherElements", net.op("MatMul", tokens, occurring), buckets, axis=3)

    scores = net.op("MatMul", queries, net.op("Transpose", keys, perm=[0, 1, 3, 2]))
    scores = net.op("Add", scores, by_distance(queries, "key", "of_keys"))
    scores = net.op("Add", scores, net.op("Transpose", by_distance(keys, "query", "of_queries"), perm=[0, 1, 3, 2]))
    return net.attended(scores, (3 * net.width / net.heads) ** -0.5, values)
