"""Writing tracked changes and comments into a Word document. Rejecting the changes gives the document back."""

import copy
import itertools
from datetime import UTC, datetime
from typing import Any

from docx.oxml.ns import qn

from engine.export.tables import fit_for_xml
from engine.export.word.runs import Runs, element, name_of, text_element

AUTHOR = "Citeproof"
_REVISIONS = ("ins", "del", "moveTo")


class Tracker:
    """Offsets point into `runs.text`, which no change moves."""

    def __init__(self, word: Any) -> None:
        self._word, self.runs = word, Runs(word.element.body)
        taken = [int(number) for number in word.element.xpath("//@w:id") if number.isdecimal()]
        # Far past the ids that the comments will take.
        self._ids = itertools.count(max(taken, default=0) + 100_000)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._own: set[Any] = set()
        self._last_added: dict[Any, Any] = {}

    def replace(self, start: int, end: int, text: str) -> None:
        before, after = self.runs.beside(start)
        removed = self.runs.within(start, end)
        model = (
            removed[0] if removed else (after if text[:1].isalnum() and text[-1:] == " " else None) or before or after
        )
        for piece in removed:
            piece.run.addprevious(deletion := self._revision("del"))
            deletion.append(piece.run)
        if not text or model is None:
            return
        added = self._revision("ins", _run_like(model.run, text, raised=bool(removed)))
        self._own.add(added)
        if anchor := removed[-1] if removed else before:
            _past_field_end(self._outside_insertion(anchor.run)).addnext(added)
        else:
            _outer(model.run).addprevious(added)

    def remove_paragraph(self, start: int, end: int) -> None:
        pieces = self.runs.within(start, end)
        self.replace(start, end, "")
        for paragraph in {piece.paragraph for piece in pieces}:
            # A picture, an equation, a note's mark or a section break stays, and keeps its paragraph.
            if not paragraph.xpath(".//w:r[not(ancestor::w:del)]/*[not(self::w:rPr)] | .//m:oMath | w:pPr/w:sectPr"):
                self._mark(paragraph, "del")

    def add_paragraph(self, offset: int, text: str, *, heading: bool) -> None:
        """After the paragraph that ends at this offset, and after any added there already. At 0, before the first."""
        before, after = self.runs.beside(offset)
        model = before or after
        if model is None:
            return
        paragraph = element("p", *map(copy.deepcopy, model.paragraph.findall(qn("w:pPr"))))
        for left_out in paragraph.xpath("w:pPr/*[self::w:sectPr or self::w:rPr or self::w:pPrChange]"):
            left_out.getparent().remove(left_out)
        run = _run_like(model.paragraph.xpath(".//w:r[w:t or w:delText]")[0], text, raised=False)
        if heading:
            self._as_heading(paragraph, run)
        paragraph.append(self._revision("ins", run))
        self._mark(paragraph, "ins")
        if before is None:
            model.paragraph.addprevious(paragraph)
        else:
            self._last_added.get(model.paragraph, model.paragraph).addnext(paragraph)
            self._last_added[model.paragraph] = paragraph

    def is_numbered(self, offset: int) -> bool:
        """Whether Word numbers the paragraph that ends here by itself."""
        before, _ = self.runs.beside(offset)
        if before is None:
            return False
        styles = self._word.styles.element.xpath("w:style[w:pPr/w:numPr]/@w:styleId")
        return bool(before.paragraph.xpath("w:pPr/w:numPr")) or before.paragraph.style in styles

    def comment(self, start: int, end: int, text: str, author: str = AUTHOR) -> None:
        pieces = self.runs.within(start, end) or [piece for piece in self.runs.beside(start) if piece][:1]
        if not pieces:
            return
        initials = "".join(word[0] for word in author.split())[:3]
        added = self._word.comments.add_comment(fit_for_xml(text), fit_for_xml(author), fit_for_xml(initials))
        number, last = str(added.comment_id), _outer(pieces[-1].run)
        while last.getnext() in self._own:
            last = last.getnext()
        _outer(pieces[0].run).addprevious(element("commentRangeStart", id=number))
        _past_field_end(last).addnext(closing := element("commentRangeEnd", id=number))
        closing.addnext(mark := element("r", element("commentReference", id=number)))
        self._own |= {closing, mark}

    def finish(self) -> None:
        """Deleted text is renamed last, so that a comment can still cut its runs."""
        for text in self._word.element.xpath("//w:del/w:r/w:t"):
            text.tag = qn("w:delText")

    def _revision(self, kind: str, *children: Any) -> Any:
        return element(kind, *children, id=str(next(self._ids)), author=AUTHOR, date=self._date)

    def _outside_insertion(self, run: Any) -> Any:
        """What to put new text after. Insertions do not nest, so somebody's earlier one is cut in two."""
        node = run.getparent() if name_of(run.getparent()) == "del" else run
        earlier = node.getparent()
        if name_of(earlier) not in _REVISIONS:
            return node
        if later := list(node.itersiblings()):
            rest = element(name_of(earlier), *later)
            rest.attrib.update({**earlier.attrib, qn("w:id"): str(next(self._ids))})
            earlier.addnext(rest)
        return earlier

    def _mark(self, paragraph: Any, kind: str) -> None:
        properties = paragraph.get_or_add_pPr()
        if (mark := properties.find(qn("w:rPr"))) is None:
            properties.insert_element_before(mark := element("rPr"), "w:sectPr", "w:pPrChange")
        mark.insert(len(mark.findall(qn("w:ins"))), self._revision(kind))

    def _as_heading(self, paragraph: Any, run: Any) -> None:
        if styles := self._word.styles.element.xpath("w:style[w:name/@w:val='heading 1']/@w:styleId"):
            paragraph._remove_pPr()
            run._remove_rPr()
            paragraph.style = styles[0]
        else:
            run.get_or_add_rPr().get_or_add_b()


def _run_like(model: Any, text: str, *, raised: bool) -> Any:
    """Words that are added beside a superscript citation are not raised with it."""
    run = element("r", *map(copy.deepcopy, model.findall(qn("w:rPr"))), text_element(text))
    is_mark = not any(character.isalpha() for character in text)
    for left_out in run.xpath("w:rPr/w:rPrChange" + ("" if raised and is_mark else " | w:rPr/w:vertAlign")):
        left_out.getparent().remove(left_out)
    return run


def _outer(run: Any) -> Any:
    while name_of(run.getparent()) in _REVISIONS:
        run = run.getparent()
    return run


def _past_field_end(node: Any) -> Any:
    """A reference manager would overwrite what is put inside its field."""
    following = node.getnext()
    while following is not None and following.find(f"{qn('w:fldChar')}[@{qn('w:fldCharType')}='end']") is not None:
        node, following = following, following.getnext()
    return node
