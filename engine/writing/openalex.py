"""Searching OpenAlex for abstracts. Nothing but a few words of a claim is sent."""

import logging
import os
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from engine.core.document import Source
from engine.core.errors import CiteproofError
from engine.core.progress import Progress
from engine.core.retrying import PassingFault, with_retries
from engine.core.settings import SearchSettings
from engine.documents import read_text

_FIELDS = "id,doi,title,publication_year,authorships,is_retracted,abstract_inverted_index"
_LARGEST_PAGE, _MOST_PAGES, _RETRIES, _TIMEOUT_SECONDS = 100, 5, 3, 20
_MALFORMED = "OpenAlex sent a reply that could not be read."


class SearchError(CiteproofError):
    """The search failed, which says nothing about whether the evidence exists."""


class _Work(BaseModel):
    id: str = Field(pattern=r"W\d+$")
    doi: str | None = None
    title: str | None = None
    publication_year: int | None = None
    authorships: list[dict[str, Any]] | None = None
    is_retracted: bool | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None


class _Page(BaseModel):
    meta: dict[str, Any]
    results: list[Any]


def search(query: str, settings: SearchSettings, progress: Progress) -> Iterator[Source]:
    """Works that have an abstract and are not known to be retracted, best first."""
    cursor, wanted = "*", settings.results
    for _ in range(_MOST_PAGES):
        progress("Searching OpenAlex", 0, 0)
        asked = {"search": query, "select": _FIELDS, "per_page": min(2 * settings.results, _LARGEST_PAGE)}
        page = _page(settings.address, asked | {"cursor": cursor}, progress)
        sources = list(filter(None, map(_source, page.results)))[:wanted]
        yield from sources
        cursor, wanted = page.meta.get("next_cursor") or "", wanted - len(sources)
        if not (cursor and wanted and page.results):
            return


def _page(address: str, asked: dict[str, Any], progress: Progress) -> _Page:
    import httpx

    # It logs each address, and OpenAlex takes its key there.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    key = {"api_key": os.environ["OPENALEX_API_KEY"]} if os.environ.get("OPENALEX_API_KEY") else {}

    def request() -> bytes:
        try:
            response = httpx.get(f"{address}/works", params=asked | key, timeout=_TIMEOUT_SECONDS)
        except httpx.HTTPError:
            raise PassingFault(f"OpenAlex cannot be reached at {address}.") from None
        status, wait = response.status_code, response.headers.get("retry-after")
        if status in (403, 429):
            raise PassingFault("OpenAlex's rate limit is reached. A free key in OPENALEX_API_KEY raises it.", wait)
        if status >= 500:
            raise PassingFault(f"OpenAlex has a fault of its own (HTTP {status}).", wait)
        if status != 200:
            cause = "the key in OPENALEX_API_KEY" if status == 401 else f"the search (HTTP {status})"
            raise SearchError(f"OpenAlex refused {cause}.")
        return response.content

    try:
        return _Page.model_validate_json(with_retries(request, _RETRIES, progress))
    except PassingFault as fault:
        raise SearchError(str(fault)) from None
    except ValidationError:
        raise SearchError(_MALFORMED) from None


def _source(result: Any) -> Source | None:
    try:
        work = _Work.model_validate(result)
    except ValidationError:
        return None
    places = sorted((at, word) for word, found in (work.abstract_inverted_index or {}).items() for at in found)
    abstract = _plain(" ".join(word for _, word in places))
    if work.is_retracted or not abstract:
        return None
    authors = ((authorship.get("author") or {}).get("display_name") or "" for authorship in work.authorships or ())
    fields = {
        "title": work.title,
        "authors": "; ".join(filter(None, authors)),
        "year": work.publication_year,
        "doi": work.doi,
        "abstract_only": "true",
    }
    front_matter = "".join(f"{name}: {_plain(str(value))}\n" for name, value in fields.items() if value)
    return Source("W" + work.id.rpartition("W")[2], read_text(f"---\n{front_matter}---\n\n{abstract}\n"))


def _plain(text: str) -> str:
    """Titles and abstracts come with their publishers' tags."""
    return " ".join(re.sub(r"</?[A-Za-z][\w:]*[^<>]*>", "", text).split())
