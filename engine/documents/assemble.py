"""From a reader's blocks to a Document: references, markers, sentences and pages."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from engine.core.document import Document, Marker, Role, Sentence
from engine.documents.layout import Block, Layout
from engine.documents.references import mark_references, read_reference
from engine.text.instructions import addresses_a_model
from engine.text.markers import find_markers
from engine.text.sentences import split_sentences

_CITING = (Role.BODY, Role.HEADING, Role.CAPTION, Role.TABLE)
_PROSE = (Role.BODY, Role.CAPTION)


def assemble(layout: Layout, digest: str, fallback_title: str) -> Document:
    text, metadata = layout.text, layout.metadata
    blocks = mark_references(text, layout.blocks)
    references = tuple(read_reference(text, block) for block in blocks if block.role is Role.REFERENCES)
    markers = find_markers(_citing_text(text, blocks), {key for reference in references for key in reference.keys})
    marker_starts = [marker.start for marker in markers]
    page_offsets = [offset for offset, _ in layout.page_starts]

    def within(start: int, end: int) -> tuple[Marker, ...]:
        starting = markers[bisect_left(marker_starts, start) : bisect_left(marker_starts, end)]
        return tuple(marker for marker in starting if marker.end <= end)

    sentences = []
    for number, block in enumerate(blocks):
        for start, end in _spans(text, block, within(block.start, block.end)):
            page = layout.page_starts[bisect_right(page_offsets, start) - 1][1] if page_offsets else None
            role = block.role if re.search(r"\w", text[start:end]) else Role.FURNITURE
            sentences.append(Sentence(text[start:end], start, end, role, page, number, within(start, end)))
    return Document(
        digest=digest,
        title=metadata.title or fallback_title,
        text=text,
        sentences=tuple(sentences),
        references=references,
        doi=metadata.doi,
        authors=metadata.authors,
        year=metadata.year,
        pages=metadata.pages,
        warnings=(*metadata.warnings, *_warnings(sentences, metadata.abstract_only)),
        abstract_only=metadata.abstract_only,
    )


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
