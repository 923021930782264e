"""The time and memory of reading a document ten times as long, in each format.

python -m benchmarks.long_documents ../shared/documents
"""

import gc
import io
import json
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import docx
import pypdfium2

from engine.documents import read_file
from engine.documents.formats import read_single

SHORT, LONG, TRIES = 2, 20, 5


def makers(documents: Path) -> dict[str, Callable[[int], bytes]]:
    """For each format, what makes a file that holds one paper so many times."""
    pdf, xml = documents / "papers/PMC2832770.pdf", (documents / "jats/PMC2832770.xml").read_text(encoding="utf-8")
    paper = read_file(pdf)
    sentences = [sentence.text for sentence in paper.body]
    paragraphs = [" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)]
    head, _, rest = xml.partition("<body>")
    body, _, tail = rest.partition("</body>")

    def pages(times: int) -> bytes:
        with pypdfium2.PdfDocument.new() as made, pypdfium2.PdfDocument(pdf) as one:
            for _ in range(times):
                made.import_pages(one)
            made.save(saved := io.BytesIO())
        return saved.getvalue()

    def word(times: int) -> bytes:
        made = docx.Document()
        for paragraph in paragraphs * times:
            made.add_paragraph(paragraph)
        made.save(saved := io.BytesIO())
        return saved.getvalue()

    def each(template: str, items: list[str]) -> Callable[[int], bytes]:
        return lambda times: "".join(template.format(item, n) for n, item in enumerate(items * times)).encode()

    tex = [paragraph.replace("%", r"\%") for paragraph in paragraphs]
    titles = [reference.text for reference in paper.references]
    return {
        "pdf": pages,
        "docx": word,
        "md": each("{0}[^{1}]\n\n[^{1}]: Ames, Sleep (2003), 4.\n\n", paragraphs),
        "tex": each("\\section{{Part}}\n{0}~\\citep[p.~2]{{key{1}}}\n\n", tex),
        "html": each(
            "<h2>Part</h2><p>{0}<sup><a href='#r1'>1</a></sup></p>", [p.replace("<", "&lt;") for p in paragraphs]
        ),
        "xml": lambda times: f"{head}<body>{body * times}</body>{tail}".encode(),
        "json": lambda times: json.dumps({"text": "\n\n".join(paragraphs * times)}).encode(),
        "bib": each("@article{{key{1}, title={{{0} {1}}}, author={{Ames, B.}}, year=2003}}\n", titles),
        "ris": each("TY  - JOUR\nTI  - {0} {1}\nAU  - Ames, B.\nPY  - 2003\nER  - \n", titles),
    }


def seconds(name: str, data: bytes) -> float:
    gc.collect()
    start = time.process_time()
    read_single(name, data)
    return time.process_time() - start


def peak_bytes(name: str, data: bytes) -> int:
    """Of Python's own objects. What pdfium and libxml2 hold is not seen."""
    tracemalloc.start()
    read_single(name, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(documents: Path) -> None:
    for suffix, make in makers(documents).items():
        name, files = f"a.{suffix}", (make(SHORT), make(LONG))
        short, long = map(min, zip(*([seconds(name, data) for data in files] for _ in range(TRIES)), strict=True))
        small, large = (peak_bytes(name, data) for data in files)
        print(f"{suffix}: {long / short:.1f} times the time, {large / small:.1f} times the memory", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
