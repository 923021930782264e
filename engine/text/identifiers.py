"""DOIs and web addresses, each in one spelling."""

import re
from urllib.parse import unquote

URL = r"https?://(?:[^\s\"<>()\[\]，。；（）]|\([^\s()]*\))+"

_DOI = re.compile(r"\b10\.\d{4,9}/(?:[^\s\"<>，。；（）]|<[^\s<>]*::[^\s<>]*>)+")
# What a publisher's address adds to the DOI in it.
_ADDRESS_TAIL = re.compile(r"[?&]\w+=.*|/(?:full|abstract|e?pdf|html|meta)$|\.(?:pdf|full)$")


def find_doi(text: str) -> str | None:
    text = re.sub(r"(?<=\b10\.)\s+(?=\d{4})|(?<=10\.\d{4}/)\s+", "", unquote(text).replace("\\_", "_"))
    match = _DOI.search(text)
    if match is None:
        return None
    doi = match[0].split("](")[0].rstrip(".,;:*_'}")
    while doi[-1] in ")]" and doi.count("(") + doi.count("[") < doi.count(")") + doi.count("]"):
        doi = doi[:-1].rstrip(".,;")
    return _ADDRESS_TAIL.sub("", doi.lower())


def address_key(address: str) -> str:
    """The DOI in a web address, or else the address without what does not change the page."""
    bare = re.sub(r"^https?://(?:www\.)?|[?&]utm_\w+=[^&#]*|#.*", "", address.rstrip(".,;"))
    return find_doi(address) or bare.rstrip("/") or address
