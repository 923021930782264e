"""Tying a draft's citation keys to sources. Never by upload order, and never by a guess between two."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath

from engine.audit.report import Tie
from engine.core.document import Document, Reference, Source
from engine.text.author_year import author_year_key
from engine.text.words import folded, length_in_words

_FEWEST_TITLE_WORDS = 3
_FIELD_BREAK = r"[.?!:,;()\[\]\"“”‘’《》*_。]"


def tie_citations(
    draft: Document, sources: Sequence[Source], links: Mapping[str, str], others: Sequence[str] = ()
) -> dict[str, Tie]:
    """A tie for each key that the draft's body cites, in the order of first use, and for the `others`."""
    keys = dict.fromkeys([*(key for sentence in draft.body for key in sentence.citations), *others])
    return {key: _tie(key, [r for r in draft.references if key in r.keys], sources, links) for key in keys}


def _tie(key: str, entries: list[Reference], sources: Sequence[Source], links: Mapping[str, str]) -> Tie:
    entry = entries[0] if entries else None
    listed = entry.text if entry else None
    if linked := [source for source in sources if links.get(key) in (source.id, *source.aliases)]:
        return Tie(key, linked[0].id, "linked by hand", listed)
    if len({other.text for other in entries}) > 1:
        return Tie(key, None, "several entries of the reference list have this key", None)

    tests: list[tuple[str, Callable[[Source], bool]]] = []
    if entry:
        tests += [
            ("same DOI", lambda source: entry.doi is not None and entry.doi == _doi(source)),
            ("the reference names the file", lambda source: _names_file(entry.text, source)),
            ("same title", lambda source: _has_title(entry.text, source)),
        ]
    # From here on the key alone decides, which a different DOI overrules.
    possible = {source.id for source in sources if not (entry and entry.doi and _doi(source) not in (None, entry.doi))}
    tests += [
        ("the source's id", lambda source: source.id in possible and key in (source.id, *source.aliases)),
        ("the source's id", lambda source: source.id in possible and _spelling(key) in _spellings(source)),
        ("same author and year", lambda source: source.id in possible and author_year_of(source) == key),
    ]
    for how, test in tests:
        match [source.id for source in sources if test(source)]:
            case [only]:
                return Tie(key, only, how, listed)
            case [_, _, *_] as several:
                return Tie(key, None, f"it could mean {' or '.join(several)}", listed)
    return Tie(key, None, "no source matches its reference" if entry else "no source or reference matches it", listed)


def _doi(source: Source) -> str | None:
    return source.document.doi if source.document else None


def author_year_of(source: Source) -> str | None:
    document = source.document
    if not (document and document.authors and document.year):
        return None
    return author_year_key(document.authors[0], str(document.year))


def _spelling(name: str) -> str:
    """ "Kim_2019" and "kim2019" are one name, but "1-2" and "12" are not."""
    return re.sub(r"(?<!\d)[\W_]+|[\W_]+(?!\d)", "", folded(name))


def _spellings(source: Source) -> set[str]:
    return {_spelling(name) for name in (source.id, *source.aliases)}


def _names_file(entry: str, source: Source) -> bool:
    """The entry is the file's name, or ends in it in brackets, as those of a cited draft do."""
    entry = entry.rstrip(". ")
    return any(
        name in (entry, entry.removesuffix(PurePosixPath(entry).suffix))
        or (entry.endswith(f" ({name})") and not re.fullmatch(r"(?:19|20)\d\d", name))
        for name in (source.id, *source.aliases)
    )


def _has_title(entry: str, source: Source) -> bool:
    """The title must be a whole field of the entry: "Sleep and memory" is not "Sleep and memory in rats"."""
    title = source.document.title if source.document else source.id
    if length_in_words(title) < _FEWEST_TITLE_WORDS:
        return False
    letters = r"[\W_]*".join(re.findall(r"[^\W_]", folded(title)))
    return bool(letters and re.search(rf"(?:^|{_FIELD_BREAK}|\d)\s*{letters}\s*(?:{_FIELD_BREAK}|$)", folded(entry)))
