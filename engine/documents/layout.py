"""What every reader returns: a text cut into blocks. `assemble` makes a Document of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.core.document import BibEntry, Marker, Role


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, table row or list entry. `label` is the number or key that stood before it."""

    start: int
    end: int
    role: Role = Role.BODY
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Metadata:
    title: str = ""
    doi: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    pages: int | None = None
    warnings: tuple[str, ...] = ()
    abstract_only: bool = False
    url: str | None = None
    printed_pages: tuple[int, ...] = ()
    bibliography: tuple[BibEntry, ...] = ()
    recognised: bool = False
    """Whether OCR gave some of the text."""


@dataclass(frozen=True, slots=True)
class Layout:
    """`page_starts` holds (offset, page) wherever the page changes, and `markers` those that the file itself marks."""

    text: str
    blocks: tuple[Block, ...]
    metadata: Metadata = field(default_factory=Metadata)
    page_starts: tuple[tuple[int, int], ...] = ()
    markers: tuple[Marker, ...] = ()


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A block of a format that has no plain text of its own. Its offsets count from its own start."""

    text: str
    role: Role = Role.BODY
    label: str | None = None
    page_starts: tuple[tuple[int, int], ...] = ()
    markers: tuple[Marker, ...] = ()


def lay_out(paragraphs: Iterable[Paragraph], metadata: Metadata) -> Layout:
    """Join paragraphs into one text, with a blank line between them."""
    texts, blocks, offset = [], [], 0
    page_starts: list[tuple[int, int]] = []
    markers: list[Marker] = []
    for paragraph in paragraphs:
        if paragraph.text.strip():
            texts.append(paragraph.text)
            blocks.append(Block(offset, offset + len(paragraph.text), paragraph.role, paragraph.label))
            page_starts += [(offset + start, page) for start, page in paragraph.page_starts]
            markers += [replace(m, start=offset + m.start, end=offset + m.end) for m in paragraph.markers]
            offset += len(paragraph.text) + 2
    return Layout("\n\n".join(texts), tuple(blocks), metadata, tuple(page_starts), tuple(markers))
