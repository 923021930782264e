"""Searching OpenAlex for abstracts. Nothing but a few words of a claim is sent."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from engine.core.document import BibEntry, Source
from engine.core.openalex import works_page
from engine.core.progress import Progress
from engine.core.settings import SearchSettings
from engine.documents.bibliographies.abstracts import abstract_source
from engine.documents.bibliographies.entries import plain, surname

_FIELDS = "id,doi,title,publication_year,authorships,is_retracted,abstract_inverted_index"
_LARGEST_PAGE, _MOST_PAGES = 100, 5


class _Work(BaseModel):
    id: str = Field(pattern=r"W\d+$")
    doi: str | None = None
    title: str | None = None
    publication_year: int | None = None
    authorships: list[dict[str, Any]] | None = None
    is_retracted: bool | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None


def search(query: str, settings: SearchSettings, progress: Progress) -> Iterator[Source]:
    """Works that have an abstract and are not known to be retracted, best first."""
    cursor, wanted = "*", settings.results
    for _ in range(_MOST_PAGES):
        progress("Searching OpenAlex", 0, 0)
        asked = {"search": query, "select": _FIELDS, "per_page": min(2 * settings.results, _LARGEST_PAGE)}
        page = works_page(settings.address, asked | {"cursor": cursor}, progress)
        sources = list(filter(None, map(_source, page.results)))[:wanted]
        yield from sources
        cursor, wanted = page.meta.get("next_cursor") or "", wanted - len(sources)
        if not (cursor and wanted and page.results):
            return


def _source(result: Any) -> Source | None:
    try:
        work = _Work.model_validate(result)
    except ValidationError:
        return None
    places = sorted((at, word) for word, found in (work.abstract_inverted_index or {}).items() for at in found)
    abstract = plain(" ".join(word for _, word in places))
    if work.is_retracted or not abstract:
        return None
    authors = ((authorship.get("author") or {}).get("display_name") or "" for authorship in work.authorships or ())
    names = tuple(filter(None, (surname(plain(name)) for name in authors)))
    entry = BibEntry((), plain(work.title or ""), names, work.publication_year, work.doi, abstract=abstract)
    return abstract_source("W" + work.id.rpartition("W")[2], entry)
