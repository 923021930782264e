"""From LaTeX to paragraphs with a role."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from engine.core.document import BibEntry, Role
from engine.core.errors import InputError
from engine.documents.bibliographies.bibtex import bibtex_entries
from engine.documents.bibliographies.entries import sorted_out, surname, year_in
from engine.documents.decoding import one_line
from engine.documents.latex.includes import INCLUDE
from engine.documents.latex.source import BARE_PERCENT, Groups, expanded, without_comments
from engine.documents.latex.symbols import PARSER_FAULTS, converter, last_argument, plain_tex
from engine.documents.latex.tabular import tabular_cells
from engine.documents.layout import Layout, Metadata, Paragraph, lay_out
from engine.documents.tables import table_rows
from engine.text.keyed_markers import TEX_CITATION, pandoc_key, tex_works
from engine.text.vocabulary import unwrapped

_VERBATIM = re.compile(
    r"\\begin\{((filecontents|verbatim|lstlisting|minted|comment|tikzpicture|algorithmic|CCSXML)\*?)\}"
)
_SWITCHED_OFF = re.compile(r"\\iffalse\b(?:(?!\\if|\\fi\b|\\else\b).)*\\fi\b", re.S)
_EQUATION = re.compile(
    r"(?<!\\)\\\[(?:(?!\\[\[\]]).)*\\\]|\$\$[^$]*\$\$"
    r"|\\begin\{((?:equation|align|gather|multline|eqnarray|displaymath)\*?)\}(?:(?!\\begin\{\1|\\end\{\1).)*\\end\{\1\}",
    re.S,
)
_SPACING = re.compile(r"\\cmidrule(?:\(\w+\))?\{[\d-]+\}|(?<=\\\\)\*?\[-?[\d.]+ ?[a-z]{2}\]")
_NARRATIVE = ("citet", "textcite", "citeauthor", "citealt", "citea", "citeasnoun")
_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_TABULARS = {"tabular": "[{", "longtable": "[{", "tabular*": "{[{", "tabularx": "{[{", "tabulary": "{[{"}
# While pylatexenc runs, private characters around a number stand for finished words or paragraphs.
_WORDS, _APART = re.compile("\ue000(\\d+)\ue001"), re.compile("\ue002(\\d+)\ue003")


def read_latex(text: str) -> Layout:
    tex, bibliographies = _without_verbatim(re.sub("[\ue000-\ue003]", "", text))
    entries, faults = sorted_out(entry for bib in bibliographies for entry in bibtex_entries(bib))
    bare = _SWITCHED_OFF.sub("", without_comments(tex))
    reader, written_out = _Reader(entries), expanded(bare)
    body = written_out.split("\\begin{document}", 1)[-1].partition("\\end{document}")[0]
    title, authors, date = (_argument(written_out, name) for name in ("title", "author", "date"))
    try:
        paragraphs = reader.paragraphs(body)
    except PARSER_FAULTS as error:
        raise InputError("has LaTeX that cannot be parsed. Check that it compiles, or give the PDF") from error
    metadata = Metadata(
        title=title,
        authors=tuple(filter(None, map(surname, re.split(r"[;,]| and ", re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹*]", "", authors))))),
        year=year_in(date),
        warnings=(*_warnings(tex, bare), *faults),
        bibliography=entries,
    )
    return lay_out([Paragraph(title, Role.HEADING), *paragraphs], metadata)


def _without_verbatim(tex: str) -> tuple[str, list[str]]:
    """Also gives the .bib files that the text holds."""
    pieces, bibliographies, position = [], [], 0
    while opening := _VERBATIM.search(tex, position):
        line = tex[max(position, opening.start() - 300) : opening.start()].rpartition("\n")[2]
        if re.search(r"(?<!\\)%", line):
            pieces.append(tex[position : opening.end()])
            position = opening.end()
            continue
        end = tex.find(f"\\end{{{opening[1]}}}", opening.end())
        if end < 0:
            raise InputError(f"has a {opening[1]} environment that never ends")
        name, _, content = tex[opening.end() : end].partition("\n")
        if opening[2] == "filecontents" and ".bib}" in name:
            bibliographies.append(content)
        pieces.append(tex[position : opening.start()])
        position = end + len(opening[1]) + 6
    return "".join([*pieces, tex[position:]]), bibliographies


def _argument(tex: str, command: str) -> str:
    found = re.search(rf"\\{command}(?:\[[^\]]{{0,300}}\])?\s*(?=\{{)", tex)
    group = Groups(tex[found.end() : found.end() + 5000]).at(0) if found else None
    # What follows a name on a line of its own is an address.
    words = (
        re.sub(r"\\\\.*?(?=\\[aA]nd|$)", "", group[0], flags=re.S)
        if group and command == "author"
        else group and group[0]
    )
    return one_line(plain_tex(words or ""))


def _warnings(tex: str, bare: str) -> Iterator[str]:
    if missing := list(dict.fromkeys("".join(names) for names in INCLUDE.findall(bare))):
        yield f"Not read, since they are not in the upload: {', '.join(missing[:10])}. Give the whole project as a zip."
    if cut := BARE_PERCENT.search(tex):
        yield f"A bare % starts a comment, so the rest of its line was not read: “{cut[0]}”. Write \\% for percent."
    if unclosed := Groups(bare).unclosed:
        yield f"A brace is never closed, so what follows may be misread: “{one_line(bare[unclosed[0] :][:50])}”."


class _Reader:
    def __init__(self, entries: Iterable[BibEntry]) -> None:
        self._authors = {key: entry.authors for entry in entries for key in entry.keys[:1]}
        self._words: list[str] = []
        self._apart: list[list[Paragraph]] = []
        self._notes: list[Paragraph] = []

    def paragraphs(self, tex: str) -> list[Paragraph]:
        macros: dict[str, tuple[str, Any]] = {
            **dict.fromkeys(_HEADINGS, ("*[{", self._heading)),
            **dict.fromkeys(("footnote", "endnote", "footnotetext"), ("[{", self._note)),
            **dict.fromkeys(("title", "author", "date"), ("[{", "")),
            **{"caption": ("*[{", self._caption), "bibitem": ("[{", self._item), "item": ("[", "\n\n")},
            **{"par": ("", "\n\n"), "multicolumn": ("{{{", last_argument), "multirow": ("[{[{[{", last_argument)},
        }
        environments: dict[str, tuple[str, Any]] = {
            **{name: (arguments, self._table) for name, arguments in _TABULARS.items()},
            **dict.fromkeys(
                ("figure", "figure*", "table", "table*", "sidewaystable", "teaserfigure"), ("[", self._float)
            ),
            **dict.fromkeys(("itemize", "enumerate", "description", "abstract", "center"), ("[", "\n\n%(body)s\n\n")),
            **dict.fromkeys(("minipage", "subfigure", "multicols", "spacing"), ("[{", "%(body)s")),
            **dict.fromkeys(("keyword", "keywords", "IEEEkeywords"), ("", partial(self._float, role=Role.FURNITURE))),
            "thebibliography": ("{", self._list),
        }
        tex = re.sub(r"\\verb(\W)([^\n]{0,200}?)\1", lambda found: self._fixed(f"`{found[2]}`"), tex)
        tex = TEX_CITATION.sub(self._citation, _numbered(_SPACING.sub("", tex)))
        tex = _EQUATION.sub(lambda found: self._set_apart([Paragraph(one_line(found[0]), Role.FURNITURE)]), tex)
        # An interval in mathematics is no citation, and code is never read as one.
        tex = re.sub(r"\$(\[[\d\s,]+\])\$", lambda found: self._fixed(f"`{found[1]}`"), tex)
        return [*self._split(converter(macros, environments)(tex), Role.BODY), *self._notes]

    def _split(self, text: str, role: Role) -> Iterator[Paragraph]:
        """Whatever floats in a paragraph comes after it."""
        for part in re.split(r"\n\s*\n", text):
            yield Paragraph(self._finished(part), role)
            for number in _APART.findall(part):
                yield from self._apart[int(number)]

    def _finished(self, text: str) -> str:
        words = unwrapped(_WORDS.sub(lambda found: self._words[int(found[1])], _APART.sub(" ", text)))
        return re.sub(r" (?=[.,;](?: |$))", "", one_line(words))

    def _fixed(self, words: str) -> str:
        self._words.append(words)
        return f"\ue000{len(self._words) - 1}\ue001"

    def _set_apart(self, paragraphs: Iterable[Paragraph]) -> str:
        self._apart.append(list(paragraphs))
        return f"\ue002{len(self._apart) - 1}\ue003"

    def _citation(self, found: re.Match[str]) -> str:
        works = tex_works(found)
        cited = (
            f"{plain_tex(before).replace(';', ',')} {'; '.join(map(pandoc_key, keys))}, {plain_tex(after)}".strip(", ")
            for keys, before, after in works
        )
        names = self._authors.get(works[0][0][0], ()) if works and found["command"].lower() in _NARRATIVE else ()
        subject = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
        # Only a command such as \cites takes more than one list of keys.
        rest = "" if found["command"].endswith("s") else re.sub(r"^(?:\s*\[[^\]]*\])*[^}]*\}", "", found["works"])
        return self._fixed(f" {subject} [{'; '.join(cited)}]") + rest if works else ""

    def _heading(self, node: Any, l2tobj: Any) -> str:
        return f"\n\n{self._set_apart(self._split(last_argument(node, l2tobj), Role.HEADING))}\n\n"

    def _caption(self, node: Any, l2tobj: Any) -> str:
        return self._set_apart(self._split(last_argument(node, l2tobj), Role.CAPTION))

    def _note(self, node: Any, l2tobj: Any) -> str:
        words, label = self._finished(last_argument(node, l2tobj)), f"[^{len(self._notes) + 1}]"
        self._notes.append(Paragraph(f"{label}: {words}", Role.REFERENCES))
        return self._fixed(label)

    def _float(self, node: Any, l2tobj: Any, role: Role = Role.CAPTION) -> str:
        return self._set_apart(self._split(l2tobj.nodelist_to_text(node.nodelist), role))

    def _table(self, node: Any, l2tobj: Any) -> str:
        rows = list(tabular_cells(node, l2tobj))
        inner = [self._apart[int(n)] for row in rows for cell in row for n in dict.fromkeys(_APART.findall(cell.text))]
        if all(len(row) == 1 for row in rows):
            # One column only breaks the lines of a cell or a box.
            return " ".join(row[0].text for row in rows)
        cells = ([cell._replace(text=self._finished(cell.text)) for cell in row] for row in rows)
        return self._set_apart([*(paragraph for part in inner for paragraph in part), *table_rows(cells)])

    def _item(self, node: Any, l2tobj: Any) -> str:
        key = "".join(argument.latex_verbatim() for argument in node.nodeargd.argnlist[-1:]).strip("{} ")
        return "\ue003\ue002" + self._fixed(f"[@{key}] ")

    def _list(self, node: Any, l2tobj: Any) -> str:
        _, *items = l2tobj.nodelist_to_text(node.nodelist).split("\ue003\ue002\ue000")
        entries = (Paragraph(self._finished(f"\ue000{item}"), Role.REFERENCES) for item in items)
        return f"\n\n{self._set_apart([Paragraph('References', Role.HEADING), *entries])}\n\n"


def _numbered(tex: str) -> str:
    """With each \\ref as the count of its table, figure, equation or section."""
    counts: Counter[str] = Counter()
    numbers, kind = {}, ""
    for found in re.finditer(r"\\(?:begin\{(table|figure|equation)|(section)\{|label\{([^{}]{1,200})\})", tex):
        if found[3]:
            numbers[found[3]] = str(counts[kind])
        else:
            kind = found[1] or found[2]
            counts[kind] += 1
    return re.sub(r"\\(?:eq|auto|page|[cC])?ref\{([^{}]{1,200})\}", lambda found: numbers.get(found[1], "") + "{}", tex)
