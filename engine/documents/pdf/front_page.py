"""A paper's own title, DOI, authors and year, from its first page and the file's properties."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.core.document import Role
from engine.documents.headings import is_section_heading
from engine.documents.layout import Metadata, Paragraph
from engine.documents.pdf.boxes import SAME_SIZE, BodyStyle, Box, is_bold
from engine.text.identifiers import find_doi
from engine.text.vocabulary import HAN, word_set

_KIND_OF_ARTICLE = re.compile(r"(?:\w+ ){0,2}(?:article|paper|report|review|access|communication|research)", re.I)
_YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?![\d/])"


def find_title(boxes: Sequence[Box], style: BodyStyle, stated: str) -> Box | None:
    """The box that the file's properties name as the title, or else the largest heading on the first page."""
    front = [box for box in boxes if box.page == boxes[0].page and len(_letters(box.text)) > 3]
    prominent = [
        box
        for index, box in enumerate(front)
        if (box.size > style.size + SAME_SIZE or (index == 0 and is_bold(box.lines[0])))
        and len(box.text) < 400
        and not (is_section_heading(box.text) or _KIND_OF_ARTICLE.fullmatch(box.text))
    ]
    opening = _letters(stated)[:25]
    named = [box for box in prominent if len(opening) > 15 and _letters(box.text).startswith(opening)]
    # A journal's name may be a little larger than the title, but it is short.
    long = [box for box in prominent if len(box.text.split()) > 3 or len(re.findall(f"[{HAN}]", box.text)) > 7]
    least = max([1.25 * style.size, *(0.75 * box.size for box in prominent)])
    rivals = [box for box in long if box.size > least and not re.search(r"\bjournal\b", box.text, re.I)]
    return max(named or rivals or prominent, key=lambda box: box.size, default=None)


def front_page_metadata(paragraphs: Sequence[Paragraph], title: str, properties: dict[str, str]) -> Metadata:
    first_page = paragraphs[0].page_starts[0][1]
    front = [paragraph for paragraph in paragraphs if paragraph.page_starts[0][1] == first_page]
    # A DOI or a year in the prose or the references is another work's.
    notices = [properties["Subject"], *(paragraph.text for paragraph in front if paragraph.role is Role.FURNITURE)]
    notices += [paragraph.text for paragraph in front if re.match(r"doi\b|https?://(dx\.)?doi", paragraph.text, re.I)]
    notices += [paragraph.text for paragraph in paragraphs if "cite this article" in paragraph.text.lower()]
    dois = Counter(doi for notice in notices if (doi := find_doi(notice)))
    texts = [paragraph.text for paragraph in front]
    byline = front[texts.index(title) + 1 :][:3] if title in texts else []
    authors = next((names for part in byline if part.role is not Role.BODY and (names := _surnames(part.text))), ())
    stated = properties["Title"]
    return Metadata(
        title=title.rstrip("*∗†") or (stated if " " in stated and not re.search(r"\.\w{3,4}$", stated) else ""),
        doi=dois.most_common(1)[0][0] if dois else None,
        authors=authors,
        year=_year(" \n".join(notices)),
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


def _surnames(byline: str) -> tuple[str, ...]:
    surnames = []
    for name in re.split(rf"[,，、;·&⁰¹²³⁴⁵⁶⁷⁸⁹*∗†‡\d]|\band\b|(?<=[{HAN}]) (?=[{HAN}]{{2}})", byline):
        words = re.findall(r"[^\W\d][\w'’-]*", name)
        if any(word.lower() in word_set("structure", "affiliations") for word in words):
            break
        if re.fullmatch(f"[{HAN}]{{2,4}}", "".join(words)):
            surnames.append("".join(words))
        elif 1 < len(words) < 6 and words[-1][0].isupper() and words[0][0].isupper():
            particles = [word for word in words[1:-1] if word.islower()]
            if not set(particles) <= word_set("citations", "particles"):
                break
            surnames.append(" ".join([*particles, words[-1]]))
    return tuple(surnames)


def _year(notices: str) -> int | None:
    for cue in ("published", "©|copyright", ""):
        if years := re.findall(rf"(?:{cue})[^\n]{{0,30}}?{_YEAR}", notices, re.I):
            return int(Counter(years).most_common(1)[0][0])
    return None
