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
    group, before = text[cue.opening : cue.start], text[: cue.opening].rstrip()
    last = before.rpartition(" ")[2]
    if GRAMMAR("<preposition>").fullmatch(last) and not GRAMMAR.word("<finite>").search(group):
        return Form.BASE in cue.forms and GRAMMAR("<found_to>").search(before) is not None
    if Form.GERUND in cue.forms:
        follows_clause = last.endswith(",") and (previous is not None or has_verb(before))
        is_progressive = GRAMMAR.word("<be>|<gerund_frame>|thereby|thus").search(group)
        return bool(follows_clause or is_progressive) and not GRAMMAR(r"\s*(?:[,.;]|$|and\b)").match(text, cue.end)
    if GRAMMAR.word("<modal>|<do>|to|helps?|helped").search(group):
        return True
    if GRAMMAR.word("<be>|<have>").search(group):
        return Form.PARTICIPLE in cue.forms and last.lower() != "there"
    if not before or GRAMMAR("(?!this|these|both|all)<determiner>").fullmatch(last):
        return False
    if GRAMMAR(r" (?:of|<finite>)\b").match(text, cue.end) or cue.forms == {Form.PARTICIPLE}:
        return False
    if last.lower() in ("and", "or", "but") or last.endswith(","):
        return _continues(text, cue, previous)
    return bool(GRAMMAR("<relative>").fullmatch(last)) or _follows_subject(text, cue, previous)


def _follows_subject(text: str, cue: Cue, previous: Cue | None) -> bool:
    """Whether the words before it are a subject that has no verb yet."""
    before, after = text[: cue.opening].rstrip(), text[cue.end :]
    last, clause, rest = before.rpartition(" ")[2], clause_before(before), before_first(GRAMMAR("<clause_end>"), after)
    in_object = has_verb(clause) or (previous is not None and previous.end > len(before) - len(clause))
    verb_follows = GRAMMAR.word("<finite>").search(rest) is not None
    if Form.PAST in cue.forms:
        if GRAMMAR(r"<other_verbs>|\w+(?:ting|wing)|[\w-]+(?:ained|aged)").fullmatch(last) and not is_plural(clause):
            return False
        if in_object and not GRAMMAR.word("<relative>|and").search(clause):
            return False
        if previous and not text[previous.end : cue.opening].strip():
            return False
        is_modifier = text[cue.start : cue.end] in word_set("english_cues", "often_adjectives")
        if is_modifier and (
            in_object or has_verb(rest) or GRAMMAR(r"\b(?:in|on|against) (?:\S+ )?\S+$").search(clause)
        ):
            return False
        return not verb_follows and not CUES(r" by (?!<amount>)").match(after)
    if _is_subject_of_next_word(text, cue):
        return False
    agrees = Form.THIRD in cue.forms or is_plural(last) or is_plural(clause)
    if cue.verb not in word_set("english_cues", "also_nouns"):
        return agrees or "then" not in cue.entry
    if "then" in cue.entry and not cue.sense.comparison:
        return agrees and not GRAMMAR("<adjective>").fullmatch(last)
    is_described = GRAMMAR("<adjective>").fullmatch(last) and cue.opening == cue.start and clause.strip() != last
    has_no_object = GRAMMAR(r"\s*(?:[,.;]|$|(?:and|or|in|to|for)\b)").match(after)
    has_no_object = has_no_object if cue.verb not in word_set("english_cues", "changes") or has_verb(text) else None
    return agrees and not (is_described or has_no_object or in_object or verb_follows)


def _is_subject_of_next_word(text: str, cue: Cue) -> bool:
    """As "cuts" is in "rate cuts boost prices", and "causes" is not in "smoking causes damage to the lungs"."""
    following = GRAMMAR(r" (\w+)(?= (?!<preposition>\b|and\b)\w|\s*[.,])").match(text, cue.end)
    if not following or cue.verb == "cause" or cue.verb not in word_set("english_cues", "also_nouns"):
        return False
    return any(
        Form.BASE in forms and Form.THIRD in cue.forms and (text[following.end()].isspace() or "intransitive" in entry)
        for _, forms, entry in _verb_entries().get(following[1], [])
        if "then" not in entry
    )


def _continues(text: str, cue: Cue, previous: Cue | None) -> bool:
    """After "and" or a comma: a second verb of the same subject, or one more item of a list?"""
    if GRAMMAR(r"\s*(?:[,.;]|$)").match(text, cue.end):
        return False
    is_noun_too = cue.verb in word_set("english_cues", "also_nouns") and "then" not in cue.entry
    before = text[previous.end if previous else 0 : cue.opening]
    if previous and previous.shape is Shape.ACTIVE and previous.forms & cue.forms and not previous.sense.comparison:
        # "Led to reduced sleep and increased stress" lists, and "reduced sleep and increased stress" goes on.
        is_listing = CUES(r" ?(?:an? |the )?<degree>(?:\w+ed|<more>)\b").match(before) and "result" in cue.entry
        return not (is_listing and Form.PAST in cue.forms)
    if Form.THIRD in cue.forms:
        return True
    if Form.PAST not in cue.forms:
        return not is_noun_too and not GRAMMAR(r"\bto (?!the\b)\w+").search(clause_before(before.rstrip(" ,")))
    if previous:
        return "result" not in cue.entry or previous.shape in (Shape.PASSIVE, Shape.CHANGE) or cue.opening < cue.start
    return "then" in cue.entry or not GRAMMAR.word("include[sd]?|with|of or|showed").search(before)


def _voiced(text: str, cue: Cue) -> Cue | None:
    """The cue as an active verb, a passive or an agentless change. None where it relates nothing."""
    group = text[cue.opening : cue.start]
    is_passive = Form.PARTICIPLE in cue.forms and bool(GRAMMAR(r"\b<be> (?:<adverb> )*$").search(group))
    if "then" in cue.entry:
        is_link = cue.sense.commitment is Commitment.ASSOCIATED and (cue.sense.reverse or not cue.sense.comparison)
        return cue if is_link or not is_passive else None
    turned = replace(cue, shape=Shape.PASSIVE, sense=replace(cue.sense, reverse=not cue.sense.reverse))
    if is_passive and (agent := CUES("<agent>").match(text, cue.end)):
        return replace(turned, end=agent.end())
    has_no_object = GRAMMAR(r"(?: \w+ly)?\s*(?:[,.;]|$|<preposition>\b(?! \d)|by\b|\d[\d.]*-? ?fold)").match(
        text, cue.end
    )
    if not (is_passive or has_no_object or "intransitive" in cue.entry):
        return cue
    if cue.verb not in word_set("english_cues", "changes"):
        return (
            turned
            if is_passive and "result" in cue.entry and cue.verb not in word_set("english_cues", "states")
            else None
        )
    circumstance = CUES("<circumstance>").match(text, cue.end)
    fronted = GRAMMAR(r"\W*(?:<sequel>|<reason>|as|when)\b[^,]*,").match(text, 0, cue.opening)
    if not (circumstance or fronted or GRAMMAR.word("compared|than|versus|relative to").search(text)):
        return None
    link = circumstance["preposition"] if circumstance else text
    commitment = Commitment.PRECEDES if GRAMMAR(r"\W*<sequel>\b").match(link) else Commitment.ASSOCIATED
    if GRAMMAR(r"\W*<reason>").match(link) or (
        circumstance and GRAMMAR(" <intervention>").match(text, circumstance.end())
    ):
        commitment = Commitment.CAUSES
    sense = Sense(commitment, cue.sense.sign, reverse=True, comparison=True)
    entry = cue.entry if circumstance else cue.entry | {"ungrouped": True}
    return replace(
        cue, shape=Shape.CHANGE, sense=sense, entry=entry, end=circumstance.end() if circumstance else cue.end
    )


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
            start, end = match.span()
            opening = next(GRAMMAR("<noun_opening>").finditer(text, max(0, start - _REACH), start)).start()
            is_asserted = (
                ("asserts" in entry and has_verb(text) and not GRAMMAR("<inquiry>").search(text, 0, start))
                or GRAMMAR("<asserting_before>").search(text, max(0, start - _REACH), start)
                or GRAMMAR("<asserting_after>").search(text, start)
                or CUES.word("<downward>|<upward>|<bettering>|<worsening>|no|strong").search(text, opening, start)
            )
            if is_asserted and CUES.word(entry["between"]).search(before_first(GRAMMAR("[;:]"), text[end:])):
                yield Cue(Shape.NOMINAL, Sense.of(entry), entry, opening, start, end)
