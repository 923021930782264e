"""Turning a phrase into an event that other papers can share, and telling how alike two events are."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

from engine.core.lexicons import lexicon
from engine.evidence.patterns import Patterns, without_asides
from engine.evidence.relation import Event
from engine.text.vocabulary import HAN, word_set
from engine.text.words import chinese_words, folded, has_chinese, simplified, stem

EVENTS = Patterns("events")
_TOKEN = re.compile(rf"[{HAN}]+|\d+|[α-ω]|[^\W\d_α-ω{HAN}]+")
_BINOMIAL = re.compile(r"[A-Z][a-z]+(?:um|us|a|is) [a-z]+(?:um|us|a|is|i)\b")
_SHORT_FORM = re.compile(
    r"\b[A-Z]\. ?[a-z]{3,}|(?P<base>[A-Z]{2,})(?P<number>-(?:\d+|alpha|beta|gamma))(?![A-Za-z0-9-])"
    r"|[A-Za-z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)*"
)
_GREEK = {letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδκ"}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_LINKS = {"of", "the", "an", "to", "in", "for", "with", "from", "s", "their", "its"}
_MOST_WORDS = 6
_MOST_CHARACTERS = 16


def event_of(words: str, long_forms: Mapping[str, str] | None = None) -> Event | None:
    """None for a clause, a pronoun, or a phrase too vague to be a node."""
    short = _tidy(simplified(without_asides(words)))
    if EVENTS("<clausal>|<research>").search(short):
        return None
    name = _tidy(_spelled_out(short, long_forms or {}))
    if len(name.split()) > _MOST_WORDS:
        name = short if len(short.split()) <= _MOST_WORDS else _shortened(short)
    if _is_vague(name) or (has_chinese(name) and len(name) > _MOST_CHARACTERS):
        return None
    key = _key(name)
    return Event(_synonyms().get(key, key), name, words)


def _shortened(name: str) -> str:
    """The first part of a long phrase that names something, and of that the last words, where its noun is."""
    parts = (_tidy(part) for part in re.split(" (?:of|in|with|to|for) ", name))
    return " ".join(next((part for part in parts if not is_generic(part)), "").split()[-_MOST_WORDS + 1 :])


def _spelled_out(name: str, long_forms: Mapping[str, str]) -> str:
    known = {**lexicon("events")["abbreviations"], **long_forms}

    def long_form(short: re.Match[str]) -> str:
        # The number of "IL-6" stays, after the long form of "IL".
        base, number = (short[0], "") if short[0] in long_forms else (short["base"] or short[0], short["number"] or "")
        long = known.get(base) or known.get(base.removesuffix("s"))
        in_compound = "/" in name[max(short.start() - 1, 0) : short.end() + 1]
        if not long or in_compound or long.lower() in name.lower():
            return short[0]
        long = re.sub("(?<![siu])s$", "", long) if number else long
        keeps_case = short.start() == 0 or _BINOMIAL.match(long) or long[1] == "-"
        return (long if keeps_case else long[0].lower() + long[1:]) + number

    return _SHORT_FORM.sub(long_form, name)


def _tidy(name: str) -> str:
    name = re.sub(r" (?=[-/])|(?<=-) (?=\d)", "", " ".join(name.split())).strip(' ,.;:"“”')
    while True:
        before = name
        for empty in ("<filler>", "<empty_head>", "<empty_tail>", "<preparation>", r"(?<![\w-])<dose>"):
            shorter = " ".join(EVENTS(empty).sub("", name, count=1).split())
            is_emptied = _is_vague(shorter) if empty == "<filler>" else is_generic(shorter)
            name = name if is_emptied or EVENTS("<clausal>").search(shorter) else shorter
        if name == before:
            break
    if activity := EVENTS("<activity>").match(name):
        name = f"{activity[1] or activity[2]} activity"
    first = name.partition(" ")[0]
    is_plain_word = re.fullmatch("[A-Z][a-z]{2,}(?:-[a-z]+)*", first) and not EVENTS("<proper>").match(name)
    return name[0].lower() + name[1:] if is_plain_word and not _BINOMIAL.match(name) else name


def _is_vague(name: str) -> bool:
    return _is_made_of(name, word_set("events", "vague"))


def is_generic(name: str) -> bool:
    """Whether it names a kind of thing, such as "the intervention", that would be a different one in each paper."""
    return _is_made_of(name, _unspecific()) or EVENTS("<reference>").search(name) is not None


@cache
def _unspecific() -> frozenset[str]:
    return word_set("events", "vague") | word_set("events", "generic")


def _is_made_of(name: str, words: frozenset[str]) -> bool:
    if re.search(r"\w [A-Z]$", name):
        return False
    return all(
        {word, word.removesuffix("s"), word.removesuffix("es")} & words or word.isdigit() or len(word) < 2
        for word in _TOKEN.findall(name.lower())
    )


def _key(name: str) -> str:
    text = re.sub(r"\b(anti|non|pre|post|up|down|co)-(?=[a-z]{3})", r"\1", folded(name))
    tokens = [_GREEK.get(token) or _ROMAN.get(token) or token for token in _TOKEN.findall(text) if token not in _LINKS]
    if has_chinese(text):
        return "".join(tokens).replace("的", "")
    return " ".join(sorted({_same_stems().get(stem(token), stem(token)) for token in tokens}))


@cache
def _same_stems() -> dict[str, str]:
    return {stem(word): stem(same) for word, same in lexicon("events")["same_words"].items()}


@cache
def _synonyms() -> dict[str, str]:
    groups = [line.split(" | ") for line in lexicon("events")["synonyms"]]
    return {_key(name): _key(group[0]) for group in groups for name in group}


def event_similarity(a: Event, b: Event, cosine: float) -> float:
    """From 0 to 1. `cosine` is that of the two names' embeddings, which alone would merge "type 1" with "type 2"."""
    if a.key == b.key:
        return 1.0
    first, second = _units(a), _units(b)
    if _are_opposed(a, b, first - second, second - first):
        return 0.0
    cosine = min(max(cosine, 0.0), 1.0)
    shared = len(first & second)
    overlap = (shared / max(min(len(first), len(second)), 1) + shared / max(len(first | second), 1)) / 2
    if first - second and second - first and shared:
        # "Lung cancer" and "breast cancer" owe their cosine to the word that they share.
        return 0.8 * cosine + 0.15 * overlap
    return min(0.99, max(0.9 * cosine, 0.55 * cosine + 0.45 * overlap))


def _units(event: Event) -> set[str]:
    return set(chinese_words(event.key) if has_chinese(event.key) else event.key.split())


def _are_opposed(a: Event, b: Event, only_a: set[str], only_b: set[str]) -> bool:
    labels_a, labels_b = (set(re.findall(r"\d+|(?<![a-z])[a-z](?![a-z])", event.key)) for event in (a, b))
    if labels_a - labels_b and labels_b - labels_a:
        return True
    if has_chinese(a.key) != has_chinese(b.key):
        return False
    if bool(EVENTS("<privative>").search(a.name)) != bool(EVENTS("<privative>").search(b.name)):
        return True
    prefixes = word_set("events", "opposing_prefixes")
    if any(x == prefix + y or y == prefix + x for x in only_a for y in only_b for prefix in prefixes):
        return True
    sides_a, sides_b = ({side for unit in only for side in _sides(unit)} for only in (only_a, only_b))
    shared = {contrast for contrast, _ in sides_a} & {contrast for contrast, _ in sides_b}
    return any(contrast in shared for contrast, _ in sides_a ^ sides_b)


@lru_cache(maxsize=20_000)
def _sides(unit: str) -> tuple[tuple[str, str], ...]:
    """Each contrast, such as "high low", that a word takes a side in, with that side."""
    return tuple(
        (contrast, side)
        for contrast in lexicon("events")["contrasts"]
        for side in contrast.split()
        if (side in unit if has_chinese(side) else unit.startswith(stem(side)))
    )
