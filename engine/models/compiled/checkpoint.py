"""A model's files, as they are published."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Checkpoint:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self.config: dict[str, Any] = self.json("config.json")

    def json(self, name: str) -> Any:
        """Empty where there is no such file."""
        path = self._folder / name
        return json.loads(path.read_bytes()) if path.is_file() else {}

    def fits(self, first_tensor: str, **wanted: object) -> bool:
        """Whether its files and its configuration are those that a compiled model was written for."""
        if not all((self._folder / name).is_file() for name in ("model.safetensors", "tokenizer.json")):
            return False
        with self._opened() as file:
            kind = file.get_slice(first_tensor).get_dtype() if first_tensor in file.offset_keys() else None
        return kind in ("F16", "F32") and all(self.config.get(name) == value for name, value in wanted.items())

    def tensor(self, name: str) -> Array:
        # Opened each time, or every page that was read would stay in memory.
        with self._opened() as file:
            return np.asarray(file.get_tensor(name))

    def _opened(self) -> Any:
        from safetensors import safe_open

        return safe_open(self._folder / "model.safetensors", "np")

    def tokenizer(self, most_tokens: int) -> "Tokenizer":
        return Tokenizer(self._folder / "tokenizer.json", most_tokens)


class Tokenizer:
    def __init__(self, path: Path, most_tokens: int) -> None:
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_file(str(path))
        self._tokenizer.enable_truncation(most_tokens)
        self._tokenizer.enable_padding()
        # "[SEP]" in a source is text.
        self._tokenizer.encode_special_tokens = True

    def __call__(self, inputs: Sequence[str | tuple[str, str]]) -> tuple[Array, Array]:
        """The tokens of each input, and which of them are no padding."""
        encoded = self._tokenizer.encode_batch(inputs)
        return np.array([own.ids for own in encoded]), np.array([own.attention_mask for own in encoded], np.float32)
