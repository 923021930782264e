"""Rewording one English cue so that it commits to less."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.evidence.english.cue import CUES, Shape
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
    if cue.shape is Shape.NOMINAL:
        return _nominal(wording, reading, to)
    words = wording[cue.start : cue.end].rstrip()
    before, after = wording[: cue.opening], wording[cue.start + len(words) :]
    after = after if words else " " + after
    if to is Commitment.POSSIBLE:
        tense = _tense(reading, modal="may")
        return before + ("possibly " if tense.gerund else "") + tense.of(*_as_verb(reading, words)) + after
    if cue.shape is Shape.CHANGE and cue.sense.commitment is Commitment.CAUSES:
        return _change(wording, to)
    if to is Commitment.CONTRIBUTES:
        return before + _partial(reading, words, after)
    if cue.sense.comparison or "mutual" in cue.entry:
        return wording
    tense = _tense(reading)
    if not cue.sense.reverse:
        link = tense.of("be", "associated with") if to is Commitment.ASSOCIATED else tense.of("precede")
        return before + link + _outcome(reading, words, after)
    if to is Commitment.PRECEDES:
        is_change = "result" in cue.entry and words.endswith("by")
        link = words.removesuffix("by") + "after" if is_change else "preceded by"
    else:
        link = "inversely associated with" if reading.statement.sign.towards(reading.subject) < 0 else "associated with"
    return before + tense.of("be", link) + (after if words else re.sub(r"-\w+", "", after, count=1))


def _change(wording: str, to: Commitment) -> str:
    """In "crime fell because of the curfew", it is the linking words that commit."""
    link = GRAMMAR.word("(?:<reason>)(?: of)?|<sequel> <intervention>|<intervention>").search(wording)
    if not link:
        return wording
    if to is Commitment.CONTRIBUTES:
        words = f"partly {link[0][0].lower()}{link[0][1:]}"
    else:
        words = "after" if to is Commitment.PRECEDES else "when" if link[0].lower() == "because" else "with"
        words = "" if not GRAMMAR("<reason>|<sequel>").match(link[0]) else words
    words = words[:1].upper() + words[1:] if link.start() == 0 else words
    return " ".join(filter(None, [wording[: link.start()].rstrip(), words, wording[link.end() :].lstrip()]))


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


def _partial(reading: Reading, words: str, after: str) -> str:
    tense, (verb, rest) = _tense(reading), _as_verb(reading, words)
    if reading.cue.sense.reverse or "own_tail" in reading.cue.entry:
        return replace(_tense(reading, modal=""), adverbs="partly").of(verb, rest) + after
    if reading.statement.sign in (Sign.DOWN, Sign.BETTER) and verb not in ("be", "have"):
        return tense.of("help", f"to {verb} {rest}".rstrip()) + after
    return tense.of("contribute", "to") + _outcome(reading, words, after)


def _outcome(reading: Reading, words: str, after: str) -> str:
    """The object, as a noun phrase with the direction that the verb had: "reduces the risk" leaves "a lower risk"."""
    cue, sign = reading.cue, reading.statement.sign
    if "own_tail" in cue.entry:
        rest = GRAMMAR(r"^(?: (?!<preposition>\b|and\b)[\w-]+){1,2}(?= <preposition>\b|[,.;]|$)").sub("", after)
        return f" {'worse' if sign is Sign.WORSE else 'better'} outcomes{GRAMMAR('^ to').sub(' than', rest) if 'erior' in words else rest}"
    if "causative" in cue.entry:
        clause = words.partition(" ")[2].removesuffix(" to")
        if cue.verb == "help":
            return f" {clause}" + re.sub(r"\w+", lambda verb: inflect(verb[0], Form.GERUND), after, count=1)
        return " " + GRAMMAR(r"(?= (?:\w+ly )?(?:more|less|better|worse|\w+ier|harder|at)\b)").sub(
            " being", clause + after, count=1
        )
    result = cue.entry.get("result") if sign is cue.sense.sign else _RESULTS.get(sign)
    if result:
        return _directed(after, result, sign, cue.verb)
    if cue.verb in ("cause", "prompt", "enable", "drive"):
        infinitive = GRAMMAR(
            r"^((?: (?!damage|harm|exposure|resistance|injury)[\w-]+){1,4}?) to (?!<determiner>\b)([a-z]+(?<![^s]s))\b"
        )
        return infinitive.sub(lambda clause: f"{clause[1]} {inflect(clause[2], Form.GERUND)}", after)
    return after


def _directed(after: str, result: Sequence[str], sign: Sign, verb: str) -> str:
    if verb in ("double", "triple", "halve", "quadruple"):
        return f" a {inflect(verb, Form.GERUND)} of{after}"
    amount = ""
    # The amount moves to the front: "a 12% reduction in readmissions".
    if sign in (Sign.UP, Sign.DOWN) and (
        by := re.match(r"((?:(?! and | but )[^,;])*?) by (\d[\d.]*%)(?! to|-|–)", after)
    ):
        amount, after = f"{by[2]} ", by[1] + after[by.end() :]
    article = "an" if re.match(r"8|1[18](?!\d)", amount) else "a"
    risk = GRAMMAR(r" (?:(?:the|your|their|a) )?(risk|chance|likelihood|rate)\b").match(after)
    if risk and sign in (Sign.UP, Sign.DOWN):
        return f" {article} {amount}{'higher' if sign is Sign.UP else 'lower'} {after[risk.start(1) :]}"
    if amount:
        return f" {article} {amount}{result[1].partition(' ')[2]}{after}"
    if result[0] == result[1]:
        after = GRAMMAR(r"^( (?:[\w-]+ ){1,4}?)from (?=\w+ing)").sub(r"\1", after)
    has_determiner = GRAMMAR(r" (?:<determiner>|how|what|[0-9.]+)(?![a-z-])").match(after) is not None
    return f" {result[has_determiner]}{after}"


def _nominal(wording: str, reading: Reading, to: Commitment) -> str:
    cue = reading.cue
    before, words, after = wording[: cue.start], wording[cue.start : cue.end], wording[cue.end :]
    if cue.sense.commitment is Commitment.ASSOCIATED:
        return wording
    if to in (Commitment.POSSIBLE, Commitment.CONTRIBUTES):
        hedge = "possible" if to is Commitment.POSSIBLE else "partial"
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
