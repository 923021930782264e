"""Author-year markers, such as "(Ames & Bell, 2003)" and "Lee et al. (2004)", and the keys that they cite by."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import dropwhile

from engine.core.document import CitedPages, Marker
from engine.text.locators import cited_pages
from engine.text.vocabulary import HAN, LINK_TARGET, word_set

YEAR = r"(?<![\d.])(?:1[6-9]|20)\d\d[a-z]?(?![\dA-Za-z])"
UNDATED = r"\b(?:n\. ?d\.|in press|forthcoming)"
_YEARS = rf"(?:(?:\d{{4}}/)?{YEAR}|{UNDATED})(?:\s*[,，、]\s*(?:{YEAR}|[a-z]\b(?!\.)))*"
_LOCATOR = (
    r"年?(?P<locator>(?:\s*[,，]\s*(?:pp?\b|pages?|ch|sec|para|fig|tab|for |第|\d)|\s+(?:pp?\.|for |and references))"
    r"[^;；]*|\s*[:：]\s*\d[\d\s,–-]*)?"
)
_BRACKETS = re.compile(rf"[(（\[［]((?:[^()（）\[\]［］]|\[[A-Z]+\]){{4,600}})[)）\]］](?:(?<=\]){LINK_TARGET})?")
_BARE_YEARS = re.compile(rf"\s*(?P<years>{_YEARS}){_LOCATOR}\s*", re.I)
_CITATION = re.compile(rf"\s*(?P<authors>[^\d]*?[^\d\s,，-])[\s,，]*(?P<years>{_YEARS}){_LOCATOR}\s*(?:[,，]|$)", re.I)
_AUTHOR_AND_PAGE = re.compile(r"\(([^()\d]{2,80} \d{1,3}(?:[-–]\d{1,3})?(?:;[^()]{2,200})?)\)")
_LEAD_IN = re.compile(
    r"^(?:(?:see|also|e\.g\.|i\.e\.|cf\.|but|and|for example|for a review|(?:as )?(?:reviewed|cited) (?:in|by)"
    r"|(?:adapted )?from|sources?:)[\s,]+|(?:资料)?来源[:：]|参见|详见|例如|见|如)+",
    re.I,
)
_OTHERS = re.compile(r",?\s*(?:\bet\.?\s?al\b\.?,?|\band (?:colleagues|co-?workers|others)|等人?)$")
_WORD = re.compile(rf"[^\W\d_{HAN}](?:[^\W\d_{HAN}]|[\u0300-\u036f'’‐-])*\.?")


class Certainty(IntEnum):
    DOUBTFUL = 0
    """As likely a title with its date: "Titanic (1997)"."""
    LIKELY = 1
    CERTAIN = 2


@dataclass(frozen=True, slots=True)
class Candidate:
    marker: Marker
    certainty: Certainty


def author_year_key(surname: str, year: str) -> str:
    """ "van der Berg" and "2019a" give "vanderberg2019a"."""
    name = unicodedata.normalize("NFC", surname).lower().replace("’", "'").replace("‐", "-")
    return re.sub(r"[^\w'-]", "", name) + re.sub(r"\W", "", year.lower())


def first_surname(authors: str) -> str | None:
    """The first name of "Ames, B., & Bell, C.", "B. Ames and C. Bell" or "张伟，李娜", less its initials."""
    authors = _OTHERS.sub("", re.sub(r"\[[A-Z]+\]|[*_]", "", authors).strip())
    if chinese := re.match(rf"[{HAN}·]{{2,15}}", authors):
        return re.split(r"(?<=..)[和与及](?=..)", chinese[0])[0] if len(chinese[0]) < 9 else chinese[0]
    first = re.split(r"[,，;&、]|和|与", authors)[0]
    words: list[str] = _WORD.findall(first)
    if is_organisation(words):
        return " ".join(words[1:] if words[0].lower() == "the" else words)
    words = _WORD.findall(re.split(r"\band\b", first)[0])
    if not words or not all(map(_is_name_part, words)) or words[-1].islower():
        return None
    named = [word for word in words if not re.fullmatch(r"[A-Z]{1,3}\.?|[A-Z]-[A-Z]\.?", word)]
    return " ".join(named or words[:1]).rstrip(".")


def is_organisation(words: list[str]) -> bool:
    return (
        len(words) > 1
        and any(word.lower().rstrip(".") in word_set("citations", "organisations") for word in words)
        and words[0][0].isupper()
        and all(word[0].isupper() or word in ("of", "for", "and", "on", "the") for word in words)
    )


def author_year_candidates(text: str) -> Iterator[Candidate]:
    for match in _BRACKETS.finditer(text):
        inside = " ".join(match[1].split())
        if not re.search(f"{YEAR}|{UNDATED}", inside):
            continue
        if bare := _BARE_YEARS.fullmatch(inside):
            before, after = text[max(0, match.start() - 120) : match.start()], text[match.end() : match.end() + 40]
            surname, certainty = _narrated_author(before, after)
            keys = _keys(surname, bare["years"]) if surname else []
            pages = cited_pages(keys[-1:], bare["locator"] or "")
        else:
            keys, pages, certainty = _parenthetical(inside)
        if keys:
            yield Candidate(Marker(match.start(), match.end(), tuple(dict.fromkeys(keys)), pages), certainty)


def author_page_markers(text: str, listed: Collection[str]) -> Iterator[Marker]:
    """MLA's "(Ames 45)" has no year, so it cites only a name that the reference list has once."""
    if not (matches := list(_AUTHOR_AND_PAGE.finditer(text))):
        return
    by_name: dict[str, list[str]] = {}
    for key in listed:
        by_name.setdefault(re.sub(r"\d{4}[a-z]?$", "", key), []).append(key)
    for match in matches:
        parts = [re.split(r" (?=\d)", part, maxsplit=1) for part in match[1].split(";")]
        found = [by_name.get(author_year_key(first_surname(part[0]) or "?", "") or "?", []) for part in parts]
        if all(len(keys) == 1 for keys in found):
            pages = (cited_pages(keys, "".join(part[1:])) for keys, part in zip(found, parts, strict=True))
            yield Marker(*match.span(), tuple(dict.fromkeys(key for [key] in found)), sum(pages, ()))


def _is_name_part(word: str) -> bool:
    return word != word.lower() or word in word_set("citations", "particles")


def _is_name(word: str) -> bool:
    return _is_name_part(word) and word.lower().rstrip(".") not in word_set("citations", "not_names")


def _keys(surname: str, years: str) -> list[str]:
    keys, year = [], ""
    # A reprint is listed under the later of "1900/1953".
    for item in re.findall(rf"{UNDATED}|\w+\b(?!/)", years, re.I):
        year = item if len(item) > 1 else year[:4] + item
        keys.append(author_year_key(surname, year))
    return keys


def _parenthetical(inside: str) -> tuple[list[str], tuple[CitedPages, ...], Certainty]:
    keys: list[str] = []
    pages: tuple[CitedPages, ...] = ()
    certainty = Certainty.DOUBTFUL
    for part in re.split("[;；]", inside):
        position = 0
        while citation := _CITATION.match(part, position):
            position = citation.end()
            phrase = _LEAD_IN.sub("", citation["authors"])
            authors = _from_first_name(phrase)
            surname, several = first_surname(authors), bool(_OTHERS.search(authors) or "&" in authors)
            if surname and (several or _names_only(authors, surname)):
                keys += _keys(surname, citation["years"])
                pages += cited_pages(keys[-1:], citation["locator"] or "")
                certainty = max(certainty, _certainty(several, cued=authors == phrase))
    return keys, pages, certainty


def _from_first_name(phrase: str) -> str:
    """Drop the remark in "based on Lee et al."."""
    return " ".join(
        dropwhile(lambda word: word.islower() and word.isascii() and not _is_name_part(word), phrase.split())
    )


def _names_only(authors: str, surname: str) -> bool:
    words = _WORD.findall(authors)
    if is_organisation(words):
        return True
    if any(
        word in surname for word in word_set("citations", "chinese_not_names") if len(word) > 1 or word in surname[-1]
    ):
        return False
    return ":" not in authors and all(word == "and" or len(word.rstrip(".")) == 1 or _is_name(word) for word in words)


def _narrated_author(before: str, after: str) -> tuple[str | None, Certainty]:
    """The first author named just before a bracketed year."""
    before = re.sub(r"['’]s$", "", " ".join(re.sub(r"[*_]", "", before.rsplit("\n\n")[-1]).split()))
    several = _OTHERS.search(before) is not None
    before = _OTHERS.sub("", before)
    if re.search(rf"[{HAN}]$", before) and not re.search(r"[A-Za-z][和与]$", before):
        reports = re.match(r"\s*(?:的?研究|发现|认为|指出|提出|报[道告]|表明|证[明实]|则|对|在|通过|[利采使]用)", after)
        return _chinese_author(before), _certainty(several, reports is not None)
    tokens = re.findall(rf"{_WORD.pattern}|\S", re.sub("[和与]", " and ", before))
    start = _name_start(tokens, len(tokens))
    if start is None:
        return None, Certainty.DOUBTFUL
    for first in range(max(0, len(tokens) - 8), len(tokens) - 1):
        if not several and _is_name(tokens[first]) and is_organisation(tokens[first:]):
            return " ".join(tokens[first:]), Certainty.LIKELY
    start, end = _first_of_list(tokens, start)
    following = re.match(r"[\s,]*(?:(?:also|have|has|had|first|\w+ly)\s+)*([a-z]+)", after)
    verb, previous = following[1] if following else "", tokens[start - 1].lower() if start else "."
    cued = (
        verb.startswith(tuple(word_set("citations", "reporting_stems")))
        or previous in word_set("citations", "leading_cues")
        or (previous[-1] in ".," and verb not in ("", "is", "was", "are", "were"))
    )
    return " ".join(tokens[start:end]), _certainty(several, cued)


def _certainty(several: bool, cued: bool) -> Certainty:
    return Certainty.CERTAIN if several else Certainty.LIKELY if cued else Certainty.DOUBTFUL


def _name_start(tokens: list[str], end: int) -> int | None:
    """Where the surname that ends at `end` starts, with its particles."""
    if end < 1 or not _WORD.fullmatch(last := tokens[end - 1]) or last.islower() or last[-1] == ".":
        return None
    if not _is_name(last):
        return None
    start = end - 1
    while start and tokens[start - 1].lower() in word_set("citations", "particles"):
        start -= 1
    return start


def _first_of_list(tokens: list[str], start: int) -> tuple[int, int]:
    """Walk back from the last name of "Ames, Bell, and Cole" to the first."""
    end, listing = len(tokens), False
    while start:
        joint = start - 1
        if tokens[joint] in ("and", "&"):
            listing = True
            joint -= tokens[joint - 1 : joint] == [","]
        elif not (listing and tokens[joint] == ","):
            break
        earlier = _name_start(tokens, joint)
        if earlier is None or (tokens[joint] == "," and tokens[earlier].endswith("ly")):
            break
        start, end = earlier, joint
    return start, end


def _chinese_author(before: str) -> str | None:
    run = re.split(rf"[^{HAN}、]", before)[-1]
    lead_ins = "|".join(sorted(word_set("citations", "chinese_lead_ins"), key=len, reverse=True))
    first = re.split(r"、|(?<=..)[和与及](?=..)", re.sub(rf"^(?:.*(?:{lead_ins}))(?=..)", "", run))[0]
    if re.search(r"(?:组织|委员会|中心|部|局|院|协会|学会)$", first):
        return first
    return first[-3:] if len(first) > 4 else first if len(first) > 1 else None
