"""LaTeX before it is parsed: comments, brace groups, and the author's own commands."""

import re
from dataclasses import dataclass

from engine.core.errors import InputError

_PASSES = 6
_GROWTH = 4
_COMMENT = re.compile(
    r"\\(?:url|href|doi)\{[^{}\n]{0,500}\}|\\verb(\W)[^\n]{0,200}?\1|\\.|(%[^\n]*(?:\n[ \t]*+(?!\n))?)"
)
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\\(?P<name>[a-zA-Z]+)\}?\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]{0,200})\]\s*)?)?(?=\{)"
    r"|\\def\s*\\(?P<plain>[a-zA-Z]+)(?P<parameters>(?:#\d){0,9})\s*(?=\{)"
)
_STRUCTURE = re.compile(r"(?:sub)*(?:section|paragraph)|chapter|caption|title|footnote|item|bibitem|cite\w*|begin|end")


BARE_PERCENT = re.compile(r"\d% [a-z][^\n]{0,40}")
"""A comment that was probably meant as a percent sign."""


def without_comments(tex: str, *, keep_slips: bool = False) -> str:
    def kept(found: re.Match[str]) -> str:
        if not found[2]:
            return re.sub(r"(?<!\\)%", r"\\%", found[0])
        slip = BARE_PERCENT.match(tex, max(found.start() - 1, 0)) if keep_slips else None
        # With no backslash, what is left of it can include nothing.
        return slip[0][1:].replace("\\", "") + "\n" * ("\n" in found[0]) if slip else ""

    return _COMMENT.sub(kept, tex)


class Groups:
    """Where each brace of a text closes."""

    def __init__(self, tex: str) -> None:
        self._tex, self._ends = tex, {}
        self.unclosed: list[int] = []
        for brace in re.finditer(r"\\.|[{}]", tex, re.S):
            if brace[0] == "{":
                self.unclosed.append(brace.start())
            elif brace[0] == "}" and self.unclosed:
                self._ends[self.unclosed.pop()] = brace.end()

    def at(self, position: int) -> tuple[str, int] | None:
        """The content of the group that opens here or after some space, and its end."""
        start = re.compile(r"\s{0,40}").match(self._tex, position).end()  # type: ignore[union-attr]
        end = self._ends.get(start)
        return (self._tex[start + 1 : end - 1], end) if end else None


@dataclass(frozen=True, slots=True)
class _Command:
    body: str
    count: int
    default: str | None


def expanded(tex: str) -> str:
    """With the commands that the text defines written out, since their words would otherwise be lost."""
    commands: dict[str, _Command] = {}
    groups, pieces, position = Groups(tex), [], 0
    while found := _DEFINITION.search(tex, position):
        pieces.append(tex[position : found.start()])
        body, position = groups.at(found.end()) or ("", found.end())
        name, count = found["name"] or found["plain"], int(found["count"] or len(found["parameters"] or "") // 2)
        if "@" not in body and not _STRUCTURE.fullmatch(name):
            commands[name] = _Command(body, count, found["default"])
    tex, longest = "".join([*pieces, tex[position:]]), _GROWTH * len(tex) + 10_000
    for _ in range(_PASSES if commands else 0):
        tex = _substituted(tex, commands, longest)
    return tex


def _substituted(tex: str, commands: dict[str, _Command], longest: int) -> str:
    groups, pieces, position, length = Groups(tex), [], 0, len(tex)
    for found in re.finditer(r"\\(?:([a-zA-Z]+)|.)", tex, re.S):
        command = commands.get(found[1])
        if command is None or found.start() < position:
            continue
        pieces.append(tex[position : found.start()])
        arguments, position = [], found.end()
        if command.default is not None:
            option = re.compile(r"\[([^\]]{0,500})\]").match(tex, position)
            arguments, position = [option[1] if option else command.default], option.end() if option else position
        while len(arguments) < command.count and (group := groups.at(position)):
            arguments.append(group[0])
            position = group[1]
        parts = re.split(r"#([1-9])", command.body)
        parts[1::2] = ("".join(arguments[int(number) - 1 : int(number)]) for number in parts[1::2])
        length += sum(map(len, parts)) - (position - found.start())
        if length > longest:
            raise InputError("defines commands that grow without end. Remove them, or give the PDF")
        # The empty group keeps a command at the end of the body from swallowing the space after it.
        pieces += [*parts, "{}" * bool(re.search(r"\\[a-zA-Z]+$", parts[-1][-40:]))]
    return "".join([*pieces, tex[position:]])
