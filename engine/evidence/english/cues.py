"""Finding the cues of an English sentence: verbs, predicates and nominals."""

import re
from collections.abc import Iterator

from engine.core.lexicons import lexicon
from engine.evidence.english.cue import CUES, REACH, Cue, Shape, opening_of
from engine.evidence.english.phrases import GRAMMAR, has_verb
from engine.evidence.english.verbs import verb_cue, verb_entries
from engine.evidence.patterns import before_first
from engine.evidence.statement import Sense

_WORD = re.compile(r"(?<![\w-])[A-Za-z][A-Za-z-]*(?![\w-])")


def cues_in(text: str) -> list[Cue]:
    """In order, and not overlapping."""
    verbs: list[Cue] = []
    predicates = list(_predicates(text))
    firm = [cue for cue in predicates if "fallback" not in cue.entry]
    for word in _WORD.finditer(text):
        if word[0].lower() in verb_entries():
            earlier = sorted((cue for cue in verbs + firm if cue.start < word.start()), key=lambda cue: cue.start)
            verbs += filter(None, [verb_cue(text, word, earlier)])
    kept: list[Cue] = []
    for cue in [*verbs, *firm, *_nominals(text)]:
        # In "led to a fall in pain after surgery", the fall is the other cue's object.
        if cue.shape is Shape.NOMINAL and cue.sense.comparison and any(_in_one_part(text, cue, o) for o in kept):
            continue
        if all(cue.end <= other.opening or other.end <= cue.start for other in kept):
            kept.append(cue)
    return sorted(kept, key=lambda cue: cue.start) or predicates[:1]


def _in_one_part(text: str, one: Cue, other: Cue) -> bool:
    start, end = sorted((one.start, other.start))
    return ";" not in text[start:end]


def _predicates(text: str) -> Iterator[Cue]:
    starts = [copula.end() for copula in GRAMMAR(r"\b<copula> (?:(?!likely)<adverb> |likely (?!to))*").finditer(text)]
    for entry in lexicon("english_cues")["predicates"]:
        if "needs" in entry and not CUES.word(entry["needs"]).search(text):
            continue
        pattern = CUES(rf"(?<![\w-])(?:{entry['pattern']})(?:(?<=\s)|\b)")
        matches = pattern.finditer(text) if "bare" in entry else (pattern.match(text, start) for start in starts)
        for match in filter(None, matches):
            takes_verb = CUES(r" (\w+)").match(text, match.end())
            if "result" in entry and takes_verb and takes_verb[1].endswith("ing") and takes_verb[1] in verb_entries():
                continue
            yield Cue(Shape.PREDICATE, Sense.of(entry), entry, opening_of(text, match.start()), *match.span())


def _nominals(text: str) -> Iterator[Cue]:
    for entry in lexicon("english_cues")["nominals"]:
        for match in CUES.word(entry["pattern"]).finditer(text):
            start, end = match.span()
            opening = next(GRAMMAR("<noun_opening>").finditer(text, max(0, start - REACH), start)).start()
            opening = opening_of(text, start) if "verbal" in entry else opening
            has_clause = opening or has_verb(text)
            is_asserted = (
                "verbal" in entry
                or ("asserts" in entry and has_clause and not GRAMMAR("<inquiry>").search(text, 0, start))
                or GRAMMAR("<asserting_before>").search(text, max(0, start - REACH), start)
                or GRAMMAR("<asserting_after>").search(text, start)
                or CUES.word("<downward>|<upward>|<bettering>|<worsening>|no|strong").search(text, opening, start)
            )
            between = CUES.word(entry["between"]).search(before_first(GRAMMAR("[;:]"), text[end:]))
            if is_asserted and between and not has_verb(text[end : end + between.start()]):
                yield Cue(Shape.NOMINAL, Sense.of(entry), entry, opening, start, end)
