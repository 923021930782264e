"""Words for searching. These are normalised copies: no offset points into them."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import Stemmer

from engine.core.lexicons import lexicon

_HAN = "\u2e80-\u2fdf\u3400-\u9fff\uf900-\ufaff"
_HAN_RUN = re.compile(f"[{_HAN}]+")
_WORD = re.compile(rf"[{_HAN}]+|\d+(?:\.\d+)?|[^\W\d_{_HAN}]+")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
# Applied to stems on both sides of a comparison, so an over-eager match does no harm.
_BRITISH = [
    (re.compile(a), b)
    for a, b in [(r"(?<=\w{3})our", "or"), (r"(?<=\w{3})is(?=e|ing|at)", "iz"), ("[ao]e(?=[mds]\\w)", "e")]
]


def is_chinese(text: str) -> bool:
    """Whether Chinese carries the text, and is not just a name or a term inside it."""
    characters = sum(map(len, _HAN_RUN.findall(text)))
    return characters > 0 and characters >= len(re.findall("[A-Za-z]{2,}", text))


def has_chinese(text: str) -> bool:
    return _HAN_RUN.search(text) is not None


@cache
def _to_simplified() -> Any:
    import opencc

    return opencc.OpenCC("tw2s")


def simplified(text: str) -> str:
    return str(_to_simplified().convert(text)) if has_chinese(text) else text


def folded(text: str) -> str:
    """The text without differences of case, width or Chinese script."""
    return simplified(unicodedata.normalize("NFKC", text).casefold())


@cache
def _stopwords() -> frozenset[str]:
    return frozenset(" ".join(lexicon("stopwords").values()).split())


def american(word: str) -> str:
    for pattern, spelling in _BRITISH:
        word = pattern.sub(spelling, word)
    return word


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer is cheap to make, and must not be shared between threads.
    return str(Stemmer.Stemmer("english").stemWord(american(word)))


def _runs(text: str) -> list[str]:
    return _WORD.findall(_THOUSANDS_COMMA.sub("", folded(text)).replace("n't", " not").replace("n’t", " not"))


def chinese_words(text: str) -> list[str]:
    import rjieba

    return list(rjieba.cut(text))


@lru_cache(maxsize=50_000)
def keywords(text: str) -> tuple[str, ...]:
    """The stems of the words that carry meaning, in order. A long Chinese word counts as its character pairs."""
    found: list[str] = []
    for run in _runs(text):
        if not has_chinese(run):
            found += [] if run in _stopwords() else [stem(run)]
            continue
        for word in chinese_words(run):
            if word not in _stopwords():
                found += [word] if len(word) <= 2 else map("".join, pairwise(word))
    return tuple(found)


@lru_cache(maxsize=50_000)
def literal_units(text: str) -> tuple[str, ...]:
    """Every word as it is spelled, and every Chinese character, in order."""
    return tuple(unit for run in _runs(text) for unit in (run if has_chinese(run) else [run]))


def length_in_words(text: str) -> int:
    """Chinese counts three characters as two words, which is about what they cost a model."""
    characters = sum(map(len, _HAN_RUN.findall(text)))
    return len(_HAN_RUN.sub(" ", text).split()) + characters * 2 // 3


def has_verbatim(text: str, words: str) -> bool:
    """Whether the words stand in the text, whatever their case and punctuation."""
    return bool(literal_units(words)) and f" {' '.join(literal_units(words))} " in f" {' '.join(literal_units(text))} "
