"""The forms of an English verb."""

import re
from enum import StrEnum

from engine.core.lexicons import lexicon

_DOUBLING = re.compile(r"^[^aeiou]*[aeiou][bdgmnprt]$|(?:cur|fer|deter|trol|mit|set|begin)$")
_CONSONANT_Y = re.compile(r"(?<=[^aeiou])y$")


class Form(StrEnum):
    BASE = "base"
    THIRD = "third"
    PAST = "past"
    PARTICIPLE = "participle"
    GERUND = "gerund"


def inflect(verb: str, form: Form) -> str:
    irregular: list[str] = lexicon("english_cues")["irregular"].get(verb, "").split()
    doubled = verb + verb[-1] if _DOUBLING.search(verb) and verb not in ("offer", "differ", "suffer", "limit") else verb
    match form:
        case Form.BASE:
            return verb
        case Form.THIRD if verb == "have":
            return "has"
        case Form.THIRD:
            root = _CONSONANT_Y.sub("i", verb)
            return root + ("es" if root.endswith(("i", "s", "sh", "ch", "x", "o")) else "s")
        case Form.GERUND if verb.endswith("ee") or verb == "be":
            return verb + "ing"
        case Form.GERUND:
            return re.sub("ie$", "y", doubled).removesuffix("e") + "ing"
        case _ if irregular:
            return irregular[form is Form.PARTICIPLE]
        case _:
            return _CONSONANT_Y.sub("i", doubled).removesuffix("e") + "ed"
