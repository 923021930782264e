"""Finding the cues of an English sentence, each with the auxiliaries and adverbs that stand before it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Any

from engine.core.lexicons import lexicon
from engine.evidence.english.inflection import Form, inflect
from engine.evidence.english.phrases import GRAMMAR, clause_before, has_verb, is_plural
from engine.evidence.patterns import Patterns, before_first
from engine.evidence.relation import Commitment
from engine.evidence.statement import Sense
from engine.text.vocabulary import word_set

CUES = Patterns("english_cues")
_WORD = re.compile(r"(?<![\w-])[A-Za-z][A-Za-z-]*(?![\w-])")
_REACH = 120


class Shape(Enum):
    ACTIVE = auto()
    PASSIVE = auto()
    CHANGE = auto()
    """A change with its circumstance, and no agent: "sales fell after the tax"."""
    PREDICATE = auto()
    NOMINAL = auto()


@dataclass(frozen=True, slots=True)
class Cue:
    """`opening` is where its verb group starts: at "may" in "may not reduce"."""

    shape: Shape
    sense: Sense
    entry: dict[str, Any]
    opening: int
    start: int
    end: int
    verb: str = ""
    forms: frozenset[Form] = frozenset()


@cache
def _verb_entries() -> dict[str, list[tuple[str, frozenset[Form], dict[str, Any]]]]:
    entries = defaultdict(list)
    for entry in lexicon("english_cues")["verbs"]:
        for verb in entry["words"].split():
            for word in {inflect(verb, form) for form in Form}:
                entries[word].append((verb, frozenset(form for form in Form if inflect(verb, form) == word), entry))
    return dict(entries)


def cues_in(text: str) -> list[Cue]:
    """In order, and not overlapping."""
    verbs: list[Cue] = []
    predicates = list(_predicates(text))
    for word in _WORD.finditer(text):
        earlier = sorted((cue for cue in verbs + predicates if cue.start < word.start()), key=lambda cue: cue.start)
        if word[0].lower() in _verb_entries() and (cue := _verb(text, word, earlier)):
            verbs.append(cue)
    kept: list[Cue] = []
    for cue in [*verbs, *predicates, *_nominals(text)]:
        if all(cue.end <= other.opening or other.end <= cue.start for other in kept):
            kept.append(cue)
    return sorted(kept, key=lambda cue: cue.start)


def _opening(text: str, start: int) -> int:
    offset = max(0, start - _REACH)
    group = GRAMMAR(r"(?<![\w-])(?:<verb_group> )+$").search(text, offset, start)
    return group.start() if group else start


def _verb(text: str, word: re.Match[str], earlier: Sequence[Cue]) -> Cue | None:
    if earlier and earlier[-1].end > word.start():
        return None
    for verb, forms, entry in _verb_entries()[word[0].lower()]:
        complement = CUES(rf" (?:{entry['then']})(?:(?<=\s)|\b)").match(text, word.end()) if "then" in entry else word
        if complement:
            opening = _opening(text, word.start())
            cue = Cue(Shape.ACTIVE, Sense.of(entry), entry, opening, word.start(), complement.end(), verb, forms)
            return _voiced(text, cue) if _is_verb(text, cue, earlier[-1] if earlier else None) else None
    return None


def _is_verb(text: str, cue: Cue, previous: Cue | None) -> bool:
    """Whether the word is an asserted verb here, and no noun, adjective or infinitive of purpose."""
    group, before, after = text[cue.opening : cue.start], text[: cue.opening].rstrip(), text[cue.end :]
    last = before.rpartition(" ")[2]
    if GRAMMAR(r"(?:\S*\s)?(?:to|<preposition>)").fullmatch(last) and not GRAMMAR.word("<finite>").search(group):
        return False
    if Form.GERUND in cue.forms:
        follows_comma = last.endswith(",") and has_verb(before)
        return follows_comma or bool(GRAMMAR.word("<be>|<gerund_frame>|thereby|thus").search(group))
    if GRAMMAR.word("<modal>|<do>|to|helps?|helped").search(group):
        return True
    if GRAMMAR.word("<be>|<have>").search(group):
        # "Had increased risk" compares, and "is lower" describes.
        return Form.PARTICIPLE in cue.forms and not GRAMMAR(r"\bthere$").search(before)
    if not before or GRAMMAR("(?!this|these|both|all)<determiner>").fullmatch(last):
        return False
    is_also_noun = cue.verb in word_set("english_cues", "also_nouns") and "then" not in cue.entry
    if GRAMMAR(r" (?:of|<finite>)\b").match(after) or cue.forms == {Form.PARTICIPLE}:
        return False
    if last.lower() in ("and", "or", "but") or last.endswith(","):
        return _continues(text, cue, previous)
    if GRAMMAR("<relative>").fullmatch(last):
        return True
    clause, rest = (
        clause_before(before),
        before_first(GRAMMAR(r"[,;:]|\b(?:<relative>|<subordinator>|and|but|as)\b"), after),
    )
    if Form.PAST in cue.forms:
        is_modifier = text[cue.start : cue.end] in word_set("english_cues", "often_adjectives")
        has_other_verb = has_verb(clause) or (previous and previous.end > len(before) - len(clause))
        if has_other_verb and not GRAMMAR.word("<relative>|and").search(clause):
            return False
        if previous and not text[previous.end : cue.opening].strip():
            return False
        if is_modifier and (has_other_verb or has_verb(rest) or GRAMMAR.word("<preposition>").search(clause[-30:])):
            return False
        return not GRAMMAR.word("<finite>").search(rest) and not CUES(r" by (?!<amount>)").match(after)
    if not is_also_noun:
        return Form.THIRD in cue.forms or is_plural(last) or is_plural(clause) or bool(group) or "then" not in cue.entry
    if (GRAMMAR("<adjective>").fullmatch(last) and not group) or GRAMMAR(
        r"\s*(?:[,.;]|$|(?:and|or|in|to|for)\b)"
    ).match(after):
        return False
    agrees = Form.THIRD in cue.forms or is_plural(last) or is_plural(clause)
    in_object = has_verb(clause) or (previous is not None and previous.end > len(before) - len(clause))
    return agrees and not in_object and not GRAMMAR.word("<finite>").search(rest)


def _continues(text: str, cue: Cue, previous: Cue | None) -> bool:
    """After "and" or a comma: a second verb of the same subject, or one more item of a list?"""
    if GRAMMAR(r"\s*(?:[,.;]|$)").match(text, cue.end):
        return False
    if "then" in cue.entry:
        return True
    if previous is None:
        return (
            Form.THIRD in cue.forms or cue.verb not in word_set("english_cues", "also_nouns") or Form.PAST in cue.forms
        )
    listing = CUES(r" ?(?:an? |the )?<degree>(?:\w+ed|<more>)\b").match(text, previous.end)
    if previous.shape is Shape.ACTIVE and previous.forms & cue.forms and not previous.sense.comparison:
        return not (listing and Form.PAST in cue.forms)
    if Form.PAST in cue.forms:
        return previous.shape in (Shape.PASSIVE, Shape.CHANGE) or (cue.opening < cue.start and not listing)
    return Form.THIRD in cue.forms or cue.verb not in word_set("english_cues", "also_nouns")


def _voiced(text: str, cue: Cue) -> Cue | None:
    group = text[cue.opening : cue.start]
    is_passive = Form.PARTICIPLE in cue.forms and bool(GRAMMAR(r"\b<be> (?:<adverb> )*$").search(group))
    if "then" in cue.entry:
        return None if is_passive and cue.sense.commitment is not Commitment.ASSOCIATED else cue
    amount = r"(?: \w+ly)?(?: (?:by|from|to) <amount>(?: (?:days|points|percentage points))?){0,2}(?: \w+ly)?"
    if is_passive and (agent := CUES(rf"{amount}(?: in(?: [\w-]+){{1,4}}?)? by(?! <amount>)\b").match(text, cue.end)):
        return replace(
            cue, shape=Shape.PASSIVE, end=agent.end(), sense=replace(cue.sense, reverse=not cue.sense.reverse)
        )
    can_change = cue.verb in word_set("english_cues", "changes")
    circumstance = CUES(rf"{amount} (after|following|upon|since|with|in|among|during|under|when|as)\b").match(
        text, cue.end
    )
    if circumstance and (can_change or is_passive):
        in_time = circumstance[1].lower() in ("after", "following", "upon", "since")
        commitment = Commitment.PRECEDES if in_time else Commitment.ASSOCIATED
        if GRAMMAR(" <intervention>").match(text, circumstance.end()):
            commitment = Commitment.CAUSES
        sense = Sense(commitment, cue.sense.sign, reverse=True, comparison=True)
        return replace(cue, shape=Shape.CHANGE, end=circumstance.end(), sense=sense)
    has_no_object = GRAMMAR(r"(?: \w+ly)?\s*(?:[,.;]|$|<preposition>\b)").match(text, cue.end)
    if is_passive or has_no_object or "intransitive" in cue.entry:
        if can_change and GRAMMAR(r"\W*(?:after|following)\b").match(text):
            return replace(cue, shape=Shape.CHANGE, sense=Sense(Commitment.PRECEDES, cue.sense.sign, True, True))
        if is_passive and not can_change and cue.sense.sign != "up" and cue.verb not in ("determine", "limit"):
            return replace(cue, shape=Shape.PASSIVE, sense=replace(cue.sense, reverse=True))
        return None
    return cue


def _predicates(text: str) -> Iterator[Cue]:
    starts = [copula.end() for copula in GRAMMAR(r"\b<copula> (?:(?!likely)<adverb> |likely (?!to))*").finditer(text)]
    for entry in lexicon("english_cues")["predicates"]:
        pattern = CUES(rf"(?<![\w-])(?:{entry['pattern']})(?:(?<=\s)|\b)")
        matches = pattern.finditer(text) if "bare" in entry else (pattern.match(text, start) for start in starts)
        for match in filter(None, matches):
            takes_verb = CUES(r" (\w+)").match(text, match.end())
            if "result" in entry and takes_verb and takes_verb[1].endswith("ing") and takes_verb[1] in _verb_entries():
                continue
            yield Cue(Shape.PREDICATE, Sense.of(entry), entry, _opening(text, match.start()), *match.span())


def _nominals(text: str) -> Iterator[Cue]:
    for entry in lexicon("english_cues")["nominals"]:
        for match in CUES.word(entry["pattern"]).finditer(text):
            before, after = text[: match.start()], text[match.end() :]
            modifiers = GRAMMAR(
                r"(?<![\w-])(?:(?:no|an?|the|any|lack of|absence of) )+(?:(?!<preposition>\b)[\w-]+,? ){0,3}$|(?<![\w-])[\w-]+ $|$"
            )
            opening = next(modifiers.finditer(text, max(0, match.start() - _REACH), match.start())).start()
            is_asserted = (
                GRAMMAR("<asserting_before>").search(before[-80:])
                or GRAMMAR("<asserting_after>").search(text, match.start())
                or CUES.word("<downward>|<upward>|<bettering>|<worsening>|no").search(text, opening, match.start())
            )
            if is_asserted and CUES.word(entry["between"]).search(before_first(GRAMMAR("[;:]"), after)):
                yield Cue(Shape.NOMINAL, Sense.of(entry), entry, opening, *match.span())
