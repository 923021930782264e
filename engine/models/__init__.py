"""Embedders, judges and language models: the only code that imports model libraries, and only on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from engine.core.cache import COMMAND, Cache, Kind
from engine.core.errors import InferenceError
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.models import hub, local
from engine.models.causal import CausalModel
from engine.models.chat import Chat, ChatModel, Usage
from engine.models.hardware import Route, route_for
from engine.models.memo import Memo, Rows


class Embedder(Protocol):
    cache: Cache | None

    def embed(self, texts: Sequence[str], multilingual: bool) -> Rows:
        """A unit vector for each text. Vectors of the English and the multilingual model cannot be compared."""


class Entailer(Protocol):
    def entail(self, pairs: Sequence[tuple[str, str]], multilingual: bool) -> Rows:
        """Logits of (entailment, contradiction, neutral) for each (premise, hypothesis)."""


class Readers(Embedder, Entailer, Protocol):
    """What citing and auditing need. The user may have chosen a language model as judge, and as extractor."""

    judge: Chat | None
    extractor: Chat | None
    usage: Usage

    @property
    def editions(self) -> list[str]:
        """With the settings, all that the local models' answers depend on."""

    def reconsider(self, pairs: Sequence[tuple[str, str]]) -> Rows | None:
        """As `entail`, for English, by a larger model. None where the user has turned that off."""


class Writers(Readers, Protocol):
    """What repairing and writing need."""

    writer: Chat | None

    def perplexity(self, text: str, chinese: bool) -> float | None:
        """None where no model is set for that language."""


class Councillors(Readers, Protocol):
    """What the council needs."""

    def councillor(self, name: str) -> tuple[Chat, Usage]:
        """A model for one call, and what that call spends."""


class Models:
    """The models that the settings name, for one job. `owner` is the project whose cache holds their answers."""

    def __init__(self, settings: Settings, progress: Progress = silent, owner: str = COMMAND) -> None:
        self._settings, self._progress, self.usage = settings.models, progress, Usage()
        self._cache = Cache(owner)
        self.cache: Cache | None = self._cache
        self._memos: dict[tuple[str, Kind], Memo[Any]] = {}
        llm = self._llm = settings.llm
        chats: dict[str, Chat] = {
            name: ChatModel(llm.connection(name), llm.calls, self.usage, self._cache, progress)
            for name in filter(None, (llm.writer, llm.judge, llm.extractor))
        }
        self.writer, self.judge, self.extractor = chats.get(llm.writer), chats.get(llm.judge), chats.get(llm.extractor)

    @property
    def editions(self) -> list[str]:
        chosen = self._settings
        names = (chosen.embedder, chosen.multilingual_embedder, chosen.nli, chosen.second_nli, chosen.multilingual_nli)
        return [route_for(chosen.inference), *map(hub.edition, names)]

    def embed(self, texts: Sequence[str], multilingual: bool) -> Rows:
        name = self._settings.multilingual_embedder if multilingual else self._settings.embedder
        return self._run(Kind.EMBEDDINGS, name, texts, "Indexing passages")

    def entail(self, pairs: Sequence[tuple[str, str]], multilingual: bool) -> Rows:
        name = self._settings.multilingual_nli if multilingual else self._settings.nli
        if not multilingual and self._settings.second_opinion and not hub.edition(name):
            # Fetched with the first, or a later doubt could find the machine offline.
            hub.fetch(self._settings.second_nli, self._progress)
        return self._run(Kind.JUDGEMENTS, name, pairs, "Weighing the evidence")

    def reconsider(self, pairs: Sequence[tuple[str, str]]) -> Rows | None:
        if not self._settings.second_opinion:
            return None
        return self._run(Kind.JUDGEMENTS, self._settings.second_nli, pairs, "Weighing the evidence again")

    def perplexity(self, text: str, chinese: bool) -> float | None:
        name = self._settings.chinese_fluency if chinese else self._settings.fluency
        return hub.loaded(name, CausalModel, self._progress).perplexity(text) if name else None

    def councillor(self, name: str) -> tuple[Chat, Usage]:
        # The council counts failures and spending by itself, and stores its replies with the run.
        limits, usage = self._llm.calls.model_copy(update={"retries": min(self._llm.calls.retries, 1)}), Usage()
        return ChatModel(self._llm.connection(name), limits, usage, None, self._progress), usage

    def _run(self, kind: Kind, name: str, inputs: Sequence[Any], step: str) -> Rows:
        if (name, kind) not in self._memos:
            self._memos[name, kind] = self._memo(kind, name)
        try:
            return self._memos[name, kind](inputs, lambda done, total: self._progress(step, done, total))
        except InferenceError:
            self.usage.failures += 1
            raise

    def _memo(self, kind: Kind, name: str) -> Memo[Any]:
        hub.fetch(name, self._progress)
        self.usage.revisions[name], route = hub.revision(name), route_for(self._settings.inference)
        build: Callable[..., Any] = local.entailment_model
        if kind is Kind.EMBEDDINGS:
            build, route = local.embedder, route if route in (Route.GPU, Route.PLAIN) else Route.FLOAT32
        load = partial(hub.loaded, name, build, self._progress, route)
        return Memo(load, self._cache, kind, f"{name} {hub.edition(name)} {route}", route.batch_characters)
