"""An abstract as a source of its own, for a work whose full text is not at hand."""

from engine.core.document import BibEntry, Source
from engine.documents.formats import read_text


def abstract_source(source_id: str, entry: BibEntry) -> Source:
    """Its text is Markdown that reads back as the same source."""
    fields = {
        "title": entry.title,
        "authors": "; ".join(f"{name}," if " " in name else name for name in entry.authors),
        "year": entry.year,
        "doi": entry.doi,
        "abstract_only": "true",
    }
    front_matter = "".join(f"{name}: {value}\n" for name, value in fields.items() if value)
    return Source(source_id, read_text(f"---\n{front_matter}---\n\n{entry.abstract}\n"))
