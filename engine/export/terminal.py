"""Results as plain text for a terminal."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from engine.audit.report import Claim, Report, Verdict
from engine.core.document import Document, Passage
from engine.council.run import Run
from engine.council.stopping import ending_in_words
from engine.evidence.graph import Graph
from engine.writing.repair import RepairedDraft

_NAMED_REFERENCES = 10
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a file must not be able to move the cursor or recolour the terminal."""
    return _CONTROL.sub("", text)


def document_text(document: Document) -> str:
    lines = [document.title, *(f"Warning: {warning}" for warning in document.warnings)]
    for (_, role), group in groupby(document.sentences, key=lambda sentence: (sentence.paragraph, sentence.role)):
        sentences = list(group)
        page = f", p. {sentences[0].page}" if sentences[0].page else ""
        lines += ["", f"({role}{page})", *(_one_line(sentence.text) for sentence in sentences)]
    return "\n".join(lines)


def claim_text(claim: Claim) -> str:
    return "" if claim.verdict is Verdict.NOT_A_CLAIM else "".join(f"{line}\n" for line in _claim(claim))


def closing_text(report: Report) -> str:
    """What follows the claims."""
    lines = []
    if unused := report.never_cited:
        keys = ", ".join(tie.key or _one_line(tie.reference or "")[:40] for tie in unused[:_NAMED_REFERENCES])
        lines.append(f"References never cited ({len(unused)}): {keys}{', ...' * (len(unused) > _NAMED_REFERENCES)}")
    return "\n".join([*lines, summary(report)])


def repairs_text(repaired: RepairedDraft) -> str:
    lines = []
    for repair in repaired.repairs:
        lines += [f"{'PROPOSED, NOT APPLIED' if repair.deletes else 'REPAIRED'}: {repair.explanation}"]
        lines += [f"    - {_one_line(repair.before)}", f"    + {_one_line(repair.after) or '(delete it)'}"]
    return "\n".join([*lines, summary(repaired)])


def summary(report: Report) -> str:
    counts = Counter(claim.verdict for claim in report.claims)
    listed = ", ".join(f"{counts[verdict]} {_name(verdict)}" for verdict in Verdict if counts[verdict])
    return listed or "The draft has no sentences to audit."


def graph_text(graph: Graph) -> str:
    lines = [
        f"{graph.names[edge.key.head]} -> {graph.names[edge.key.tail]}: {_name(edge.key.label)}, "
        f"n = {edge.documents}, consensus {edge.consensus:.2f} ({', '.join(edge.sources)})"
        for edge in sorted(graph.edges, key=lambda edge: -edge.documents)
    ]
    if not lines:
        return "The graph is empty: no sentence of these sources was found to relate one event to another."
    return "\n".join([*lines, "", f"Edges: {len(lines)}. Disputes: {len(graph.disputes())}."])


def council_text(run: Run) -> str:
    lines = []
    for answer in run.ranked():
        lines.append(f"{run.status(answer).upper()}: {answer.text} ({len(answer.votes)} of {len(run.plan.models)})")
        if claim := answer.claim:
            lines.append(
                f"    Library: {_name(claim.verdict)}. {' '.join(map(_quotation, claim.evidence[:1]))}".rstrip()
            )
    standing = run.standing
    return "\n".join(
        [
            *lines,
            "",
            f"{len(run.verified)} of {len(run.answers)} answers verified in {len(run.rounds)} rounds; "
            f"an estimated {standing.unseen:.0f} unseen.",
            f"Completeness {standing.completeness:.2f}, feasibility {standing.feasibility:.2f}. {ending_in_words(run)}",
        ]
    )


def _claim(claim: Claim) -> Iterator[str]:
    yield f"{_name(claim.verdict).upper()}: {_one_line(claim.text)}"
    yield f"    {claim.explanation}"
    yield from (f"    {_quotation(passage)}" for passage in claim.evidence[:1])
    if claim.deciding and claim.deciding.softened:
        yield f"    As the source allows: {claim.deciding.softened}"
    if claim.better_citation:
        yield f"    Better citation: {_quotation(claim.better_citation)}"
    yield from (f"    Warning: {warning}" for warning in claim.warnings)
    yield ""


def _quotation(passage: Passage) -> str:
    return f"{passage.source}{f', p. {passage.page}' if passage.page else ''}: “{_one_line(passage.text)}”"


def _name(code: str) -> str:
    return code.replace("_", " ")


def _one_line(text: str) -> str:
    return " ".join(text.split())
