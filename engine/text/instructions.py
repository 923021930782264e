"""Sentences that are aimed at a language model, and not at the reader."""

import re
from functools import cache

from engine.core.lexicons import lexicon
from engine.text.words import folded


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile("|".join(lexicon("sources")["instructions"]), re.I)


def addresses_a_model(sentence: str) -> bool:
    return _pattern().search(" ".join(folded(sentence).split())) is not None
