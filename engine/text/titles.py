"""Comparing titles and names, whatever their case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from engine.text.words import folded, is_chinese, keywords, length_in_words

_Work = TypeVar("_Work")

_FEWEST_TITLE_WORDS = 3
_LONGEST_ENTRY = 5000
_FIELD_BREAK = r"[.?!:,;()\[\]\"“”‘《》*_。、]|’(?!\w)|(?<!\w)'|'(?!\w)"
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


class Entry:
    """The text of a reference in any style, to be searched for a title."""

    def __init__(self, text: str) -> None:
        fields = [field for field in re.split(_FIELD_BREAK, unaccented(text[:_LONGEST_ENTRY])) if letters_of(field)]
        self._letters = "".join(map(letters_of, fields))
        self._edges = {0, *accumulate(len(letters_of(field)) for field in fields)}
        self._before_colons = [letters_of(stretch) for stretch in re.split("[:：]", text[:_LONGEST_ENTRY])[:-1]]
        self._words = _words(" ".join(fields))
        # Initials and the parts of an address make no title.
        worded = (field for field in fields if "/" not in field or " " in field.strip())
        long = (field for field in worded if sum(len(word) > 2 or not word.isascii() for word in _words(field)) > 3)
        self.title = next(long, "").strip()
        """The first field that is long enough to be its title, or to be a part of that."""

    @property
    def is_titled(self) -> bool:
        """Some styles give only authors, journal and year."""
        return bool(self.title)

    def holds(self, key: str) -> bool:
        """The title must be whole fields of the entry: "Sleep and memory" is not "Sleep and memory in rats"."""
        start = self._letters.find(key) if key else -1
        while start >= 0:
            if (start in self._edges or self._letters[start - 1].isdigit()) and start + len(key) in self._edges:
                return True
            start = self._letters.find(key, start + 1)
        return False

    def longest_held(self, titled: Iterable[tuple[str, _Work]]) -> list[_Work]:
        """The works whose title key it holds. One that is only a part of another's is left out."""
        held = [(key, work) for key, work in titled if key in self._letters and self.holds(key)]
        return [work for key, work in held if not any(key in other and key != other for other, _ in held)]

    def has_as_its_title(self, key: str) -> bool:
        """Not as the name of its journal, nor as the part before a subtitle."""
        goes_on = any(stretch.endswith(key) for stretch in self._before_colons)
        return self.holds(key) and letters_of(self.title) in key and not goes_on

    def nearly_holds(self, title: str) -> bool:
        """But for spelling, or for a subtitle that it leaves out. Another word or number makes another work."""
        main = re.split(r"[:：?—]| [-–] ", title)[0]
        return self.has_as_its_title(title_key(main)) or (
            self.is_titled and _are_among(_words(title), self._words) and _are_among(_words(self.title), _words(title))
        )

    def opens_like(self, title: str) -> bool:
        return self.is_titled and letters_of(title).startswith(letters_of(self.title))

    def differs_from(self, title: str) -> bool:
        """Whether both are titles in one script, and share less than half of their words."""
        words = _words(title)
        comparable = self.is_titled and len(words) > 2 and is_chinese(title) == is_chinese(self.title)
        return comparable and 2 * len(words & self._words) < len(words) and not _words(self.title) <= words


def _words(text: str) -> set[str]:
    return set(keywords(unaccented(text)))


def _are_among(words: set[str], others: set[str]) -> bool:
    def is_misspelled(word: str) -> bool:
        alike = get_close_matches(word, others, cutoff=0.8) if len(word) > 4 and word.isalpha() else []
        # "Hypertension" is not "hypotension".
        return any(not (word.startswith("hyp") and word[:5] != other[:5]) and word[0] == other[0] for other in alike)

    return bool(words) and all(word in others or is_misspelled(word) for word in words)
