"""The embedders and entailment models: the only code that imports model libraries, and only on first use."""

import threading
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from engine.core.progress import Progress, silent
from engine.core.settings import ModelSettings
from engine.models import hub, local
from engine.models.memo import Memo, Rows


class Embedder(Protocol):
    def embed(self, texts: Sequence[str], multilingual: bool) -> Rows:
        """A unit vector for each text. Vectors of the English and the multilingual model cannot be compared."""


class Entailer(Protocol):
    def entail(self, pairs: Sequence[tuple[str, str]], multilingual: bool) -> Rows:
        """Logits of (entailment, contradiction, neutral) for each (premise, hypothesis)."""


class Readers(Embedder, Entailer, Protocol):
    """What citing and auditing need."""

    def reconsider(self, pairs: Sequence[tuple[str, str]]) -> Rows | None:
        """As `entail`, for English, by a larger model. None where the user has turned that off."""


_loaded: dict[tuple[object, str], Memo[Any]] = {}
_loading = threading.Lock()


class Models:
    """The models that the settings name. Each is loaded once in a process, when it is first needed."""

    def __init__(self, settings: ModelSettings, progress: Progress = silent) -> None:
        self._settings, self._progress = settings, progress

    def embed(self, texts: Sequence[str], multilingual: bool) -> Rows:
        name = self._settings.multilingual_embedder if multilingual else self._settings.embedder
        return self._run(local.embedder, name, texts, "Indexing passages")

    def entail(self, pairs: Sequence[tuple[str, str]], multilingual: bool) -> Rows:
        name = self._settings.multilingual_nli if multilingual else self._settings.nli
        if not multilingual and self._settings.second_opinion and (local.entailment_model, name) not in _loaded:
            # Fetched with the first, or a later doubt could find the machine offline.
            hub.fetch(self._settings.second_nli, self._progress)
        return self._run(local.entailment_model, name, pairs, "Weighing the evidence")

    def reconsider(self, pairs: Sequence[tuple[str, str]]) -> Rows | None:
        if not self._settings.second_opinion:
            return None
        return self._run(local.entailment_model, self._settings.second_nli, pairs, "Weighing the evidence again")

    def _run(self, build: Callable[[str], Memo[Any]], name: str, inputs: Sequence[Any], step: str) -> Rows:
        with _loading:
            if (build, name) not in _loaded:
                _loaded[build, name] = hub.load(name, build, self._progress)
        return _loaded[build, name](inputs, lambda done, total: self._progress(step, done, total))
