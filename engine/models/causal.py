"""A causal language model in this process. It answers prompts, and measures perplexity, which no chat API does."""

import math
from collections.abc import Callable
from typing import Any

from engine.core.errors import InferenceError
from engine.models.local import cpu_precision


class CausalModel:
    def __init__(self, folder: str) -> None:
        from transformers import AutoModelForCausalLM, AutoTokenizer, logging

        logging.disable_progress_bar()
        self._tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        self._model = AutoModelForCausalLM.from_pretrained(folder, local_files_only=True, dtype=cpu_precision())
        self._context: int = self._model.config.max_position_embeddings

    def perplexity(self, text: str) -> float:
        import torch

        # The leading line break lets the first word be predicted too.
        tokens = self._tokenizer("\n" + text, return_tensors="pt", split_special_tokens=True).input_ids
        tokens = tokens[:, : self._context]
        with torch.inference_mode():
            return math.exp(float(self._model(tokens, labels=tokens, use_cache=False).loss))

    def reply(
        self, messages: list[dict[str, str]], length: int, temperature: float, seed: int, tick: Callable[[], None]
    ) -> tuple[str, int, bool] | None:
        """The reply, all tokens used and whether it was cut; None if it cannot fit. `tick` hears of each token."""
        import torch

        def never_stop(tokens: Any, *_: Any, **__: Any) -> Any:
            tick()
            return torch.zeros(len(tokens), dtype=torch.bool)

        try:
            prompt = self._tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_tensors="pt")
            asked = prompt["input_ids"].shape[1]
            if asked + length > self._context:
                return None
            torch.manual_seed(seed)
            sampling = {"do_sample": True, "temperature": temperature, "top_p": 0.9} if temperature else {}
            [tokens] = self._model.generate(**prompt, max_new_tokens=length, stopping_criteria=[never_stop], **sampling)
        except (RuntimeError, ValueError) as error:
            raise InferenceError(f"A model failed on its input: {error}") from error
        return (
            self._tokenizer.decode(tokens[asked:], skip_special_tokens=True),
            len(tokens),
            len(tokens) >= asked + length,
        )
