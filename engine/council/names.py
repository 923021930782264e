"""What the spelling of two answers can tell: that they are the same, or that they must be kept apart."""

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from engine.core.lexicons import lexicon
from engine.text.vocabulary import HAN
from engine.text.words import american, folded, has_chinese, keywords, stem

# The signs of "C++", "C#", "A-" and "-5" are part of the name.
_UNIT = re.compile(rf"(?<!\w)-\d+(?:\.\d+)?|\d+(?:\.\d+)?|[{HAN}]|[^\W\d_{HAN}]+|[+#%<>=]|(?<=\w)[-−]$")
_ASIDE = re.compile(r"(?<=\S)\s*\((?:or |also known as |aka )?(?!(?:type|class|stage) )([^()]+)(?<!型)\)$")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8"}
_LINKS = {"of", "the", "and", "for", "on", "in"}
_LOOK_ALIKE = 0.7


@dataclass(frozen=True, slots=True)
class Name:
    """`units` are the normalised words, without the `aside` in brackets after them."""

    text: str
    units: tuple[str, ...]
    key: str
    aside: str

    @property
    def initials(self) -> str:
        words = [unit for unit in self.units if unit not in _LINKS]
        return "".join(word[0] for word in words) if len(words) > 2 else ""

    @property
    def as_acronym(self) -> str:
        letters = self.text.partition(" ")[0].replace(".", "")
        return letters.lower() if len(self.units) == 1 and re.fullmatch("[A-Z]{3,}", letters) else ""


def kind_in(question: str) -> str:
    """The first plural noun of a question. Asked for lakes, "Lake Erie" and "Erie" are one."""
    plural = re.search(r"\b(?!does|this)[a-z]{3,}s\b", question.lower())
    return _singular(plural[0]) if plural else ""


def is_change(word: str) -> bool:
    return _singular(word.lower()) in _changes()


def subject_words(answer: str, question: str) -> frozenset[str]:
    """The keywords that say what an answer is about: not the question's, and not "more" or "less"."""
    own = frozenset(keywords(_ASIDE.sub("", answer)))
    return own - {*keywords(question), *keywords(" ".join(_changes()))} or own


def name_of(wording: str, kind: str) -> Name:
    text = folded(wording)
    aside = _ASIDE.search(text)
    units = _units(text[: aside.start()] if aside else text)
    named = tuple(unit for unit in units if unit != kind) or units
    key = _same().get(_key(units)) or _key(named) or text
    aside_key = _key(_units(aside[1])) if aside else ""
    aside_key = _same().get(aside_key, aside_key)
    return Name(wording, named, key, "" if aside_key == key else aside_key)


def _units(text: str) -> tuple[str, ...]:
    text = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    text = re.sub(r"(?<=\b[a-z])\.(?=[a-z]\b)|['’]|(?<=\d),(?=\d{3})|^(?:the|an?) (?=\w\w)", "", text)
    text = re.sub("[一二三四](?=[型期级])", lambda number: str("一二三四".index(number[0]) + 1), text)
    units = _UNIT.findall(text.replace("&", " and "))
    numbers = _numbers() if len(units) > 1 else {}
    return _change_first([numbers.get(unit) or _singular(american(unit)) for unit in units])


def _change_first(units: list[str]) -> tuple[str, ...]:
    size = 2 if has_chinese("".join(units)) else 1
    for word, rest in ((units[:size], units[size:]), (units[-size:], units[:-size])):
        if rest and (change := _changes().get("".join(word))):
            return (change, *(unit for unit in rest if unit not in (*_LINKS, "level")))
    return tuple(units)


def _singular(word: str) -> str:
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    return re.sub(r"ies$", "y", word) if word.endswith("ies") else re.sub(r"(?:(?<=[sc]h|ss)|(?<=x))es$|s$", "", word)


def _key(units: tuple[str, ...]) -> str:
    """With no spaces, "hip hop" is "hip-hop"; numbers keep theirs, or "1 2" would be "12"."""
    return "".join(f" {unit} " if unit[-1].isdigit() else unit for unit in units)


@cache
def _numbers() -> dict[str, str]:
    return _ROMAN | {word: str(number) for number, word in enumerate(lexicon("answers")["number_words"].split())}


@cache
def _changes() -> dict[str, str]:
    return {word: line.split()[0] for line in lexicon("answers")["changes"] for word in line.split()}


@cache
def _same() -> dict[str, str]:
    groups = [line.split(" | ") for line in lexicon("answers")["same"]]
    return {_key(_units(folded(name))): _key(_units(folded(group[0]))) for group in groups for name in group}


def asides_differ(a: Name, b: Name) -> bool:
    """Whether their brackets tell them apart, as in "Georgia (state)", and do not merely describe them."""
    if not a.aside or not b.aside or a.aside == b.aside:
        return False
    numbers_a, numbers_b = (re.findall(r"\d+", name.aside) for name in (a, b))
    if numbers_a and numbers_b:
        return numbers_a != numbers_b
    return all(re.search(r"[(（][^\W\d]{2,}[)）]$", name.text) for name in (a, b))


def only_look_alike(a: Name, b: Name) -> bool:
    """Whether they differ in a way that models of meaning overlook: a label, a qualifier, or a few letters."""
    if _labels(a) != _labels(b):
        return True
    first, second = ({stem(unit) for unit in name.units if unit not in _LINKS} for name in (a, b))
    if first == second:
        return False
    if first < second or second < first:
        return True
    if has_chinese(a.text) and has_chinese(b.text):
        # Names that are spelled by their sound, such as 尼日尔 and 尼日利亚.
        return a.units[:2] == b.units[:2] and a.units[-1] != b.units[-1]
    return any(SequenceMatcher(None, x, y).ratio() >= _LOOK_ALIKE for x in first - second for y in second - first)


def _labels(name: Name) -> list[str]:
    return [unit for unit in name.units if unit[-1].isdigit() or (len(unit) == 1 and not has_chinese(unit))]
