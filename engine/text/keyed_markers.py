"""Markers that cite by a key: [@kim2019], @kim2019, \\cite{kim2019}, [Kim19], and a note's [^1]."""

import re
from collections.abc import Collection, Iterator

from engine.core.document import CitedPages, Marker
from engine.text.author_year import YEAR, author_year_key, first_surname
from engine.text.locators import LOCATOR, cited_pages
from engine.text.vocabulary import HAN, word_set

NOTE_PREFIX = "note-"
"""Sets a note's key apart from the same number in the reference list."""

TEX_CITATION = re.compile(
    r"\\(?P<command>(?!nocite|citestyle|citeindex|citetext|declare|setcite)[a-zA-Z]{0,12}[cC]ite[a-zA-Z]{0,12})\*?"
    r"(?:\([^()]{0,200}\)){0,2}(?P<works>(?:\s?(?:\[[^\[\]]{0,300}\]\s?){0,2}\{[^{}]{1,2000}\})"
    r"(?:(?:\[[^\[\]]{0,300}\]){0,2}\{[^{}\s\\]{1,200}\}){0,30})"
)
_TEX_WORK = re.compile(r"((?:\[[^\[\]]*\]\s?)*)\{([^{}]+)\}")
_BRACKETS = re.compile(r"\\?[\[［]([^\[\]［］\\]{1,600})\\?[\]］]")
_KEY = re.compile(r"(?:^|(?<=[\s;；,，]))-?@(?:\{([^{}]+)\}|([^@;；,，]+))([^@;；]*)")
_IN_TEXT = re.compile(
    rf"(?<![^\s(（{HAN}，。])-?@(\w(?:[A-Za-z0-9_]|[:.+/-](?=[A-Za-z0-9]))*)(?: ?\[([^\[\]@]{{1,60}})\])?"
)
# pandoc-crossref points at figures and sections in the same way.
_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|sec|eq|lst)[:-]", re.I)
_UNFORMATTED = re.compile(rf"\{{([^{{}}#]{{2,80}}, {YEAR} #\d+[^{{}}]{{0,600}})\}}")
_NAME_AND_YEAR = re.compile(r"([^\W\d_]{2,})[\w+:-]*?[_:-]?(?:19|20)\d\d[a-z][\w-]*|([^\W\d_]{3,})[_:]?(?:19|20)\d\d")
_INITIALS_AND_YEAR = re.compile(r"[A-Z][A-Za-z]{1,3}\+\d\d[a-z]?")


def keyed_markers(text: str, listed: Collection[str]) -> Iterator[Marker]:
    bracketed = False
    for match in _BRACKETS.finditer(text):
        keys, pages = _in_brackets(" ".join(match[1].split()), listed)
        if keys:
            bracketed = bracketed or "@" in match[1]
            yield Marker(*match.span(), keys, pages)
    for match in _IN_TEXT.finditer(text):
        # "@someone" is as often a name on a social network.
        if _CROSS_REFERENCE.match(match[1]):
            continue
        if match[1] in listed or re.search(r"[^\W\d].*(?:19|20)\d\d", match[1]) or bracketed:
            yield Marker(*match.span(), (match[1],), cited_pages([match[1]], match[2] or ""))
    for match in TEX_CITATION.finditer(text):
        if works := tex_works(match):
            pages = tuple(page for keys, _, locator in works for page in cited_pages(keys[-1:], locator))
            yield Marker(*match.span(), tuple(dict.fromkeys(k for keys, *_ in works for k in keys)), pages)
    for match in _UNFORMATTED.finditer(text):
        # EndNote's, before it formats them: {Ames, 2003 #12}.
        cited = re.findall(rf"([^;,#]+), ({YEAR}) #", match[1])
        if keys := tuple(author_year_key(first_surname(name) or name, year) for name, year in cited):
            yield Marker(*match.span(), keys)


def tex_works(citation: re.Match[str]) -> list[tuple[list[str], str, str]]:
    """The keys of each argument, with the remarks before and after them. Only \\cites and its kin take several."""
    works = []
    for options, listing in _TEX_WORK.findall(citation["works"])[: None if citation["command"].endswith("s") else 1]:
        *_, before, after = "", "", *(" ".join(o.replace("~", " ").split()) for o in re.findall(r"\[(.*?)\]", options))
        # REVTeX sets its remarks, and a star, inside the braces.
        listing = re.sub(r"\[[^\[\]]*\]|\*", "", listing)
        if keys := [key for key in map(str.strip, listing.split(",")) if key and "#" not in key]:
            works.append((keys, before, after))
    return works


def pandoc_key(key: str) -> str:
    return f"@{key}" if re.fullmatch(r"[\w:.+/-]*\w", key) else f"@{{{key}}}"


def _in_brackets(inside: str, listed: Collection[str]) -> tuple[tuple[str, ...], tuple[CitedPages, ...]]:
    if "@" in inside:
        cited = [(braced, rest) if braced else _bare_key(bare, rest) for braced, bare, rest in _KEY.findall(inside)]
        cited = [(key, rest) for key, rest in cited if key and not _CROSS_REFERENCE.match(key)]
        pages = tuple(page for key, rest in cited for page in cited_pages([key], rest))
        return tuple(dict.fromkeys(key for key, _ in cited)), pages
    if re.fullmatch(r"\^[^\s^]+\^?", inside):
        label = inside.strip("^")
        return (NOTE_PREFIX + label if NOTE_PREFIX + label in listed else label,), ()
    listing, *locator = re.split(rf", ?(?={LOCATOR})", inside, maxsplit=1, flags=re.I)
    keys = tuple(re.split(r" ?[,;] ?", listing))
    if all(_is_key(key, listed) for key in keys):
        return keys, cited_pages(keys[-1:], "".join(locator))
    return (), ()


def _bare_key(words: str, rest: str) -> tuple[str, str]:
    """A key may be a file's name with spaces in it, so only a locator or a remark after a year ends it."""
    end = re.search(rf"\s{LOCATOR}|\sand\s*$|(?<=[^\W\d]\d{{4}})\s[a-z]|(?<=[^\W\d]\d{{4}}[a-z])\s[a-z]", words)
    cut = end.start() if end else len(words)
    return words[:cut].strip(), words[cut:] + rest


def _is_key(word: str, listed: Collection[str]) -> bool:
    if word in listed or _INITIALS_AND_YEAR.fullmatch(word):
        return not word.isdecimal()
    named = _NAME_AND_YEAR.fullmatch(word)
    return named is not None and (named[1] or named[2]).lower() not in word_set("citations", "not_names")
