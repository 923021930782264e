"""An answer and its question as one sentence, which the audit can check."""

import re

from engine.core.lexicons import lexicon
from engine.evidence.english.inflection import Form, inflect
from engine.text.verbs import auxiliaries, main_verb, verb_forms
from engine.text.words import chinese_words, is_chinese, simplified

_PLURAL = r"(?:\w{2,}(?<![sui])s|people|children|men|women|\w+(?:ria|ena))"
_ACTED_ON = re.compile(
    r"(?:what|which)(?: [\w-]+){0,3}? (do|does|did) (?!not)(.+?) (\w+)((?: (?:to|in|on|with|for|of|from))?)$", re.I
)
_ORDER = re.compile(r"^(?:name|list|give)(?: all)?(?: that are| of)? ", re.I)
_GROUP = re.compile(rf"(?!known |\w+ed )(?:(?!(?:of|in|for|to|as|from|with) )[\w-]+ ){{0,4}}{_PLURAL}\b")


def statement_of(question: str, answer: str) -> str:
    asked = re.split(r"[?？]", question)[0].rstrip(".。 ")
    if is_chinese(question):
        return _in_chinese(simplified(asked), answer) + "。"
    sentence = answer if len(answer.split()) > 3 and main_verb(answer) else _in_english(asked, answer)
    return sentence[0].upper() + sentence[1:].removesuffix(".") + "."


def _in_english(asked: str, answer: str) -> str:
    if effects := re.search(rf"\b(?:{lexicon('answers')['effects']}) of (.+?)(?: on .+)?$", asked, re.I):
        return _effect(effects[1], _lowered(answer))
    if causes := re.search(r"\bcauses of (.+)", asked, re.I):
        return f"{answer} {_agreeing('cause', answer)} {causes[1]}"
    if acted_on := _ACTED_ON.match(asked):
        helper, subject, verb, preposition = acted_on.groups()
        form = {"do": Form.BASE, "does": Form.THIRD, "did": Form.PAST}[helper.lower()]
        return f"{subject} {inflect(verb, form)}{preposition} {answer}"
    asked = _ORDER.sub("What are ", asked)
    opening, *words = asked.split()
    if opening.lower() not in ("what", "which", "who") or len(words) < 2:
        return f"{asked}: {answer}"
    at = _verb_among(words)
    verb, rest = words[at], " ".join(words[at + 1 :])
    if verb in ("are", "were") and _GROUP.match(rest):
        return f"{answer} {_agreeing(verb, '')} one of the {rest.removeprefix('the ')}"
    is_singular = (verb.endswith("s") and not verb.endswith("ss")) or (at == 0 and verb not in auxiliaries())
    return f"{answer} {verb if is_singular else _agreeing(verb, answer)} {rest}"


def _verb_among(words: list[str]) -> int:
    """It follows the plural noun that names the kind of answer. The list of verbs serves where there is none."""
    for at, word in enumerate(words[:-1]):
        if word in auxiliaries() or (at == 0 and word in verb_forms() and words[1] not in (*auxiliaries(), "of")):
            return at
        if re.fullmatch(_PLURAL, word) and words[at + 1] not in ("of", "in"):
            return at + 1
    return next((at for at, word in enumerate(words) if word in verb_forms()), 0)


def _effect(subject: str, effect: str) -> str:
    verb, _, rest = effect.partition(" ")
    if verb in auxiliaries():
        return f"{subject} {effect}"
    if verb_forms().get(verb) in ("base", "third") and rest and not rest.startswith(("in ", "of ")):
        forms = (verb, verb[:-1], verb[:-2], verb[:-3] + "y")
        base = next(form for form in forms if verb_forms().get(form) == "base")
        return f"{subject} {_agreeing(base, subject)} {rest}"
    return f"{subject} {_agreeing('lead', subject)} to {effect}"


def _agreeing(verb: str, subject: str) -> str:
    """The verb, given in the plural, for this subject. A lone capitalised word, such as "Athens", is singular."""
    head = re.split(r" (?:of|in|at|on|for|during|\()", subject)[0]
    is_plural = re.search(rf"\b{_PLURAL}$", head) and not head.split()[-1][0].isupper()
    if is_plural or verb.endswith("ed") or verb_forms().get(verb) == "past":
        return verb
    irregular = {"are": "is", "were": "was", "have": "has", "do": "does"}
    return irregular.get(verb) or (verb if verb in auxiliaries() else inflect(verb, Form.THIRD))


def _lowered(answer: str) -> str:
    """Models capitalise the items of a list. An acronym keeps its capitals."""
    return re.sub(r"\b[A-Z][a-z]+\b", lambda word: word[0].lower(), answer)


def _in_chinese(asked: str, answer: str) -> str:
    words = lexicon("answers")
    joint = "(?:对.+?)?(?:都?(?:有|会带来|会产生)(?:哪些|什么)|的)(?:已知|主要|常见)?的?"
    if subject := re.match(f"(.+?){joint}(?:{words['chinese_effects']})", asked):
        acts = simplified(answer).startswith(tuple(words["chinese_verbs"].split()))
        return f"{subject[1]}{'会' if acts else '会导致'}{answer}"
    if listing := re.match(r"(.+?)都?(?:有|是|包括)(?:哪些|什么|谁)(.*)", asked):
        return f"{listing[1]}{'的' * bool(listing[2])}{listing[2]}包括{answer}"
    if asking := re.search(r"有?哪些|哪几[个种]|什么|谁", asked):
        following = chinese_words(asked[asking.end() :])
        return asked[: asking.start()] + answer + "".join(following["哪" in asking[0] :])
    return f"{re.sub('^请?(?:列出|列举|说出)(?:所有的?)?', '', asked)}包括{answer}"
