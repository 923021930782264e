"""RIS files. Real ones lose their last ER, number their records, and vary the spaces in a tag."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.core.document import BibEntry
from engine.documents.bibliographies.entries import bibliography_layout, file_names, plain, surname, year_in
from engine.documents.layout import Layout

_TAG = re.compile(r"^[ \t\ufeff]*([A-Za-z][A-Za-z0-9])[ \t\u00a0]{1,4}[-–](?:[ \t\u00a0]|$)", re.M)
_KINDS = {
    "JOUR": "article-journal",
    "BOOK": "book",
    "CHAP": "chapter",
    "CONF": "paper-conference",
    "CPAPER": "paper-conference",
    "THES": "thesis",
    "RPRT": "report",
    "ELEC": "webpage",
}

_Record = dict[str, list[str]]


def read_ris(text: str) -> Layout:
    numbered = enumerate(_records(text), 1)
    return bibliography_layout("RIS", ((f"Record {number}", _entry(record)) for number, record in numbered))


def _records(text: str) -> Iterator[_Record]:
    record: _Record = {}
    for tag, following in pairwise([*_TAG.finditer(text), None]):
        assert tag is not None
        name = tag[1].upper()
        if name in ("TY", "ER") and record:
            yield record
            record = {}
        if name != "ER":
            record.setdefault(name, []).append(text[tag.end() : following.start() if following else None].strip())
    if record:
        yield record


def _entry(record: _Record) -> BibEntry:
    def values(*tags: str) -> list[str]:
        return next((found for tag in tags if (found := list(filter(None, record.get(tag, []))))), [""])

    names = (name for value in values("AU", "A1", "A2", "ED") for name in re.split(r"[\n;]", value))
    return BibEntry(
        keys=(plain(values("ID", "LB")[0]),),
        title=plain(values("TI", "T1", "CT", "BT")[0]),
        authors=tuple(filter(None, map(surname, map(plain, names)))),
        year=year_in(values("PY", "Y1", "DA")[0]),
        doi=values("DO", "DI", "M3")[0],
        url=values("UR")[0].partition("\n")[0],
        kind=_KINDS.get(values("TY")[0].upper(), ""),
        container=plain(values("JF", "T2", "JO", "JA")[0]),
        abstract=plain(" ".join(values("AB", "N2"))),
        files=file_names(";".join(values("L1"))),
    )
