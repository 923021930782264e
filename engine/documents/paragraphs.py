"""A document's paragraphs as a reader sees them, for showing and saving it."""

import re
from collections.abc import Iterator
from itertools import groupby

from engine.core.document import Document, Role
from engine.documents.layout import Block

_LIST_MARK = re.compile(r"\s*([-*+•]|\[?\d+[.)\]])\s+")


def paragraphs_of(document: Document) -> Iterator[Block]:
    """Without page furniture. A list's item starts at its bullet or number."""
    text = document.text
    for (_, role), grouped in groupby(document.sentences, key=lambda sentence: (sentence.paragraph, sentence.role)):
        if role is not Role.FURNITURE:
            sentences = list(grouped)
            start = sentences[0].start
            line = text.rfind("\n", 0, start) + 1
            yield Block(line if _LIST_MARK.fullmatch(text, line, start) else start, sentences[-1].end, role)
