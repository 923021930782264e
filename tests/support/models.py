"""Scripted models, for tests of the logic around the real ones."""

import zlib

import numpy as np

from engine.core.errors import ChatError
from engine.models.chat import Usage
from engine.text.words import keywords

ENTAILS, CONTRADICTS, NEUTRAL = (6.0, -3.0, -3.0), (-3.0, 6.0, -3.0), (-3.0, -3.0, 6.0)


def by_words(premise, hypothesis):
    """Entails a hypothesis whose keywords the premise all has, unless just one of the two says "not"."""
    has, wanted = set(keywords(premise)), set(keywords(hypothesis))
    if not wanted - {"not"} <= has:
        return NEUTRAL
    return ENTAILS if ("not" in has) == ("not" in wanted) else CONTRADICTS


class ScriptedModels:
    """Embeds a text as its bag of keywords, judges by `rule`, and keeps what it was asked in `history`."""

    cache, editions = None, ()

    def __init__(self, rule=by_words, second=None, *, writer=None, judge=None, extractor=None, council=None):
        self.council = council
        self.writer, self.judge, self.extractor, self.usage = writer, judge, extractor, Usage()
        self.rule, self.second, self.history, self.reconsidered = rule, second, [], []

    def embed(self, texts, multilingual):
        vectors = np.full((len(texts), 512), 1e-4, dtype=np.float32)
        for row, text in zip(vectors, texts, strict=True):
            row[[zlib.crc32(word.encode()) % 512 for word in keywords(text)]] = 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def entail(self, pairs, multilingual):
        self.history += pairs
        return np.array([self.rule(*pair) for pair in pairs], dtype=np.float32)

    def reconsider(self, pairs):
        self.reconsidered += pairs
        return np.array([self.second(*pair) for pair in pairs], dtype=np.float32) if self.second else None

    def councillor(self, name):
        return self.council[name], Usage(tokens=10, dollars=0.01)

    def perplexity(self, text, chinese):
        return None if chinese else 10.0 + len(text.split())


class ScriptedChat:
    """Gives its replies in turn, the last for ever, and keeps each (prompt, sample) in `history`."""

    def __init__(self, *replies):
        self.replies, self.history = list(replies), []

    def ask(self, prompt, read, sample=0):
        self.history.append((prompt, sample))
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if isinstance(reply, Exception):
            raise reply
        try:
            return read(reply)
        except ValueError as error:
            raise ChatError(f"A malformed reply: {error}.") from error
