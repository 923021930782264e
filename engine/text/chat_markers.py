"""What chat assistants write for a citation: labelled numbers, names of files, links, and their own tokens."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from engine.core.document import Marker
from engine.text.identifiers import URL, address_key, find_doi
from engine.text.locators import LOCATOR, cited_pages
from engine.text.numeric_markers import listed_numbers
from engine.text.vocabulary import LINK_TARGET

FILE_NAME = r"[^\[\]【】†;；,，:：/\\\n]{1,120}?\.(?i:pdf|docx?|txt|md|html?|xml|jsonl?|tex)\b"

_LABEL = (
    r"(?:sources?|src|refs?\.?|references?|doc(?:ument)?s?|citations?|cite|web|passages?|chunks?|context|snippet"
    r"|(?:search |attached_)?(?:result|file)|(?:参考)?文献|来源|资料|文档|引用|网页|出处)"
)
_NUMBERED = re.compile(rf"(?:{_LABEL}[ _-]?(?:id)?|ID)\s*[:：_#-]?\s*#?(?=\d)", re.I)
_NAMED = re.compile(r"(?:sources?|来源|出处)\s*[:：]\s*", re.I)
_ENCLOSED = re.compile(
    rf"\\?[\[［【〔]\[?(?P<square>[^\[\]［］【】〔〕\\]{{1,400}})\\?[\]］】〕]\]?(?:{LINK_TARGET})?"
    r"|[(（](?P<round>(?:[^()（）\[\]]|\(\d\)){1,300})[)）]"
)
_TOKENS = [
    re.compile(pattern)
    for pattern in (
        r"\ue200(?:file)?cite((?:\ue202[\w-]{1,40}){1,30})\ue201",
        r"(?:file)?cite((?:turn\d+[a-z]+\d+){1,30})",
        r":?contentReference\[oaicite:(\d+)\](?:\{index=\d+\})?",
        r"##(\d{1,3})\$\$",
        r"\((pqa?c-\w{8}(?:[,;] ?pqa?c-\w{8}){0,30})\)",
        r"\[Data: ([A-Z][a-z]+ \([^\[\]]{1,300}\))\]",
        r"<(?:cite|citation|ref|source)(?: (?:id|index)=[\"']?|>)(\d[\d, ]{0,40})(?:[\"']? ?/?>|</\w+>)",
    )
]
_TOKEN_KEY = re.compile(r"turn\d+[a-z]+\d+|pqa?c-\w+|(?<![\w-])\d+")
_LINK = rf"\[[^\[\]]{{1,200}}\](?:{LINK_TARGET}|\[\d{{1,3}}\])"
_LINKS_ASIDE = re.compile(
    rf"[(（](?:(?:sources?|see|来源)[:：]? ?)?{_LINK}(?:[,;，；] ?{_LINK}){{0,20}}[)）]"
    rf"|(?<=[.。]) ?{_LINK}(?= ?(?:\[|$))",
    re.I | re.M,
)


def chat_markers(text: str) -> Iterator[Marker]:
    for pattern in _TOKENS:
        for token in pattern.finditer(text):
            if keys := tuple(dict.fromkeys(_TOKEN_KEY.findall(token[1]))):
                yield Marker(*token.span(), keys)
    position = 0
    while match := _ENCLOSED.search(text, position):
        marker = _enclosed(match)
        position = match.end() if marker else match.start() + 1
        if marker:
            yield marker


def link_markers(text: str) -> Iterator[Marker]:
    """Links that stand apart from the sentence's own words: "([Nature](https://...))"."""
    for match in _LINKS_ASIDE.finditer(text):
        targets = re.findall(rf"\]\(({URL})|\]\[(\d+)\]", match[0])
        if keys := tuple(dict.fromkeys(number or address_key(address) for address, number in targets)):
            yield Marker(match.start() + match[0].startswith(" "), match.end(), keys)


def _enclosed(match: re.Match[str]) -> Marker | None:
    inside, is_round = " ".join((match["square"] or match["round"]).split()), match["round"] is not None
    if searched := re.fullmatch(rf"(\d+)(:\d+)?†(?:({FILE_NAME})|.*)", inside):
        # In "4:0" the 4 counts messages, so that only the name tells two files apart.
        return Marker(*match.span(), (_stem(searched[3]) if searched[2] and searched[3] else searched[1],))
    cited = []
    for part in re.split(rf"[;；]|[,，] ?(?={_NUMBERED.pattern}|{FILE_NAME})", inside, flags=re.I):
        words, *locator = re.split(rf"[,，:]? ?(?<![a-z])(?={LOCATOR})", part.strip(), maxsplit=1, flags=re.I)
        cited.append((_keys(words, is_round), "".join(locator)))
    if not all(keys for keys, _ in cited):
        return None
    pages = tuple(page for keys, locator in cited for page in cited_pages(keys[-1:], locator))
    return Marker(*match.span(), tuple(dict.fromkeys(key for keys, _ in cited for key in keys)), pages)


def _keys(words: str, is_round: bool) -> tuple[str, ...]:
    label = _NUMBERED.match(words)
    if label and not (is_round and re.match(r"id|file|context|result|web", words, re.I)):
        return listed_numbers(_NUMBERED.sub("", words), lowest=0)
    named = _NAMED.match(words)
    name = words[named.end() :] if named else words
    # In round brackets, a file or an address is as often mentioned as cited.
    if re.fullmatch(FILE_NAME, name) and (named or not is_round or name.lower().endswith(".pdf")):
        return (_stem(name),)
    if re.fullmatch(r"(?i)(?:doi: ?|https?://(?:dx\.)?doi\.org/)\S+", name) and (doi := find_doi(name)):
        return (doi,)
    if re.fullmatch(URL, name) and (named or not is_round):
        return (address_key(name),)
    if numbered := re.fullmatch(r"(?i)PMID:? ?(\d{5,9})|(PMC\d{5,9})|arXiv: ?(\d{4}\.\d{4,5})(?:v\d+)?", name):
        return (numbered[1] or numbered[2] or numbered[3],)
    return (name,) if named and re.fullmatch(r"[\w.-]{1,80}", name) else ()


def _stem(name: str) -> str:
    return PurePosixPath(name.strip()).stem
