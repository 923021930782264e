"""Rewording one Chinese cue so that it commits to less."""

from functools import cache
from typing import Any

from engine.evidence.chinese.phrases import CUES
from engine.evidence.chinese.statements import Reading, in_simplified, readings_of
from engine.evidence.relation import Commitment
from engine.evidence.statement import Sign

_RESULTS = {Sign.UP: "增加", Sign.DOWN: "减少", Sign.BETTER: "改善", Sign.WORSE: "恶化"}


@cache
def _to_traditional() -> Any:
    import opencc

    return opencc.OpenCC("s2tw")


def soften(wording: str, to: Commitment) -> str:
    text = in_simplified(wording)
    is_traditional = text != wording
    # From the right, so that the offsets of the cues still to do hold.
    for reading in reversed(readings_of(wording)):
        if reading.statement.commitment.rank <= to.rank:
            continue
        start = reading.cue.opening
        if not reading.cue.sense.comparison or to in (Commitment.POSSIBLE, Commitment.CONTRIBUTES):
            end, words = _reworded(text, reading, to)
        elif reason := CUES("<because>(?=[，,])").search(text, 0, start):
            (start, end), words = (
                reason.span(),
                f"伴随着{reason[1]}" if to is Commitment.ASSOCIATED else f"{reason[1]}之后",
            )
        else:
            continue
        wording = wording[:start] + (_to_traditional().convert(words) if is_traditional else words) + wording[end:]
    return wording


def _reworded(text: str, reading: Reading, to: Commitment) -> tuple[int, str]:
    """Where the stretch that starts at the cue's verb group ends, and the words that replace it."""
    cue, statement = reading.cue, reading.statement
    group, words = text[cue.opening : cue.start], text[cue.start : cue.end]
    joints = "".join(CUES("<joint>").findall(group))
    rest = CUES("<certain>").sub("", group.removeprefix(joints)) if "不" not in group else group.removeprefix(joints)
    if to is Commitment.POSSIBLE:
        return cue.end, f"{joints}可能{rest}{words}"
    if to is Commitment.CONTRIBUTES:
        helps = (
            "result" in cue.entry
            and not cue.sense.comparison
            and statement.sign in (Sign.DOWN, Sign.BETTER)
            and not statement.denied
        )
        end = cue.end + (helps and text[cue.end : cue.end + 1] == "了")
        return end, f"{joints}{'有助于' if helps else '在一定程度上'}{rest}{words}"
    end, outcome, is_change = _outcome(text, reading)
    # A denial outside the cue, as in 尚无证据表明…, stays where it is.
    denied = statement.denied and CUES("<absent>").search(group + words) is not None
    if to is Commitment.ASSOCIATED:
        hedge = "可能" if CUES("<hedge>").search(group) else ""
        return end, f"{joints}{hedge}与{outcome}{'无关' if denied else '有关'}"
    if cue.sense.reverse:
        return end, f"{joints}{'并非' if denied else ''}发生在{outcome}之后"
    if joints or denied or not reading.statement.plain:
        return end, f"{joints}{'并不' if denied else ''}先于{outcome}"
    return end, f"之后{'' if is_change else '出现'}{outcome}"


def _outcome(text: str, reading: Reading) -> tuple[int, str, bool]:
    """Where the cue's object ends, the object with the verb's direction (血压降低), and whether it has one."""
    cue, sign = reading.cue, reading.statement.sign
    words = text[cue.start : cue.end]
    if "own_tail" in cue.entry:
        return cue.end, words.removeprefix("具").removeprefix("有"), False
    end = cue.end if cue.inner else cue.end + len(text[cue.end : reading.reach].rstrip())
    outcome = text[slice(*cue.inner)] if cue.inner else text[cue.end : end].lstrip("了着")
    result = words if CUES("<nominal_verbs>").fullmatch(words) else cue.entry.get("result", "")
    if cue.inner and sign is not cue.sense.sign and not any(tail.sign for tail in reading.statement.tails):
        result = _RESULTS.get(sign, "")
    amount = CUES("<amount>").search(outcome)
    outcome = outcome[: amount.start()] + result + amount[0].lstrip("了") if amount else outcome + result
    return end, outcome, bool(result) or any(tail.sign for tail in reading.statement.tails)
