"""Rewording one English cue so that it commits to less."""

import re
from dataclasses import replace

from engine.evidence.english.cue import CUES, Shape
from engine.evidence.english.inflection import Form
from engine.evidence.english.outcomes import outcome
from engine.evidence.english.phrases import GRAMMAR
from engine.evidence.english.statements import Reading, readings_of
from engine.evidence.english.tense import Tense, tense_of
from engine.evidence.relation import Commitment
from engine.evidence.statement import Sign

_LINKS = {Commitment.ASSOCIATED: "associated with", Commitment.PRECEDES: "followed by"}
_HEDGES = {Commitment.POSSIBLE: "possibly", Commitment.CONTRIBUTES: "partly"}


def soften(wording: str, to: Commitment) -> str:
    # From the right, so that the offsets of the cues still to do hold.
    for reading in reversed(readings_of(wording)):
        if reading.statement.commitment.rank > to.rank:
            reworded = _reworded(wording, reading, to)
            if _numbers(reworded) == _numbers(wording):
                wording = reworded
            elif reading.statement.commitment.rank > Commitment.POSSIBLE.rank:
                # A repair that leaves some strength is better than one that loses a figure.
                wording = _reworded(wording, reading, Commitment.POSSIBLE)
    return wording


def _numbers(wording: str) -> list[str]:
    return sorted(re.findall(r"\d+", wording))


def _reworded(wording: str, reading: Reading, to: Commitment) -> str:
    cue = reading.cue
    if "any_verb" in cue.entry or (cue.shape is Shape.CHANGE and to is not Commitment.POSSIBLE):
        return _connective(wording, to) if cue.sense.commitment is Commitment.CAUSES else wording
    if cue.shape is Shape.PREDICATE and reading.statement.aside and not reading.group.strip():
        return _participle(wording, reading, to)
    if cue.shape is Shape.NOMINAL:
        return _attribution(wording, reading, to) if "verbal" in cue.entry else _nominal(wording, reading, to)
    words = wording[cue.start : cue.end].rstrip()
    before, after = wording[: cue.opening], wording[cue.start + len(words) :]
    after = after if words else " " + after
    tense = tense_of(reading)
    if to is Commitment.POSSIBLE:
        tense = replace(tense, modal="may", perfect=tense.perfect and not GRAMMAR.word("to").search(reading.group))
        return before + ("possibly " if tense.gerund else "") + tense.of(*_as_verb(reading, words)) + after
    if to is Commitment.CONTRIBUTES:
        return before + _partial(reading, tense, words, after)
    if cue.sense.comparison or "mutual" in cue.entry:
        return wording
    # The cue's own denial, as in "had no effect on", moves to the new verb.
    tense = replace(tense, negated=tense.negated or CUES.word("<absent>").search(words) is not None)
    if tense.modal in ("can", "will") and reading.statement.plain:
        tense = replace(tense, modal="")
    if cue.sense.reverse:
        return before + _turned(reading, tense, words, to) + (after if words else re.sub(r"-\w+", "", after, count=1))
    person, means = GRAMMAR("<person>").search(before), GRAMMAR("<means>").search(after)
    if person and means:
        # "You can cut your risk by walking" is about the walking.
        subject = means[1] if before[: person.start()].strip() else means[1][0].upper() + means[1][1:]
        before, after = f"{before[: person.start()]}{subject} ", after[: means.start()] + after[means.end() :]
        tense = replace(tense, plural=False)
    return before + tense.of("be", _LINKS[to]) + outcome(reading, words, after)


def _participle(wording: str, reading: Reading, to: Commitment) -> str:
    """A cue that describes a noun, as in "the damage caused by smoking", has no tense to keep."""
    cue = reading.cue
    words = wording[cue.start : cue.end]
    if to in _HEDGES:
        words = f"{_HEDGES[to]} {words}"
    elif not cue.sense.comparison:
        words = "preceded by" if to is Commitment.PRECEDES and cue.sense.reverse else _LINKS[to]
    return wording[: cue.start] + words + wording[cue.end :]


def _turned(reading: Reading, tense: Tense, words: str, to: Commitment) -> str:
    """The new verb for a cue whose cause comes after it."""
    is_change = "result" in reading.cue.entry and words.endswith("by")
    if to is Commitment.PRECEDES:
        return tense.of("be", words.removesuffix("by") + "after" if is_change else "preceded by")
    if is_change and _numbers(words):
        return tense.of("be", words.removesuffix("by") + "in association with")
    falls = reading.statement.sign.towards(reading.subject) < 0
    return tense.of("be", "inversely associated with" if falls else "associated with")


def _connective(wording: str, to: Commitment) -> str:
    """In "crime fell because of the curfew", it is the linking words that commit."""
    link = GRAMMAR.word("(?:<reason>)(?: of)?|as a (?:result|consequence)|<sequel> <intervention>|why").search(wording)
    if not link:
        return wording
    written = link[0].lower()
    if to in _HEDGES:
        words = f"{_HEDGES[to]} {written}"
    elif written == "why":
        words = "associated with how"
    elif written.startswith("as a") and not written.endswith("of"):
        words = "afterwards" if to is Commitment.PRECEDES else "at the same time"
    else:
        words = "after" if to is Commitment.PRECEDES else "when" if written == "because" else "in association with"
    words = words[0].upper() + words[1:] if link[0][0].isupper() else words
    return wording[: link.start()] + words + wording[link.end() :]


def _as_verb(reading: Reading, words: str) -> tuple[str, str]:
    """The cue as a verb to inflect and the words after it. A passive or a predicate is "be" and all its words."""
    is_passive = GRAMMAR.word("<be>").search(reading.group) and Form.PARTICIPLE in reading.cue.forms
    if words.startswith("help"):
        return "help", words.partition(" ")[2]
    if reading.cue.shape is Shape.PREDICATE or is_passive:
        return "be", words
    return reading.cue.verb, words.partition(" ")[2]


def _partial(reading: Reading, tense: Tense, words: str, after: str) -> str:
    verb, rest = _as_verb(reading, words)
    if reading.cue.sense.reverse or "own_tail" in reading.cue.entry:
        return replace(tense, modal="", adverbs="partly").of(verb, rest) + after
    if reading.statement.sign in (Sign.DOWN, Sign.BETTER) and verb not in ("be", "have"):
        return tense.of("help", f"to {verb} {rest}".rstrip()) + after
    tense = replace(tense, negated=tense.negated or CUES.word("<absent>").search(words) is not None)
    return tense.of("contribute", "to") + outcome(reading, words, after)


def _attribution(wording: str, reading: Reading, to: Commitment) -> str:
    """ "Blamed X for Y" becomes "partly blamed X for Y", or "linked X to Y"."""
    cue = reading.cue
    before, verb, after = wording[: cue.start], wording[cue.start : cue.end], wording[cue.end :]
    if cue.sense.commitment is Commitment.ASSOCIATED:
        return wording
    if to in _HEDGES:
        return f"{before}{'tentatively' if to is Commitment.POSSIBLE else 'partly'} {verb}{after}"
    ending = next((ending for ending in ("ed", "ing", "s") if verb.endswith(ending)), "")
    return f"{before}link{ending}{CUES.word(cue.entry['between']).sub('to', after, count=1)}"


def _nominal(wording: str, reading: Reading, to: Commitment) -> str:
    cue = reading.cue
    before, words, after = wording[: cue.opening], wording[cue.start : cue.end], wording[cue.end :]
    if cue.sense.commitment.rank <= Commitment.ASSOCIATED.rank:
        return wording
    group = wording[cue.opening : cue.start]
    if to in _HEDGES:
        article = GRAMMAR(r"(?:(?:no|an?|the|any) )?").match(group)
        lead = article[0] if article else ""
        hedge = "possible" if to is Commitment.POSSIBLE else "partial"
        return f"{before}{re.sub(r'(?<=[Aa])n ', ' ', lead)}{hedge} {group[len(lead) :]}{words}{after}"
    noun = "inverse association of" if reading.statement.sign is Sign.DOWN else "association of"
    lead = "no" if CUES.word("<absent>").search(group) else "the" if group.lower().startswith("the") else "an"
    lead = lead if before.strip() else lead.capitalize()
    return f"{before}{lead} {noun}{CUES.word(cue.entry['between']).sub('with', after, count=1)}"
