"""LaTeX's accents, symbols and units as plain text."""

import logging
import re
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from engine.core.lexicons import lexicon
from engine.text.vocabulary import raised

_RAISED = re.compile(r"(?<!\\)\^(?:\{([\d\s,+-]{1,40})\}|(\d))|\\textsuperscript\{([\d\s,+-]{1,40})\}")

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)


def converter(macros: dict[str, tuple[str, Any]], environments: dict[str, tuple[str, Any]]) -> Any:
    """A function from LaTeX to text. Each name has its arguments, and a text or a function of (node, l2tobj)."""
    words = lexicon("latex")
    macros = (
        {name: ("", symbol) for name, symbol in words["symbols"].items()}
        | {name: (arguments, "") for arguments, names in words["dropped"].items() for name in names.split()}
        | {name: (arguments, last_argument) for arguments, names in words["kept"].items() for name in names.split()}
        | dict.fromkeys(["SI", "qty"], ("[{{", "%(2)s %(3)s"))
        | dict.fromkeys(["SIrange", "qtyrange"], ("[{{{", "%(2)s to %(3)s %(4)s"))
        | macros
    )
    parsing, writing = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
    parsing.add_context_category(
        "own",
        prepend=True,
        macros=[macrospec.MacroSpec(name, arguments) for name, (arguments, _) in macros.items()],
        environments=[macrospec.EnvironmentSpec(name, arguments) for name, (arguments, _) in environments.items()],
    )
    writing.add_context_category(
        "own",
        prepend=True,
        macros=[latex2text.MacroTextSpec(name, text, discard=True) for name, (_, text) in macros.items()],
        environments=[latex2text.EnvironmentTextSpec(name, text) for name, (_, text) in environments.items()],
        specials=[latex2text.SpecialsTextSpec("&", " & "), latex2text.SpecialsTextSpec("~", " ")],
    )
    writer = latex2text.LatexNodes2Text(writing, strict_latex_spaces={"between-latex-constructs": True})

    def convert(tex: str) -> str:
        tex = _RAISED.sub(lambda found: raised(next(filter(None, found.groups())).replace("--", "-")), tex)
        return str(writer.latex_to_text(tex, latex_context=parsing))

    return convert


def arguments_of(node: Any) -> list[Any]:
    return list(node.nodeargd.argnlist) if node.nodeargd else []


def last_argument(node: Any, l2tobj: Any) -> str:
    return str(l2tobj.nodelist_to_text(arguments_of(node)[-1:]))


@cache
def _plain() -> Any:
    return converter({}, {})


def plain_tex(tex: str) -> str:
    """A field of a bibliography, where a bare % or $ is meant as it stands."""
    tex = re.sub(r"(?<!\\)%|(?<!\\)\$(?=\d[^$]*$)", r"\\\g<0>", tex)
    if not re.search(r"[\\$~]|--", tex):
        return re.sub("[{}]", "", tex)
    try:
        return str(_plain()(tex))
    except PARSER_FAULTS:
        return re.sub(r"\\[a-zA-Z]+|[{}\\$]", "", tex)


PARSER_FAULTS = (latexwalker.LatexWalkerError, RecursionError, AttributeError, LookupError, TypeError, ValueError)
"""pylatexenc raises all of these where a command lacks its arguments."""
