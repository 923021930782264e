"""The verdict on one claim against one source: by its edges and prose, then its tables, then the cited page."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from engine.audit.alignment import Aligner, Reading, base_edge, reversed_lead
from engine.audit.cited_pages import PageCheck
from engine.audit.report import Pair, Verdict
from engine.audit.tables import look_up
from engine.audit.verdicts import pair_of, reversed_pair, table_pair
from engine.audit.wording import assertion
from engine.core.document import CitedPages
from engine.evidence.survey import LocalGraph
from engine.matching.index import SourceIndex


class Pairer:
    def __init__(self, aligner: Aligner, graph: LocalGraph, needed: float) -> None:
        self._aligner, self._graph, self._needed = aligner, graph, needed

    def pair(self, wording: str, source: SourceIndex, pages: Sequence[CitedPages]) -> Pair:
        return self._on_its_page(wording, source, self._with_tables(wording, source), pages)

    def _with_tables(self, wording: str, source: SourceIndex) -> Pair:
        """A table has its say where the prose lacks the claim or its figure, or gives the figure of another row."""
        prose = cache(lambda: self._aligner.on_text(wording, source))
        pair, lookup = self._against(wording, source, prose), look_up(assertion(wording), source.tables)
        if lookup is None or (lookup.conflict and pair.reason == "number"):
            return pair
        is_misplaced = pair.verdict.passes and lookup.outweighs([passage.text for passage in pair.evidence])
        if not is_misplaced and pair.reason not in ("no_evidence", "abstract_only", "number", "other"):
            return pair
        reading = self._aligner.on_table(wording, source, lookup, prose())
        return table_pair(wording, reading, source, lookup, self._needed) or pair

    def _on_its_page(self, wording: str, source: SourceIndex, pair: Pair, pages: Sequence[CitedPages]) -> Pair:
        check = PageCheck(source.document, pages)
        is_found = pair.verdict.passes or pair.verdict is Verdict.OVERSTATED
        if not (is_found and check.applies) or check.holds(pair.evidence[0]):
            return pair
        # A paper says a thing in its abstract and again in its results.
        there = pair_of(wording, self._aligner.on_pages(wording, source, check.pages), [source], self._needed)
        if there.verdict is pair.verdict and there.entailed >= pair.entailed and check.holds(there.evidence[0]):
            return there
        return replace(pair, page_warning=check.warning(pair.evidence[0]))

    def _against(self, wording: str, source: SourceIndex, prose: Callable[[], Reading]) -> Pair:
        base = base_edge(self._aligner.on_edges(wording, source, self._graph))
        on_edge = pair_of(wording, base, [source], self._needed) if base else None
        if on_edge and on_edge.verdict.passes:
            return on_edge
        # The extractor may have missed the sentence that backs the claim, so the text has its say before any blame.
        reading = prose()
        on_text = pair_of(wording, reading, [source], self._needed)
        if base is None or on_edge is None:
            lead = None if reading.is_verbatim else reversed_lead(wording, source, self._graph)
            return reversed_pair(on_text, lead) if lead and lead.relation.passage in on_text.evidence[:1] else on_text
        if on_text.evidence[0] == on_edge.evidence[0]:
            return on_edge
        return on_text if on_text.verdict.passes or on_edge.verdict is Verdict.UNSUPPORTED else on_edge
