"""Citing and auditing a council's answers against the library."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from engine.audit.auditing import Auditor
from engine.audit.claims import Statement
from engine.audit.report import Claim, Pair, Tie, Verdict
from engine.core.document import Source
from engine.core.errors import ModelError
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.council.names import subject_words
from engine.council.run import Answer, Run
from engine.council.statements import statement_of
from engine.evidence.curation import Curation
from engine.matching.decide import decide
from engine.matching.index import distinct_keywords
from engine.matching.shelf import Shelf
from engine.matching.trace import Measured, Outcome
from engine.models import Readers
from engine.text.words import chinese_words, is_chinese, keywords

_SOURCES_TRIED = 4
_NAMED_SHARE = 2 / 3
_TRANSLATED = 0.75


def grounded(
    run: Run,
    sources: Sequence[Source],
    models: Readers,
    settings: Settings,
    progress: Progress = silent,
    curation: Curation | None = None,
) -> Run:
    shelf = Shelf(sources, models)
    auditor = Auditor({name: Tie(name, name, "") for name in shelf.indexes}, shelf, models, settings, curation)

    def audited(wording: str, cited: Sequence[str]) -> Claim:
        return auditor.claim(Statement(0, len(wording), wording, tuple(cited), True), wording)

    def claim_of(answer: str) -> Claim:
        wording, own = statement_of(run.plan.question, answer), subject_words(answer, run.plan.question)
        tried = _sources_to_try(wording, own, shelf, settings)
        pairs = audited(wording, tried).pairs if tried else ()
        if cited := [pair.source for pair in pairs if _bears_on(pair, answer, own, models)]:
            return audited(wording, cited)
        return Claim(wording, 0, len(wording), Verdict.UNSUPPORTED, "no_evidence", "No source was found to say this.")

    answers: list[Answer] = []
    try:
        for answer in run.answers:
            progress("Checking the answers against the library", len(answers), len(run.answers))
            answers.append(replace(answer, claim=claim_of(answer.text)))
    except ModelError as error:
        # The calls have been paid for, so their answers are kept.
        for answer in run.answers[len(answers) :]:
            wording = statement_of(run.plan.question, answer.text)
            claim = Claim(wording, 0, len(wording), Verdict.UNCHECKED, "model_failed", str(error))
            answers.append(replace(answer, claim=claim))
    return replace(run, answers=tuple(answers))


def _sources_to_try(wording: str, own: frozenset[str], shelf: Shelf, settings: Settings) -> list[str]:
    """Those that matching would cite, then those that name the answer, since a denial may match less well."""
    candidates = shelf.candidates(wording, settings.matching.shortlist)
    ranked = decide(Measured(wording, 0, 0, distinct_keywords(wording), tuple(candidates)), settings.matching).ranked
    matching = [s for s in ranked if s.outcome in (Outcome.CITED, Outcome.NOT_YET_JUDGED)]
    naming = [s for s in ranked if _share_named(own, s.candidate.passage.text) >= _NAMED_SHARE]
    return list(dict.fromkeys(s.candidate.passage.source for s in (*matching, *naming)))[:_SOURCES_TRIED]


def _bears_on(pair: Pair, answer: str, own: frozenset[str], models: Readers) -> bool:
    """The evidence must name the answer: the judge takes "less fatigue" for "better mood", and a rival for a denial."""
    if pair.verdict in (Verdict.UNCHECKED, Verdict.UNSUPPORTED):
        return pair.verdict is Verdict.UNCHECKED
    evidence = pair.evidence[0].text
    if is_chinese(evidence) == is_chinese(answer):
        return _share_named(own, evidence) >= _NAMED_SHARE
    subject = " ".join(word for word in _words(answer) if own.intersection(keywords(word))) or answer
    words = _words(evidence)
    vectors = models.embed([subject, *words, *map(" ".join, pairwise(words))], True)
    return bool((vectors[1:] @ vectors[0]).max() >= _TRANSLATED)


def _words(text: str) -> list[str]:
    return chinese_words(text) if is_chinese(text) else text.split()


def _share_named(own: frozenset[str], text: str) -> float:
    return len(own.intersection(keywords(text))) / max(len(own), 1)
