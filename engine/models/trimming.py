"""Sparing PyTorch's DeBERTa-v3 the work whose result is never read, as the compiled one does."""

from typing import Any


def trim(classifier: Any) -> None:
    layers = classifier.deberta.encoder.layer
    for layer in layers:
        layer.attention.self.disentangled_attention_bias = _DistanceScores(layer.attention.self)
    # The verdict is read from each pair's first token alone.
    layers[-1].attention.output.register_forward_pre_hook(lambda _, inputs: tuple(own[:, :1] for own in inputs))


class _DistanceScores:
    """The library projects the whole table of distances on every call, and scores each token against all of it."""

    def __init__(self, attention: Any) -> None:
        self._attention = attention
        self._tables: list[Any] = []

    def __call__(self, queries: Any, keys: Any, distances: Any, table: Any, terms: int) -> Any:
        attention = self._attention
        heads, (_, tokens, width) = attention.num_attention_heads, queries.shape
        self._tables = self._tables or [
            (project(table) / (width * terms) ** 0.5).view(-1, heads, width).permute(1, 2, 0).contiguous()
            for project in (attention.key_proj, attention.query_proj)
        ]
        buckets = (distances[0] + attention.pos_ebd_size).clamp(0, len(table) - 1)
        low, high = int(buckets.min()), int(buckets.max()) + 1

        def scores(rows: Any, projected: Any, wanted: Any) -> Any:
            against_all = (rows.view(-1, heads, tokens, width) @ projected[..., low:high]).flatten(0, 1)
            return against_all.gather(-1, (wanted - low).expand(len(rows), tokens, tokens))

        return scores(queries, self._tables[0], buckets) + scores(keys, self._tables[1], buckets.T).mT
