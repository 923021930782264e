"""Comparing titles and names, whatever their case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

from engine.text.words import folded, length_in_words

_FEWEST_TITLE_WORDS = 3
_SPELLED = str.maketrans(
    {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "&": "and", "ø": "o", "ł": "l", "ı": "i"}
)


@lru_cache(maxsize=100_000)
def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(text))).translate(_SPELLED)


def letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", unaccented(text))


def title_key(title: str) -> str:
    """Empty for a title that is too short to tell one work from another."""
    return letters_of(title) if length_in_words(title) >= _FEWEST_TITLE_WORDS else ""


def name_key(name: str) -> str:
    """ "Kim_2019" and "kim2019" are one name, but "1-2" and "12" are not."""
    return re.sub(r"(?<!\d)[\W_]+|[\W_]+(?!\d)", "", unaccented(name))
