"""What a verb group says apart from its verb, so that another verb can take its place."""

import re
from dataclasses import dataclass

from engine.evidence.english.cue import CUES
from engine.evidence.english.inflection import Form, inflect
from engine.evidence.english.phrases import GRAMMAR, is_plural
from engine.evidence.english.statements import Reading

_CONTRACTED = {"cannot": "can", "can't": "can", "won't": "will", "couldn't": "could"}


@dataclass(frozen=True, slots=True)
class Tense:
    modal: str
    past: bool
    perfect: bool
    plural: bool
    gerund: bool
    negated: bool
    adverbs: str

    def of(self, verb: str, rest: str = "") -> str:
        """The verb in this tense, and then `rest`."""
        negation = "not" if self.negated else ""
        participle = "been" if verb == "be" else inflect(verb, Form.PARTICIPLE)
        if self.gerund:
            words = [negation, self.adverbs, "" if verb == "be" else inflect(verb, Form.GERUND)]
        elif self.modal and (self.past or self.perfect):
            words = [self.modal, negation, "have", self.adverbs, participle]
        elif self.modal:
            words = [self.modal, negation, *((verb, self.adverbs) if verb == "be" else (self.adverbs, verb))]
        elif self.perfect:
            words = ["have" if self.plural else "has", negation, self.adverbs, participle]
        elif verb == "be":
            words = [(("is", "are"), ("was", "were"))[self.past][self.plural], negation, self.adverbs]
        elif self.negated:
            words = ["did" if self.past else "do" if self.plural else "does", negation, self.adverbs, verb]
        else:
            words = [self.adverbs, inflect(verb, Form.PAST if self.past else Form.BASE if self.plural else Form.THIRD)]
        return " ".join(filter(None, [*words, rest]))


def tense_of(reading: Reading) -> Tense:
    group, forms = reading.group, reading.cue.forms
    first = GRAMMAR.word("<finite>|<linking_verb>").search(group)
    finite = first[0].lower() if first else ""
    if finite:
        past = re.match(r"was|were|did|had|\w+ed$", finite) is not None
    else:
        past = Form.PAST in forms and (Form.BASE not in forms or not is_plural(reading.subject))
    if re.match("are|were|have|do(?!es)", finite) or (forms == {Form.BASE} and not GRAMMAR.word("to").search(group)):
        plural = not GRAMMAR(r"<modal>|did|does|help(?:s|ed)").match(finite) or is_plural(reading.subject)
    else:
        plural = not (re.match(r"\w+s(?:n.t)?$", finite) or Form.THIRD in forms) and is_plural(reading.subject)
    written = GRAMMAR.word("<modal>").search(group)
    modal = written[0].lower().replace("’", "'") if written else ""
    return Tense(
        modal=_CONTRACTED.get(modal, modal),
        past=past,
        perfect=GRAMMAR(r"\b(?:has|have) (?:<adverb> )*(?:been\b|shown\b|prove[nd]\b|help|$)").search(group)
        is not None,
        plural=plural,
        gerund=Form.GERUND in forms and not finite,
        negated=CUES.word("<absent>").search(group) is not None,
        adverbs=" ".join(GRAMMAR.word("<kept_adverbs>").findall(group)),
    )
