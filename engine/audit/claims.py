"""Splitting a sentence of a draft into claims, each with the citations that belong to it."""

import re
from dataclasses import dataclass

from engine.audit.wording import assertion, is_checkable
from engine.core.document import CitedPages, Marker, Sentence
from engine.text.markers import without_markers
from engine.text.verbs import auxiliaries, main_verb, verb_forms
from engine.text.words import is_chinese, keywords

_JOINT = re.compile(r"\s*(?:[;；]\s*(?:(?:and|but)\s+)?|,?\s(?:and|but|while|whereas|yet)\s+|，(?:而且?|但是?|同时)?)")
_SUBORDINATE = re.compile(
    r"\b(?:that|which|who|whose|where|when|because|if|whether|although|as|than|both|between)\b", re.I
)
_LEANS_BACK = re.compile(
    r"(?:it|its|they|their|this|these|those|that|he|she|such|thus|so)\b|[这其它也还并从因导使可会能]", re.I
)
_CONTRASTS = (";", ", but", ", yet", ", while", ", whereas")
_NO_SUBJECT = {"not", "only", "also", "in", "at", "on", "by", "for", "with", "without", "to", "from", "see"}
_ADVERBS = re.compile(r"(?:(?:also|then|thereby|even|\w+ly) )*")
_FEWEST_KEYWORDS = 3


@dataclass(frozen=True, slots=True)
class Statement:
    """A claim before it is judged. `wording` is its text without markers, with its subject where it shares one."""

    start: int
    end: int
    wording: str
    keys: tuple[str, ...]
    checkable: bool
    pages: tuple[CitedPages, ...] = ()


def statements_of(sentence: Sentence) -> list[Statement]:
    """The sentence's atomic claims, which cover it from end to end. In doubt, it stays whole."""
    whole = without_markers(sentence)
    checkable = bool(sentence.markers and keywords(whole)) or is_checkable(whole)
    if not checkable or not sentence.markers:
        return [Statement(sentence.start, sentence.end, whole, sentence.citations, checkable)]

    statements: list[Statement] = []
    start, wording_start, subject = sentence.start, sentence.start, ""
    for joint in _JOINT.finditer(sentence.text):
        left_end, right_start = sentence.start + joint.start(), sentence.start + joint.end()
        if _is_enclosed(sentence.text[: joint.start()]):
            continue
        left = subject + without_markers(sentence, wording_start, left_end)
        right = without_markers(sentence, right_start, sentence.end)
        after_marker = any(marker.end == left_end for marker in sentence.markers)
        shared = _shared_subject(assertion(left), joint[0].strip(), right, after_marker) if left and right else None
        if shared is not None:
            full_stop = "。" if is_chinese(left) else "."
            statements.append(_cited(sentence, start, left_end, left + full_stop))
            start = left_end + len(joint[0]) - len(joint[0].lstrip(" \n,;，；"))
            wording_start, subject = right_start, shared
    last = subject + without_markers(sentence, wording_start, sentence.end)
    return [*statements, _cited(sentence, start, sentence.end, last)]


def _is_enclosed(before: str) -> bool:
    opened = sum(map(before.count, "([（【“「")) - sum(map(before.count, ")]）】”」"))
    return opened > 0 or before.count('"') % 2 == 1


def _shared_subject(left: str, joint: str, right: str, after_marker: bool) -> str | None:
    """None where the two sides are one claim. Otherwise the words that the right side needs to stand alone."""
    if len(keywords(left)) < _FEWEST_KEYWORDS or _LEANS_BACK.match(right):
        return None
    if is_chinese(left):
        parted = after_marker or joint.startswith("；")
        return "" if parted and len(keywords(right)) >= _FEWEST_KEYWORDS else None
    verb, own_verb = main_verb(left), main_verb(right)
    if after_marker and joint in _CONTRASTS and not (verb and own_verb) and _opens_with_a_subject(right):
        # No list has every verb, and a contrast after a citation is seldom anything but a clause.
        return ""
    if verb is None and after_marker and joint == ", and" and own_verb and "," not in left:
        # Two cited halves with no list's commas, of which the second is a clause: so is the first.
        return "" if _opens_with_a_subject(right) else None
    if verb is None or (not after_marker and _SUBORDINATE.search(left)):
        return None
    opening = right[len(_ADVERBS.match(right)[0]) :].split()  # type: ignore[index]
    if len(opening) > 1 and _continues(verb[0], opening[0]) and opening[1] not in ("of", *auxiliaries()):
        has_object = len(keywords(left[verb.end() :])) > 0
        return left[: verb.start()] if has_object else None
    if after_marker and joint.strip(", ") in ("while", "whereas"):
        return ""
    if own_verb is None or _SUBORDINATE.search(right[: own_verb.start()]) or len(keywords(right)) < _FEWEST_KEYWORDS:
        return None
    # Without a comma or a marker before it, or after a list's commas, "and" usually joins nouns.
    joins_clauses = after_marker or joint.startswith(";") or (joint.startswith(",") and "," not in left[verb.end() :])
    return "" if joins_clauses and "," not in right[: own_verb.start()] else None


def _opens_with_a_subject(clause: str) -> bool:
    first = clause.partition(" ")[0].lower()
    is_other_word = first in _NO_SUBJECT or first in auxiliaries() or first in verb_forms() or first.endswith("ly")
    return not is_other_word and len(keywords(clause)) >= _FEWEST_KEYWORDS


def _continues(verb: str, word: str) -> bool:
    """Whether `word` is a second verb for the subject of `verb`."""
    forms = verb_forms()
    return word in auxiliaries() or (word in forms and forms[word] == forms.get(verb))


def _cited(sentence: Sentence, start: int, end: int, wording: str) -> Statement:
    markers = _own_markers(sentence, start, end)
    keys = tuple(dict.fromkeys(key for marker in markers for key in marker.keys))
    return Statement(start, end, wording, keys, True, tuple(pages for marker in markers for pages in marker.pages))


def _own_markers(sentence: Sentence, start: int, end: int) -> list[Marker]:
    """Those inside the span; failing those, the next; failing that, the last."""
    inside = [marker for marker in sentence.markers if start <= marker.start < end]
    following = [marker for marker in sentence.markers if marker.start >= end]
    if not inside:
        inside = following[:1] or list(sentence.markers[-1:])
        # "[1][2]" and "[1], [2]" are one citation of two works.
        for marker in following[1:]:
            if marker.start - inside[-1].end <= 2:
                inside.append(marker)
    return inside
