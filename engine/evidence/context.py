"""What the rest of a document says that one of its sentences needs: long forms, and what "it" goes back to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from engine.evidence.english.phrases import GRAMMAR, clause_before, objects, subjects
from engine.evidence.events import EVENTS, event_of, is_generic
from engine.evidence.patterns import before_first, without_asides
from engine.evidence.relation import Event
from engine.evidence.stance import statements_of
from engine.text.abbreviations import abbreviations
from engine.text.words import is_chinese

_SHORT_SPECIES = re.compile(r"\b([A-Z])\. ?([a-z]{3,})\b")
_BINOMIAL = re.compile(r"\b([A-Z][a-z]{3,})\s+([a-z]{3,})\b")


def long_forms_of(text: str) -> dict[str, str]:
    """The text's abbreviations, and the genus of each name such as "E. coli"."""
    genera = {
        (genus[0], species): genus for (genus, species), _ in reversed(Counter(_BINOMIAL.findall(text)).most_common())
    }
    species = {
        short[0]: f"{genera[short[1], short[2]]} {short[2]}"
        for short in _SHORT_SPECIES.finditer(text)
        if (short[1], short[2]) in genera
    }
    return species | {short: " ".join(long.split()) for short, long in abbreviations(text).items()}


def antecedent(phrase: str, wording: str, earlier: Sequence[str], long_forms: Mapping[str, str]) -> Event | None:
    """What a pronoun or "this treatment" stands for, if the sentences before it leave one candidate."""
    if EVENTS("<pronoun>").match(phrase):
        # Later in its sentence, a pronoun more likely goes back to something in that sentence.
        opens_sentence = re.match(rf"\W*(?:\w+[,，]\s*)?{phrase}", wording)
        candidates = _subjects(earlier[-1]) if earlier and opens_sentence else []
    elif EVENTS("<anaphor>").match(phrase):
        candidates = next(filter(None, (_introduced(other) or _causes(other) for other in reversed(earlier))), [])
    else:
        return None
    events = {event.key: event for words in candidates if (event := event_of(words, long_forms))}
    events = {key: event for key, event in events.items() if not is_generic(event.name)}
    if len(events) != 1:
        return None
    [event] = events.values()
    return Event(event.key, event.name, phrase)


def _causes(wording: str) -> list[str]:
    return [head.words for statement in statements_of(wording) if not statement.aside for head in statement.heads]


def _subjects(wording: str) -> list[str]:
    if is_chinese(wording):
        return _causes(wording) or re.findall("^([^，。]{2,12}?)是", wording)
    if statements_of(wording):
        return _causes(wording)
    text = without_asides(wording)
    subject = before_first(GRAMMAR.word("<finite>|<other_verbs>"), text)
    return subjects(clause_before(subject)) if subject != text else []


def _introduced(wording: str) -> list[str]:
    text = without_asides(wording)
    introduction = EVENTS("<introduced>").search(text)
    return objects(text[introduction.end() :]) if introduction else []
