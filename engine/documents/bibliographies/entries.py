"""What the readers of bibliographies share."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from urllib.parse import unquote

from engine.core.document import BibEntry, Role
from engine.core.errors import InputError
from engine.documents.decoding import one_line
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out
from engine.text.author_year import author_year_key, first_surname
from engine.text.identifiers import find_doi
from engine.text.titles import letters_of
from engine.text.vocabulary import word_set

MOST_ENTRIES = 50_000
_FAULTS_LISTED = 50


def plain(text: str) -> str:
    """Titles and abstracts come with their publishers' tags."""
    text = re.sub(r"</(?:\w+:)?(?:p|title|h\d)>", " ", text)
    return one_line(html.unescape(re.sub(r"</?[A-Za-z][\w:]*(?:\s+[\w:-]+=[^<>]{0,200})?/?>", "", text)))


def surname(name: str) -> str:
    """Of "Ames, B.", "B. Ames", "Ames B" or "Ada van Dijk". An organisation keeps its whole name."""
    family, comma, _ = name.partition(",")
    words = (first_surname(family) or family).split()
    if comma or len(words) < 2 or re.search(r" [A-Z.]{1,4}$", family) or _is_organisation(words):
        return " ".join(words)
    return " ".join(words[next((at for at, word in enumerate(words) if word.islower()), -1) :])


def _is_organisation(words: list[str]) -> bool:
    return any(word.lower() in word_set("citations", "organisations") for word in words)


def year_in(date: object) -> int | None:
    found = re.search(r"(?<!\d)(?:1[5-9]|20)\d\d", str(date))
    return int(found[0]) if found else None


def file_names(paths: str) -> tuple[str, ...]:
    """Only the names, which can tie an entry to an uploaded file. No path is ever opened."""
    found = re.findall(
        r"(?i)(?:^|(?<=[:;/\\]))[^:;/\\]{1,200}\.(?:pdf|docx|html?|txt|md|xml)(?=$|[:;])", unquote(paths)
    )
    return tuple(dict.fromkeys(found))


def completed(entry: BibEntry) -> BibEntry:
    """With the key of its first author and year after its own, and its DOI in one spelling."""
    dated = [author_year_key(entry.authors[0], str(entry.year))] if entry.authors and entry.year else []
    keys = tuple(dict.fromkeys(filter(None, [*entry.keys, *dated])))
    return replace(entry, keys=keys, doi=find_doi(entry.doi or "") or find_doi(entry.url or ""), url=entry.url or None)


def sorted_out(read: Iterable[tuple[str, BibEntry | str]]) -> tuple[tuple[BibEntry, ...], tuple[str, ...]]:
    """The entries and the warnings, from each entry's place in its file and either the entry or its fault."""
    entries: dict[BibEntry, None] = {}
    faults = []
    for place, entry in read:
        if isinstance(entry, str):
            faults.append(f"{place} was left out: {entry}.")
        elif entry.title or entry.doi or entry.authors or entry.url:
            entries[entry] = None
        else:
            faults.append(f"{place} was left out: it has no title, author or DOI.")
        if len(entries) + len(faults) > MOST_ENTRIES:
            raise InputError(f"has more than the limit of {MOST_ENTRIES:,} entries. Export only those that are cited")
    # The same work twice under one key is no fault.
    distinct = {(entry.keys, letters_of(entry.title) or entry.text): entry for entry in reversed(entries)}
    entries = {entry: None for entry in entries if distinct[entry.keys, letters_of(entry.title) or entry.text] is entry}
    shared = Counter(entry.keys[0] for entry in entries if entry.keys and entry.keys[0])
    faults += [f"{count} different entries have the key “{key}”." for key, count in shared.items() if count > 1]
    return tuple(map(completed, entries)), shortened(faults)


def shortened(faults: Sequence[str]) -> tuple[str, ...]:
    more = [f"There are {len(faults) - _FAULTS_LISTED:,} more such faults."] * (len(faults) > _FAULTS_LISTED)
    return *faults[:_FAULTS_LISTED], *more


def bibliography_layout(form: str, read: Iterable[tuple[str, BibEntry | str]]) -> Layout:
    entries, warnings = sorted_out(read)
    if not entries:
        raise InputError(" ".join([f"holds no {form} entry that can be read.", *warnings[:3]]).rstrip("."))
    paragraphs = (Paragraph(entry.text, Role.REFERENCES, next(iter(entry.keys), None)) for entry in entries)
    return lay_out(paragraphs, Metadata(warnings=warnings, bibliography=entries))
