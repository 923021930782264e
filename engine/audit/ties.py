"""Tying a draft's citation keys to sources. Never by upload order, and never by a guess between two."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine.audit.catalogue import Catalogue, Cited
from engine.audit.identifying import BY_AUTHOR, Identifier
from engine.audit.report import Tie
from engine.core.document import Document, Source
from engine.documents.sources import abstracts_of
from engine.text.author_year import author_year_key
from engine.text.titles import name_key

NO_SOURCE = ""
"""As a link, it says that none of the sources is the cited work."""


def tie_citations(
    draft: Document, sources: Sequence[Source], links: Mapping[str, str], others: Sequence[str] = ()
) -> dict[str, Tie]:
    """A tie for each key that the draft cites, in the order of first use, and for the `others`."""
    tier = _Tier(draft, sources, links)
    return _without_rivals({key: tier.tie(key) for key in dict.fromkeys([*cited_keys(draft), *others])})


def cited_keys(draft: Document) -> list[str]:
    return list(dict.fromkeys(key for sentence in draft.sentences for key in sentence.citations))


def never_cited(draft: Document, sources: Sequence[Source]) -> Iterator[tuple[str, Cited]]:
    """The unused entries of the draft's list, each with a key. With no list of its own, those of its bibliography."""
    catalogue, keys = Catalogue(draft, sources), cited_keys(draft)
    used, spellings = [work for key in keys for work in catalogue.works(key)], set(map(name_key, keys))
    listed = [reference for reference in draft.references if not (reference.refers_to or reference.is_remark)]
    for reference in listed:
        if spellings.isdisjoint(map(name_key, reference.keys)):
            yield next(iter(reference.keys), ""), Cited(reference)
    entries = {work.entry for work in used}
    for entry in () if listed else catalogue.entries:
        if entry not in entries and entry.title:
            yield next(iter(entry.keys), ""), Cited(None, entry)


def unused_ties(draft: Document, sources: Sequence[Source]) -> tuple[Tie, ...]:
    return tuple(
        Tie(key, None, "nothing in the draft cites it", work.text) for key, work in never_cited(draft, sources)
    )


def cited_abstracts(draft: Document, sources: Sequence[Source], links: Mapping[str, str]) -> list[Source]:
    """The abstracts that bibliographies hold of the cited works that have no file."""
    catalogue = Catalogue(draft, sources)
    if not any(entry.abstract for entry in catalogue.entries):
        return []
    lacking = [key for key, tie in tie_citations(draft, sources, links).items() if tie.state == "no_file"]
    works = [found[0] for key in lacking if key not in links and len(found := catalogue.works(key)) == 1]
    return abstracts_of([work.entry for work in works if work.entry], sources)


def author_year_of(source: Source) -> str | None:
    document = source.document
    if not (document and document.authors and document.year):
        return None
    return author_year_key(document.authors[0], str(document.year))


class _Tier:
    def __init__(self, draft: Document, sources: Sequence[Source], links: Mapping[str, str]) -> None:
        self._catalogue, self._identifier, self._links = Catalogue(draft, sources), Identifier(sources), links
        self._ids = {name: source.id for source in sources for name in (*source.aliases, source.id)}

    def tie(self, key: str, follow: bool = True) -> Tie:
        works = self._catalogue.works(key)
        work = works[0] if len(works) == 1 else Cited()
        if follow and work.reference and work.reference.refers_to and key not in self._links:
            return replace(self.tie(work.reference.refers_to[0], follow=False), key=key)
        entry = (next(iter(work.entry.keys), None) if work.entry else None) or None
        tie = Tie(key, None, "", " / ".join(own.text for own in works) or None, entry=entry)
        if self._links.get(key) == NO_SOURCE:
            return replace(tie, how="you said that no source is this work")
        if self._links.get(key) in self._ids:
            return replace(tie, source=self._ids[self._links[key]], how="linked by hand")
        if len(works) > 1:
            finds = filter(None, (self._identifier.find("", own) for own in works))
            candidates = tuple(dict.fromkeys(source for found in finds for source in found.sources))
            return replace(tie, how="several references have this key", candidates=candidates)
        found = self._identifier.find(key, work)
        if found is None and work.reference and work.reference.is_remark:
            return replace(tie, how="the note names no work", is_remark=True)
        if found is None:
            return replace(tie, how="no source matches its reference" if works else "no source or reference matches it")
        if found.sure and len(found.sources) == 1:
            return replace(tie, source=found.sources[0], how=found.how)
        why = f"it could mean {' or '.join(found.sources)}" + ("" if found.sure else f": {found.how}")
        return replace(tie, how=why, candidates=found.sources)


def _without_rivals(ties: dict[str, Tie]) -> dict[str, Tie]:
    """Author and year alone do not settle a file that another reference fits too."""
    references = defaultdict(set)
    for tie in ties.values():
        if tie.source and tie.reference:
            references[tie.source].add(tie.reference)
    return {
        key: replace(
            tie, source=None, how=f"it could mean {tie.source}, as another reference could", candidates=(tie.source,)
        )
        if tie.source and tie.how == BY_AUTHOR and tie.reference and len(references[tie.source]) > 1
        else tie
        for key, tie in ties.items()
    }
