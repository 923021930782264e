"""The words for decisions and provenance, the same on the page and in every export."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from importlib.metadata import version
from typing import Any

from engine.core.document import Passage
from engine.export.looks import LOOKS
from engine.export.markup import when
from engine.signoff.decisions import Act, Signed
from engine.signoff.overview import headline
from engine.signoff.record import Record
from engine.signoff.standing import Standing, Status


def moment(time: datetime) -> str:
    """With its zone, since a report is read elsewhere."""
    offset = time.astimezone().strftime("%z")
    return f"{when(time)} UTC" + f"{offset[:3]}:{offset[3:]}" * (offset != "+0000")


def place(passage: Passage, titles: Mapping[str, str]) -> str:
    return titles.get(passage.source, passage.source) + (f", page {passage.page}" if passage.page else "")


def quoted(passage: Passage, titles: Mapping[str, str]) -> str:
    return f"“{' '.join(passage.text.split())}” ({place(passage, titles)})"


def deed(line: Signed) -> str:
    """What was done, without who and when."""
    decision = line.decision
    seen = LOOKS[decision.subject.verdict].label
    if decision.passage:
        return f"Chose as evidence {quoted(decision.passage, {})}"
    if decision.verdict:
        return f"Overruled from {seen} to {LOOKS[decision.verdict].label}"
    return {
        Act.CONFIRMED: f"Confirmed as {seen}" + " with all confident passes" * decision.in_bulk,
        Act.NOTED: f"Noted: {decision.note}" if decision.note else "Removed the note",
    }.get(decision.act, decision.act.capitalize())


def signature(line: Signed) -> str:
    undone = f"; undone by {line.undone_by}, {moment(line.undone_at)}" if line.undone_at else ""
    return f"{line.reviewer}, {moment(line.made_at)}{undone}"


def staleness(standing: Standing) -> str:
    then = standing.ruling.decision.subject if standing.ruling else standing.subject
    wording = f" It read: “{' '.join(then.text.split())}”" * (then.text != standing.subject.text)
    return f"Stale: {standing.stale} since this was decided.{wording}"


def by_reviewer(standing: Standing) -> dict[str, list[str]]:
    """What each person has said that still stands, or is stale."""
    said: dict[str, list[str]] = {}
    for line in standing.latest:
        stale = [staleness(standing)] if standing.stale and line is standing.ruling else []
        said.setdefault(line.reviewer, []).extend([f"{deed(line)} ({moment(line.made_at)})", *stale])
    return said


def progress(record: Record) -> str:
    counts = Counter(standing.status for standing in record.counted)
    settled = sum(count for status, count in counts.items() if status.is_settled)
    others = (f"{counts[status]:,} {status}" for status in (Status.DEFERRED, Status.STALE) if counts[status])
    return " · ".join([f"{settled:,} of {counts.total():,} decided", *others])


def reviewers(record: Record) -> list[str]:
    return list(dict.fromkeys(s.ruling.reviewer for s in record.standings if s.ruling and not s.stale))


def summary(record: Record) -> Iterator[str]:
    yield f"{headline(standing.verdict for standing in record.counted)}. {progress(record)}."
    yield from filter(None, [record.provenance.out_of_date, *record.report.warnings])


def settings_by_section(settings: Mapping[str, Any]) -> dict[str, str]:
    def listed(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
        for name, value in values.items():
            yield from listed(value, f"{prefix}{name}.") if isinstance(value, dict) else [f"{prefix}{name} = {value}"]

    return {section: "; ".join(listed(values)) for section, values in settings.items()}


def provenance_lines(record: Record) -> Iterator[str]:
    made = record.provenance
    yield f"Audited {moment(made.audited_at)}. Exported by Citeproof {version('citeproof')}."
    yield from (f"{name}, SHA-256 {sha256}" for name, sha256 in made.files)
    yield from (f"Model {name} {revision}".strip() for name, revision in record.report.models.items())
    yield from (f"Settings, {section}: {values}" for section, values in settings_by_section(made.settings).items())
