"""A council's run as spreadsheets, and as a draft for Review."""

from collections.abc import Sequence

from engine.core.document import Sentence, Source
from engine.council.run import Answer, Run, Status
from engine.council.statements import statement_of
from engine.export.tables import Row, csv_of
from engine.text.markers import find_markers, without_markers
from engine.text.words import is_chinese
from engine.writing.retelling import as_text, cited
from engine.writing.review import with_references

_ANSWER_COLUMNS = ("answer", "status", "votes", "found_in_round", "other_wordings", "library", "sources", "quote")
_ROUND_COLUMNS = (
    *("round", "model", "direction", "returned", "new", "repeats", "effective", "weight"),
    *("completeness", "feasibility", "tokens", "dollars", "error", "prompt", "reply"),
)


def answers_csv(run: Run) -> bytes:
    """A row for each answer, with a column for each model."""
    voters = {f"vote of {model}": model for model in run.plan.models}

    def row(answer: Answer) -> Row:
        claim = answer.claim
        return {
            "answer": answer.text,
            "status": run.status(answer).value,
            "votes": len(answer.votes),
            "found_in_round": answer.votes[answer.finder],
            "other_wordings": "; ".join(answer.other_wordings),
            "library": claim.verdict.value if claim else "",
            "sources": "; ".join(claim.citations) if claim else "",
            "quote": claim.evidence[0].text if claim and claim.evidence else "",
            **{
                column: "yes" if model in answer.votes else "no" if model in answer.refusals else ""
                for column, model in voters.items()
            },
        }

    return csv_of((*_ANSWER_COLUMNS, *voters), [row(answer) for answer in run.ranked()])


def rounds_csv(run: Run) -> bytes:
    rows: list[Row] = [
        {
            "round": number,
            "model": round.draw.model,
            "direction": round.draw.direction.value,
            **{name: getattr(round, name) for name in ("returned", "new", "repeats", "effective", "weight")},
            **{name: getattr(round.standing, name) for name in ("completeness", "feasibility")},
            **{name: getattr(round.call, name) for name in ("tokens", "dollars", "prompt", "reply")},
            "error": round.call.error or "",
        }
        for number, round in enumerate(run.rounds, 1)
    ]
    return csv_of(_ROUND_COLUMNS, rows)


def council_draft(run: Run, sources: Sequence[Source]) -> str:
    """A sentence for each answer, citing those of its sources that are among these."""
    question, by_id, numbers = run.plan.question, {source.id: source for source in sources}, dict[str, int]()

    def paragraph(answer: Answer) -> str:
        wording = _inert(statement_of(question, answer.text))
        names = [name for name in (answer.claim.citations if answer.claim else ()) if name in by_id]
        keys = sorted(numbers.setdefault(name, len(numbers) + 1) for name in names)
        return cited(wording, f"[{', '.join(map(str, keys))}]") if keys else wording

    blocks = [f"# {_inert(question)}"]
    headings = ("已核实", "未核实") if is_chinese(question) else ("Verified by the council", "Not verified")
    for heading, is_verified in zip(headings, (True, False), strict=True):
        if answers := [answer for answer in run.ranked() if (run.status(answer) is Status.VERIFIED) == is_verified]:
            blocks += [f"## {heading}", *map(paragraph, answers)]
    return with_references("\n\n".join(blocks), numbers, by_id)


def _inert(wording: str) -> str:
    """A model's words must not cite a source, or open a heading, a quotation or a block of code."""
    plain = without_markers(Sentence(wording, 0, len(wording), markers=tuple(find_markers(wording, ()))))
    return as_text(plain.lstrip("#>|`~ "))
