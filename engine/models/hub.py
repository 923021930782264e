"""Getting a model onto this machine once, and loading it from there ever after."""

import io
import logging
import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from engine.core.cache import hashed
from engine.core.errors import ModelError
from engine.core.progress import Progress

Model = TypeVar("Model")

_MEGABYTE = 1_000_000

_loaded: dict[tuple[object, ...], Any] = {}
_loading = threading.Lock()


def loaded(name: str, build: Callable[..., Model], progress: Progress, *options: object) -> Model:
    """Each model is loaded once in a process. `build` is given its folder and the options."""
    key = (build, name, edition(name), *options)
    with _loading:
        if key not in _loaded:
            model = _load(name, build, progress, options)
            key = (build, name, edition(name), *options)
            _loaded[key] = model
    return cast(Model, _loaded[key])


def revision(name: str) -> str:
    """The commit of a downloaded model's repository. A model from a folder has none."""
    folder = _local_folder(name)
    return "" if folder in (None, name) else Path(str(folder)).name


def edition(name: str) -> str:
    """Changes when the model's files do."""
    if not Path(name).is_dir():
        return revision(name)
    files = sorted((path.name, path.stat()) for path in Path(name).iterdir() if path.is_file())
    return hashed([(file, stat.st_size, stat.st_mtime_ns) for file, stat in files])


def _load(name: str, build: Callable[..., Model], progress: Progress, options: Sequence[object]) -> Model:
    """Build the named model from local files, downloading them first only if they are not all here."""
    folder = fetch(name, progress)
    progress(f"Loading {name}", 0, 0)
    try:
        return build(folder, *options)
    except Exception as error:
        raise ModelError(f"The model {name} could not be loaded: {_first_line(error)}") from error


def fetch(name: str, progress: Progress) -> str:
    """The folder of the model's files."""
    return _local_folder(name) or _download(name, progress)


def _local_folder(name: str) -> str | None:
    """By the cache's documented layout. Importing the client's own look-up would take a third of a cached audit."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub.constants import HF_HUB_CACHE

    if Path(name).is_dir():
        return name
    repository = Path(HF_HUB_CACHE, "--".join(["models", *name.split("/")]))
    try:
        folder = repository / "snapshots" / (repository / "refs" / "main").read_text().strip()
    except (OSError, ValueError):
        return None
    return str(folder) if (folder / "model.safetensors").is_file() else None


def _download(name: str, progress: Progress) -> str:
    from huggingface_hub import hf_hub_download, snapshot_download
    from tqdm import tqdm

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    step = f"Downloading {name} (MB)"
    cancellations: list[Exception] = []

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, **options: Any) -> None:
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
