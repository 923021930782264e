"""Citing a draft: matching each sentence, with the audit's judge as the support gate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from engine.audit.alignment import Aligner
from engine.audit.annotation import Annotation
from engine.audit.recall import Recall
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
from engine.matching.index import SourceIndex, distinct_keywords
from engine.matching.shelf import Shelf
from engine.matching.trace import Candidate, Match, Measured, Outcome
from engine.models import Readers
from engine.text.markers import without_markers
from engine.text.quantities import quantities

_SMALL_LIBRARY = 30


def match_draft(
    draft: Document, sources: Sequence[Source], models: Readers, settings: Settings, progress: Progress = silent
) -> tuple[Measured, ...]:
    """The candidates of every sentence that states something, whether or not it has a citation already."""
    return _matched(draft, Shelf(sources, models), models, settings, progress)


def _matched(
    draft: Document, shelf: Shelf, models: Readers, settings: Settings, progress: Progress
) -> tuple[Measured, ...]:
    sentences = [sentence for sentence in draft.body if sentence.markers or is_checkable(without_markers(sentence))]
    aligner, recall = Aligner(models, settings, careful=False), Recall(list(shelf.sources.values()), models, settings)

    def support(wording: str, passage: Passage) -> Judgement:
        return aligner.on_text(wording, shelf.indexes[passage.source], passage).judgement

    def judged(wording: str) -> tuple[Candidate, ...]:
        found = tuple(shelf.candidates(wording, settings.matching.shortlist))
        measured = Measured(wording, 0, 0, distinct_keywords(wording), found)
        return judge_matches(measured, partial(support, wording), settings.matching).candidates

    matched = []
    for done, sentence in enumerate(sentences):
        progress("Matching sentences", done, len(sentences))
        wording = without_markers(sentence)
        candidates = recall(["matching", wording], tuple[Candidate, ...], partial(judged, wording))
        matched.append(Measured(sentence.text, sentence.start, sentence.end, distinct_keywords(wording), candidates))
    return tuple(matched)


def cite_draft(
    draft: Document, sources: Sequence[Source], models: Readers, settings: Settings, progress: Progress = silent
) -> CitedDraft:
    """Add markers and a reference list. A sentence that has a citation already is left as it is."""
    shelf = Shelf(sources, models)
    measured = _matched(draft, shelf, models, settings, progress)
    matches = {sentence.start: decide(sentence, settings.matching) for sentence in measured}
    ties = tie_citations(draft, sources, {})
    backing = {start: _passages(match, Outcome.CITED) for start, match in matches.items()}
    bare = [sentence for sentence in draft.body if all(ties[key].is_remark for key in sentence.citations)]
    for sentence in (own for own in bare if backing.get(own.start) == ()):
        tabled = _in_tables(without_markers(sentence), _within_reach(matches[sentence.start], shelf), models, settings)
        backing[sentence.start] = tuple(islice(tabled, 1))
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


def _within_reach(match: Match, shelf: Shelf) -> Iterator[SourceIndex]:
    """The sources whose tables are searched: in a large library, those with a shortlisted passage, best first."""
    near = dict.fromkeys(scored.candidate.passage.source for scored in match.ranked)
    if quantities(match.sentence.text):
        yield from map(shelf.indexes.__getitem__, near if len(shelf.indexes) > _SMALL_LIBRARY else shelf.indexes)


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
