"""Cutting the noun phrases on either side of an English cue."""

import re

from engine.evidence.patterns import Patterns, after_last, before_first

GRAMMAR = Patterns("english_grammar")
_LIST_SEPARATOR = r"\s*(?:, (?:and |or |as well as )?|\b(?:and/or|and|or|nor|as well as)\s)\s*"
_MOST_CONJUNCTS = 12


def has_verb(text: str) -> bool:
    return GRAMMAR.word("<finite>|<other_verbs>").search(text) is not None


def is_plural(phrase: str) -> bool:
    """Whether a subject takes a plural verb."""
    head = before_first(GRAMMAR(r"(?<=\S) (?:(?:\w+ed )?<preposition>|<relative>)\b"), phrase.strip())
    words = re.findall(r"[\w-]+", head)
    if not words or (len(words) > 1 and words[0].lower().endswith("ing") and "and" not in words):
        return False
    if "and" in words or GRAMMAR("<plural_nouns>").fullmatch(words[-1]):
        return True
    return words[-1].endswith("s") and not GRAMMAR("<singular_nouns>").fullmatch(words[-1])


def clause_before(text: str) -> str:
    """The end of the text, from where its last clause starts."""
    clause = after_last(GRAMMAR("<clause_break>"), text)
    for joint in reversed(list(GRAMMAR(r",\s(?:and\b)?").finditer(clause))):
        if has_verb(clause[: joint.start()]) and clause[joint.end() :].strip():
            # A bare comma after a main clause is in its list of objects, and the new subject follows the last "and".
            in_list = "and" not in joint[0] and clause == text and not GRAMMAR(r"\W*<opener>").match(clause)
            rest = clause[joint.end() :]
            return (after_last(GRAMMAR(r"\band(?= \w)"), rest) if in_list else rest) or rest
    return clause


def subjects(clause: str) -> list[str]:
    """The phrases of the subject that opens the clause, past any opening adverbials."""
    parts = re.split(r",\s", clause.strip(" ,\"“”'"))
    while len(parts) > 1 and GRAMMAR(r"\s*(?:<opener>|<participial>|<stacked_adjective>$|$)").match(parts[0]):
        parts.pop(0)
    subject = GRAMMAR(r"^\s*(?:(?:and|so|<adverb>|moreover|furthermore|hence) )+").sub("", ", ".join(parts))
    subject = GRAMMAR("^<unpunctuated_opener>").sub("", subject)
    if GRAMMAR(r"\s*(?!using)<preposition>\s").match(subject):
        return []
    return _listed(subject, is_subject=True)


def group_in(subject: str) -> list[str]:
    """The group that a subject or its opening adverbial names: the smokers of "mortality in smokers"."""
    preposition = GRAMMAR.word(
        r"in association with|in|among|with|<sequel>|(?:<reason>)(?: of)?|^as|^when|of(?= (?:[\w-]+ ){1,3}group)"
    ).search(subject)
    if not preposition or GRAMMAR(r"in \w+ing (?:the|\w+ \w+)\b").match(subject, preposition.start()):
        return []
    return objects(subject[preposition.end() :])


def objects(text: str) -> list[str]:
    """The phrases that open the text."""
    text = GRAMMAR(r"^(?:\s*(?:not only|both|either|only|the following\s*:))?\s*").sub("", text)
    if GRAMMAR(r"(?!(?:about|around|over|up to) (?:an? )?\d)(?:<preposition>|that)\s").match(text):
        return []
    return _listed(text, is_subject=False)


def nearest(text: str) -> list[str]:
    """The phrase that ends the text, which a relative clause is about. After a preposition, that is too unsure."""
    stretch = after_last(GRAMMAR.word("<finite>|<other_verbs>|<relative>"), text.rstrip(" ,")).rpartition(", ")[2]
    if GRAMMAR.word(r"(?!of\b)<preposition>").search(stretch):
        return []
    return _listed(after_last(GRAMMAR.word("and|or"), stretch), is_subject=True)


def _listed(text: str, is_subject: bool) -> list[str]:
    text = before_first(GRAMMAR("<phrase_break>"), GRAMMAR(r"^\s*(?:<people_who>|<magnitude>)").sub("", text))
    verb = GRAMMAR.word("<finite>|<other_verbs>").search(text)
    stretch = text[: verb.start()] if verb else text
    list_end = max((match.end() for match in GRAMMAR.word("and|or|nor|as well as").finditer(stretch)), default=0)
    phrases: list[str] = []
    at = 0
    for separator in [*GRAMMAR(_LIST_SEPARATOR).finditer(stretch), None][:_MOST_CONJUNCTS]:
        conjunct = stretch[at : separator.start() if separator else None]
        opens_clause = verb and not separator and not is_subject
        if phrases and (opens_clause or GRAMMAR(r"<opener>|<pronoun>\b|<participial>").match(conjunct)):
            break
        if phrases and GRAMMAR(r"<adverb> \w+ed\b").match(conjunct):
            break
        phrase, is_whole = _noun_phrase(conjunct)
        phrases.append(phrase)
        if not separator or not is_whole:
            break
        if list_end <= separator.start():
            if not GRAMMAR("<stacked_adjective>").fullmatch(phrase):
                break
            phrases.pop()
        at = separator.end()
    return [phrase for phrase in phrases if phrase]


def _noun_phrase(text: str) -> tuple[str, bool]:
    """The text up to its first loose preposition or trailing participle, and whether that is all of it."""
    bound = [match.span() for match in GRAMMAR.word("<bound_preposition>").finditer(text)]
    ends = GRAMMAR(r"(?<=\S) <postmodifier>(?![\w-])").finditer(text)
    end = next((match.start() for match in ends if not any(a < match.end() <= b for a, b in bound)), len(text))
    phrase = text[:end].strip(' ,."“”‘’')
    # The A of "vitamin A" is no article.
    while (shorter := GRAMMAR(r"\s(?!(?-i:A)$)<trailing>$").sub("", phrase).rstrip()) != phrase:
        phrase = shorter
    return phrase, not text[end:].strip()
