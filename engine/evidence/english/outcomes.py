"""Turning a verb and its object into a noun phrase: "reduces the risk" leaves "a lower risk"."""

import re
from collections.abc import Sequence

from engine.evidence.english.cue import CUES
from engine.evidence.english.inflection import Form, inflect
from engine.evidence.english.phrases import GRAMMAR, objects
from engine.evidence.english.statements import Reading
from engine.evidence.statement import Sign

_RESULTS = {
    Sign.UP: ("increased", "an increase in"),
    Sign.DOWN: ("reduced", "a reduction in"),
    Sign.BETTER: ("improved", "an improvement in"),
    Sign.WORSE: ("worse", "a worsening of"),
}


def outcome(reading: Reading, words: str, after: str) -> str:
    """`words` are the cue's, and `after` is the rest of the sentence, which comes back with its object reworded."""
    cue, sign = reading.cue, reading.statement.sign
    if "own_tail" in cue.entry:
        return f" {'worse' if sign is Sign.WORSE else 'better'} outcomes{_rival(reading, words, after)}"
    if "causative" in cue.entry:
        return _caused(cue.verb, words.partition(" ")[2].removesuffix(" to"), after)
    if not cue.verb and words.startswith("help"):
        return f" {inflect(words.split()[-1], Form.GERUND)}{after}"
    if cue.verb in ("keep", "hold"):
        after = CUES(" <kept_down>").sub("", after, count=1)
    if result := cue.entry.get("result") if sign is cue.sense.sign else _RESULTS.get(sign):
        return _directed(after, result, sign, cue.verb)
    if cue.verb in ("cause", "prompt", "enable", "drive"):
        return GRAMMAR("<infinitive_clause>").sub(lambda it: f"{it[1]} {inflect(it[2], Form.GERUND)}", after)
    return after


def _rival(reading: Reading, words: str, after: str) -> str:
    """What follows "is an effective treatment", "is superior" or "outperforms"."""
    if reading.cue.verb == "outperform":
        return f" than{after}"
    if reading.cue.verb:
        return after
    if words.endswith(("erior", "preferable")):
        return GRAMMAR("^ to").sub(" than", after)
    return GRAMMAR(r"^(?: (?!<preposition>\b|and\b)[\w-]+){1,2}(?= <preposition>\b|[,.;]|$)").sub("", after)


def _caused(verb: str, whom: str, after: str) -> str:
    """ "Helps pupils read" leaves "pupils reading", and "makes people happier" leaves "people being happier"."""
    if verb in ("put", "place", "leave", "make", "render"):
        return " " + GRAMMAR("(?= <state>)").sub(" being", whom + after, count=1)
    return f" {whom}" + re.sub(r"\w+", lambda action: inflect(action[0], Form.GERUND), after, count=1)


def _directed(after: str, result: Sequence[str], sign: Sign, verb: str) -> str:
    if verb in ("double", "triple", "halve", "quadruple"):
        return f" a {inflect(verb, Form.GERUND)} of{after}"
    amount = ""
    # The amount moves to the front: "a 12% reduction in readmissions".
    if sign in (Sign.UP, Sign.DOWN) and (by := CUES("<by_share>").match(after)):
        amount, after = f"{by['share']} ", by["object"] + after[by.end() :]
        lead = f" {by['roughly']}" if by["roughly"] else ""
    else:
        lead = ""
    article = f"{lead} an" if re.match(r"8|1[18](?!\d)", amount) else f"{lead} a"
    risk = GRAMMAR(r" (?:(?:the|your|their|a) )?(risk|chance|likelihood|rate)\b").match(after)
    if risk and sign in (Sign.UP, Sign.DOWN):
        return f"{article} {amount}{'higher' if sign is Sign.UP else 'lower'} {after[risk.start(1) :]}"
    if amount:
        return f"{article} {amount}{_RESULTS[sign][1].partition(' ')[2]}{after}"
    if result[0] == result[1]:
        after = GRAMMAR(r"^( (?:[\w-]+ ){1,4}?)from (?=\w+ing)").sub(r"\1", after)
    has_determiner = GRAMMAR(r" (?:<determiner>|how|what|[0-9.]+)(?![a-z-])").match(after) is not None
    # One has "an improvement in asthma", and hardly "improved asthma".
    is_ill = sign is Sign.BETTER and any(sign.towards(phrase) < 0 for phrase in objects(after)[:1])
    return f" {result[has_determiner or is_ill]}{after}"
