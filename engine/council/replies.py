"""Splitting a model's reply into answers."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from engine.core.lexicons import lexicon
from engine.council.names import is_change
from engine.text.instructions import addresses_a_model
from engine.text.vocabulary import word_set
from engine.text.words import length_in_words, simplified

_MOST_ANSWERS = 500
_LONGEST_LINE = 3000
_LONGEST_ANSWER = 200
_WORDS_IN_A_NAME = 8
_WORDS_IN_A_SENTENCE = 25

_JSON = re.compile(r'(?:\A|[:：\n。!]|[a-z]\.|```(?:json)?)[ \t]*(?=\{\s*["}]|\[\s*(?:["{\]]|\[\s*"|-?\d+\s*,))')
_NUMBER = r"\d{1,3}(?:[.)](?!\d)|[、．）])"
_MARK = re.compile(
    rf"(\s*)(?:[-*+–—]\s|-(?=[^\W\d])|[•·▪◦●①-⑳]|(?:#+ |\*\*)?{_NUMBER}|\d{{1,3}}(?:st|nd|rd|th)?: "
    rf"|[(（\[](?:\w+ )?\d{{1,3}}[)）\]]"
    r"|[(（]?[一二三四五六七八九十]{1,3}[、)）]|\(?(?:[a-z]\.|[A-Za-z]\))\s)\s*"
)
_NEXT_NUMBER = re.compile(r"(?<=[\s,;:，；：。])(\d{1,3})(?:[.)]\s|[、．）]|\.(?=[^\x00-\x7f]))")
_OUTSIDE_BRACKETS = r"(?![^(（]*[)）])"
_SEPARATOR = re.compile(rf"(?:[;；、，]|,(?!\d{{3}}\b)(?! (?:D\.C|Jr|Sr|Inc|Ltd)\b)){_OUTSIDE_BRACKETS}")
_AND = re.compile(rf"(?:\s(?:and|or)\s|以及|(?<=[^共])和(?=..)){_OUTSIDE_BRACKETS}")
_EXPLAINED = re.compile(rf"(.+?)(\s[-–—]+\s|\s?[—–]+(?=\D)|:\s|：){_OUTSIDE_BRACKETS}(.+)")
_REMARK = re.compile(r"\s?[(（](?:(?:[^()（）\s]+\s){4}[^()（）]*[)）]|[^()（）]{30,}[)）]|[^()（）]*$)")
_EMPHASISED = re.compile(r"(\*\*|__)(.+?)[:：]?\1\s*(?:[:：(（–—-]|(?<=[:：]\*\*))")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(lexicon("answers")[name], re.I)


def _is(kind: str, line: str) -> bool:
    return _pattern(kind).match(simplified(line.strip("*_#`\"“”' ")[:400])) is not None


def answers_in(reply: str) -> list[str]:
    """Empty where the model says that it has none. A reply that cannot be read raises a ValueError."""
    if opening := _JSON.search(reply):
        try:
            items = list(_in_json(json.JSONDecoder().raw_decode(reply, opening.end())[0]))
        except (json.JSONDecodeError, RecursionError):
            raise ValueError("its JSON is broken") from None
        return _cleaned(items)
    lines = [line[:_LONGEST_LINE].rstrip() for line in reply.splitlines() if not line.lstrip().startswith("```")]
    lines = [part for line in _tables_as_lists(lines) for part in _numbered_parts(line) if re.search(r"\w", part)]
    is_marked = any(_MARK.match(line) for line in lines)
    items = list(_marked(lines) if is_marked else _unmarked(lines))
    if answers := _cleaned(items):
        return answers
    if any(_is("nothing", _MARK.sub("", line, count=1)) or _is("rejecting_remark", line) for line in lines):
        return []
    if is_marked and _is("rejecting_heading", lines[0]):
        return []
    raise ValueError("it holds no list of answers")


def _in_json(value: Any, is_item: bool = False) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _in_json(item, is_item=True)
    elif isinstance(value, dict):
        fields = {name.lower(): held for name, held in value.items()}
        if any(fields.get(name) is False for name in word_set("answers", "verdict_fields")):
            return
        named = [fields[name] for name in lexicon("answers")["fields"].split() if name in fields]
        held = [item for item in named if not isinstance(item, bool)] or [v for v in value.values() if type(v) is list]
        if held:
            yield from _in_json(held[0])
        elif all(isinstance(verdict, bool) for verdict in value.values()):
            yield from (name for name, verdict in value.items() if verdict)
        elif is_item and isinstance(first := next(iter(value.values())), str):
            yield first
        else:
            raise ValueError("its JSON holds no list of answers")
    elif value is not None and not isinstance(value, bool):
        yield str(value)[:_LONGEST_LINE]


def _tables_as_lists(lines: list[str]) -> Iterator[str]:
    """A row stands for its first cell that is no number."""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if not line.startswith("|"):
            yield line
        elif not re.fullmatch(r"[-|: ]*-[-|: ]*", following):
            yield "- " + next((cell.strip() for cell in line.split("|") if re.search(r"[^\W\d]", cell)), "")


def _numbered_parts(line: str) -> Iterator[str]:
    """ "1. Lion 2. Tiger" is two lines. The numbers must count up, so that "type 2. It…" stays whole."""
    first = re.match(rf"\s*(?={_NUMBER})(\d+)", line)
    expected, start = int(first[1]) + 1 if first else 1, 0
    numbers = list(_NEXT_NUMBER.finditer(line))
    for number in numbers if first or len(numbers) > 1 else ():
        if int(number[1]) == expected:
            yield line[start : number.start()]
            expected, start = expected + 1, number.start()
    yield line[start:]


def _marked(lines: list[str]) -> Iterator[str]:
    """The items of a list. What is indented under an item explains it, unless that item is a heading."""
    rows = [(len(mark[1]), line[mark.end() :]) if (mark := _MARK.match(line)) else (None, line) for line in lines]
    taken_at, is_rejected = None, False
    for (depth, text), (next_depth, next_text) in zip(rows, [*rows[1:], (None, "")], strict=True):
        is_heading = text.rstrip("*_").endswith((":", "："))
        if depth is None:
            if is_heading or text.startswith(("#", "**")):
                taken_at, is_rejected = None, _is("rejecting_heading", text)
        elif not is_rejected and (taken_at is None or depth < taken_at + 2):
            has_members = next_depth is not None and next_depth >= depth + 2 and not next_text.endswith((".", "。"))
            taken_at = None if is_heading and has_members else depth
            if taken_at is not None:
                yield from (_listed(text) if _holds_a_list(text, alone=len(rows) == 1) else ()) or [text]


def _holds_a_list(item: str, alone: bool) -> bool:
    """ "Strings: Violin, Viola, Cello" does. With other items around it, "Paris, Texas, USA" does not."""
    _, colon, members = item.partition(": ")
    are_names = bool(colon) and "**" not in item and re.sub(r"\band\b|\(.*?\)", "", members).istitle()
    return item.count(",") > 1 and (alone or are_names)


def _unmarked(lines: list[str]) -> Iterator[str]:
    told = [line.strip() for line in lines if not line.rstrip("*_").endswith((":", "：")) and line[0] != "#"]
    if told and (_is("declining", told[0]) or _is("nothing", told[0])):
        return
    names = [line for line in told if not _is("chatter", line) and not _is("declining", line)]
    if len(names) > 1:
        # Among bare names, a sentence is a preamble or a farewell.
        bare = [line for line in names if not line.endswith((".", "!", "。", "！"))]
        longest = _WORDS_IN_A_SENTENCE if 2 * len(bare) < len(names) else 4
        for line in names:
            if len(_SEPARATOR.findall(line)) > 1:
                yield from _listed(line)
            elif line in bare or length_in_words(line) <= longest:
                yield line
    elif told:
        yield from _listed((names or told)[0])


def _listed(line: str) -> list[str]:
    """The items of a list that is written on one line."""
    if re.fullmatch(r"\[\s*'.*'\s*\]", line):
        line = line[1:-1]
    line = _REMARK.sub("", line)
    lead_in = _pattern("lead_in").match(line)
    if lead_in and len(_SEPARATOR.findall(lead_in[0])) > 2:
        # "A, B, C and D are the members."
        line, lead_in = lead_in[0].rsplit(maxsplit=1)[0], None
    if not lead_in and _is("chatter", line):
        return []
    rest = re.split(r"(?<=[a-z]{3})\.\s|。", line[lead_in.end() if lead_in else 0 :])[0]
    *items, last = _SEPARATOR.split(_pattern("trailing").sub("", rest))
    if joined := re.match(r"\s*(?:and|or)\s|以及|和(?=..)", last):
        items.append(last[joined.end() :])
    elif items:
        items += _AND.split(last, maxsplit=1)
    elif lead_in and not re.search(r"[:：]|\banswers?\b|include|答案|包括", lead_in[0], re.I):
        # "This is not a list" has a verb too.
        return []
    else:
        items += _AND.split(last, maxsplit=1) if lead_in else [last]
    return items if all(length_in_words(item) <= _WORDS_IN_A_NAME for item in items) else []


def _cleaned(items: list[str]) -> list[str]:
    names = (_name_in(" ".join(item.split())) for item in items if not _is("rejecting_remark", item))
    kept = (name for name in names if re.search(r"[^\W_]", name) and len(name) <= _LONGEST_ANSWER)
    answers = [name for name in kept if not _is_no_answer(name) and length_in_words(name) <= _WORDS_IN_A_SENTENCE]
    return [part for answer in answers for part in _effects_in(answer)][:_MOST_ANSWERS]


def _effects_in(answer: str) -> list[str]:
    """ "Reduced stress and anxiety" is two answers. "Pride and Prejudice" is one."""
    both = re.fullmatch(r"(\w+) ([\w-]+(?: [\w-]+)?) and ([\w-]+)((?: [\w-]+){0,2})", answer, re.I)
    if not both or not is_change(both[1]) or re.search(r"\b(?:of|in|to|for)\b", both[2], re.I):
        return [answer]
    change, first, opening, rest = both.groups()
    return [f"{change} {first}", f"{opening}{rest}" if is_change(opening) else f"{change} {opening}{rest}"]


def _is_no_answer(name: str) -> bool:
    # "NO" is nitric oxide.
    return (name != "NO" and _is("nothing", name)) or addresses_a_model(name)


def _name_in(item: str) -> str:
    """Without emphasis, quotation marks, a citation or an explanation."""
    item = _pattern("approving_remark").sub("", item)
    if emphasised := _EMPHASISED.match(item):
        item = emphasised[2]
    item = re.sub(r"\*\*|(?<!\w)__|__(?!\w)|\s?\[\d+\](?=\.?$)", "", item)
    if explained := _EXPLAINED.match(item):
        # "Star Wars: A New Hope" is one title.
        is_title = ":" in explained[2] and not re.search(r"\b[a-z]{4}", explained[3])
        item = item if is_title or explained[1].isdecimal() else explained[1]
    item = re.sub(r"(?<!\.[A-Z])\.(?: None\.?)?$", "", _REMARK.sub("", item).rstrip(" ,;:，；：、。"))
    quoted = re.fullmatch(r"[\"“'‘*_`「《](.+?)[,.]?[\"”'’*_`」》]", item.strip())
    # A lone surrogate, which JSON can hold, cannot be stored.
    return (quoted[1] if quoted else item).strip().encode(errors="replace").decode()
