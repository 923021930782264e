"""Proposing the relations of a sentence or a document, cheaply and with no model."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.core.document import Document, Role
from engine.core.lexicons import lexicon
from engine.documents.headings import is_declaration_heading
from engine.evidence.chinese.statements import in_simplified
from engine.evidence.context import antecedent, long_forms_of
from engine.evidence.events import EVENTS, event_of, is_generic
from engine.evidence.patterns import without_asides
from engine.evidence.relation import Event, Finding, Relation
from engine.evidence.stance import as_evidence, statements_of
from engine.evidence.statement import Mention, Statement
from engine.matching.passages import Excerpt, sentences_of

_LOOK_BACK = 3


def findings_of(wording: str, long_forms: Mapping[str, str] | None = None) -> tuple[Finding, ...]:
    """The findings of one sentence, be it a claim or a source's. A coordination gives one for each pair."""
    return _findings(wording, statements_of(wording), long_forms or {}, ())


@lru_cache(maxsize=64)
def propose(source: str, document: Document) -> tuple[Relation, ...]:
    """The document's relations, still to be verified. Aims, questions, method steps and references give none."""
    long_forms = long_forms_of(document.text)
    excerpts = sentences_of(source, document)
    relations: list[Relation] = []
    reporting = set(reporting_sentences(source, document))
    for at, excerpt in enumerate(excerpts):
        if excerpt not in reporting:
            continue
        earlier = [other.wording for other in excerpts[max(0, at - _LOOK_BACK) : at]]
        findings = _findings(excerpt.wording, as_evidence(excerpt.wording), long_forms, earlier)
        relations += (Relation(f, excerpt.passage, excerpt.wording, is_second_hand(excerpt)) for f in findings)
    # "The drug was effective" is worth keeping only from a source that says nothing more exact.
    exact = [r for r in relations if not (is_generic(r.finding.head.name) or is_generic(r.finding.tail.name))]
    return tuple(exact or relations)


@lru_cache(maxsize=64)
def reporting_sentences(source: str, document: Document) -> tuple[Excerpt, ...]:
    """Those that could report a finding."""
    left_out = [*_methods(document), *_declarations(document)]
    return tuple(
        excerpt
        for excerpt in sentences_of(source, document)
        if not any(excerpt.passage.start in section for section in left_out)
        and not _reports_nothing(in_simplified(excerpt.wording))
    )


def is_second_hand(excerpt: Excerpt) -> bool:
    text = in_simplified(excerpt.wording)
    return bool(excerpt.cites or EVENTS("<second_hand>").search(text)) and not EVENTS("<own_work>").search(text)


def _methods(document: Document) -> list[range]:
    """The offsets from each heading of methods to the next of results. With no such end, nothing is left out."""
    sections: list[range] = []
    start = None
    for heading in (sentence for sentence in document.sentences if sentence.role is Role.HEADING):
        title = in_simplified(heading.text)
        if start is None and EVENTS("<methods_heading>").match(title):
            start = heading.start
        elif start is not None and EVENTS("<results_heading>").match(title):
            sections.append(range(start, heading.start))
            start = None
    return sections


def _declarations(document: Document) -> list[range]:
    headings = [sentence for sentence in document.sentences if sentence.role is Role.HEADING]
    ends = [*(heading.start for heading in headings[1:]), len(document.text)]
    return [range(h.start, end) for h, end in zip(headings, ends, strict=False) if is_declaration_heading(h.text)]


def _reports_nothing(text: str) -> bool:
    return bool(EVENTS("<procedure>").search(text) or re.search("|".join(lexicon("sources")["aims"]), text, re.I))


def _findings(
    wording: str, statements: Sequence[Statement], long_forms: Mapping[str, str], earlier: Sequence[str]
) -> tuple[Finding, ...]:
    if not statements:
        return ()
    text = in_simplified(wording)
    searched = without_asides(text)

    def events(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Event]]:
        for mention in mentions:
            event = antecedent(mention.phrase, wording, earlier, long_forms) or event_of(mention.words, long_forms)
            if event and (at := searched.find(event.words)) >= 0:
                yield mention, replace(event, words=wording[at : at + len(event.words)])

    settings = tuple(dict.fromkeys(wording[slice(*match.span())] for match in EVENTS("<setting>").finditer(text)))
    quantities = tuple(dict.fromkeys(wording[slice(*match.span())] for match in EVENTS("<quantity>").finditer(text)))
    findings: dict[object, Finding] = {}
    for statement in statements:
        tails = list(events(statement.tails))
        for head_mention, head in events(statement.heads):
            for tail_mention, tail in tails:
                stance = statement.stance(head_mention, tail_mention)
                if head.key != tail.key:
                    finding = Finding(head, tail, stance, settings, quantities)
                    findings.setdefault((head.key, tail.key, stance.commitment, stance.polarity), finding)
    return tuple(findings.values())
