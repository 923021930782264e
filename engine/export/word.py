"""A text of ours, which is Markdown with headings and nothing else, as a Word document."""

import io
import re

_UNFIT_FOR_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def docx_of(markdown: str) -> bytes:
    import docx

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    for block in re.split(r"\n\s*\n|\n(?=\s*(?:#+|[-*+]|\d+[.)]) )", _UNFIT_FOR_XML.sub("", markdown).strip()):
        block = re.sub(r"\\([<(])", r"\1", block.strip())
        if heading := re.match(r"(#{1,6}) +(.*)\n?", block):
            document.add_heading(heading[2], len(heading[1]) - 1)
            block = block[heading.end() :]
        if block:
            document.add_paragraph(block)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()
