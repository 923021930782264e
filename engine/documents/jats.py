"""Journal articles in JATS XML, as PubMed Central and publishers give them."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from engine.core.document import Role
from engine.core.errors import InputError
from engine.documents.bibliographies.entries import year_in
from engine.documents.elements import Element, Kind, TreeReader
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out
from engine.text.identifiers import find_doi
from engine.text.vocabulary import word_set

_ROLES = {"title": Role.HEADING, "fig": Role.CAPTION, "table-wrap": Role.CAPTION}
_ROLES |= dict.fromkeys(("disp-formula", "preformat", "supplementary-material", "glossary"), Role.FURNITURE)


def read_jats(text: str) -> Layout:
    article, warnings = _article(text)
    reader, meta = _Reader(article), article.find("front/article-meta")
    meta = etree.Element("article-meta") if meta is None else meta
    title = reader.text(meta.find("title-group/article-title"))
    parts = [*meta.findall("abstract"), *article.xpath("body | floats-group | back")]
    paragraphs = [paragraph for part in parts for paragraph in reader.content(part, Role.BODY)]
    authors = meta.xpath(".//contrib[not(@contrib-type) or @contrib-type='author']//*[self::surname or self::collab]")
    metadata = Metadata(
        title=title,
        doi=find_doi(meta.findtext("article-id[@pub-id-type='doi']") or ""),
        authors=tuple(map(reader.text, authors)),
        year=year_in(meta.xpath("pub-date[not(contains(@pub-type, 'pmc'))]/year/text()")[:1]),
        warnings=warnings,
        abstract_only=article.find("body") is None,
    )
    return lay_out([Paragraph(title, Role.HEADING), *paragraphs, *reader.notes], metadata)


def _article(text: str) -> tuple[Element, tuple[str, ...]]:
    """No DTD is loaded and no entity is expanded, but for the characters that HTML also names."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True)
    named = re.sub(r"&(\w+;)", lambda e: "".join(f"&#{ord(c)};" for c in html5.get(e[1], "")) or e[0], text)
    try:
        root = etree.fromstring(re.sub(r"^\s*<\?xml[^>]*\?>", "", named).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"is not well-formed XML, at line {error.lineno}. It may be cut short or damaged") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    articles = list(root.iter("article"))
    if not articles:
        raise InputError(f"is XML, but not a JATS article: it starts with <{root.tag[:40]}>. Give the PDF or the HTML")
    if len(articles) > 1:
        raise InputError(f"holds {len(articles)} articles. Save each as a file of its own")
    left_out = ("It uses XML entities of its own, which are left out.",)
    return articles[0], left_out * (next(root.iter(etree.Entity), None) is not None)


class _Reader(TreeReader):
    def __init__(self, article: Element) -> None:
        links = ["".join(link.itertext()).strip("[]() ") for link in article.iterfind(".//xref[@ref-type='bibr']")]
        self._by_number = 2 * sum(re.match(r"\d{1,3}\b", link) is not None for link in links) > len(links)
        self._places = {entry: str(place) for place, entry in enumerate(article.iter("ref"), 1)}
        cited = set(article.xpath("body//xref[@ref-type='fn'][not(ancestor::table-wrap)]/@rid"))
        notes = [note for note in article.iter("fn") if note.get("id") in cited]
        self._notes = {note.get("id"): f"[^{number}]" for number, note in enumerate(notes, 1)}
        self.notes = [Paragraph(f"{self._notes[n.get('id')]}: {self.text(n)}", Role.REFERENCES) for n in notes]

    def kind(self, element: Element) -> Kind:
        if element.tag in word_set("structure", "jats_unread") or element.get("id") in self._notes:
            return Kind.SKIPPED
        if element.tag in word_set("structure", "jats_floats"):
            return Kind.FLOAT
        return Kind.BLOCK if element.tag in word_set("structure", "jats_blocks") else Kind.INLINE

    def is_citation(self, element: Element) -> bool:
        return bool(element.tag == "xref" and element.get("ref-type") == "bibr")

    def inline(self, element: Element) -> Iterator[Element | str]:
        if element.tag == "xref" and element.get("rid") in self._notes:
            yield self._notes[element.get("rid")]
        else:
            yield from super().inline(element)

    def block(self, element: Element, role: Role) -> Iterator[Paragraph]:
        if element.tag == "ref":
            label = self.text(element.find("label")).strip("[](). ")
            yield Paragraph(self._entry(element), Role.REFERENCES, label or self._places[element] * self._by_number)
        elif element.tag == "table":
            yield from self.rows(element)
        elif element.tag == "caption":
            words = " ".join(filter(None, [self.text(element.getparent().find("label")), self.text(element)]))
            yield Paragraph(words, Role.CAPTION if role is Role.BODY else role)
        else:
            if element.tag == "ref-list" and element.find("title") is None:
                yield Paragraph("References", Role.HEADING)
            yield from self.content(element, _ROLES.get(element.tag, role) if role is Role.BODY else role)

    def _entry(self, entry: Element) -> str:
        """Tagged fields often have no punctuation between them, so the entry is put together anew."""

        def field(*paths: str) -> str:
            return next(filter(None, (self.text(entry.find(f".//{path}")) for path in paths)), "")

        doi = find_doi(field("pub-id[@pub-id-type='doi']", "ext-link[@ext-link-type='doi']"))
        title, source, year = field("article-title", "chapter-title"), field("source"), field("year")
        names = [" ".join(map(self.text, name.xpath("surname | given-names"))) for name in entry.iter("name")]
        if not (title or source) or not (names := names or [self.text(n) for n in entry.iter("string-name", "collab")]):
            words = self.text(entry)
            return f"{words} doi:{doi}" if doi and not find_doi(words) else words
        place = ":".join(filter(None, [field("volume"), "-".join(filter(None, [field("fpage"), field("lpage")]))]))
        fields = (", ".join(names) + f" ({year})" * bool(year), title, source, place, doi and f"doi:{doi}")
        return " ".join(field.rstrip(".") + "." for field in fields if field)
