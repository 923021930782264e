"""The XML parts of a Word file, without namespaces: Word's strict and transitional formats differ only in those."""

import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.core.errors import InputError

LARGEST_PART = 100 * 2**20

# Deleted text, formatting, and what floats beside the paragraph.
SKIPPED = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent", "rt"}
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def part(archive: zipfile.ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return Element("missing")
    with archive.open(name) as opened:
        xml = opened.read(LARGEST_PART + 1)
    if len(xml) > LARGEST_PART:
        raise InputError(f"unpacks to more than the limit of {LARGEST_PART // 2**20} MB of text. Split it")
    if b"<!DOCTYPE" in xml.replace(b"\0", b""):
        raise InputError("is damaged: it declares XML entities, which Word never does. Save it again from Word")
    root = ElementTree.fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


def value(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else found.get("val", "true")


def is_on(element: Element, path: str) -> bool:
    return value(element, path) not in (None, "0", "false")


def descendants(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, through content controls, links, fields and insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in SKIPPED:
            yield from descendants(child, *tags)
