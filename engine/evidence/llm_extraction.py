"""A language model's proposals for the sentences in which the rules found no relation."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from engine.core.document import Document
from engine.evidence.context import long_forms_of
from engine.evidence.events import EVENTS, event_of
from engine.evidence.extraction import is_second_hand, reporting_sentences
from engine.evidence.relation import Commitment, Finding, Polarity, Relation, Stance
from engine.evidence.stance import stances_of
from engine.matching.passages import Excerpt
from engine.models.chat import Chat
from engine.models.chat.exchange import Prompt, json_in
from engine.text.words import has_verbatim

_SENTENCES_A_CALL = 20


class _Proposed(BaseModel):
    quote: str
    head: str
    cue: str
    tail: str
    commitment: Commitment
    polarity: Polarity


def missed_relations(chat: Chat, source: str, document: Document, found: Sequence[Relation]) -> tuple[Relation, ...]:
    """They are still to be verified, as the rules' are. What the model misquotes is dropped here."""
    done, long_forms = {relation.passage for relation in found}, long_forms_of(document.text)
    waiting = [excerpt for excerpt in reporting_sentences(source, document) if excerpt.passage not in done]
    relations = []
    for start in range(0, len(waiting), _SENTENCES_A_CALL):
        batch = waiting[start : start + _SENTENCES_A_CALL]
        material = json.dumps([excerpt.wording for excerpt in batch], ensure_ascii=False)
        for proposed in chat.ask(Prompt("extract", material, 100 * len(batch), exact=True), _read):
            excerpt = next((excerpt for excerpt in batch if has_verbatim(excerpt.wording, proposed.quote)), None)
            if excerpt and (finding := _finding(proposed, excerpt, long_forms)):
                relations.append(Relation(finding, excerpt.passage, excerpt.wording, is_second_hand(excerpt)))
    return tuple(dict.fromkeys(relations))


def _read(reply: str) -> list[_Proposed]:
    found: Any = json_in(reply)
    items = found.get("relations", [found]) if isinstance(found, dict) else found
    if not isinstance(items, list):
        raise ValueError("it is no list of relations")
    proposals = []
    for item in items:
        try:
            proposals.append(_Proposed.model_validate(item))
        except ValidationError:
            continue
    if items and not proposals:
        raise ValueError("none of its items is a relation")
    return proposals


def _finding(proposed: _Proposed, excerpt: Excerpt, long_forms: Mapping[str, str]) -> Finding | None:
    wording = excerpt.wording
    if not all(has_verbatim(wording, words) for words in (proposed.head, proposed.cue, proposed.tail)):
        return None
    head, tail = event_of(proposed.head, long_forms), event_of(proposed.tail, long_forms)
    if not head or not tail or head.key == tail.key:
        return None
    # Verification cannot weigh strength, so the sentence's own cues cap it.
    cued = max((s.commitment for s in stances_of(wording)), key=_rank, default=proposed.commitment)
    stance = Stance(min(proposed.commitment, cued, key=_rank), proposed.polarity, (proposed.cue,))
    settings, quantities = (tuple(m[0] for m in EVENTS(kind).finditer(wording)) for kind in ("<setting>", "<quantity>"))
    return Finding(head, tail, stance, settings, quantities)


def _rank(commitment: Commitment) -> int:
    return commitment.rank
