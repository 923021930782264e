"""The numbers printed on a PDF's pages, which are those that a citation gives."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.documents.pdf.lines import Line

_NUMBER = re.compile(r"(?<![\w.:/])(?<!of )(?<!/ )\d{1,5}(?![\w.:])|(?<=第)\d{1,5}(?= ?页)")


def printed_pages(running: Iterable[Line], labels: Sequence[str]) -> tuple[int, ...]:
    """One for each page, or none. A page number is one in the margin that rises with the pages.

    `labels` are the file's own, which are often just 1, 2, 3 whatever is printed.
    """
    found = {(line.page, int(number)) for line in running for number in _NUMBER.findall(line.text)}
    repeats = Counter(number for _, number in found)
    rising = [(page, number - page) for page, number in found if repeats[number] < 3]
    votes = Counter(shift for _, shift in rising)
    needed = max(2, min(3, len(labels) - 1), 0.1 * max(votes.values(), default=0))
    shifts = {page: shift for page, shift in sorted(rising, key=lambda pair: votes[pair[1]]) if votes[shift] >= needed}
    if not shifts:
        numbers = tuple(int(label) if label.isdecimal() and len(label) < 6 else 0 for label in labels)
        return numbers if any(numbers) else ()
    printed, shift = [], shifts[min(shifts)]
    for page in range(1, len(labels) + 1):
        shift = shifts.get(page, shift)
        printed.append(page + shift)
    return tuple(printed)
