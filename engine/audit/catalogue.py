"""What is known of the work behind each citation key: the draft's own list, and the bibliographies at hand."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from engine.core.document import BibEntry, Document, Reference, Source
from engine.text.identifiers import URL, address_key
from engine.text.titles import Entry, letters_of, name_key, title_key

_DATED = re.compile(r"(\D+)(\d{4})[a-z]?")
_Key = TypeVar("_Key")


@dataclass(frozen=True, slots=True)
class Cited:
    """One work, by its entry in the draft's list, its entry in a bibliography, or both."""

    reference: Reference | None = None
    entry: BibEntry | None = None

    @property
    def text(self) -> str:
        return self.reference.text if self.reference else self.entry.text if self.entry else ""

    @property
    def doi(self) -> str | None:
        return (self.reference and self.reference.doi) or (self.entry.doi if self.entry else None)

    @property
    def addresses(self) -> set[str]:
        return set(map(address_key, re.findall(URL, f"{self.text} {self.entry.url if self.entry else ''}")))

    @property
    def keys(self) -> tuple[str, ...]:
        """Those that can name its first author and year."""
        entry = self.entry
        stated = [f"{entry.authors[0]}{entry.year}"] if entry and entry.authors and entry.year else []
        return *stated, *(self.reference.keys if self.reference else ())


def author_and_year(key: str) -> tuple[str, int] | None:
    found = _DATED.fullmatch(key)
    return (letters_of(found[1]), int(found[2])) if found else None


class Catalogue:
    def __init__(self, draft: Document, sources: Sequence[Source]) -> None:
        attached = [e for s in sources if s.document and s.document.is_bibliography for e in s.document.bibliography]
        self.entries = list(dict.fromkeys([*draft.bibliography, *attached]))
        self._listed: defaultdict[str, list[Reference]] = defaultdict(list)
        for reference in draft.references:
            for key in dict.fromkeys(map(name_key, reference.keys)):
                self._listed[key].append(reference)
        # A reference manager's record number is not the number that a draft shows, unless it is cited as a key.
        typed = set(re.findall(r"(?:@|cite\w*\{)(\d+)\b", draft.text))
        self._text, self._carried = draft.text, set(draft.bibliography)
        self._by_key = _grouped(
            (e.keys[0], e)
            for e in self.entries
            if e.keys and (e in self._carried or not e.keys[0].isdecimal() or e.keys[0] in typed)
        )
        self._by_spelling = _grouped((name_key(e.keys[0]), e) for same in self._by_key.values() for e in same)
        self._by_doi = _grouped((entry.doi, entry) for entry in self.entries)
        self._by_author = _grouped((author_and_year(key), e) for e in self.entries for key in Cited(None, e).keys)
        self._titled = [(title, entry) for entry in self.entries if (title := title_key(entry.title))]

    def works(self, key: str) -> list[Cited]:
        """Several where the key does not tell them apart."""
        if listed := {letters_of(reference.text): reference for reference in self._listed.get(name_key(key), ())}:
            return [Cited(reference, self.entry_of(reference)) for reference in listed.values()]
        keyed = self._by_key.get(key) or self._by_spelling.get(name_key(key), [])
        dated = self._by_author.get(author_and_year(key), [])
        # "(Kim, 2019)" is not settled by one of Kim's two works having the key kim2019.
        is_a_key = key in self._text or any(entry in self._carried for entry in keyed)
        entries = keyed if keyed and is_a_key else dated or keyed
        return [Cited(None, entry) for entry in _distinct(entries)]

    def entry_of(self, reference: Reference) -> BibEntry | None:
        if not self.entries or reference.refers_to:
            return None
        words = Entry(reference.text)
        dated = [e for own in reference.keys for e in self._by_author.get(author_and_year(own), ())]
        keyed = [entry for key in reference.keys for entry in self._by_spelling.get(name_key(key), ())]
        found = (
            self._by_doi.get(reference.doi)
            or [e for e in words.longest_held(self._titled) if _is_meant(e, words, reference.text)]
            or [e for e in (*keyed, *dated) if not (words.is_titled and e.title) or words.nearly_holds(e.title)]
            # An edition or a report's number may be given in one place and not in the other.
            or [e for e in (*keyed, *dated) if words.opens_like(e.title)]
        )
        distinct = _distinct(found)
        distinct = distinct if len(distinct) == 1 else [entry for entry in distinct if entry in dated]
        return distinct[0] if len(distinct) == 1 else None


def _is_meant(entry: BibEntry, words: Entry, text: str) -> bool:
    """Its title could also be the book or the journal that the cited work is in."""
    by_its_author = bool(entry.authors) and letters_of(entry.authors[0]) in letters_of(text[:100])
    return by_its_author or words.has_as_its_title(title_key(entry.title))


def _grouped(pairs: Iterable[tuple[_Key | None, BibEntry]]) -> dict[_Key | None, list[BibEntry]]:
    grouped: defaultdict[_Key | None, list[BibEntry]] = defaultdict(list)
    for key, entry in pairs:
        if key:
            grouped[key].append(entry)
    return dict(grouped)


def _distinct(entries: Iterable[BibEntry]) -> list[BibEntry]:
    """Of the entries of one work, the first that has a DOI."""
    works: dict[object, BibEntry] = {}
    for entry in sorted(entries, key=lambda entry: entry.doi is None):
        works.setdefault((letters_of(entry.title) or entry.text, entry.year), entry)
    return list(works.values())
