"""Web pages, without their menus, scripts and hidden parts. Nothing that a page points to is fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from engine.core.document import Role
from engine.core.errors import InputError
from engine.documents.bibliographies.entries import surname, year_in
from engine.documents.decoding import one_line
from engine.documents.elements import Element, Kind, TreeReader, labelled
from engine.documents.headings import CAPTION, is_reference_heading, is_section_heading
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out
from engine.text.identifiers import find_doi
from engine.text.vocabulary import word_set

_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_ASIDE = re.compile(
    r"(?:^|\s)(?:cookie|breadcrumb|navbar|navbox|share|social|advert|newsletter)[\w-]*|\b(?:toc|TOC)\b|^(?:authors?|byline)\s"
)
_UNSEEN = re.compile(r"\b(?:sr-only|visually-hidden|mw-editsection|mw-cite-backlink|footnote-back(?:ref)?)\b")
_LISTING = re.compile(r"(?:^|\s)(?:references|ref-list|reflist|bibliography|csl-bib-body|doc-bibliography)(?:\s|$)")
_NOTES = re.compile(r"(?:^|\s)(?:footnotes?|doc-endnotes)(?:\s|$)")
_CITES = re.compile(r"#.*(?:ref|bib|cit|note|fn|CR\d)|#[rRB]\d", re.I)


def read_html(text: str) -> Layout:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if root is None:
        return lay_out([], Metadata())
    paragraphs = [paragraph for paragraph in _Reader(root).content(root, Role.BODY) if paragraph.text]
    if not any(paragraph.role is not Role.FURNITURE for paragraph in paragraphs):
        raise InputError("is a web page with no text of its own. If a script draws it, print it to PDF")
    return lay_out(paragraphs, _metadata(root, paragraphs))


def _metadata(root: Element, paragraphs: list[Paragraph]) -> Metadata:
    stated: dict[str, list[str]] = {}
    for meta in root.iter("meta"):
        if content := one_line(meta.get("content", "")):
            stated.setdefault((meta.get("name") or meta.get("property") or "").lower(), []).append(content)

    def values(*names: str) -> list[str]:
        return next((stated[name] for name in names if name in stated), [""])

    first = next(paragraph for paragraph in paragraphs if paragraph.role is not Role.FURNITURE)
    heading = first.text if first.role is Role.HEADING and not is_section_heading(first.text) else ""
    tab = one_line(root.findtext("head/title") or "")
    # A tab's title is often the article's with the site's name after it.
    own = next((p.text for p in paragraphs if p.role is Role.HEADING and len(p.text) > 15 and p.text in tab), "")
    authors = (name for value in values("citation_author", "dc.creator", "author") for name in value.split(";"))
    return Metadata(
        title=values("citation_title", "dc.title")[0] or own or values("og:title")[0] or tab or heading,
        doi=find_doi(" ".join(values("citation_doi", "prism.doi", "dc.identifier"))),
        authors=tuple(filter(None, map(surname, authors))),
        year=year_in(values("citation_publication_date", "citation_date", "dc.date", "article:published_time", "date")),
        url=next(iter(root.xpath("//link[@rel='canonical']/@href")), None) or values("og:url")[0] or None,
    )


def _names(element: Element) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "role"))


class _Reader(TreeReader):
    def __init__(self, root: Element) -> None:
        mains = root.xpath("//main | //*[@role='main']") or root.xpath("//article")
        main = mains[0] if len(mains) == 1 else None
        self._around_main = set() if main is None else {main, *main.iterancestors()}
        # What stands beside a lone <article> may be its notes or references.
        self._above_main = set() if main is None or main.tag == "article" else set(main.iterancestors())
        self._under_references = False
        lists = (found for found in root.iter("section", "div", "aside") if _NOTES.search(_names(found)))
        items = (item for notes in lists for item in notes.xpath("ol/li[@id]"))
        self._notes = {item.get("id"): number for number, item in enumerate(dict.fromkeys(items), 1)}

    def kind(self, element: Element) -> Kind:
        hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
        if element.tag in word_set("structure", "html_unread") or hidden or _UNSEEN.search(_names(element)):
            return Kind.SKIPPED
        return Kind.BLOCK if element.tag in word_set("structure", "html_blocks") else Kind.INLINE

    def is_citation(self, element: Element) -> bool:
        return element.tag == "a" and _CITES.search(element.get("href", "")[-200:]) is not None

    def inline(self, element: Element) -> Iterator[Element | str]:
        link = element[0] if element.tag == "sup" and len(element) == 1 else element
        target = link.get("href", "") if link.tag == "a" else ""
        if target[:1] == "#" and target[1:] in self._notes:
            yield f"[^{self._notes[target[1:]]}]"
        elif element.tag == "code":
            yield f"`{self.text(element)}`"
        elif element.tag == "a" and target.startswith("http") and re.fullmatch(r"\[?\d{1,3}\]?", self.text(link)):
            yield f"[{self.text(link).strip('[]')}]({target.replace(' ', '%20')})"
        else:
            yield from super().inline(element)

    def block(self, element: Element, role: Role) -> Iterator[Paragraph]:
        role, tag = self._role(element, role), element.tag
        if role is Role.HEADING:
            self._under_references = is_reference_heading(self.text(element))
        rows = element.xpath("tr | */tr") if tag == "table" else []
        # A table that holds tables, or has one column, only lays out the page.
        if any(len(row) > 1 for row in rows) and element.find(".//table") is None and role is not Role.FURNITURE:
            yield Paragraph(self.text(element.find("caption")), Role.CAPTION)
            yield from self.rows(element)
        elif tag == "li" and element.get("id") in self._notes:
            yield Paragraph(f"[^{self._notes[element.get('id')]}]: {self._entry(element)}", Role.REFERENCES)
        elif (role is Role.REFERENCES or self._under_references) and (tag == "li" or "csl-entry" in _names(element)):
            yield Paragraph(self._entry(element), role)
        elif tag == "ol":
            start = element.get("start", "1")
            for number, item in enumerate(element.xpath("li"), int(start[:6]) if start.isdecimal() else 1):
                yield from labelled(self.block(item, role), str(number))
            yield from (p for other in element.xpath("*[not(self::li)]") for p in self.content(other, role))
        else:
            for paragraph in self.content(element, role):
                captions = paragraph.role is Role.BODY and CAPTION.match(paragraph.text)
                yield replace(paragraph, role=Role.CAPTION) if captions else paragraph

    def _entry(self, element: Element) -> str:
        """With the DOI that only a link of it gives."""
        words = self.text(element)
        linked = next(filter(None, map(find_doi, element.xpath(".//a/@href"))), None)
        return f"{words} doi:{linked}" if linked and not find_doi(words) else words

    def _role(self, element: Element, around: Role) -> Role:
        names, parent = _names(element), element.getparent()
        if element in self._around_main or element.tag == "body":
            return Role.BODY
        if around is Role.FURNITURE:
            return around
        if _LISTING.search(names) or _NOTES.search(names):
            return Role.REFERENCES if _LISTING.search(names) else around
        beside_main = parent in self._above_main
        if element.tag in ("nav", "footer", "aside", "pre", "dialog") or _ASIDE.search(names) or beside_main:
            return Role.FURNITURE
        if re.fullmatch("h[1-6]", element.tag):
            return Role.HEADING
        if element.tag == "header" and parent.tag == "body":
            return around if element.find(".//h1") is not None else Role.FURNITURE
        return Role.CAPTION if element.tag == "figcaption" else around
