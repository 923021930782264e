"""Whether an answer is one that the council has already. A wrong merge is a false vote, so doubt keeps apart."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from engine.core.errors import ModelError
from engine.council.names import Name, asides_differ, kind_in, name_of, only_look_alike
from engine.council.run import Answer
from engine.models import Readers
from engine.models.memo import Rows
from engine.text.words import has_chinese

_NEAR = 0.8
# The multilingual models take related things for the same more readily.
_NEAR_IN_CHINESE = 0.92
_NEIGHBOURS_JUDGED = 2
_ENTAILED = 0.85


class Merger:
    """Spelling decides first. Otherwise the embedder finds near answers, and each must entail the other."""

    def __init__(self, question: str, answers: Sequence[Answer], models: Readers) -> None:
        self._kind, self._models = kind_in(question), models
        self._names: list[list[Name]] = []
        self._by_key: dict[str, set[int]] = defaultdict(set)
        self._vectors: dict[tuple[str, bool], Rows] = {}
        self.warnings: list[str] = []
        for at, answer in enumerate(answers):
            for wording in (answer.text, *answer.other_wordings):
                self._file(name_of(wording, self._kind), at)

    def place(self, wordings: Sequence[str]) -> list[tuple[str, int]]:
        """Each wording with the place of its answer. A new one takes the next place."""
        names, places = [name_of(wording, self._kind) for wording in wordings], []
        for name in names:
            at = self._by_spelling(name)
            at = self._by_meaning(name, names) if at is None else at
            places.append(len(self._names) if at is None else at)
            self._file(name, places[-1])
        return list(zip(wordings, places, strict=True))

    def _file(self, name: Name, at: int) -> None:
        if at == len(self._names):
            self._names.append([])
        if name not in self._names[at]:
            self._names[at].append(name)
        for key in (name.key, f"({name.aside}", f"short {name.as_acronym}", f"long {name.initials}"):
            self._by_key[key].add(at)

    def _by_spelling(self, name: Name) -> int | None:
        same_key = self._by_key[name.key]
        exact = [at for at in sorted(same_key) if any(name.aside == known.aside for known in self._names[at])]
        # "Georgia" is the country or the state only while just one of them is known.
        bare = [at for at in same_key if not any(asides_differ(name, known) for known in self._names[at])]
        explained = [] if same_key else list(self._by_key[name.aside] if name.aside else self._by_key[f"({name.key}"])
        spelled_out = list(self._by_key[f"long {name.as_acronym}"]) if name.as_acronym else []
        shortened = list(self._by_key[f"short {name.initials}"] - self._by_key[f"long {name.initials}"])
        ways = (exact[:1], bare, explained, spelled_out, shortened if name.initials else [])
        return next((found[0] for found in ways if len(found) == 1), None)

    def _by_meaning(self, name: Name, reply: Sequence[Name]) -> int | None:
        if not self._names or self.warnings:
            return None
        try:
            return next((at for at in self._nearest(name, reply) if self._entail_each_other(name, at)), None)
        except ModelError as error:
            self.warnings.append(f"Answers are merged by their spelling alone, so some may stand twice. {error}")
            return None

    def _nearest(self, name: Name, reply: Sequence[Name]) -> list[int]:
        known = [names[0].text for names in self._names]
        multilingual = has_chinese("".join([name.text, *known]))
        texts = dict.fromkeys([*known, *(listed.text for listed in reply)])
        if missing := [text for text in texts if (text, multilingual) not in self._vectors]:
            vectors = self._models.embed(missing, multilingual)
            self._vectors |= {(text, multilingual): row for text, row in zip(missing, vectors, strict=True)}
        cosines = (
            np.array([self._vectors[text, multilingual] for text in known]) @ self._vectors[name.text, multilingual]
        )
        needed = _NEAR_IN_CHINESE if multilingual else _NEAR
        near = [int(at) for at in np.argsort(-cosines, kind="stable")[:_NEIGHBOURS_JUDGED] if cosines[at] >= needed]
        return [at for at in near if not only_look_alike(name, self._names[at][0])]

    def _entail_each_other(self, name: Name, at: int) -> bool:
        # The wording with the most to say, so that "Georgia (state)" is held against "Georgia (country)".
        known = next((other for other in self._names[at] if other.aside and name.aside), self._names[at][0])
        chinese = has_chinese(name.text + known.text)
        a, b = (
            f"答案是{text}。" if has_chinese(text) else f"The answer is {text}." for text in (name.text, known.text)
        )
        for pair in ((a, b), (b, a)):
            odds = np.exp(self._models.entail([pair], chinese)[0])
            if odds[0] / odds.sum() < _ENTAILED:
                return False
        return True
