"""A language model as the judge. Its ruling counts only with a quotation that is in the source, and on the point."""

import json
from dataclasses import replace

from engine.audit.retrieval import Evidence
from engine.core.judgement import Judgement
from engine.models.chat import Chat
from engine.models.chat.exchange import Prompt, json_in
from engine.text.words import has_verbatim, is_chinese, keywords

# Not fitted: a language model gives no probability.
_RULINGS = {
    "supports": Judgement(0.8, 0.05, 0.15),
    "contradicts": Judgement(0.05, 0.8, 0.15, entailed=False),
    "neither": Judgement(0.1, 0.1, 0.8, entailed=False),
}
# A model that was talked into a verdict must not be able to overturn a local judge that is sure.
_UNTHINKABLE, _SURE = 0.15, 0.85


def ruling(chat: Chat, claim: str, evidence: Evidence, local: Judgement) -> Judgement:
    """`local` is the local judge's belief, which stands where the model's ruling cannot be trusted."""
    passages = [excerpt.wording for excerpt in evidence.excerpts]
    material = json.dumps({"claim": claim, "passages": passages}, ensure_ascii=False)
    verdict, quote = chat.ask(Prompt("judge", material, 150, exact=True), _read)
    if verdict != "neither" and not _is_evidence(quote, claim, [*passages, evidence.premise]):
        return replace(local, warning="The language model quoted no passage on this, so its ruling was set aside.")
    if local.aligned < _UNTHINKABLE if verdict == "supports" else local.aligned > _SURE:
        return replace(local, warning="The language model disagrees, but the local judge is sure. Read the quotation.")
    return _RULINGS[verdict]


def _read(reply: str) -> tuple[str, str]:
    found = json_in(reply)
    verdict = str(found.get("verdict")).strip().lower() if isinstance(found, dict) else None
    if verdict not in _RULINGS:
        raise ValueError("it gives no verdict")
    return verdict, str(found.get("quote") or "")


def _is_evidence(quote: str, claim: str, passages: list[str]) -> bool:
    is_on_the_point = is_chinese(quote) != is_chinese(claim) or not set(keywords(quote)).isdisjoint(keywords(claim))
    return is_on_the_point and len(keywords(quote)) > 1 and any(has_verbatim(passage, quote) for passage in passages)
