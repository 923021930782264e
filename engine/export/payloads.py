"""Results as JSON values. Scripts rely on these names: add to them, but never rename one."""

from dataclasses import fields, is_dataclass
from typing import Any

from engine.audit.report import CitedDraft, Claim, Report
from engine.core.document import Document, Passage, Source
from engine.council.run import Run
from engine.evidence.graph import Edge, Graph
from engine.evidence.relation import Relation
from engine.export.council_payload import council_body
from engine.writing.proposal import Proposal
from engine.writing.repair import RepairedDraft
from engine.writing.trace import Review, Section

SCHEMA_VERSION = 1

Payload = dict[str, Any]


def to_json(result: Document | CitedDraft | Report | Graph | Run) -> Payload:
    """What the command prints for this result under `--json`."""
    match result:
        case Document():
            body = {name: getattr(result, name) for name in ("title", "doi", "warnings", "text", "references")}
            body["sentences"] = [
                {name: getattr(sentence, name) for name in ("text", "start", "end", "page", "role", "citations")}
                for sentence in result.sentences
            ]
        case CitedDraft():
            body = {"text": result.text, "claims": result.claims, "links": result.links}
        case Report():
            body = {"text": result.text, "claims": [_claim(claim) for claim in result.claims]}
            body["ties"] = [plain(tie) | {"state": tie.state} for tie in result.ties]
            body["never_cited"] = [
                {n: getattr(tie, n) for n in ("key", "reference", "listing")} for tie in result.never_cited
            ]
            body |= {"warnings": result.warnings, **_history(result)}
        case Graph():
            disputed = {edge.key for edges in result.disputes() for edge in edges}
            body = {
                "relations": [_relation(relation, result) for relation in result.relations],
                "edges": [_edge(edge, result) | {"disputed": edge.key in disputed} for edge in result.edges],
            }
        case Run():
            body = council_body(result)
    return {"schema_version": SCHEMA_VERSION, **plain(body)}


def _claim(claim: Claim) -> Payload:
    own = {field.name: getattr(claim, field.name) for field in fields(claim) if field.name != "deciding"}
    return own | {name: getattr(claim.deciding, name, None) for name in ("basis", "edge", "consensus", "softened")}


def _history(report: Report) -> Payload:
    """How a repaired or written text came about."""
    if isinstance(report, RepairedDraft):
        repairs = [_change(repair) | {"applied": not repair.deletes} for repair in report.repairs]
        return {"repairs": repairs, "found": list(map(_found, report.found))}
    if isinstance(report, Review):
        return {"sections": list(map(_section, report.sections)), "found": list(map(_found, report.found))}
    return {}


def _change(proposal: Proposal) -> Payload:
    names = ("start", "end", "before", "after", "remedies", "verdict", "explanation", "evidence", "searches")
    return {name: getattr(proposal, name) for name in names}


def _found(source: Source) -> Payload:
    return {"id": source.id, **{name: getattr(source.document, name) for name in ("title", "doi", "text")}}


def _section(section: Section) -> Payload:
    names = (
        "round",
        "author",
        "text",
        "perplexity",
        "fluency",
        "claim_score",
        "composite",
        "allowance",
        "too_thin",
        "stripped",
        "parent",
    )
    candidates = [
        {name: getattr(candidate, name) for name in names}
        | {"verdicts": [claim.verdict for claim in candidate.claims], "changes": list(map(_change, candidate.changes))}
        for candidate in section.candidates
    ]
    links = {citation.key: citation.source for citation in section.citations}
    return {
        "heading": section.plan.heading,
        "links": links,
        "candidates": candidates,
        "chosen": section.chosen,
        "notes": section.notes,
    }


def _relation(relation: Relation, graph: Graph) -> Payload:
    finding, stance = relation.finding, relation.finding.stance
    return {
        "head": graph.names[finding.head.key],
        "tail": graph.names[finding.tail.key],
        **{name: getattr(stance, name) for name in ("label", "commitment", "polarity", "cues")},
        **plain(relation.passage),
        "settings": finding.settings,
        "quantities": finding.quantities,
        "second_hand": relation.second_hand,
    }


def _edge(edge: Edge, graph: Graph) -> Payload:
    return {
        "key": edge.key,
        "head": graph.names[edge.key.head],
        "tail": graph.names[edge.key.tail],
        "label": edge.key.label,
        **{name: getattr(edge, name) for name in ("documents", "consensus", "agreement", "sources")},
    }


def plain(value: Any) -> Any:
    match value:
        case Passage():
            return {
                "source": value.source,
                "page": value.page,
                "quote": value.text,
                "start": value.start,
                "end": value.end,
            }
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
        case float():
            return round(value, 4)
    return plain({f.name: getattr(value, f.name) for f in fields(value)}) if is_dataclass(value) else value
