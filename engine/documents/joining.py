"""Several documents as one, to show all that an archive or a file of records holds."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.document import Document, Sentence, Source
from engine.core.errors import InputError


def joined(sources: Sequence[Source], title: str) -> Document:
    documents = [source.document for source in sources if source.document]
    warnings = [
        warning
        for source in sources
        for warning in (
            [f"{source.id}: {own}" for own in source.document.warnings] if source.document else [str(source.problem)]
        )
    ]
    if not documents:
        raise InputError(" ".join(warnings[:10]))
    sentences: list[Sentence] = []
    offset = 0
    for document in documents:
        paragraph = sentences[-1].paragraph + 1 if sentences else 0
        sentences += [_moved(sentence, offset, paragraph) for sentence in document.sentences]
        offset += len(document.text) + 2
    text = "\n\n".join(document.text for document in documents)
    references = tuple(reference for document in documents for reference in document.references)
    return Document("", title, text, tuple(sentences), references, warnings=tuple(warnings))


def _moved(sentence: Sentence, offset: int, paragraph: int) -> Sentence:
    markers = tuple(replace(m, start=m.start + offset, end=m.end + offset) for m in sentence.markers)
    start, end = sentence.start + offset, sentence.end + offset
    return replace(sentence, start=start, end=end, paragraph=sentence.paragraph + paragraph, markers=markers)
