"""Asking OpenAlex whether each reference exists, and whether it is retracted. Only DOIs and references are sent."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from engine.audit.catalogue import Catalogue, Cited
from engine.audit.report import Claim, Listing, Report, Tie
from engine.audit.ties import never_cited
from engine.core.cache import Cache
from engine.core.document import Document, Source
from engine.core.openalex import SearchError, works_page
from engine.core.progress import Progress
from engine.core.settings import SearchSettings
from engine.text.titles import Entry, title_key

MOST_LOOKED_UP = 500

_FIELDS = "id,doi,title,is_retracted"
_DOIS_A_REQUEST = 50
_TOLD: dict[Listing | None, str] = {
    "retracted": "OpenAlex lists {} as retracted.",
    "other_work": "The DOI of {} belongs to another work, according to OpenAlex.",
    "not_found": "OpenAlex does not know {}. Check that it exists; books and reports are often missing there.",
}

_Work = dict[str, Any]


def with_listings(
    report: Report,
    draft: Document,
    sources: Sequence[Source],
    settings: SearchSettings,
    progress: Progress,
    owner: str = "",
) -> Report:
    """The report with each reference's listing, if the user has chosen that. No verdict changes."""
    if not settings.check_references:
        return report
    catalogue, documents = Catalogue(draft, sources), {source.id: source.document for source in sources}
    asked: dict[Tie, tuple[Cited, str | None]] = {}
    for tie in report.ties:
        works, document = catalogue.works(tie.key), documents.get(tie.source or "")
        work = works[0] if len(works) == 1 else Cited()
        doi = work.doi or (document.doi if document else None)
        if doi or (work.text and not (work.reference and work.reference.is_remark)):
            asked[tie] = work, doi
    unused = zip(report.never_cited, never_cited(draft, sources), strict=True)
    asked |= {tie: (work, work.doi) for tie, (_, work) in unused if work.reference}
    index = _Index(settings.address, Cache(owner), progress)
    index.fetch([doi for _, doi in list(asked.values())[:MOST_LOOKED_UP] if doi])
    listings: dict[Tie, Listing] = dict.fromkeys(asked, "unknown")
    for done, (tie, (work, doi)) in enumerate(list(asked.items())[:MOST_LOOKED_UP]):
        progress("Looking up references", done, len(asked))
        listings[tie] = index.listing(work, doi)
    ties = tuple(replace(tie, listing=listings.get(tie)) for tie in report.ties)
    retracted = [f"“{tie.key}”" for tie in ties if tie.listing == "retracted"]
    warnings = [_TOLD["retracted"].format(", ".join(retracted))] * bool(retracted)
    warnings += [f"{index.fault} The references that it was not asked about are unknown."] * bool(index.fault)
    return replace(
        report,
        ties=ties,
        never_cited=tuple(replace(tie, listing=listings.get(tie)) for tie in report.never_cited),
        claims=tuple(_warned(claim, ties) for claim in report.claims),
        warnings=(*report.warnings, *warnings),
    )


def _warned(claim: Claim, ties: Sequence[Tie]) -> Claim:
    cited = {pair.source for pair in claim.pairs}
    own = (tie for tie in ties if tie.listing in _TOLD and (tie.source or tie.key) in cited)
    told = (_TOLD[tie.listing].format(f"the reference “{tie.key}”") for tie in own)
    return replace(claim, warnings=(*told, *claim.warnings))


class _Index:
    """After one failure it asks no more. Answers are kept for the day, since a work can be retracted at any time."""

    def __init__(self, address: str, cache: Cache, progress: Progress) -> None:
        self._address, self._cache, self._progress = address, cache, progress
        self._by_doi: dict[str, _Work | None] = {}
        self.fault: str | None = None

    def fetch(self, dois: Sequence[str]) -> None:
        # A filter cannot hold a DOI with its own separators in it.
        plain = sorted({doi for doi in dois if not re.search("[,|+]", doi)})
        for start in range(0, len(plain), _DOIS_A_REQUEST):
            batch = plain[start : start + _DOIS_A_REQUEST]
            works = self._works({"filter": f"doi:{'|'.join(batch)}", "per_page": 100})
            if works is not None:
                found = {re.sub(r"^https?://doi\.org/", "", str(work.get("doi")).lower()): work for work in works}
                self._by_doi |= {doi: found.get(doi) for doi in batch}

    def listing(self, cited: Cited, doi: str | None) -> Listing:
        entry, by_doi = Entry(cited.text), self._by_doi.get(doi or "")
        if by_doi and not entry.differs_from(_title(by_doi)):
            return _standing([by_doi])
        if by_doi:
            return "other_work"
        words = cited.entry.title if cited.entry and cited.entry.title else entry.title
        if not words:
            return "not_found" if doi in self._by_doi else "unknown"
        # Lower case has no operators.
        works = self._works({"search": " ".join(re.findall(r"\w+", words.lower())[:30]), "per_page": 25})
        if works is None:
            return "unknown"
        same = [work for work in works if entry.holds(title_key(_title(work))) or entry.nearly_holds(_title(work))]
        return _standing(same) if same else "not_found"

    def _works(self, asked: dict[str, Any]) -> list[_Work] | None:
        key = ["openalex", self._address, str(date.today()), asked]
        if (kept := self._cache.get(key)) is not None:
            return list(json.loads(kept))
        if self.fault:
            return None
        try:
            results = works_page(self._address, asked | {"select": _FIELDS}, self._progress).results
        except SearchError as error:
            self.fault = str(error)
            return None
        works = [work for work in results if isinstance(work, dict)]
        self._cache.put(key, json.dumps(works))
        return works


def _title(work: _Work) -> str:
    title = re.sub(r"<[^<>]{1,40}>", "", str(work.get("title") or ""))
    return re.sub(r"(?i)^\W*(?:retracted|withdrawn)(?: article)?\W+", "", title)


def _standing(works: Sequence[_Work]) -> Listing:
    marked = (work.get("is_retracted") or re.match(r"\W*RETRACTED\b", str(work.get("title"))) for work in works)
    return "retracted" if any(marked) else "found"
