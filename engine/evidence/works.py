"""Telling which sources are copies of one work, such as a preprint and its article."""

import re
from collections.abc import Sequence

import networkx as nx

from engine.core.document import Source
from engine.text.words import folded, length_in_words

_FEWEST_TITLE_WORDS = 5


def works_of(sources: Sequence[Source]) -> dict[str, str]:
    """For each readable source, the id of the first that has its content, its DOI or its title."""
    shared: nx.Graph[object] = nx.Graph()
    for source in sources:
        if document := source.document:
            shared.add_edge(source.id, ("content", document.digest))
            if document.doi:
                shared.add_edge(source.id, ("doi", document.doi))
            if length_in_words(document.title) >= _FEWEST_TITLE_WORDS:
                shared.add_edge(source.id, ("title", re.sub(r"\W", "", folded(document.title))))
    works: dict[str, str] = {}
    for source in sources:
        if source.document and source.id not in works:
            copies = nx.node_connected_component(shared, source.id)
            works |= {copy: source.id for copy in copies if isinstance(copy, str)}
    return works
