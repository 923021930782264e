"""Telling a cue verb from the noun or adjective that is spelled like it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from engine.core.lexicons import lexicon
from engine.evidence.english.cue import CUES, REACH, Cue, Shape, opening_of
from engine.evidence.english.inflection import Form, inflect
from engine.evidence.english.phrases import GRAMMAR, clause_before, has_verb, is_plural
from engine.evidence.english.voice import voiced
from engine.evidence.patterns import before_first
from engine.evidence.statement import Sense
from engine.text.vocabulary import word_set


@cache
def verb_entries() -> dict[str, list[tuple[str, frozenset[Form], dict[str, Any]]]]:
    entries = defaultdict(list)
    for entry in lexicon("english_cues")["verbs"]:
        for verb in entry["words"].split():
            for word in {inflect(verb, form) for form in Form}:
                entries[word].append((verb, frozenset(form for form in Form if inflect(verb, form) == word), entry))
    return dict(entries)


def verb_cue(text: str, word: re.Match[str], earlier: Sequence[Cue]) -> Cue | None:
    # In "smokers had increased risk", the cue before has taken the auxiliary.
    if earlier and earlier[-1].end > (opening_of(text, word.start()) if earlier[-1].verb == "have" else word.start()):
        return None
    for verb, forms, entry in verb_entries()[word[0].lower()]:
        complement = CUES(rf" (?:{entry['then']})(?:(?<=\s)|\b)").match(text, word.end()) if "then" in entry else word
        if complement and not (verb == "have" and _is_perfect(text, word)):
            opening = opening_of(text, word.start())
            cue = Cue(Shape.ACTIVE, Sense.of(entry), entry, opening, word.start(), complement.end(), verb, forms)
            return voiced(text, cue) if _is_verb(text, cue, earlier[-1] if earlier else None) else None
    return None


def _is_perfect(text: str, have: re.Match[str]) -> bool:
    """As in "the law has reduced accidents", and not in "smokers have reduced lung function"."""
    participle = GRAMMAR(r" (?:<adverb> )*(\w+ed)\b( <preposition>\b|\s*[,.;])?").match(text, have.end())
    if not participle or participle[1] not in verb_entries():
        return False
    is_group = GRAMMAR("<group>").search(clause_before(text[: have.start()]))
    return bool(participle[2]) or not (is_group or have[0] == "had")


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
    if GRAMMAR("<before_no_verb>").search(before, max(0, len(before) - REACH)):
        return False
    if GRAMMAR(r" (?:of|<finite>)\b").match(text, cue.end) or cue.forms == {Form.PARTICIPLE}:
        return False
    if last.lower() in ("and", "or", "but") or last.endswith(","):
        return _continues(text, cue, previous)
    if last == "that" and cue.forms == {Form.BASE} and not is_plural(before.removesuffix(" that").rpartition(" ")[2]):
        # "The hope that prompt care could help" has its verb still to come.
        return not GRAMMAR(r"(?: [\w-]+){1,2} <modal>\b").match(text, cue.end)
    return bool(GRAMMAR("<relative>").fullmatch(last)) or _follows_subject(text, cue, previous)


def _follows_subject(text: str, cue: Cue, previous: Cue | None) -> bool:
    """Whether the words before it are a subject that has no verb yet."""
    before, after = text[: cue.opening].rstrip(), text[cue.end :]
    last, clause, rest = before.rpartition(" ")[2], clause_before(before), before_first(GRAMMAR("<clause_end>"), after)
    in_object = has_verb(clause) or (previous is not None and previous.end > len(before) - len(clause))
    verb_follows = GRAMMAR.word("<finite>").search(rest) is not None
    if Form.PAST in cue.forms:
        if GRAMMAR(r"<other_verbs>|<governing>|[\w-]+(?:ained|aged)").fullmatch(last) and not is_plural(clause):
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
    word = GRAMMAR(r" (\w+)").match(text, cue.end)
    if word and Form.THIRD in cue.forms and cue.verb in word_set("english_cues", "plural_subjects"):
        for _, forms, entry in verb_entries().get(word[1], []):
            if "then" in entry and not CUES(rf" (?:{entry['then']})").match(text, word.end()):
                continue
            if Form.PAST in forms or ("then" in entry and Form.BASE in forms):
                return True
    following = GRAMMAR(r" (\w+)(?= (?!<preposition>\b|and\b)\w|\s*[.,])").match(text, cue.end)
    if not following or cue.verb == "cause" or cue.verb not in word_set("english_cues", "also_nouns"):
        return False
    return any(
        Form.BASE in forms and Form.THIRD in cue.forms and (text[following.end()].isspace() or "intransitive" in entry)
        for _, forms, entry in verb_entries().get(following[1], [])
        if "then" not in entry
    )


def _continues(text: str, cue: Cue, previous: Cue | None) -> bool:
    """After "and" or a comma: a second verb of the same subject, or one more item of a list?"""
    if GRAMMAR(r"\s*(?:[,.;]|$)").match(text, cue.end):
        return False
    # "In exotic or endangered species".
    if Form.PAST in cue.forms and GRAMMAR(r"\b<preposition> (?:<adjective>|\w+ic) (?:and|or) $").search(
        text[: cue.start]
    ):
        return False
    is_noun_too = cue.verb in word_set("english_cues", "also_nouns") and "then" not in cue.entry
    before = text[previous.end if previous else 0 : cue.opening]
    if is_noun_too and Form.BASE in cue.forms and GRAMMAR.word("like|such as|including").search(before):
        return False
    if previous and previous.shape is Shape.ACTIVE and previous.forms & cue.forms and not previous.sense.comparison:
        # "Led to reduced sleep and increased stress" lists, and "reduced sleep and increased stress" goes on.
        is_listing = CUES(r" ?(?:an? |the )?<degree>(?:\w+ed|<more>)\b").match(before) and "result" in cue.entry
        return not (is_listing and Form.PAST in cue.forms)
    if Form.THIRD in cue.forms:
        return not (is_noun_too and text.startswith(" in ", cue.end))
    if Form.PAST not in cue.forms:
        return not is_noun_too and not GRAMMAR(r"\bto (?!the\b)\w+").search(clause_before(before.rstrip(" ,")))
    if previous and previous.shape is Shape.ACTIVE and previous.sense.comparison:
        return "result" not in cue.entry
    if previous:
        return "result" not in cue.entry or previous.shape in (Shape.PASSIVE, Shape.CHANGE) or cue.opening < cue.start
    return "then" in cue.entry or not GRAMMAR.word("include[sd]?|with|of or|showed").search(before)
