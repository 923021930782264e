"""Finding an English clause's verb from a word list, since no parser can be relied on to be installed."""

import re
from functools import cache

from engine.core.lexicons import lexicon

_WORD = re.compile(r"[\w'’-]+")
# After one of these, "increase" is a noun and "reduced" an adjective.
_NOUN_MARKERS = re.compile(
    r"(?:a|an|the|of|in|on|to|for|with|by|from|at|as|no|its|their|this|and|or|(?:\w+(?:al|ive|ous|ic|ant)))", re.I
)


@cache
def auxiliaries() -> frozenset[str]:
    return frozenset(lexicon("verbs")["auxiliaries"].split())


@cache
def verb_forms() -> dict[str, str]:
    """Each finite form, and which it is: "base", "third" or "past"."""
    words = lexicon("verbs")
    forms = dict.fromkeys(words["irregular"].split(), "past")
    for verb in words["regular"].split():
        root = verb[:-1] + "i" if re.search("[^aeiou]y$", verb) else verb
        third = root + ("es" if re.search("(?:i|s|sh|ch|x)$", root) else "s")
        forms |= {verb: "base", third: "third", root.removesuffix("e") + "ed": "past", verb + verb[-1] + "ed": "past"}
    return forms


def main_verb(clause: str) -> re.Match[str] | None:
    """The first word that has a subject before it and reads as a finite verb."""
    words = list(_WORD.finditer(clause))
    for at in range(1, len(words)):
        before, word = words[at - 1][0], words[at][0]
        after = words[at + 1][0] if at + 1 < len(words) else ""
        if word in auxiliaries():
            return words[at]
        if word not in verb_forms() or _NOUN_MARKERS.fullmatch(before) or after == "of" or after in auxiliaries():
            continue
        if verb_forms()[word] != "base" or before.endswith(("s", "ly")):
            return words[at]
    return None
