"""A record as one HTML file. It has no script and loads nothing, and its policy forbids both."""

from collections import deque
from collections.abc import Iterator, Mapping
from importlib.metadata import version

from engine.audit.report import Verdict
from engine.core.document import Passage, Role
from engine.core.paths import ASSETS
from engine.documents.paragraphs import paragraphs_of
from engine.export import overview_html, phrases
from engine.export.looks import LOOKS, in_words
from engine.export.markup import Html, emphasised, muted, tag
from engine.export.overview_html import verdict_word
from engine.signoff.overview import headline, overview_of
from engine.signoff.queue import queue_of
from engine.signoff.record import Record
from engine.signoff.standing import Standing, Status
from engine.text.emphasis import Emphasis
from engine.text.words import is_chinese

_HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
"""


def report_html(record: Record) -> bytes:
    overview, numbers = overview_of(record), {s.claim.start: n for n, s in enumerate(record.counted, 1)}
    emphasis = Emphasis(record.draft.text)
    in_order = sorted(queue_of(record.standings), key=lambda standing: list(Verdict).index(standing.verdict))
    body = [
        _heading(record),
        overview_html.figures(overview),
        *overview_html.tallies(overview),
        *(overview_html.undecided(overview) if phrases.reviewers(record) else ()),
        tag("h2", "cp-new-page", "The draft"),
        muted("Each claim is followed by its number and its final verdict. A tick means that a person has decided it."),
        tag("article", "", *_draft(record, numbers, emphasis), lang="zh" * is_chinese(record.draft.text)),
        tag("h2", "cp-new-page", "Each claim, worst first"),
        *(_finding(standing, numbers[standing.claim.start], record, emphasis) for standing in in_order),
        *overview_html.removed_claims(record),
        *_log(record, numbers),
        *_provenance(record),
    ]
    sheets = (ASSETS / "styles" / "overview.css", ASSETS / "report.css")
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    style += "".join(f'[data-verdict="{verdict}"]{{--tone:{look.light}}}' for verdict, look in LOOKS.items())
    title = tag("title", "", f"{record.provenance.title} · Citeproof report")
    page = f"{_HEAD}{title}<style>{style}</style></head>{tag('body', 'cp-overview', *body)}</html>"
    return page.encode(errors="replace")


def _heading(record: Record) -> Html:
    made, reviewers = record.provenance, phrases.reviewers(record)
    about = [made.draft_file.name or "Pasted text", f"version {made.version}" if made.version else ""]
    signed = f"Reviewed by {', '.join(reviewers)}" if reviewers else "No person has reviewed these verdicts"
    return tag(
        "header",
        "",
        muted("Citation audit"),
        tag("h1", "", made.title),
        tag("p", "cp-lead", f"{headline(s.verdict for s in record.counted)}. {signed}: {phrases.progress(record)}."),
        muted(" · ".join([*filter(None, about), f"audited {phrases.moment(made.audited_at)}"])),
        *(tag("p", "cp-alert", warning) for warning in (made.out_of_date, *record.report.warnings) if warning),
    )


def _draft(record: Record, numbers: Mapping[int, int], emphasis: Emphasis) -> Iterator[Html]:
    waiting = deque(record.counted)
    for block in paragraphs_of(record.draft):
        parts: list[str] = []
        cursor = block.start
        while waiting and waiting[0].claim.start < block.end:
            standing = waiting.popleft()
            claim, number = standing.claim, numbers[standing.claim.start]
            label = f"{number} {LOOKS[standing.verdict].label}" + " ✓" * standing.status.is_settled
            words = tag("span", "", *emphasised(emphasis, claim.start, claim.end))
            marked = tag(
                "span", "cp-marked", words, tag("a", "", label, href=f"#claim-{number}"), data_verdict=standing.verdict
            )
            parts += [*emphasised(emphasis, cursor, claim.start), marked]
            cursor = claim.end
        name = "h3" if block.role is Role.HEADING else "p"
        yield tag(name, f"cp-{block.role}", *parts, *emphasised(emphasis, cursor, block.end))


def _finding(standing: Standing, number: int, record: Record, emphasis: Emphasis) -> Html:
    claim, titles = standing.claim, record.titles
    confident = record.provenance.settings["audit"]["confident"]
    sureness = (
        None if claim.confidence is None else tag("span", "cp-muted", f" ({in_words(claim.confidence, confident)})")
    )

    def quotation(passage: Passage, *lead: str) -> Html:
        caption = tag("figcaption", "", *lead, " · ", phrases.place(passage, titles))
        return tag("figure", "", caption, tag("blockquote", "", passage.text))

    own = (
        quotation(pair.evidence[0], verdict_word(pair.verdict))
        if pair.evidence
        else muted(verdict_word(pair.verdict), f" · {pair.explanation}")
        for pair in claim.pairs
        if pair.evidence or len(claim.pairs) > 1
    )
    status = tag("span", "cp-status", standing.status.capitalize(), data_status=standing.status)
    said = (line for line in (standing.ruling, standing.note) if line)
    return tag(
        "section",
        "cp-finding",
        tag(
            "div",
            "cp-finding-head",
            tag("b", "", str(number)),
            verdict_word(standing.verdict),
            status,
            muted(standing.section),
        ),
        tag("p", "cp-wording", *emphasised(emphasis, claim.start, claim.end)),
        tag("p", "", tag("b", "", "Citeproof: "), f"{LOOKS[claim.verdict].label}. {claim.explanation}", sureness),
        *map(muted, claim.warnings),
        *(
            tag(
                "p",
                "",
                tag("b", "", f"{line.reviewer}: "),
                phrases.deed(line),
                tag("span", "cp-muted", f" ({phrases.moment(line.made_at)})"),
            )
            for line in said
        ),
        tag("p", "cp-alert", phrases.staleness(standing)) if standing.status is Status.STALE else None,
        quotation(standing.picked, f"Chosen by {standing.pick.reviewer}")
        if standing.pick and standing.picked
        else None,
        *own,
        *(quotation(passage, "Counter-evidence") for passage in claim.counter_evidence),
        quotation(claim.better_citation, "A better citation") if claim.better_citation else None,
        id=f"claim-{number}",
        data_verdict=standing.verdict,
    )


def _rows(*rows: tuple[str, ...]) -> Html:
    return tag(
        "table", "cp-facts", tag("tbody", "", *(tag("tr", "", *(tag("td", "", c) for c in row)) for row in rows))
    )


def _log(record: Record, numbers: Mapping[int, int]) -> list[Html]:
    claims = {line.id: f"Claim {numbers[s.claim.start]}" for s in record.counted for line in s.history}
    rows = [
        (claims.get(line.id, line.decision.subject.text), phrases.deed(line), phrases.signature(line))
        for line in record.log
    ]
    return [tag("h2", "", "Log of decisions"), _rows(*rows)] if rows else []


def _provenance(record: Record) -> list[Html]:
    made = record.provenance
    return [
        tag("h2", "", "What this report was made from"),
        muted(f"Exported by Citeproof {version('citeproof')}."),
        tag("h3", "", "Files, with their SHA-256"),
        _rows(*((name, tag("code", "", sha256)) for name, sha256 in made.files)),
        tag("h3", "", "Models that ran, with their revisions" * bool(record.report.models)),
        _rows(*((name, tag("code", "", revision)) for name, revision in record.report.models.items())),
        tag("h3", "", "Settings"),
        _rows(*phrases.settings_by_section(made.settings).items()),
    ]
