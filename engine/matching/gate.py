"""Running the support gate. The judge is passed in, so that matching knows nothing of the audit."""

from collections.abc import Callable
from dataclasses import replace

from engine.core.document import Passage
from engine.core.judgement import Judgement
from engine.core.settings import MatchingSettings
from engine.matching.decide import decide
from engine.matching.trace import Measured, Outcome


def judge_matches(sentence: Measured, judge: Callable[[Passage], Judgement], settings: MatchingSettings) -> Measured:
    """Have the judge read just the candidates whose fate hangs on it. A rejection can make room for another."""
    while waiting := decide(sentence, settings).having(Outcome.NOT_YET_JUDGED):
        best = waiting[0].candidate
        judged = replace(best, judgement=judge(best.passage))
        sentence = replace(sentence, candidates=tuple(judged if c is best else c for c in sentence.candidates))
    return sentence
