"""Reading a claim against one source: on the graph's edges where it has some, and otherwise on the source's text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from engine.audit.figures import Figures, check_figures
from engine.audit.judge import Judge
from engine.audit.retrieval import Evidence, gather, joined
from engine.audit.strength import Comparison, compare_strength
from engine.audit.tables import Lookup
from engine.audit.topic import absent_event
from engine.audit.wording import assertion
from engine.core.document import Passage
from engine.core.judgement import Judgement
from engine.core.settings import Settings
from engine.evidence.extraction import findings_of
from engine.evidence.graph import Edge, conflict, consensus
from engine.evidence.relation import Commitment, Finding
from engine.evidence.softening import soften
from engine.evidence.survey import Lead, LocalGraph
from engine.matching.index import SourceIndex
from engine.matching.passages import Excerpt
from engine.models import Readers
from engine.text.words import is_chinese, keywords, literal_units

_MOST_LEADS = 3
_CERTAIN = Judgement(0.99, 0.005, 0.005)
# Shared words count for nothing against an opposite cue or an absent event.
_OPPOSED = Judgement(0.15, 0.7, 0.15, entailed=False)
_SILENT = Judgement(0.15, 0.15, 0.7, entailed=False)


@dataclass(frozen=True, slots=True)
class Reading:
    """What was found when a claim was set beside some evidence."""

    evidence: Evidence
    judgement: Judgement
    figures: Figures
    strength: Comparison
    consensus: float
    edge: Edge | None = None
    second_hand: bool = False
    absent: str | None = None
    """An event of the claim that the source never speaks of."""

    @property
    def is_verbatim(self) -> bool:
        return self.judgement is _CERTAIN

    @property
    def weight(self) -> float:
        """q x c: how decided the judge is, times how far the sources agree."""
        return max(self.judgement.aligned, self.judgement.contradict) * self.consensus


def base_edge(readings: Sequence[Reading]) -> Reading | None:
    return max(readings, key=lambda reading: reading.weight, default=None)


class Aligner:
    def __init__(self, models: Readers, settings: Settings, *, careful: bool) -> None:
        self._models, self._judge = models, Judge(models, careful=careful)
        self._most = settings.audit.evidence_sentences
        self._lone_paper = consensus(1, 1, settings.graph.smoothing)

    def on_text(self, wording: str, source: SourceIndex, within: Passage | None = None) -> Reading:
        return self._read(wording, gather(assertion(wording), source, self._most, within), [source])

    def on_pages(self, wording: str, source: SourceIndex, pages: Collection[int]) -> Reading:
        return self._read(wording, gather(assertion(wording), source, self._most, pages=pages), [source])

    def on_table(self, wording: str, source: SourceIndex, lookup: Lookup, prose: Reading) -> Reading:
        """The cells under their caption, with the sentences of `prose` that have more of the claim's words."""
        claim, (first, *others) = assertion(wording), lookup.cells
        lead = f"{lookup.caption.rstrip('.。')}. " * bool(lookup.caption)
        excerpts = [Excerpt(first.passage, lead + first.wording, -1)]
        excerpts += [Excerpt(cell.passage, cell.wording, -1) for cell in others]
        wanted = set(keywords(claim))
        missing = wanted.difference(*(keywords(excerpt.wording) for excerpt in excerpts))
        for excerpt in prose.evidence.excerpts:
            if missing.intersection(keywords(excerpt.wording)):
                excerpts.append(excerpt)
                missing -= set(keywords(excerpt.wording))
        texts = [claim, " ".join(excerpt.wording for excerpt in excerpts)]
        query, premise = self._models.embed(texts, any(map(is_chinese, texts)))
        similarity = float(query @ premise)
        evidence = Evidence(tuple(excerpts), similarity, 1 - len(missing) / max(len(wanted), 1), similarity)
        reading = self._read(wording, evidence, [source])
        # A table has no cue words, so how firmly the source commits is for its prose to say.
        is_told = prose.strength.is_stronger and prose.evidence.is_on_the_point
        return replace(reading, strength=prose.strength if is_told else Comparison())

    def on_edges(self, wording: str, source: SourceIndex, graph: LocalGraph) -> list[Reading]:
        """A reading for each candidate edge: one that joins the claim's events, and that this source states."""
        leads = [lead for finding in findings_of(wording) for lead in graph.leads(finding, source.id)]
        claim = assertion(wording)
        found = [(lead, gather(claim, source, self._most, lead.relation.passage)) for lead in leads]
        best_of_edge: dict[object, tuple[Lead, Evidence]] = {}
        for lead, evidence in sorted(found, key=lambda item: -item[1].relevance):
            best_of_edge.setdefault(lead.edge.key, (lead, evidence))
        return [self._read(wording, e, [source], lead) for lead, e in list(best_of_edge.values())[:_MOST_LEADS]]

    def together(self, wording: str, sources: Sequence[SourceIndex]) -> Reading:
        """For a claim that only several sources cover between them."""
        claim = assertion(wording)
        return self._read(wording, joined(claim, [gather(claim, source, 1) for source in sources]), sources)

    def _read(
        self, wording: str, evidence: Evidence, sources: Sequence[SourceIndex], lead: Lead | None = None
    ) -> Reading:
        claim = assertion(wording)
        picked = [excerpt.wording for excerpt in evidence.excerpts]
        figures = check_figures(claim, picked, [s.wording for source in sources for s in source.sentences])
        absent = None
        if literal_units(claim) == literal_units(assertion(picked[0])):
            strength, judgement = Comparison(), _CERTAIN
        else:
            strength = compare_strength(wording, evidence, lead)
            judgement = self._judge(figures.harmonised, evidence)
            # A judge cannot weigh strength, so it is asked about direction alone.
            if strength.source and strength.is_stronger and not judgement.entailed:
                softened = self._judge(soften(figures.harmonised, strength.source.commitment), evidence)
                judgement = max(judgement, softened, key=lambda found: found.aligned)
            if not judgement.entailed:
                if lead and conflict(lead.finding.stance, lead.relation.finding.stance):
                    judgement = _OPPOSED if judgement.contradict < _OPPOSED.contradict else judgement
                elif not lead and (absent := absent_event(claim, evidence, sources, self._models)):
                    judgement = _SILENT
        if lead is None:
            return Reading(evidence, judgement, figures, strength, self._lone_paper, None, evidence.second_hand, absent)
        return Reading(
            evidence, judgement, figures, strength, lead.edge.consensus, lead.edge, lead.relation.second_hand
        )


def reversed_lead(wording: str, source: SourceIndex, graph: LocalGraph) -> Lead | None:
    """The source's relation with the claim's cause and effect swapped, if it has none the claim's way round."""
    for finding in filter(_is_directed, findings_of(wording)):
        if not graph.leads(finding, source.id):
            for lead in graph.leads(finding, source.id, reverse=True):
                if _is_directed(lead.relation.finding):
                    return lead
    return None


def _is_directed(finding: Finding) -> bool:
    return finding.stance.commitment is not Commitment.ASSOCIATED
