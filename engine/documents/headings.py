"""Recognise headings and captions by their words, where a format does not mark them."""

import re

from engine.text.vocabulary import HAN, word_set

SECTION_NUMBER = re.compile(
    r"(?:[1-9]\d?(?:\.\d{1,2})*\.?|[IVX]+\.|[A-H](?:\.\d+)+|[A-H]\.)\s+(?=[^\W\da-zμµ])|[一二三四五六七八九十]+、"
)
CAPTION = re.compile(
    r"(?:(?:Supplementary )?(?:Fig(?:ure)?\.?|Table|Scheme|FIG(?:URE)?\.?|TABLE)[\s-]*(?:S?\d+(?:\.\d+)?|[IVX]+)"
    r"(?:\s*[.:：|—–]\s*\D|\s+[A-Z(]|\s+[a-z] [A-Z]|\s*[.:]?$)"
    r"|[图表圖]\s*\d+(?:[-.]\d+)?(?:\s*[.:：]|\s+(?![所中为是给展显列])))"
)


def is_reference_heading(text: str) -> bool:
    return _name(text) in word_set("structure", "reference_headings")


def is_back_matter_heading(text: str) -> bool:
    return _name(text) in word_set("structure", "back_matter_headings")


def is_declaration_heading(text: str) -> bool:
    return _name(text) in word_set("structure", "declaration_headings")


def is_section_heading(text: str) -> bool:
    """True for the headings that most papers share, such as "2. Methods" and "Appendix A: Proofs"."""
    return (
        _name(text) in word_set("structure", "section_headings")
        or is_reference_heading(text)
        or is_back_matter_heading(text)
        or is_declaration_heading(text)
        or re.fullmatch(r"\W*(?:Appendix|APPENDIX|附录) ?[A-Z\d]\b(?:[.:：]? ?[^.。a-z][^.。]{0,60})?", text)
        is not None
    )


def _name(text: str) -> str:
    if len(text) > 70 or text.rstrip().endswith((".", "。")):
        return ""
    text = text.strip().lstrip("#*_ \ufeff")
    number = SECTION_NUMBER.match(text)
    letters = re.sub(r"[^\w\s]|_", "", text[number.end() if number else 0 :]).lower()
    spaced_out = re.fullmatch(rf"(?:\w\s+)+\w\s*|[{HAN}\s]+", letters)
    return ("" if spaced_out else " ").join(letters.split())
