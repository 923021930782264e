"""Lowering a claim to what its evidence commits to."""

from engine.evidence.chinese import softening as chinese
from engine.evidence.english import softening as english
from engine.evidence.relation import Commitment
from engine.evidence.stance import LONGEST_SENTENCE
from engine.text.words import is_chinese

_PASSES = 3


def soften(wording: str, to: Commitment) -> str:
    """The wording with every stronger cue lowered to `to`. Its events, direction, numbers and tense stay."""
    lower = chinese.soften if is_chinese(wording) else english.soften
    sentence, rest = wording[:LONGEST_SENTENCE], wording[LONGEST_SENTENCE:]
    # One edit can bring out a cue that the old words hid.
    for _ in range(_PASSES):
        before, sentence = sentence, lower(sentence, to)
        if sentence == before:
            break
    return sentence + rest
