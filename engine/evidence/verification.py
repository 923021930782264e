"""Checking a proposed relation against its own sentence."""

from collections.abc import Sequence

from engine.core.lexicons import lexicon
from engine.evidence.chinese.statements import in_simplified
from engine.evidence.patterns import without_asides
from engine.evidence.relation import Finding, Relation
from engine.evidence.stance import as_evidence
from engine.evidence.statement import Mention
from engine.models import Entailer
from engine.text.words import folded, is_chinese, simplified


def verify(relations: Sequence[Relation], model: Entailer) -> list[bool]:
    """Whether each relation's events are in its sentence, in those roles, and the sentence entails it."""
    verdicts = [_by_reading(relation) for relation in relations]
    for chinese in (False, True):
        asked = {
            at: (simplified(relation.wording), hypothesis(relation.finding, chinese))
            for at, relation in enumerate(relations)
            if verdicts[at] is None and is_chinese(relation.wording) == chinese
        }
        if pairs := list(dict.fromkeys(asked.values())):
            entailed = dict(zip(pairs, model.entail(pairs, chinese).argmax(axis=1) == 0, strict=True))
            for at, pair in asked.items():
                verdicts[at] = bool(entailed[pair])
    return [bool(verdict) for verdict in verdicts]


def hypothesis(finding: Finding, chinese: bool) -> str:
    """The finding as one short sentence, at its own commitment."""
    stance = finding.stance
    templates = lexicon("hypotheses")["chinese" if chinese else "english"][stance.commitment]
    template: str = templates[stance.polarity if stance.signed else "unsigned"]
    head, tail = (" ".join(without_asides(event.words).split()) for event in (finding.head, finding.tail))
    sentence = simplified(template.format(head=head, tail=tail))
    return sentence[0].upper() + sentence[1:]


def _by_reading(relation: Relation) -> bool | None:
    """The verdict where the sentence's own words settle it, and None where a model must."""
    finding = relation.finding
    if not all(
        event.words and folded(event.words) in folded(relation.wording) for event in (finding.head, finding.tail)
    ):
        return False
    head_words, tail_words = (without_asides(in_simplified(event.words)) for event in (finding.head, finding.tail))

    def named(mentions: Sequence[Mention], words: str) -> list[Mention]:
        return [mention for mention in mentions if words in (mention.words, mention.phrase)]

    in_roles = swapped = False
    for statement in as_evidence(relation.wording):
        swapped |= bool(named(statement.heads, tail_words) and named(statement.tails, head_words))
        for head in named(statement.heads, head_words):
            for tail in named(statement.tails, tail_words):
                in_roles = True
                if statement.plain and statement.stance(head, tail) == finding.stance:
                    return True
    return False if swapped and not in_roles else None
