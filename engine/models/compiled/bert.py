"""A sentence embedder that is BERT with the mean of its tokens."""

from collections.abc import Callable

import numpy as np

from engine.models.compiled.checkpoint import Array, Checkpoint
from engine.models.compiled.network import Network

_WORDS = "embeddings.word_embeddings.weight"


def is_embedder(checkpoint: Checkpoint) -> bool:
    modules = [module["type"].rpartition(".")[2] for module in checkpoint.json("modules.json")]
    pooling = {name for name, value in checkpoint.json("1_Pooling/config.json").items() if value is True}
    reading = checkpoint.json("sentence_bert_config.json")
    return (
        modules in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
        and pooling - {"include_prompt"} == {"pooling_mode_mean_tokens"}
        and bool(reading.get("max_seq_length") and not reading.get("do_lower_case"))
        and not checkpoint.json("config_sentence_transformers.json").get("default_prompt_name")
        and checkpoint.fits(_WORDS, model_type="bert", hidden_act="gelu", position_embedding_type="absolute")
    )


def embedder(checkpoint: Checkpoint) -> Callable[[list[str]], Array]:
    net = Network(checkpoint)
    rows = net.normalised("vectors", "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{at}" for at in range(checkpoint.config["num_hidden_layers"])):
        projections = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
        queries, keys, values = map(net.by_head, net.linears(rows, *projections))
        scores = net.op("MatMul", queries, net.op("Transpose", keys, perm=[0, 1, 3, 2]))
        rows = net.after_attention(rows, net.attended(scores, (net.width / net.heads) ** -0.5, values), layer)
    run, words = net.compiled(rows), checkpoint.tensor(_WORDS)
    kinds, places = (net.weight(f"embeddings.{table}_embeddings.weight") for table in ("token_type", "position"))
    tokenizer = checkpoint.tokenizer(checkpoint.json("sentence_bert_config.json")["max_seq_length"])

    def embed(texts: list[str]) -> Array:
        tokens, real = tokenizer([text.strip() for text in texts])
        vectors = run(words[tokens] + kinds[0] + places[: tokens.shape[1]], real).reshape(*real.shape, -1)
        sums = (vectors * real[..., None]).sum(axis=1)
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True))

    return embed
