"""Getting a model onto this machine once, and loading it from there ever after."""

import io
import logging
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from engine.core.errors import ModelError
from engine.core.progress import Progress

Model = TypeVar("Model")

_MEGABYTE = 1_000_000

_loaded: dict[tuple[object, str], Any] = {}
_revisions: dict[str, str] = {}
_loading = threading.Lock()


def loaded(name: str, build: Callable[[str], Model], progress: Progress) -> Model:
    """Each model is loaded once in a process."""
    with _loading:
        if not is_loaded(name, build):
            _loaded[build, name] = _load(name, build, progress)
    return cast(Model, _loaded[build, name])


def is_loaded(name: str, build: object) -> bool:
    return (build, name) in _loaded


def revision(name: str) -> str:
    """The commit of a loaded model's repository. A model from a folder has none."""
    return _revisions.get(name, "")


def _load(name: str, build: Callable[[str], Model], progress: Progress) -> Model:
    """Build the named model from local files, downloading them first only if they are not all here."""
    folder = fetch(name, progress)
    _revisions[name] = "" if folder == name else Path(folder).name
    progress(f"Loading {name}", 0, 0)
    import transformers

    transformers.logging.disable_progress_bar()
    try:
        return build(folder)
    except Exception as error:
        raise ModelError(f"The model {name} could not be loaded: {_first_line(error)}") from error


def fetch(name: str, progress: Progress) -> str:
    """The folder of the model's files."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    return _local_folder(name) or _download(name, progress)


def _local_folder(name: str) -> str | None:
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return name
    try:
        weights = try_to_load_from_cache(name, "model.safetensors")
    except ValueError:
        return None
    return str(Path(weights).parent) if isinstance(weights, str) else None


def _download(name: str, progress: Progress) -> str:
    from huggingface_hub import hf_hub_download, snapshot_download
    from tqdm import tqdm

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    step = f"Downloading {name} (MB)"
    cancellations: list[Exception] = []

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

        def update(self, n: float = 1) -> None:
            super().update(n)
            try:
                progress(step, int(self.n // _MEGABYTE), int((self.total or 0) // _MEGABYTE))
            except Exception as cancellation:
                cancellations.append(cancellation)
                raise

    class Quiet(Reporter):
        def update(self, n: float = 1) -> None:
            pass

    progress(step, 0, 0)
    try:
        small_files = snapshot_download(
            name, allow_patterns=["*.json", "*.txt", "*.model", "*.jinja"], tqdm_class=Quiet
        )
        # The weights come last, so that their presence means a whole model.
        hf_hub_download(name, "model.safetensors", tqdm_class=Reporter)
        return str(small_files)
    except Exception as error:
        if cancellations:
            raise cancellations[0] from None
        raise ModelError(
            f"The model {name} is not on this machine and could not be downloaded. Check its name in the settings "
            f"and the connection to huggingface.co. ({_first_line(error)})"
        ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
