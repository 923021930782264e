"""Choosing how the models run on this machine. PyTorch takes seconds to import, so it is asked only about a GPU."""

import platform
import shutil
import sys
from enum import StrEnum
from functools import cache
from pathlib import Path

_PROCESSORS = Path("/proc/cpuinfo")


class Route(StrEnum):
    GPU = "gpu"
    BFLOAT16 = "bfloat16"
    INT8 = "int8"
    FLOAT32 = "float32"
    PLAIN = "plain"

    @property
    def is_compiled(self) -> bool:
        return self in (Route.INT8, Route.FLOAT32)

    @property
    def batch_characters(self) -> int:
        """A compiled model is quickest while a batch fits the processor's cache."""
        return 800 if self.is_compiled else 4000


def route_for(choice: str) -> Route:
    """`choice` is the setting. int8 is only ever chosen by hand, since it changes some verdicts for little gain."""
    if choice != "automatic":
        return Route(choice)
    return Route.GPU if gpu() else Route.BFLOAT16 if has_bfloat16() else Route.FLOAT32


@cache
def gpu() -> str | None:
    """PyTorch's name for the device."""
    is_apple_silicon = sys.platform == "darwin" and platform.machine() == "arm64"
    if not (is_apple_silicon or shutil.which("nvidia-smi") or shutil.which("rocm-smi")):
        return None
    import torch

    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else None


@cache
def has_bfloat16() -> bool:
    """Without it, bfloat16 is many times slower than float32. Only Linux tells without PyTorch."""
    return _PROCESSORS.is_file() and "avx512_bf16" in _PROCESSORS.read_text(errors="replace").split()
