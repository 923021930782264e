"""Rewording one English cue so that it commits to less."""

import re
from dataclasses import dataclass

from engine.evidence.english.cues import CUES, Shape
from engine.evidence.english.inflection import Form, inflect
from engine.evidence.english.phrases import GRAMMAR, is_plural
from engine.evidence.english.statements import Reading, readings_of
from engine.evidence.relation import Commitment
from engine.evidence.statement import Sign

_RESULTS = {
    Sign.UP: ("increased", "an increase in"),
    Sign.DOWN: ("reduced", "a reduction in"),
    Sign.BETTER: ("improved", "an improvement in"),
    Sign.WORSE: ("worse", "a worsening of"),
}


@dataclass(frozen=True, slots=True)
class _Tense:
    """What a verb group says apart from its verb, so that another verb can take its place."""

    modal: str
    past: bool
    perfect: bool
    plural: bool
    gerund: bool
    negated: bool
    adverbs: str

    def of(self, verb: str, rest: str = "") -> str:
        negation = "not" if self.negated else ""
        if self.gerund:
            words = [negation, self.adverbs, "" if verb == "be" else inflect(verb, Form.GERUND)]
        elif self.modal:
            perfect = f"have {'been' if verb == 'be' else inflect(verb, Form.PARTICIPLE)}"
            words = [self.modal, negation, self.adverbs, perfect if self.past or self.perfect else verb]
        elif self.perfect:
            participle = "been" if verb == "be" else inflect(verb, Form.PARTICIPLE)
            words = ["have" if self.plural else "has", negation, self.adverbs, participle]
        elif verb == "be":
            words = [(("is", "are"), ("was", "were"))[self.past][self.plural], negation, self.adverbs]
        elif self.negated:
            words = ["did" if self.past else "do" if self.plural else "does", negation, self.adverbs, verb]
        else:
            words = [self.adverbs, inflect(verb, Form.PAST if self.past else Form.BASE if self.plural else Form.THIRD)]
        return " ".join(filter(None, [*words, rest]))


def soften(wording: str, to: Commitment) -> str:
    # From the right, so that the offsets of the cues still to do hold.
    for reading in reversed(readings_of(wording)):
        if reading.statement.commitment.rank > to.rank:
            wording = _reworded(wording, reading, to)
    return wording


def _reworded(wording: str, reading: Reading, to: Commitment) -> str:
    cue = reading.cue
    before, words, after = wording[: cue.opening], wording[cue.start : cue.end], wording[cue.end :]
    if cue.shape is Shape.NOMINAL:
        return _nominal(wording, reading, to)
    if words[-1].isspace():
        words, after = words.rstrip(), " " + after
    if to is Commitment.POSSIBLE:
        return before + _hedged(reading, words) + after
    if to is Commitment.CONTRIBUTES:
        return before + _partial(reading, words) + after
    if cue.shape is Shape.CHANGE:
        after = GRAMMAR("^ <intervention>").sub("", after)
        return wording[: cue.start] + re.sub(r"\w+$", "with" if to is Commitment.ASSOCIATED else "after", words) + after
    if cue.sense.comparison:
        return wording
    tense, sign = _tense(reading), reading.statement.sign
    if cue.sense.reverse:
        if to is Commitment.PRECEDES:
            return (
                before
                + tense.of(
                    "be",
                    re.sub("by$", "after", words) if "result" in cue.entry and words.endswith("by") else "preceded by",
                )
                + after
            )
        falls = reading.statement.sign.towards(reading.subject) < 0
        return before + tense.of("be", "inversely associated with" if falls else "associated with") + after
    link = tense.of("be", "associated with") if to is Commitment.ASSOCIATED else tense.of("precede")
    result = cue.entry.get("result") if sign is cue.sense.sign else _RESULTS.get(sign)
    return before + link + _outcome(after, result, sign, cue.verb)


def _tense(reading: Reading, modal: str | None = None) -> _Tense:
    group, forms = reading.group, reading.cue.forms
    written = GRAMMAR.word("<modal>").search(group)
    first = GRAMMAR.word(r"<finite>|(?:appear|seem|help|fail|tend|remain|prove)\w*").search(group)
    finite = first[0].lower() if first else ""
    past = (
        bool(re.match(r"was|were|did|had|\w+ed$", finite))
        if finite
        else Form.PAST in forms and (Form.BASE not in forms or not is_plural(reading.subject))
    )
    if re.match("are|were|have|do(?!es)", finite) or (not finite and forms == {Form.BASE}):
        plural = True
    else:
        plural = not (re.match(r"\w+s(?:n.t)?$", finite) or Form.THIRD in forms) and is_plural(reading.subject)
    has_perfect = bool(GRAMMAR.word("has|have").search(group)) and not GRAMMAR.word(
        "potential|ability|capacity"
    ).search(group)
    kept_modal = (
        re.sub(r"(?<=can)not|(?<=can)['’]t|n['’]t", "", written[0]).replace("wo", "will")
        if written and written[0] != "would"
        else written[0]
        if written
        else ""
    )
    return _Tense(
        modal=modal or kept_modal,
        past=past,
        perfect=has_perfect and not (modal and GRAMMAR.word("to").search(group)),
        plural=plural,
        gerund=Form.GERUND in forms and not finite,
        negated=CUES.word("<absent>").search(group) is not None or (modal is None and _denies_inside(reading)),
        adverbs=" ".join(GRAMMAR.word("<kept_adverbs>").findall(group)),
    )


def _denies_inside(reading: Reading) -> bool:
    return CUES.word("<absent>").search(reading.statement.cues[-1]) is not None


def _as_verb(reading: Reading, words: str) -> tuple[str, str]:
    """The cue as a verb to inflect and the words after it. A passive or a predicate is "be" and all its words."""
    is_passive = GRAMMAR.word("<be>").search(reading.group) and Form.PARTICIPLE in reading.cue.forms
    if reading.cue.shape is Shape.PREDICATE or is_passive:
        return "be", words
    return reading.cue.verb, words.partition(" ")[2]


def _hedged(reading: Reading, words: str) -> str:
    tense = _tense(reading, modal="may")
    return ("possibly " if tense.gerund else "") + tense.of(*_as_verb(reading, words))


def _partial(reading: Reading, words: str) -> str:
    tense = _tense(reading, modal="")
    verb, rest = _as_verb(reading, words)
    cue = reading.cue
    if not cue.sense.reverse and "result" not in cue.entry and words.split()[0] not in ("has", "have", "had"):
        return tense.of("contribute", "to")
    if verb == "be":
        return tense.of("be", f"partly {rest}")
    if cue.sense.reverse or verb == "have" or cue.sense.sign in (Sign.WORSE, Sign.ANY):
        return tense.of(verb, rest).replace(words.split()[0], f"partly {words.split()[0]}", 1)
    return tense.of("help", f"to {verb} {rest}".rstrip())


def _outcome(after: str, result: tuple[str, str] | None, sign: Sign, verb: str) -> str:
    """The object, with the direction that the verb had: "reduces the risk" leaves "a lower risk"."""
    if not result:
        return GRAMMAR(r"^( (?:[\w-]+ ){1,4}?)to (rise|fall|increase|decrease|decline|drop|grow)\b").sub(
            lambda change: change[1] + inflect(change[2], Form.GERUND), after
        )
    if verb in ("double", "triple", "halve", "quadruple"):
        return f" a {inflect(verb, Form.GERUND)} of{after}"
    if sign in (Sign.UP, Sign.DOWN) and (
        risk := GRAMMAR(r" (?:(?:the|your|their|a) )?(risk|chance|likelihood|rate|odds)\b").match(after)
    ):
        article = "" if risk[1] == "odds" else " a"
        return f"{article} {'higher' if sign is Sign.UP else 'lower'} {after[risk.start(1) :]}"
    if result[0] == result[1]:
        after = GRAMMAR(r"^( (?:[\w-]+ ){1,4}?)from (?=\w+ing)").sub(r"\1", after)
    return f" {result[GRAMMAR(r' (?:<determiner>|how|what|[0-9.]+)(?![a-z-])').match(after) is not None]}{after}"


def _nominal(wording: str, reading: Reading, to: Commitment) -> str:
    cue = reading.cue
    before, words, after = wording[: cue.start], wording[cue.start : cue.end], wording[cue.end :]
    if cue.sense.commitment is Commitment.ASSOCIATED:
        return wording
    if to in (Commitment.POSSIBLE, Commitment.CONTRIBUTES):
        hedge = "possible" if to is Commitment.POSSIBLE else "contributory"
        group = wording[cue.opening : cue.start]
        article = GRAMMAR(r"(?:(?:no|an?|the|any) )?").match(group)
        lead = article[0] if article else ""
        return f"{wording[: cue.opening]}{re.sub(r'(?<=[Aa])n ', ' ', lead)}{hedge} {group[len(lead) :]}{words}{after}"
    falls = reading.statement.sign is Sign.DOWN
    noun = "inverse association of" if falls else "association of"
    lead = (
        "no"
        if CUES.word("<absent>").search(reading.group)
        else "the"
        if reading.group.lower().startswith("the")
        else "an"
    )
    lead = lead if before[: cue.opening].strip() else lead.capitalize()
    return f"{wording[: cue.opening]}{lead} {noun}{CUES.word(cue.entry['between']).sub('with', after, count=1)}"
