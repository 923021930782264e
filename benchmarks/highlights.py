"""Whether highlights cover the right words, by another program's reading of the same PDFs. Needs `pdftotext`.

python -m benchmarks.highlights FOLDER
"""

import html
import re
import subprocess
import sys
from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path

from engine.documents import read_file
from engine.documents.pdf.highlights import Highlight, highlights_of
from engine.documents.pdf.locating import letters
from engine.matching.passages import sentences_of

RIGHT_FROM = 0.95

Word = tuple[float, float, str]
"""Its centre, in shares of the page, and its letters."""


def words_by_poppler(path: Path) -> list[list[Word]]:
    command = ["pdftotext", "-bbox", "-cropbox", str(path), "-"]
    pages = []
    for page in subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("<page ")[1:]:
        width, height = map(float, re.findall(r'"([\d.]+)"', page)[:2])
        found = re.findall(r'<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>', page)
        pages.append(
            [
                ((float(a) + float(c)) / 2 / width, (float(b) + float(d)) / 2 / height, letters(html.unescape(word)))
                for a, b, c, d, word in found
            ]
        )
    return pages


def covered(boxes: list[Highlight], pages: list[list[Word]]) -> str:
    under = (
        (box.page, word)
        for box in boxes
        for word in sorted(pages[box.page - 1])
        if box.left <= word[0] <= box.right and box.top <= word[1] <= box.bottom
    )
    return "".join(word[2] for _, word in dict.fromkeys(under))


def main(folder: Path) -> None:
    total: Counter[str] = Counter()
    for path in sorted(folder.glob("*.pdf")):
        document, data, pages = read_file(path), path.read_bytes(), words_by_poppler(path)
        counts: Counter[str] = Counter()
        for excerpt in sentences_of(path.stem, document):
            boxes = highlights_of(data, document, excerpt.passage)
            wanted, marked = letters(excerpt.passage.text), covered(boxes, pages)
            shared = sum(block.size for block in SequenceMatcher(None, wanted, marked, False).get_matching_blocks())
            is_right = shared >= RIGHT_FROM * max(len(wanted), len(marked))
            turns = any(b.page != a.page or b.bottom < a.top for a, b in pairwise(boxes))
            counts.update(
                passages=1, right=is_right, unfound=not boxes, turning=turns, turning_right=turns and is_right
            )
        print(path.name, dict(counts))
        total += counts
    print(f"{total['right']} of {total['passages']} right: {total['right'] / total['passages']:.1%}")
    print(f"Across columns or pages: {total['turning_right']} of {total['turning']}. Not found: {total['unfound']}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
