"""Words in quotation marks must be found verbatim in the source."""

import re
from collections.abc import Sequence

from engine.text.words import is_chinese, length_in_words, literal_units

_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|「([^「」]+)」|(?<!\w)‘([^‘]+?)’(?!\w)|(?<!\w)\'([^\']+)\'(?!\w)')
_OMISSION = re.compile(r"\[[^\]]*\]|\. ?\. ?\.|…+")
# One or two words in quotation marks are usually a term, or irony.
_FEWEST_WORDS = 3


def misquoted(claim: str, source: Sequence[str]) -> str | None:
    """The first quotation that the source's sentences do not have. Case, punctuation and marked omissions are free."""
    quotations = [match[match.lastindex or 0] for match in _QUOTED.finditer(claim)]
    for quotation in quotations:
        # A translated quotation cannot be verbatim.
        sentences = [sentence for sentence in source if is_chinese(sentence) == is_chinese(quotation)]
        if sentences and length_in_words(quotation) >= _FEWEST_WORDS:
            rest = f" {' '.join(unit for sentence in sentences for unit in literal_units(sentence))} "
            for part in filter(None, map(literal_units, _OMISSION.split(quotation))):
                _, found, after = rest.partition(f" {' '.join(part)} ")
                if not found:
                    return quotation
                rest = f" {after}"
    return None
