"""What a marker itself tells of its work: "[1](https://...)" an address, and "【2†report.pdf】" a file."""

import re
from collections.abc import Iterator, Sequence

from engine.core.document import BibEntry, Marker
from engine.text.chat_markers import FILE_NAME
from engine.text.identifiers import URL, address_key, find_doi


def linked_entries(text: str, markers: Sequence[Marker]) -> Iterator[BibEntry]:
    for marker in markers:
        written = text[marker.start : marker.end]
        addresses = {address_key(address): address for address in re.findall(URL, written)}
        file = re.search(f"†({FILE_NAME})", written)
        for key in marker.keys:
            own = next(iter(addresses), "") if len(marker.keys) == len(addresses) == 1 else key
            if own in addresses or find_doi(own) == own:
                yield BibEntry((key,), doi=find_doi(own), url=None if find_doi(own) else f"https://{own}")
            elif file:
                yield BibEntry((key,), files=(file[1],))
