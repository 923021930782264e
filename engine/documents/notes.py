"""What a footnote stands for: a work that it names, the note before it, or the citations inside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.core.document import CitedPages, Marker, Reference
from engine.documents.layout import Block
from engine.documents.references import LABEL, is_note, read_reference, reference_of
from engine.text.author_year import YEAR, author_year_key
from engine.text.chat_markers import FILE_NAME
from engine.text.keyed_markers import NOTE_PREFIX
from engine.text.locators import cited_pages
from engine.text.markers import find_markers
from engine.text.vocabulary import HAN, ends_sentence

_LEAD_IN = re.compile(r"(?:(?:see|also|e\.g\.|cf\.|for example)[\s,]+|参见|详见|见)*", re.I)
_IBID = re.compile(r"\W*(?:ib(?:id(?:em)?)?\b|idem\b|id\.|同上(?:书|注)?)\.?", re.I)
_EARLIER_NOTE = re.compile(r"\(n\.? ?(\d+)\)|(?:supra|above),? n(?:ote)?\.? ?(\d+)|(?:同|前引?)注 ?[\[〔]?(\d+)", re.I)
_CLOSING_PAGES = re.compile(r"(?:[)）][:,]|(?<!\d),[”\"]?|\bat) ?(\d{1,3}(?:[-–]\d{1,3})?)\.?$")


class ReferenceList:
    """A document's entries and notes. `given` holds the markers that its reader knew for certain."""

    def __init__(self, text: str, blocks: Sequence[Block], given: Sequence[Sequence[Marker]]) -> None:
        listed = {block: read_reference(text, block) for block in blocks if not is_note(text, block)}
        self.keys = {key for reference in listed.values() for key in reference.keys}
        self._listed = frozenset(self.keys)
        self._meanings: dict[str, tuple[tuple[str, ...], tuple[CitedPages, ...]]] = {}
        self._by_author: dict[str, dict[str, Reference]] = {}
        self._previous: tuple[str, ...] = ()
        for reference in listed.values():
            self._index(reference)
        self.references = tuple(
            reference
            for block, markers in zip(blocks, given, strict=True)
            for reference in (self._entry(listed[block]) if block in listed else self._note(text, block, markers))
        )

    def resolved(self, marker: Marker) -> Marker:
        """The marker with each note's key replaced by those of its works."""
        meanings = [self._meanings.get(key, ((key,), ())) for key in marker.keys]
        keys = tuple(dict.fromkeys(key for keys, _ in meanings for key in keys))
        return replace(marker, keys=keys, pages=marker.pages + sum((pages for _, pages in meanings), ()))

    def _entry(self, entry: Reference) -> Iterator[Reference]:
        if entry.keys and self._previous and _IBID.match(entry.text):
            yield self._pointer(entry, self._previous, _pages(self._previous, entry.text))
        else:
            self._previous = entry.keys[:1]
            yield entry

    def _note(self, text: str, block: Block, given: Sequence[Marker]) -> Iterator[Reference]:
        read = read_reference(text, block)
        key = NOTE_PREFIX + read.keys[0] if read.keys[0] in self._listed else read.keys[0]
        self.keys.add(key)
        words = read.text[_LEAD_IN.match(read.text).end() :] or read.text  # type: ignore[union-attr]
        note = replace(reference_of(words, key), text=read.text)
        if markers := given or self._citations(words):
            keys = tuple(dict.fromkeys(key for marker in markers for key in marker.keys))
            yield self._pointer(note, keys, sum((marker.pages for marker in markers), ()))
        elif earlier := self._earlier(words):
            yield self._pointer(note, earlier, _pages(earlier, words))
        elif _is_remark(words):
            yield replace(note, is_remark=True)
        else:
            parts = re.split(r"[;；] *(?:and )?(?:see (?:also )?)?(?=[^\W\d])", words)
            if len(parts) > 1 and all(re.search(YEAR, part) for part in parts):
                works = [reference_of(part, f"{key}.{n}" if n > 1 else key) for n, part in enumerate(parts, 1)]
            else:
                works = [note]
            self._previous = tuple(work.keys[0] for work in works)
            pages = (page for work in works for page in _pages(work.keys[:1], work.text))
            self._meanings[key] = self._previous, tuple(pages)
            for work in works:
                self._index(work)
                yield work

    def _pointer(self, note: Reference, keys: tuple[str, ...], pages: tuple[CitedPages, ...]) -> Reference:
        self._meanings[note.keys[0]], self._previous = (keys, pages), keys
        return Reference(note.text, note.keys[:1], refers_to=keys)

    def _citations(self, words: str) -> list[Marker]:
        """Not the year or the issue of a work that the note itself names."""
        return [
            marker
            for marker in find_markers(words, self._listed)
            if re.search(r"@|\\", written := words[marker.start : marker.end])
            or (self._listed.issuperset(marker.keys) and (LABEL.match(written) or re.search(YEAR, written)))
        ]

    def _earlier(self, words: str) -> tuple[str, ...]:
        if _IBID.match(words):
            return self._previous
        if numbered := _EARLIER_NOTE.search(words):
            return self._meanings.get(next(filter(None, numbered.groups())), ((), ()))[0]
        if re.search(YEAR, words) or len(words) > 120:
            return ()
        # A short form: "Ames, Sleep, 45" or "Ames, op. cit."
        name, title, *_ = *re.split(r"[,，：]|,? et al\.,?| and ", words), ""
        works = list(self._by_author.get(author_year_key(name, ""), {}).values())
        title = "" if re.match(r"\W*(?:\d|pp?\.|op\.|loc\.|前引|$)", title) else title.strip(' .。"“”《》*_').lower()
        named = [work for work in works[:50] if title in work.text.lower()]
        return named[0].keys[:1] if len(named) == 1 else ()

    def _index(self, work: Reference) -> None:
        for key in work.keys:
            if named := re.fullmatch(r"(\D+)\d{4}[a-z]?", key):
                self._by_author.setdefault(named[1], {})[work.text] = work


def _pages(keys: tuple[str, ...], words: str) -> tuple[CitedPages, ...]:
    closing = _CLOSING_PAGES.search(words[-20:])
    return cited_pages(keys[-1:], closing[1] if closing else words)


def _is_remark(words: str) -> bool:
    if re.search(rf"https?://|\b10\.\d{{4,9}}/|[《]|[(（.,，] ?{YEAR}[).,;:）年]|^{FILE_NAME}", words):
        return False
    return ends_sentence(words) or len(words.split()) > 12 or len(re.findall(f"[{HAN}]", words)) > 25
