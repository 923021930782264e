"""Running the support gate. The judge is passed in, so that matching knows nothing of the audit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.core.document import Passage
from engine.core.judgement import Judgement
from engine.core.settings import MatchingSettings
from engine.matching.decide import decide
from engine.matching.trace import Measured, Outcome

SupportJudge = Callable[[Sequence[tuple[Measured, Passage]]], Sequence[Judgement]]


def judge_matches(sentences: Sequence[Measured], judge: SupportJudge, settings: MatchingSettings) -> list[Measured]:
    """Have the judge read just the candidates whose fate hangs on it. A rejection can make room for another."""
    judged = list(sentences)
    while waiting := [
        (at, scored.candidate)
        for at, sentence in enumerate(judged)
        for scored in decide(sentence, settings).having(Outcome.NOT_YET_JUDGED)
    ]:
        judgements = judge([(judged[at], candidate.passage) for at, candidate in waiting])
        for (at, candidate), judgement in zip(waiting, judgements, strict=True):
            candidates = (replace(c, judgement=judgement) if c is candidate else c for c in judged[at].candidates)
            judged[at] = replace(judged[at], candidates=tuple(candidates))
    return judged
