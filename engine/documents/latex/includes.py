"""A LaTeX project as one file. Only what `find` hands over is included, and no name reaches above the root."""

import posixpath
import re
from collections.abc import Callable

from engine.core.errors import InputError
from engine.documents.decoding import decoded
from engine.documents.latex.source import without_comments

MOST_INCLUDES = 500
LARGEST_PROJECT = 25 * 2**20

INCLUDE = re.compile(
    r"\\(?:input|include|subfile)(?![a-zA-Z])\s*(?:\{([^{}]{1,300})\}|([\w./-]{1,300}))"
    r"|\\(?:sub)?import\*?\{([^{}]{0,300})\}\{([^{}]{1,300})\}"
)
_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)(?:\[[^\]]{0,100}\])?\{([^{}]{1,1000})\}")

Find = Callable[[str], bytes | None]
"""Gives a file by its path from the root's folder."""


def is_root(data: bytes) -> bool:
    return re.search(rb"(?m)^[^%\n]{0,200}\\documentclass(?![^\n]{0,200}\{(?:subfiles|standalone)\})", data) is not None


def flattened(name: str, data: bytes, find: Find) -> tuple[bytes, set[str]]:
    """The file with its includes and bibliographies in it, and the paths of those. With none, it is unchanged."""
    project = _Project(find)
    tex = project.with_includes(decoded(data), (name,))
    for listing in _BIBLIOGRAPHY.findall(tex):
        for path in listing.split(","):
            if (bib := project.read(path, ".bib")) is not None:
                tex = f"\\begin{{filecontents}}{{own.bib}}\n{bib}\n\\end{{filecontents}}\n{tex}"
    # A preprint comes with the list that BibTeX made, and without the .bib.
    compiled = None if "{own.bib}" in tex else project.read(posixpath.splitext(name)[0], ".bbl")
    if compiled and "\\bibitem" in compiled:
        tex = _BIBLIOGRAPHY.sub(lambda _: compiled, tex, count=1)
    return tex.encode() if project.used else data, project.used


class _Project:
    def __init__(self, find: Find) -> None:
        self._find, self._count, self._size = find, 0, 0
        self.used: set[str] = set()

    def with_includes(self, tex: str, within: tuple[str, ...]) -> str:
        def included(command: re.Match[str]) -> str:
            path = _normal(posixpath.join(*filter(None, command.groups())), ".tex")
            part = None if path in within or len(within) > 20 else self.read(path, ".tex")
            if part is None:
                return command[0]
            part = (
                part.rpartition("\\begin{document}")[2].partition("\\end{document}")[0]
                if "subfile" in command[0]
                else part
            )
            return self.with_includes(part, (*within, path))

        return INCLUDE.sub(included, without_comments(tex, keep_slips=True))

    def read(self, path: str, suffix: str) -> str | None:
        path = _normal(path, suffix)
        if re.search(r"^/|(?:^|/)[.~]|[:\\|\0]", path):
            return None
        self._count += 1
        data = self._find(path)
        self._size += len(data or b"")
        if self._count > MOST_INCLUDES or self._size > LARGEST_PROJECT:
            raise InputError(f"includes more than the limit of {MOST_INCLUDES} files or {LARGEST_PROJECT >> 20} MB")
        if data is None:
            return None
        self.used.add(path)
        return decoded(data) if data.strip() else ""


def _normal(path: str, suffix: str) -> str:
    path = posixpath.normpath(path.strip().strip('"'))
    return path if path.lower().endswith(suffix) else path + suffix
