"""Rewording one Chinese cue so that it commits to less."""

from functools import cache
from typing import Any

from engine.evidence.chinese.statements import CUES, Reading, in_simplified, readings_of
from engine.evidence.relation import Commitment
from engine.evidence.statement import Sign

_RESULTS = {Sign.UP: "增加", Sign.DOWN: "减少", Sign.BETTER: "改善", Sign.WORSE: "恶化"}
_LEVELS = {
    "降低": "降低",
    "升高": "升高",
    "提高": "提高",
    "提升": "提升",
    "缩短": "缩短",
    "延长": "延长",
    "缓解": "缓解",
    "减轻": "减轻",
    "增强": "增强",
    "加重": "加重",
    "加剧": "加剧",
}


@cache
def _to_traditional() -> Any:
    import opencc

    return opencc.OpenCC("s2tw")


def soften(wording: str, to: Commitment) -> str:
    text = in_simplified(wording)
    is_traditional = text != wording
    # From the right, so that the offsets of the cues still to do hold.
    for reading in reversed(readings_of(wording)):
        if reading.statement.commitment.rank > to.rank and not reading.cue.sense.comparison:
            end, words = _reworded(text, reading, to)
            words = _to_traditional().convert(words) if is_traditional else words
            wording = wording[: reading.cue.opening] + words + wording[end:]
    return wording


def _reworded(text: str, reading: Reading, to: Commitment) -> tuple[int, str]:
    """Where the stretch that starts at the cue's verb group ends, and the words that replace it."""
    cue, statement = reading.cue, reading.statement
    group, words = text[cue.opening : cue.start], text[cue.start : cue.end]
    joints = "".join(
        CUES("从而|进而|因而|因此|同时|并且|而且|不仅|不但|也|还|且|并(?![不未没无非])|而|但|却").findall(group)
    )
    rest = CUES("<certain>").sub("", group.removeprefix(joints)) if "不" not in group else group.removeprefix(joints)
    if to is Commitment.POSSIBLE:
        return cue.end, f"{joints}可能{rest}{words}"
    if to is Commitment.CONTRIBUTES:
        helps = "result" in cue.entry and statement.sign in (Sign.DOWN, Sign.BETTER) and not statement.denied
        end = cue.end + (helps and text[cue.end : cue.end + 1] == "了")
        return end, f"{joints}{'有助于' if helps else '在一定程度上'}{rest}{words}"
    end = cue.end if cue.inner else cue.end + len(text[cue.end : reading.reach].rstrip())
    outcome = text[slice(*cue.inner)] if cue.inner else text[cue.end : end].lstrip("了着")
    result = _LEVELS.get(words, cue.entry.get("result", ""))
    if cue.inner and statement.sign is not cue.sense.sign:
        result = _RESULTS.get(statement.sign, "")
    amount = CUES("<amount>").search(outcome) if result else None
    outcome = outcome[: amount.start()] + result + amount[0].lstrip("了") if amount else outcome + result
    if to is Commitment.PRECEDES:
        return end, f"{joints}{'并不' if statement.denied else ''}{'晚于' if cue.sense.reverse else '先于'}{outcome}"
    hedge = "可能" if CUES("<hedge>").search(group) else ""
    return end, f"{joints}{hedge}与{outcome}{'无关' if statement.denied else '有关'}"
