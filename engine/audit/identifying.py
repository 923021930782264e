"""Which of the sources a cited work is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from engine.audit.catalogue import Cited, author_and_year
from engine.core.document import Document, Role, Source
from engine.text.identifiers import address_key
from engine.text.titles import Entry, letters_of, name_key, title_key
from engine.text.words import length_in_words

BY_AUTHOR = "same author and year"

_BY_ID = "the source's id"
_OPENING_SENTENCES = 12


@dataclass(frozen=True, slots=True)
class Found:
    """Unless it is `sure` of just one source, the user is asked."""

    how: str
    sources: tuple[str, ...]
    sure: bool = True


class _Candidate:
    def __init__(self, source: Source) -> None:
        document = source.document or Document("", source.id, "", ())
        self.id, self.document, self.names = source.id, document, (source.id, *source.aliases)
        self.spellings, self.title = set(map(name_key, self.names)), title_key(document.title)
        self.file = source.file.name if source.file else ""
        self.address = address_key(document.url) if document.url else None
        self.author = letters_of(document.authors[0]) if document.authors else ""
        self.has_title = bool(self.title) and document.title != source.id
        opening = [s for s in document.sentences[:_OPENING_SENTENCES] if s.role is not Role.REFERENCES]
        self.opening = letters_of(" ".join(sentence.text[:300] for sentence in opening))
        self.lines = [title_key(s.text) for s in opening if 4 < length_in_words(s.text) < 50]


class Identifier:
    def __init__(self, sources: Sequence[Source]) -> None:
        works = [_Candidate(s) for s in sources if not (s.document and s.document.is_bibliography)]
        # An abstract stands in only for a work that has no file.
        self._shelves = [[work for work in works if work.document.abstract_only is only] for only in (False, True)]

    def find(self, key: str, cited: Cited) -> Found | None:
        whole, abstract = (_first_match(key, cited, shelf) for shelf in self._shelves)
        abstract = abstract and replace(abstract, how=f"{abstract.how}; only its abstract is here")
        # A file that only has the citation's number for a name is the weakest of ties.
        if whole and key.isdecimal() and whole.how == _BY_ID and abstract and abstract.sure:
            return abstract
        return whole or abstract


def _first_match(key: str, cited: Cited, shelf: list[_Candidate]) -> Found | None:
    doubt = None
    for how, works, sure in _matches(key, cited, shelf) if shelf else ():
        if works and sure:
            return Found(how, tuple(work.id for work in _without_copies(works)))
        doubt = doubt or (Found(how, tuple(work.id for work in works), sure=False) if works else None)
    return doubt


def _matches(key: str, cited: Cited, shelf: list[_Candidate]) -> Iterator[tuple[str, list[_Candidate], bool]]:
    """Each test in its order, with the sources that meet it and whether it settles the matter."""
    entry, stated = Entry(cited.text), Entry(cited.entry.text if cited.entry else "")
    dated = set(filter(None, map(author_and_year, cited.keys or [key])))
    authors = {author for author, _ in dated}
    if cited.text:
        addresses = cited.addresses
        yield "same DOI", [work for work in shelf if cited.doi and cited.doi == work.document.doi], True
        yield "the reference names the file", [work for work in shelf if _names_file(cited, addresses, work)], True
        titled = [(work.title, work) for work in shelf if work.title]
        same = entry.longest_held(titled) or stated.longest_held(titled)
        own = [work for work in same if _is_by(work, authors, cited.text)]
        in_the_year = [work for work in own if (work.author, work.document.year) in dated]
        yield "same title", in_the_year or own or [work for work in same if not (work.author and authors)], True
        yield (
            "same title",
            [work for work in same if entry.has_as_its_title(work.title) and length_in_words(work.document.title) > 6],
            True,
        )
        yield "it has that title, but other authors", same, False
    # From here on the evidence is weaker, and a different DOI overrules it.
    shelf = [work for work in shelf if not (cited.doi and work.document.doi not in (None, cited.doi))]
    yield _BY_ID, [work for work in shelf if key in work.names], True
    keys = {
        name_key(key),
        *(name_key(own) for own in (cited.entry.keys[:1] if cited.entry else ()) if not own.isdecimal()),
    }
    yield _BY_ID, [work for work in shelf if keys & work.spellings], True
    named = [work for work in shelf if any(author in work.opening for author in authors)] if entry.is_titled else []
    yield "its title is on the first page", [w for w in named if any(map(entry.has_as_its_title, w.lines))], True
    # A paper is often online in one year and in print in the next.
    near = [w for w in shelf if any(w.author == a and abs((w.document.year or y) - y) < 2 for a, y in dated)]
    yield "same author, and nearly the same title", [w for w in near if entry.nearly_holds(w.document.title)], True
    same = [work for work in shelf if (work.author, work.document.year) in dated]
    same = same or [work for work in shelf if dated & set(map(author_and_year, work.spellings))]
    if any(re.fullmatch(r"\D+\d{4}[a-z]", own) for own in (key, *cited.keys)):
        yield "it has that author and year, but the draft cites several such works", same, False
    else:
        yield BY_AUTHOR, [work for work in same if not (entry.is_titled and work.has_title)], True
        yield "it has that author and year, but another title", same, False


def _is_by(work: _Candidate, authors: set[str], entry: str) -> bool:
    return bool(work.author) and (work.author in authors or work.author in letters_of(entry[:200]))


def _without_copies(works: list[_Candidate]) -> list[_Candidate]:
    """Files with one DOI are one work, and the PDF has the pages."""
    if len({work.document.doi or work.id for work in works}) > 1:
        return works
    return [max(works, key=lambda work: bool(work.document.pages))]


def _names_file(cited: Cited, addresses: set[str], work: _Candidate) -> bool:
    """The entry is the file's name or address, or ends in its id in brackets, as those of a cited draft do."""
    entry = cited.text.rstrip(". ")
    if work.address in addresses:
        return True
    files = [entry, *(cited.entry.files if cited.entry else ())]
    stems = {name for file in files for name in (file, file.removesuffix(PurePosixPath(file).suffix))}
    return any(
        name in stems
        or (entry.endswith(f" ({name})") and not re.fullmatch(r"(?:19|20)\d\d", name))
        or (name in entry and _is_an_identifier(name) and re.search(rf"(?<![\w.]){re.escape(name)}(?!\d)", entry))
        for name in work.names
    )


def _is_an_identifier(name: str) -> bool:
    return re.fullmatch(r"PMC\d{5,}|\d{4}\.\d{4,5}(?:v\d+)?", name) is not None
