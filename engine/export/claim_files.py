"""A record as JSON, and as a table with a row for each claim."""

import json
from collections.abc import Mapping
from importlib.metadata import version

from engine.export.payloads import Payload, plain, to_json
from engine.export.phrases import quoted
from engine.export.tables import Row, csv_of
from engine.signoff.decisions import Signed
from engine.signoff.record import Record
from engine.signoff.standing import Standing

_COLUMNS = (
    "number section claim final_verdict machine_verdict confidence explanation warnings sources source_verdicts "
    "quotation page counter_evidence decision reviewer decided_at stale_because note note_by reviewer_passage "
    "audit_out_of_date draft_sha256 source_sha256"
)


def record_json(record: Record) -> bytes:
    """What `audit --json` prints, with the sign-off and the provenance added."""
    payload, made = to_json(record.report), record.provenance
    for claim, standing in zip(payload["claims"], record.standings, strict=True):
        claim |= {"section": standing.section, "final_verdict": standing.verdict, "review": _review(standing)}
    payload["removed_claims"] = list(map(_line, record.orphans))
    payload["provenance"] = {
        "title": made.title,
        "citeproof": version("citeproof"),
        "audited_at": made.audited_at.isoformat(),
        "out_of_date": made.out_of_date,
        "draft": plain(made.draft_file) | {"version": made.version, "before_changes": plain(made.first_file)},
        "sources": [{"id": work.id, "title": work.title, **(plain(work.file) or {})} for work in made.works],
        "models": record.report.models,
        "settings": made.settings,
    }
    return json.dumps(payload, ensure_ascii=False, indent=2).encode(errors="replace")


def _review(standing: Standing) -> Payload:
    return {
        "status": standing.status,
        "stale_because": standing.stale,
        "decision": _line(standing.ruling) if standing.ruling else None,
        "note": standing.note_text or None,
        "passage": plain(standing.picked),
        "history": list(map(_line, standing.history)),
    }


def _line(line: Signed) -> Payload:
    decision = line.decision
    return {
        "act": decision.act,
        "reviewer": line.reviewer,
        "at": line.made_at.isoformat(),
        "claim": decision.subject.text,
        "machine_verdict": decision.subject.verdict,
        **{name: plain(getattr(decision, name)) for name in ("verdict", "note", "passage", "in_bulk")},
        "undone_by": line.undone_by,
        "undone_at": line.undone_at.isoformat() if line.undone_at else None,
    }


def record_csv(record: Record) -> bytes:
    made, titles = record.provenance, record.titles
    hashes = {work.id: work.file.sha256 for work in made.works if work.file}
    rows: list[Row] = [
        _row(standing, titles)
        | {
            "number": number,
            "audit_out_of_date": made.out_of_date or "",
            "draft_sha256": made.draft_file.sha256,
            "source_sha256": "; ".join(hashes.get(pair.source, "none") for pair in standing.claim.pairs),
        }
        for number, standing in enumerate(record.counted, 1)
    ]
    return csv_of(_COLUMNS.split(), rows)


def _row(standing: Standing, titles: Mapping[str, str]) -> Row:
    claim, ruling = standing.claim, standing.ruling
    evidence = next(iter(claim.evidence), None)
    return {
        "section": standing.section,
        "claim": " ".join(claim.text.split()),
        "final_verdict": standing.verdict,
        "machine_verdict": claim.verdict,
        "confidence": "" if claim.confidence is None else round(claim.confidence, 2),
        "explanation": claim.explanation,
        "warnings": " ".join(claim.warnings),
        "sources": "; ".join(titles.get(pair.source, f"[{pair.source}]") for pair in claim.pairs),
        "source_verdicts": "; ".join(pair.verdict for pair in claim.pairs),
        "quotation": " ".join(evidence.text.split()) if evidence else "",
        "page": (evidence and evidence.page) or "",
        "counter_evidence": " ".join(quoted(passage, titles) for passage in claim.counter_evidence),
        "decision": standing.status,
        "reviewer": ruling.reviewer if ruling else "",
        "decided_at": ruling.made_at.isoformat(timespec="seconds") if ruling else "",
        "stale_because": standing.stale or "",
        "note": standing.note_text,
        "note_by": standing.note.reviewer if standing.note else "",
        "reviewer_passage": quoted(standing.picked, titles) if standing.picked else "",
    }
