"""BibTeX and BibLaTeX files."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock

from engine.core.document import BibEntry
from engine.documents.bibliographies.entries import bibliography_layout, file_names, plain, surname, year_in
from engine.documents.latex.symbols import plain_tex
from engine.documents.layout import Layout
from engine.text.words import has_chinese

KINDS = {
    "article": "article-journal",
    "book": "book",
    "incollection": "chapter",
    "inproceedings": "paper-conference",
    "phdthesis": "thesis",
    "techreport": "report",
    "online": "webpage",
}
"""CSL's name for each of BibTeX's."""

logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def read_bibtex(text: str) -> Layout:
    return bibliography_layout("BibTeX", bibtex_entries(text))


def bibtex_entries(text: str) -> Iterator[tuple[str, BibEntry | str]]:
    for block in parse_string(text).blocks:
        # A key or a field that stands twice leaves the entry whole.
        entry = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        key = re.match(r"\s*@\w+\s*[{(]\s*([^\s,=]{1,80})", block.raw or "")
        place = f"The entry{f' “{key[1]}”' if key else ''} on line {(block.start_line or 0) + 1}"
        if isinstance(entry, Entry):
            yield place, _entry(entry)
        elif isinstance(block, ParsingFailedBlock) and entry is None:
            yield place, "a brace, a quotation mark or a comma is missing"


def _entry(entry: Entry) -> BibEntry:
    fields = {field.key.lower(): str(field.value) for field in entry.fields}

    def first(*names: str) -> str:
        return next((fields[name] for name in names if fields.get(name)), "")

    names = split_multiple_persons_names(" ".join(first("author", "editor").split()))
    return BibEntry(
        keys=(entry.key.strip(),),
        title=": ".join(plain(plain_tex(fields[name])) for name in ("title", "subtitle") if fields.get(name)),
        authors=tuple(filter(None, (_surname(name) for name in names if name != "others"))),
        year=year_in(first("year", "date")),
        doi=re.sub(r"[{}\\]", "", first("doi", "note", "howpublished")),
        url=re.sub(r"\\url|[{}\\]", "", first("url")),
        kind=KINDS.get(entry.entry_type.lower(), ""),
        container=plain(plain_tex(first("journal", "journaltitle", "booktitle"))),
        abstract=plain(plain_tex(first("abstract"))),
        files=file_names(first("file", "pdf")),
    )


def _surname(name: str) -> str:
    if has_chinese(name):
        return re.sub(r"[\s,{}]", "", name)
    if not re.search("[{,]", name):
        return surname(plain(plain_tex(name)))
    parts = parse_single_name_into_parts(name, strict=False)
    return plain(plain_tex(" ".join([*parts.von, *parts.last])))
