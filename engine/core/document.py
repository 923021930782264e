"""What a reader makes of a file. Offsets are half-open, in code points, into `Document.text`."""

from dataclasses import dataclass, field
from enum import StrEnum
from weakref import WeakKeyDictionary

from engine.core.cache import hashed


class Role(StrEnum):
    BODY = "body"
    HEADING = "heading"
    CAPTION = "caption"
    TABLE = "table"
    REFERENCES = "references"
    FURNITURE = "furniture"


@dataclass(frozen=True, slots=True)
class CitedPages:
    """The printed pages that a marker gives for one of its keys."""

    key: str
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Marker:
    """One citation marker, such as "[1, 3-5]". In "Lee et al. (2004) found", it spans only "(2004)"."""

    start: int
    end: int
    keys: tuple[str, ...]
    pages: tuple[CitedPages, ...] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is exactly `Document.text[start:end]`, markers included. `page` is where it starts, from 1."""

    text: str
    start: int
    end: int
    role: Role = Role.BODY
    page: int | None = None
    paragraph: int = 0
    markers: tuple[Marker, ...] = ()
    last_page: int | None = None
    """Where it ends, if that is another page."""

    @property
    def citations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for marker in self.markers for key in marker.keys))


@dataclass(frozen=True, slots=True)
class Reference:
    """An entry of a document's own reference list, or a note. `keys` are the citation keys that can point at it."""

    text: str
    keys: tuple[str, ...]
    doi: str | None = None
    refers_to: tuple[str, ...] = ()
    """For a note such as "Ibid." or "See [3]", the keys that it stands for."""
    is_remark: bool = False
    """A note that explains something, and seems to name no work."""


@dataclass(frozen=True, slots=True)
class BibEntry:
    """A work as a reference manager holds it. `keys` opens with its own key, if it has one, and `kind` is CSL's."""

    keys: tuple[str, ...]
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    url: str | None = None
    kind: str = ""
    container: str = ""
    abstract: str = ""
    files: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        names = ", ".join(self.authors[:3]) + " et al." * (len(self.authors) > 3)
        byline = f"{names} ({self.year})".strip() if self.year else names
        fields = (byline, self.title, self.container, f"doi:{self.doi}" if self.doi else self.url)
        return " ".join(field.rstrip(".") + "." for field in fields if field) or ", ".join(self.files)


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Document:
    """`digest` is a hash of the content: the same file twice has the same one."""

    digest: str
    title: str
    text: str
    sentences: tuple[Sentence, ...]
    references: tuple[Reference, ...] = ()
    doi: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    pages: int | None = None
    warnings: tuple[str, ...] = ()
    abstract_only: bool = False
    url: str | None = None
    printed_pages: tuple[int, ...] = ()
    """The number printed on each page, where that is known. It is 0 or less on a cover."""
    bibliography: tuple[BibEntry, ...] = ()
    """The entries of a bibliography file, or those that a draft carries in its fields and links."""

    def __hash__(self) -> int:
        return hash(self.digest)

    def holds(self, passage: "Passage") -> bool:
        """A stored passage may be from another reading of its source."""
        return self.text[passage.start : passage.end] == passage.text

    @property
    def is_bibliography(self) -> bool:
        return bool(self.bibliography) and all(sentence.role is Role.REFERENCES for sentence in self.sentences)

    @property
    def body(self) -> tuple[Sentence, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.role is Role.BODY)


_fingerprints: WeakKeyDictionary[Document, str] = WeakKeyDictionary()


def fingerprint(document: Document) -> str:
    """Of all that matching and judging use. Two readings of one file have one digest, but can differ in this."""
    if (known := _fingerprints.get(document)) is None:
        spans = [(s.start, s.end, s.role, s.page, s.last_page, s.paragraph, s.markers) for s in document.sentences]
        about = (document.digest, document.title, document.doi, document.abstract_only, document.printed_pages)
        known = _fingerprints[document] = hashed([document.text, spans, document.pages, about])
    return known


@dataclass(frozen=True, slots=True)
class File:
    name: str
    sha256: str


@dataclass(frozen=True, slots=True)
class Source:
    """A work that a draft can cite. One that could not be read has a `problem` and no document."""

    id: str
    document: Document | None
    problem: str | None = None
    aliases: tuple[str, ...] = ()
    """The ids of other copies of the same file."""
    file: File | None = field(default=None, compare=False)
    """What the document was read from."""


@dataclass(frozen=True, slots=True)
class Passage:
    """Whole sentences of a source, verbatim: `text` is its document's `text[start:end]`."""

    source: str
    text: str
    start: int
    end: int
    page: int | None = None
