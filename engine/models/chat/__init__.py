"""Language models behind one interface, with retries, a budget and a cache."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, TypeVar

from engine.core.cache import Cache
from engine.core.errors import ChatError, ModelError
from engine.core.progress import Progress
from engine.core.retrying import PassingFault, with_retries
from engine.core.settings import CallSettings, Connection
from engine.models import hub
from engine.models.causal import CausalModel
from engine.models.chat import remote
from engine.models.chat.destination import IN_PROCESS, Destination, destination_of
from engine.models.chat.exchange import Prompt, Reply, whole_items, without_thoughts

T = TypeVar("T")


class Chat(Protocol):
    def ask(self, prompt: Prompt, read: Callable[[str], T], sample: int = 0) -> T:
        """What `read` makes of the reply; it refuses one with a ValueError. Each `sample` is a reply of its own."""


@dataclass
class Usage:
    """What one job has spent, on all its models."""

    calls: int = 0
    tokens: int = 0
    dollars: float = 0.0
    answers: int = 0
    """The usable replies, cached ones too."""
    faults: list[str] = field(default_factory=list)
    gave_up: bool = False
    revisions: dict[str, str] = field(default_factory=dict)
    """Of each embedder and judge that ran."""
    failures: int = 0
    """How often one of those failed."""

    @property
    def is_unusable(self) -> bool:
        """Whether the model never answered, for a cause such as a wrong key or a dead server."""
        return self.gave_up and not self.answers


class ChatModel:
    def __init__(
        self, connection: Connection, limits: CallSettings, usage: Usage, cache: Cache | None, progress: Progress
    ) -> None:
        self._connection, self._limits, self._usage = connection, limits, usage
        self._cache, self._progress = cache, progress
        self._lasting_fault: ChatError | None = None

    def ask(self, prompt: Prompt, read: Callable[[str], T], sample: int = 0) -> T:
        try:
            answer = self._answer(prompt, read, sample)
        except ChatError as fault:
            if fault.lasting:
                self._lasting_fault, self._usage.gave_up = fault, True
            if str(fault) not in self._usage.faults:
                self._usage.faults.append(str(fault))
            raise
        self._usage.answers += 1
        return answer

    @cached_property
    def _destination(self) -> Destination:
        return destination_of(self._connection)

    def _answer(self, prompt: Prompt, read: Callable[[str], T], sample: int) -> T:
        model, limits = self._connection.model, self._limits
        shaping = limits.model_dump(include={"reply_tokens", "context_tokens", "temperature", "seed"})
        key = [model, self._destination.address, prompt.messages, prompt.length, prompt.exact, shaping, sample]
        text = self._cache.get(key) if self._cache else None
        if text is None:
            reply = self._reply(prompt, limits.seed + sample)
            text = without_thoughts(reply.text)
            text = whole_items(text) if reply.is_cut and prompt.is_list else text
        try:
            if not text:
                raise ValueError("it is empty. A reasoning model may need a higher limit on the reply's length")
            answer = read(text)
        except ValueError as error:
            raise ChatError(f"{model} sent a malformed reply: {error}.") from None
        # Only now, so that a bad reply is asked for afresh next time.
        if self._cache:
            self._cache.put(key, text)
        return answer

    def _reply(self, prompt: Prompt, seed: int) -> Reply:
        usage, limits = self._usage, self._limits
        if self._lasting_fault:
            raise ChatError(str(self._lasting_fault), lasting=True)
        if usage.calls >= limits.max_calls or 100 * usage.dollars >= limits.max_cost:
            spent = f"{usage.calls} calls, ${usage.dollars:.2f}"
            raise ChatError(f"This job's budget for language models is used up ({spent}). Raise it in the settings.")
        usage.calls += 1
        try:
            reply = with_retries(lambda: self._call(prompt, seed), limits.retries, self._progress)
        except PassingFault as fault:
            raise ChatError(str(fault), lasting=True) from None
        usage.tokens, usage.dollars = usage.tokens + reply.tokens, usage.dollars + reply.dollars
        return reply

    def _call(self, prompt: Prompt, seed: int) -> Reply:
        to, model = self._destination, self._connection.model
        if to.provider != IN_PROCESS:
            return remote.complete(self._connection, to, prompt, seed, self._limits, self._progress)
        try:
            reply = hub.loaded(to.name, CausalModel, self._progress).reply(
                prompt.messages,
                min(prompt.length, self._limits.reply_tokens),
                0.0 if prompt.exact else self._limits.temperature,
                seed,
                lambda: self._progress(f"Asking {model}", 0, 0),
            )
        except ModelError as error:
            raise ChatError(str(error), lasting=True) from error
        if reply is None:
            raise remote.too_long(model)
        text, tokens, is_cut = reply
        return Reply(text, tokens, is_cut=is_cut)
