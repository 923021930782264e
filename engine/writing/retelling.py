"""A source's sentence, made to stand alone in another text. It keeps the source's own words."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from engine.audit.wording import without_connective
from engine.core.document import Document
from engine.core.lexicons import lexicon
from engine.evidence.events import EVENTS
from engine.evidence.extraction import propose
from engine.evidence.patterns import Patterns
from engine.matching.passages import Excerpt
from engine.text.words import is_chinese

WRITING = Patterns("writing")
FULL_STOP = re.compile(r"[.!?。！？]*\s*$")


def phrases(chinese: bool) -> dict[str, Any]:
    return dict(lexicon("writing")["chinese" if chinese else "english"])


def retold(excerpt: Excerpt, document: Document) -> str:
    """Without what points into its paper, and with an opening pronoun replaced by what it stands for."""
    text, before = WRITING("<asides>").sub("", excerpt.wording), None
    while text != before:
        before = text
        text = WRITING("<opening>|<firm_frame>").sub("", without_connective(text), count=1) or text
    text = WRITING("<hedged_frame>").sub("The ", text)
    if EVENTS("<pronoun>").match(text.partition(" ")[0]) or WRITING("<dependent>").match(text):
        for relation in propose(excerpt.passage.source, document):
            head = relation.finding.head
            is_resolved = EVENTS("<pronoun>|<anaphor>").match(head.words)
            if relation.passage == excerpt.passage and is_resolved and text.lower().startswith(head.words.lower()):
                text = head.name + text[len(head.words) :]
                break
    return capitalised(text.rstrip(" ,;，；"))


def stands_alone(wording: str) -> bool:
    is_whole = wording.endswith((".", "。", "!", "！")) and wording.count("(") == wording.count(")")
    return is_whole and not WRITING("<dependent>|<first_person>|<no_finding>").search(wording)


def capitalised(text: str) -> str:
    """But "mRNA" and "p53" stay as they are."""
    first = re.match(r"[a-z]+(?![\w.])", text)
    return text[0].upper() + text[1:] if first else text


def continuing(wording: str, document: Document | None = None) -> str:
    """The wording as it stands inside a sentence. A name, going by the source's own use, keeps its capital."""
    first = WRITING("<plain_opening>").match(wording)
    if first is None or re.match(r"\w+ (?:et al|and [A-Z])", wording):
        return wording
    if document and first[0] in _names(document):
        return wording
    return wording[0].lower() + wording[1:]


@lru_cache(maxsize=64)
def _names(document: Document) -> frozenset[str]:
    text = "\n".join(sentence.text for sentence in document.body)
    inside = set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", text))
    return frozenset(word for word in inside if not re.search(rf"\b{word.lower()}\b", text))


def spelled_out(wording: str, long_forms: Mapping[str, str], earlier: str) -> str:
    """Each abbreviation is defined where it first stands, unless the `earlier` text has it."""
    for short, long in long_forms.items():
        used = re.compile(rf"(?<![\w/-]){re.escape(short)}(?![\w/-])")
        is_known = used.search(earlier) or f"({short}" in wording or long.lower() in wording.lower()
        if not is_known and not is_chinese(wording) and (found := used.search(wording)):
            before = wording[: found.start()]
            if before.count("(") == before.count(")"):
                before = re.sub(r"\b([Aa])n? $", r"\1n " if long[0].lower() in "aeiou" else r"\1 ", before)
                long = continuing(long) if before and long[1:].islower() and " " not in long else long
                wording = f"{before}{long} ({short}){wording[found.end() :]}"
    return capitalised(wording)


def cited(wording: str, marker: str) -> str:
    """The marker goes before the full stop."""
    chinese = is_chinese(wording)
    return f"{FULL_STOP.sub('', wording)}{'' if chinese else ' '}{marker}{'。' if chinese else '.'}"


def joined(sentences: list[str]) -> str:
    return "".join(sentence + " " * (not sentence.endswith("。")) for sentence in sentences).rstrip()


def as_text(wording: str) -> str:
    """Words from a source or a model must not become a tag or a link in a Markdown viewer."""
    return re.sub(r"(?<!\\)<(?=[A-Za-z/!?])|(?<=\])\(", lambda mark: "\\" + mark[0], wording)


def unescaped(text: str) -> str:
    """Undoes `as_text`, for a page or a file that reads no Markdown."""
    return re.sub(r"\\([<(])", r"\1", text)
