"""From a reader's blocks to a Document: references, markers, sentences and pages."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from engine.core.document import Document, Marker, Role, Sentence
from engine.documents.bibliographies.links import linked_entries
from engine.documents.layout import Block, Layout
from engine.documents.notes import ReferenceList
from engine.documents.references import mark_references
from engine.text.instructions import addresses_a_model
from engine.text.markers import find_markers, without_overlaps
from engine.text.sentences import split_sentences

_CITING = (Role.BODY, Role.HEADING, Role.CAPTION, Role.TABLE)
_PROSE = (Role.BODY, Role.CAPTION)


def assemble(layout: Layout, digest: str, fallback_title: str) -> Document:
    text, metadata = layout.text, layout.metadata
    blocks = mark_references(text, layout.blocks)
    entries = [block for block in blocks if block.role is Role.REFERENCES]
    listing = ReferenceList(text, entries, [_within(layout.markers, block.start, block.end) for block in entries])
    citing = _citing_text(text, blocks)
    found = find_markers(citing, listing.keys | {key for entry in metadata.bibliography for key in entry.keys})
    given = [marker for marker in layout.markers if citing[marker.start : marker.end].strip()]
    found = [marker for marker in found if not _overlaps(given, marker)]
    markers = [listing.resolved(marker) for marker in without_overlaps([*given, *found])]
    page_offsets = [offset for offset, _ in layout.page_starts]

    def page_at(offset: int) -> int | None:
        return layout.page_starts[bisect_right(page_offsets, offset) - 1][1] if page_offsets else None

    sentences = []
    for number, block in enumerate(blocks):
        for start, end in _spans(text, block, _within(markers, block.start, block.end)):
            page, own = page_at(start), _within(markers, start, end)
            last_page = None if page_at(end - 1) == page else page_at(end - 1)
            role = block.role if re.search(r"\w", text[start:end]) else Role.FURNITURE
            sentences.append(Sentence(text[start:end], start, end, role, page, number, own, last_page))
    return Document(
        digest=digest,
        title=metadata.title or fallback_title,
        text=text,
        sentences=tuple(sentences),
        references=listing.references,
        doi=metadata.doi,
        authors=metadata.authors,
        year=metadata.year,
        pages=metadata.pages,
        warnings=(*metadata.warnings, *_warnings(sentences, metadata.abstract_only)),
        abstract_only=metadata.abstract_only,
        url=metadata.url,
        printed_pages=metadata.printed_pages,
        bibliography=tuple(dict.fromkeys([*metadata.bibliography, *linked_entries(text, found)])),
    )


def _within(markers: Sequence[Marker], start: int, end: int) -> tuple[Marker, ...]:
    first, last = (bisect_left(markers, offset, key=lambda marker: marker.start) for offset in (start, end))
    return tuple(marker for marker in markers[first:last] if marker.end <= end)


def _overlaps(markers: Sequence[Marker], other: Marker) -> bool:
    before = bisect_left(markers, other.end, key=lambda marker: marker.start)
    return before > 0 and markers[before - 1].end > other.start


def _warnings(sentences: Sequence[Sentence], abstract_only: bool) -> Iterator[str]:
    if abstract_only:
        yield "This is only the abstract of the work."
    if found := next((s.text for s in sentences if s.role in _PROSE and addresses_a_model(s.text)), None):
        yield f"It holds instructions to a language model, which never count as evidence: “{found[:120]}”"


def _citing_text(text: str, blocks: Sequence[Block]) -> str:
    """The text with all that cannot cite blanked out, and every offset kept."""
    pieces, position = [], 0
    for block in blocks:
        if block.role in _CITING:
            pieces += ["\n" * (block.start - position), text[block.start : block.end]]
            position = block.end
    return "".join(pieces)


def _spans(text: str, block: Block, markers: Sequence[Marker]) -> Iterator[tuple[int, int]]:
    words = text[block.start : block.end]
    if block.role in _PROSE:
        local = [Marker(marker.start - block.start, marker.end - block.start, marker.keys) for marker in markers]
        for start, end in split_sentences(words, local):
            yield block.start + start, block.start + end
    elif words.strip():
        yield block.end - len(words.lstrip()), block.start + len(words.rstrip())
