"""Numbers with their units, as a sentence gives them."""

import math
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from engine.core.lexicons import lexicon

_ABOUT = 0.1
_DIGITS = r"\d{1,3}(?:[, \u2009\u202f]\d{3})+(?!\d)(?:\.\d+)?|\d{1,15}(?:[.·]\d{1,15})?"
_NO_QUANTITY = re.compile(
    r"(?:\b(?:type|phase|stage|grade|class|group|fig\.?|figure|table|section|chapter|covid|no\.)|第|图|表) ?$", re.I
)
_RANGE = re.compile(r" ?(?:-|–|—|to|and|or|~|至|到) ?")


@dataclass(frozen=True, slots=True)
class Quantity:
    """`start` and `end` span it with its unit. `value` is in its kind's first unit; a bare number's kind is ""."""

    start: int
    end: int
    written: float
    size: float
    kind: str
    precision: float
    """Half a unit of the last digit written."""
    bound: str | None = None

    @property
    def value(self) -> float:
        return self.written * self.size

    def admits(self, other: "Quantity") -> bool:
        """Whether this is a fair retelling of the other: the same, rounded, or a true bound that is close."""
        if self.kind and other.kind and self.kind != other.kind:
            return False
        mine, theirs = (self.value, other.value) if self.kind == other.kind else (self.written, other.written)
        slack = self.precision * (self.size if self.kind == other.kind else 1)
        if self.kind == "year":
            return mine == theirs
        if self.bound == "above" and mine <= theirs <= 2 * mine:
            return True
        if self.bound == "below" and mine / 2 <= theirs <= mine:
            return True
        if self.bound == "about":
            slack = max(slack, _ABOUT * mine)
        return abs(mine - theirs) <= slack or math.isclose(
            mine, theirs, rel_tol=1e-6 if self.size == other.size else 0.02
        )


@cache
def _pattern() -> re.Pattern[str]:
    words = lexicon("quantities")
    bounds = "|".join(f"(?P<{bound}>{words[bound]})" for bound in ("about", "above", "below"))
    numerals = "|".join(sorted(words["numerals"], key=len, reverse=True))
    fractions = "|".join(fraction.replace(" ", "[ -]") for fraction in words["fractions"])
    units = "|".join(sorted((p for kind in words["units"].values() for p in kind), key=lambda p: "percentage" not in p))
    # A digit that touches letters is part of a name: CD44, IL-6, H9N2, 5-HT.
    return re.compile(
        rf"(?:(?<![a-z])(?:{bounds}) ?)?[$€£¥]?(?<![a-zα-ω\d.])(?<![a-zα-ω][-‐–])"
        rf"(?P<all>(?P<fraction>{fractions})(?![a-z-])|"
        rf"(?:(?P<digits>{_DIGITS})|(?P<numeral>{numerals})(?:(?<=ty)-(?P<ones>one|{numerals}))?)"
        rf"(?P<more>多|余)?(?: ?(?P<scale>{'|'.join(words['scales'])}))?"
        rf"(?:[ -]?(?P<unit>{units})(?![a-z])|(?![a-z\d]|[-‐](?-i:[A-Z])|[.·]\d)))",
        re.I,
    )


@lru_cache(maxsize=50_000)
def quantities(text: str) -> tuple[Quantity, ...]:
    # Each replacement is one character for one, so that offsets hold.
    text = text.translate(str.maketrans("µ％０１２３４５６７８９\u00a0", "μ%0123456789 "))
    found: list[Quantity] = []
    for match in reversed(list(_pattern().finditer(text))):
        is_a_label = match["unit"] != "%" and _NO_QUANTITY.search(text[max(0, match.start() - 10) : match.start()])
        if is_a_label or text.startswith("型", match.end()):
            continue
        quantity = _read(match)
        if found and not quantity.kind and _RANGE.fullmatch(text, quantity.end, found[-1].start):
            # In "10 to 20 mg" the unit belongs to both.
            quantity = replace(quantity, size=found[-1].size, kind=found[-1].kind)
        found.append(quantity)
    return tuple(reversed(found))


def _read(match: re.Match[str]) -> Quantity:
    words = lexicon("quantities")
    bound = next((name for name in ("about", "above", "below") if match[name]), "above" if match["more"] else None)
    start, end = match.span("all")
    if match["fraction"]:
        share = words["fractions"][match["fraction"].lower().replace("-", " ")]
        return Quantity(start, end, share, 1, "percent", _ABOUT * share, bound)
    if match["digits"]:
        digits = re.sub(r"[,\s]", "", match["digits"]).replace("·", ".")
        number, precision = float(digits), 0.5 * 10 ** -len(digits.partition(".")[2])
    else:
        number = words["numerals"][match["numeral"].lower()]
        number, precision = number + (words["numerals"].get(match["ones"].lower(), 1) if match["ones"] else 0), 0.5
    if re.fullmatch(r"(?:1[5-9]|20)\d\d年?", match["all"]) and not bound:
        return Quantity(start, end, number, 1, "year", 0)
    scale = words["scales"].get((match["scale"] or "").lower(), 1)
    kind, size = _unit(match["unit"].lower()) if match["unit"] else ("", 1.0)
    return Quantity(start, end, number * scale, size, kind, precision * scale, bound)


@cache
def _unit(unit: str) -> tuple[str, float]:
    kinds = lexicon("quantities")["units"]
    return next(
        (kind, size) for kind in kinds for pattern, size in kinds[kind].items() if re.fullmatch(pattern, unit, re.I)
    )
