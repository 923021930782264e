"""One question to a language model, and its answer."""

import json
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.core.paths import ASSETS

_THOUGHTS = re.compile(r"<think>.*?(?:</think>|\Z)|\A.*?</think>", re.S)


@dataclass(frozen=True, slots=True)
class Prompt:
    """`task` names the rules in assets/prompts.toml. All text from users and files goes in `material`."""

    task: str
    material: str
    length: int
    """The tokens that a good reply needs. A model in this process is stopped there, since it is slow."""
    exact: bool = False
    """Whether the likeliest reply is wanted, and not a sample."""
    is_list: bool = False
    """Whether a reply that is cut short should lose its unfinished item."""

    @property
    def messages(self) -> list[dict[str, str]]:
        # A chat template would read "<|im_end|>" in a source as the end of the user's turn.
        material = self.material.replace("<|", "< |")
        if closing := _rules().get(f"{self.task}_closing"):
            material += f"\n\n{closing}"
        return [{"role": "system", "content": _rules()[self.task]}, {"role": "user", "content": material}]


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    tokens: int
    dollars: float = 0.0
    is_cut: bool = False


@cache
def _rules() -> dict[str, str]:
    return tomllib.loads((ASSETS / "prompts.toml").read_text(encoding="utf-8"))


def without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply).strip()


def whole_items(cut_list: str) -> str:
    return cut_list.rpartition("\n")[0] or re.sub(r"[,，、;；][^,，、;；]*$", "", cut_list)


def json_in(reply: str) -> Any:
    """The first object or list in a reply, whatever prose or code fence is around it."""
    for opening in re.finditer(r'\{\s*["}]|\[\s*[{\]]', reply):
        try:
            return json.JSONDecoder().raw_decode(reply, opening.start())[0]
        except json.JSONDecodeError:
            continue
    raise ValueError("it holds no JSON")
