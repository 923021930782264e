"""What was found for each sentence of a draft, kept so that an edit pays only for what it changed."""

from collections.abc import Callable, Sequence
from types import GenericAlias
from typing import Any, TypeVar

from engine.core.cache import Kind, hashed
from engine.core.document import Source, fingerprint
from engine.core.settings import Settings, for_auditing
from engine.models import Readers

T = TypeVar("T")


class Recall:
    """`circumstances` holds whatever else all the results depend on."""

    def __init__(self, sources: Sequence[Source], models: Readers, settings: Settings, *circumstances: object) -> None:
        # A language model's faults must be told anew, and its sound replies are cached anyway.
        self._cache, self._models = None if models.judge or models.extractor else models.cache, models
        library = [(source.id, source.problem, source.document and fingerprint(source.document)) for source in sources]
        self._key = hashed([library, for_auditing(settings), circumstances])
        self._editions = models.editions

    def __call__(self, key: object, shape: type[T], compute: Callable[[], T]) -> T:
        usage = self._models.usage
        with_revisions: Any = GenericAlias(tuple, (shape, dict[str, str]))
        if self._cache and (kept := self._cache.recall(Kind.RESULTS, [self._key, self._editions, key], with_revisions)):
            found: T = kept[0]
            usage.revisions |= kept[1]
            return found
        failures, found = usage.failures, compute()
        # A model may have been downloaded meanwhile.
        self._editions = self._models.editions
        if self._cache and usage.failures == failures:
            self._cache.keep(Kind.RESULTS, [self._key, self._editions, key], with_revisions, (found, usage.revisions))
        return found
