"""Whether a cue verb is active, passive, or a change with no agent."""

from dataclasses import replace

from engine.evidence.english.cue import CUES, Cue, Shape
from engine.evidence.english.inflection import Form
from engine.evidence.english.phrases import GRAMMAR, clause_before
from engine.evidence.relation import Commitment
from engine.evidence.statement import Sense, Sign
from engine.text.vocabulary import word_set


def voiced(text: str, cue: Cue) -> Cue | None:
    """The cue as an active verb, a passive or an agentless change. None where it relates nothing."""
    group = text[cue.opening : cue.start]
    is_passive = Form.PARTICIPLE in cue.forms and bool(GRAMMAR(r"\b<be> (?:<adverb> )*$").search(group))
    if "then" in cue.entry:
        is_link = cue.sense.commitment is Commitment.ASSOCIATED and (cue.sense.reverse or not cue.sense.comparison)
        return cue if is_link or not is_passive else None
    turned = replace(cue, shape=Shape.PASSIVE, sense=replace(cue.sense, reverse=not cue.sense.reverse))
    if is_passive and (agent := CUES("<agent>").match(text, cue.end)):
        return replace(turned, end=agent.end())
    has_no_object = GRAMMAR("<no_object>").match(text, cue.end)
    if not (is_passive or has_no_object or "intransitive" in cue.entry):
        return _of_group(text, cue)
    if cue.verb not in word_set("english_cues", "changes"):
        # "Was prevented with a vaccine" has a cause, and "was often depressed" has none.
        is_state = cue.verb in word_set("english_cues", "states") or not GRAMMAR("<means_after>").match(text, cue.end)
        return turned if is_passive and "result" in cue.entry and not is_state else None
    return _change(text, cue)


def _of_group(text: str, cue: Cue) -> Cue:
    """In "patients who walked reduced their risk", the patients are a group with less risk, and no cause."""
    subject = clause_before(text[: cue.opening])
    is_fact = Form.PAST in cue.forms and not GRAMMAR.word("<modal>|to").search(text, cue.opening, cue.start)
    if is_fact and cue.verb in word_set("english_cues", "changes") and GRAMMAR("<group_subject>").match(subject):
        return replace(cue, sense=Sense(Commitment.ASSOCIATED, cue.sense.sign, comparison=True))
    return cue


def _change(text: str, cue: Cue) -> Cue | None:
    """A change with no agent is tied to whatever the sentence sets it after, beside or down to."""
    circumstance = CUES("<circumstance>").match(text, cue.end)
    fronted = GRAMMAR(r"\W*(?:<sequel>|<reason>|as|when|in association with)\b[^,]*,").match(text, 0, cue.opening)
    is_later = not circumstance and GRAMMAR("<later>").search(text)
    if not (circumstance or fronted or is_later or GRAMMAR("<compared>").search(text)):
        return None
    if fronted and circumstance and circumstance["preposition"] in ("in", "among", "for", "during"):
        circumstance = None
    link = circumstance["preposition"] if circumstance else text
    is_sequel = GRAMMAR(r"\W*<sequel>\b").match(link) or (is_later and not fronted)
    commitment = Commitment.PRECEDES if is_sequel else Commitment.ASSOCIATED
    if GRAMMAR(r"\W*<reason>").match(link) or (
        circumstance and GRAMMAR(" <intervention>").match(text, circumstance.end())
    ):
        commitment = Commitment.CAUSES
    sense = Sense(commitment, cue.sense.sign, reverse=True, comparison=True)
    entry = cue.entry if circumstance else cue.entry | {"ungrouped": True}
    end = circumstance.end() if circumstance else cue.end
    # "Fell in smokers" tells for whom, "fell in the liver" only where, and "improved in diabetics" who was treated.
    is_treated_group = cue.sense.sign is Sign.BETTER and not GRAMMAR("<compared>").search(text)
    if link in ("in", "for", "during") and (is_treated_group or not GRAMMAR("<group_phrase>").match(text, end)):
        entry = entry | {"eventless": True}
    return replace(cue, shape=Shape.CHANGE, sense=sense, entry=entry, end=end)
