"""Asking OpenAlex for a page of works."""

import logging
import os
from typing import Any

from pydantic import BaseModel, ValidationError

from engine.core.errors import CiteproofError
from engine.core.progress import Progress
from engine.core.retrying import PassingFault, with_retries

_RETRIES, _TIMEOUT_SECONDS = 3, 20
_MALFORMED = "OpenAlex sent a reply that could not be read."


class SearchError(CiteproofError):
    """The search failed, which says nothing about whether the evidence exists."""


class Page(BaseModel):
    meta: dict[str, Any]
    results: list[Any]


def works_page(address: str, asked: dict[str, Any], progress: Progress) -> Page:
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
        return Page.model_validate_json(with_retries(request, _RETRIES, progress))
    except PassingFault as fault:
        raise SearchError(str(fault)) from None
    except ValidationError:
        raise SearchError(_MALFORMED) from None
