"""Asking a language model for words, and taking from its reply only what can be audited."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from engine.audit.wording import assertion, is_checkable, opening_frame
from engine.core.document import Sentence
from engine.models.chat import Chat
from engine.models.chat.exchange import Prompt
from engine.text.edits import Edit, applied
from engine.text.instructions import addresses_a_model
from engine.text.markers import without_markers
from engine.text.vocabulary import ends_sentence
from engine.text.words import is_chinese, keywords, length_in_words
from engine.writing.checking import sentences_in
from engine.writing.retelling import WRITING, as_text, capitalised, joined

# Keys such as [smith2020] and [S4] are no markers to the reader of drafts, and would stay in the text.
_STRAY_KEY = re.compile(r"\s*(?:\[[^\[\]\d]{0,30}[A-Za-z][\w\s.,-]{0,12}\]|\[\d{4,}\]|\\cite\w*\{[^{}]*\})")
_ADDRESS = re.compile(r"https?://|www\.")
_KEPT = "\ue000"
_REPEAT = 0.8


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    stripped: tuple[str, ...] = ()
    """The citation keys that the model invented."""


def corrected(writer: Chat, wording: str, fault: str, evidence: Sequence[str]) -> str:
    def read(reply: str) -> str:
        for sentence in _sentences(reply, ()):
            return _STRAY_KEY.sub("", without_markers(sentence))
        raise ValueError("it holds no sentence")

    lines = [*(f"Evidence: {passage}" for passage in evidence), f"Fault: {fault}", f"Sentence: {wording}"]
    return writer.ask(Prompt("repair", "\n".join(lines), 40 + 3 * length_in_words(wording), exact=True), read)


def drafted(writer: Chat, topic: str, findings: Sequence[tuple[str, str]], sample: int) -> Paragraph:
    """`findings` holds the (key, wording) of each. The same sentence twice is kept once."""
    material = "\n".join([f"Topic: {topic}", "Findings:", *(f"- {wording} [{key}]" for key, wording in findings)])
    keys = {key for key, _ in findings}

    def read(reply: str) -> Paragraph:
        kept, invented = list[str](), list[str]()
        for sentence in _sentences(reply, keys):
            invented += [key for key in sentence.citations if key not in keys]
            invented += [stray.strip(" []") for stray in _STRAY_KEY.findall(without_markers(sentence))]
            kept.append(_with_known_names(_with_keys(sentence, keys), material))
        if not kept:
            raise ValueError("it holds no sentence of a review")
        return Paragraph(joined(without_repeats(kept)), tuple(dict.fromkeys(invented)))

    length = 40 + sum(2 * length_in_words(wording) for _, wording in findings)
    return writer.ask(Prompt("write", material, length), read, sample)


def without_repeats(sentences: Sequence[str]) -> list[str]:
    kept: dict[str, set[str]] = {}
    for sentence in sentences:
        words = set(keywords(assertion(sentence)))
        # "Did not" is a small difference in words, and a large one in meaning.
        if not any(
            len(words & old) >= _REPEAT * len(words | old) and "not" not in words ^ old for old in kept.values()
        ):
            kept[sentence] = words
    return list(kept)


def _sentences(reply: str, keys: Collection[str]) -> Iterator[Sentence]:
    """Headings, chatter, a reference list and a sentence that was cut short are left out."""
    reply = re.split(r"(?im)^\W*(?:references|sources|bibliography|参考文献)\W*$", reply)[0]
    for line in WRITING("<chatter>").sub("", reply).splitlines():
        line = re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+|^\s*#.*|^\s*(?:Topic|Evidence|Fault):.*|^Sentence:", "", line).strip()
        line = line[1:-1] if re.fullmatch(r'["“][^"“”]*["”]', line) else line
        for sentence in sentences_in(line, keys):
            wording = without_markers(sentence)
            is_prose = ends_sentence(sentence.text) and is_checkable(wording)
            if is_prose and not _ADDRESS.search(wording) and not addresses_a_model(wording):
                yield sentence


def _with_keys(sentence: Sentence, keys: Collection[str]) -> str:
    """Plain text, in which each marker is "[1, 2]" with the keys that were given, or is gone."""
    edits, markers = [], []
    for marker in sentence.markers:
        own = [key for key in marker.keys if key in keys]
        edits.append(Edit(marker.start - sentence.start, marker.end - sentence.start, _KEPT if own else "\x00"))
        markers += [f"[{', '.join(own)}]"] if own else []
    text = applied(sentence.text.replace(_KEPT, " "), edits)
    text = as_text(_STRAY_KEY.sub("", without_markers(Sentence(text, 0, len(text)))))
    text = re.sub(rf"^{_KEPT}\s*(.*?)([.。]?)$", rf"\1{_KEPT}\2", text) if len(markers) == 1 else text
    text = re.sub(rf"([.。])((?:\s*{_KEPT})+)\.?$", r"\2\1", text)
    gap, waiting = "" if is_chinese(text) else " ", iter(markers)
    return re.sub(rf"\s*{_KEPT}", lambda _: gap + next(waiting), text).strip()


def _with_known_names(sentence: str, material: str) -> str:
    """The audit does not check who found a thing, so "Smith et al. found that" goes unless the model was told it."""
    frame = opening_frame(sentence)
    names = re.findall(r"(?<=\w )[A-Z]\w+|\w+(?= et al| and |等)|\d+", frame)
    return sentence if all(name in material for name in names) else capitalised(sentence[len(frame) :])
