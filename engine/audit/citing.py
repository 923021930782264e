"""Citing a draft: matching each sentence, with the audit's judge as the support gate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from engine.audit.alignment import Aligner
from engine.audit.annotation import Annotation
from engine.audit.report import CitedDraft, CitedSentence
from engine.audit.tables import look_up
from engine.audit.ties import tie_citations
from engine.audit.verdicts import table_pair
from engine.audit.wording import assertion, is_checkable
from engine.core.document import Document, Passage, Sentence, Source
from engine.core.judgement import Judgement
from engine.core.progress import Progress, silent
from engine.core.settings import Settings
from engine.matching.decide import decide
from engine.matching.gate import judge_matches
from engine.matching.index import PassageIndex, SourceIndex, distinct_keywords, index_sources
from engine.matching.trace import Match, Measured, Outcome
from engine.models import Readers
from engine.text.markers import without_markers


def match_draft(
    draft: Document, sources: Sequence[Source], models: Readers, settings: Settings, progress: Progress = silent
) -> tuple[Measured, ...]:
    """The candidates of every sentence that states something, whether or not it has a citation already."""
    sentences = [sentence for sentence in draft.body if sentence.markers or is_checkable(without_markers(sentence))]
    indexes = index_sources(sources, models)
    passages = PassageIndex(list(indexes.values()))
    aligner = Aligner(models, settings, careful=False)

    def support(wording: str, passage: Passage) -> Judgement:
        return aligner.on_text(wording, indexes[passage.source], passage).judgement

    judged = []
    for done, sentence in enumerate(sentences):
        progress("Matching sentences", done, len(sentences))
        wording = without_markers(sentence)
        candidates = tuple(passages.candidates(wording, settings.matching.shortlist))
        measured = Measured(sentence.text, sentence.start, sentence.end, distinct_keywords(wording), candidates)
        judged.append(judge_matches(measured, partial(support, wording), settings.matching))
    return tuple(judged)


def cite_draft(
    draft: Document, sources: Sequence[Source], models: Readers, settings: Settings, progress: Progress = silent
) -> CitedDraft:
    """Add markers and a reference list. A sentence that has a citation already is left as it is."""
    measured = match_draft(draft, sources, models, settings, progress)
    matches = {sentence.start: decide(sentence, settings.matching) for sentence in measured}
    ties = tie_citations(draft, sources, {})
    backing = {start: _passages(match, Outcome.CITED) for start, match in matches.items()}
    bare = [sentence for sentence in draft.body if all(ties[key].is_remark for key in sentence.citations)]
    indexes = index_sources(sources, models).values()
    for sentence in (own for own in bare if backing.get(own.start) == ()):
        backing[sentence.start] = tuple(islice(_in_tables(without_markers(sentence), indexes, models, settings), 1))
    additions = {sentence: [passage.source for passage in backing.get(sentence.start, ())] for sentence in bare}
    annotation = Annotation(draft, additions, sources, ties)

    def cited(sentence: Sentence) -> CitedSentence:
        match = matches.get(sentence.start)
        own = (ties[key].source for key in sentence.citations)
        citations = tuple(additions.get(sentence) or dict.fromkeys(source for source in own if source))
        evidence = tuple(passage for passage in backing.get(sentence.start, ()) if passage.source in citations)
        start, end = annotation.span(sentence.start, sentence.end)
        against = _passages(match, Outcome.CONTRADICTS)
        return CitedSentence(annotation.text[start:end], start, end, citations, evidence, against)

    def moved(sentence: Measured) -> Measured:
        start, end = annotation.span(sentence.start, sentence.end)
        return replace(sentence, text=annotation.text[start:end], start=start, end=end)

    return CitedDraft(annotation.text, tuple(map(cited, draft.body)), annotation.links, tuple(map(moved, measured)))


def _in_tables(wording: str, sources: Iterable[SourceIndex], models: Readers, settings: Settings) -> Iterator[Passage]:
    """Rows are no passages for matching, so a sentence that found none is looked up by its figures."""
    aligner = Aligner(models, settings, careful=False)
    for source in sources:
        if (lookup := look_up(assertion(wording), source.tables)) and not lookup.conflict:
            reading = aligner.on_table(wording, source, lookup, aligner.on_text(wording, source))
            if pair := table_pair(wording, reading, source, lookup, settings.matching.gates.min_support):
                yield pair.evidence[0]


def _passages(match: Match | None, outcome: Outcome) -> tuple[Passage, ...]:
    return tuple(scored.candidate.passage for scored in match.having(outcome)) if match else ()
