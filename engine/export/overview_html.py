"""The overview as HTML, for the Review page and the report. Its style is assets/styles/overview.css."""

from collections.abc import Sequence

from engine.audit.report import Verdict
from engine.export import phrases
from engine.export.looks import LOOKS
from engine.export.markup import Html, counted, muted, tag
from engine.signoff.overview import Overview, Tally
from engine.signoff.record import Record
from engine.signoff.standing import Standing
from engine.text.emphasis import Emphasis


def verdict_word(verdict: Verdict) -> Html:
    return tag("span", "cp-verdict-word", LOOKS[verdict].label, data_verdict=verdict)


def figures(overview: Overview) -> Html:
    verdicts, total = overview.whole.verdicts, overview.whole.verdicts.total()
    passing = sum(count for verdict, count in verdicts.items() if verdict.passes)
    unchecked = verdicts[Verdict.UNCHECKED]
    shown = {
        "pass": passing,
        "fail": total - passing - unchecked - verdicts[Verdict.NOT_A_CLAIM],
        "could not be checked": unchecked,
        "decided by a person": total - overview.whole.open,
        "still undecided": overview.whole.open,
    }
    return tag("div", "cp-totals", *(tag("div", "", tag("b", "", f"{n:,}"), label) for label, n in shown.items()))


def tallies(overview: Overview) -> list[Html]:
    columns = [v for v in Verdict if any(tally.verdicts[v] for tally in (overview.whole, *overview.sources))]
    unread = (tag("li", "", work.title, " (could not be read)" * (not work.digest)) for work in overview.never_cited)
    return [
        tag("h2", "", "By section"),
        _table("Section", overview.sections, columns),
        tag("h2", "", "By source"),
        muted("Each citation's own verdict. A claim that cites two sources counts under both."),
        _table("Source", overview.sources, columns),
        tag("h2", "", "Sources never cited"),
        tag("ul", "", *unread) if overview.never_cited else muted("None: the draft cites every source."),
    ]


def claim_list(standings: Sequence[Standing]) -> Html:
    rows = (
        tag(
            "tr",
            "",
            tag("td", "", verdict_word(standing.verdict)),
            tag("td", "cp-wording", Emphasis(standing.claim.text).plain()),
            tag("td", "cp-status", standing.status.capitalize(), data_status=standing.status),
        )
        for standing in standings
    )
    return tag("table", "cp-claim-list", tag("tbody", "", *rows))


def undecided(overview: Overview) -> list[Html]:
    rest = claim_list(overview.open) if overview.open else muted("Nothing: a person has decided every claim.")
    return [tag("h2", "", "Still undecided"), rest]


def removed_claims(record: Record) -> list[Html]:
    lines = [line for line in record.orphans if line.decision.act.is_ruling and not line.undone_at]
    newest = {line.decision.subject.wording: line for line in lines}.values()
    items = [
        tag("li", "", line.decision.subject.text, muted(f"{phrases.deed(line)} · {phrases.signature(line)}"))
        for line in newest
    ]
    lead = f"{counted(len(items), 'decided claim')} left the draft, or changed past recognition. None counts above."
    return [tag("h2", "", "No longer in the draft"), muted(lead), tag("ul", "", *items)] if items else []


def _table(title: str, rows: Sequence[Tally], columns: Sequence[Verdict]) -> Html:
    if not rows:
        return muted("There is nothing to count.")

    def count(number: int) -> Html:
        return tag("td", "", f"{number:,}" if number else "")

    most = max(row.verdicts.total() for row in rows)

    def line(row: Tally) -> Html:
        shares = (
            tag("span", "", data_verdict=v, style=f"width:{row.verdicts[v] / most:.1%}")
            for v in columns
            if row.verdicts[v]
        )
        name = tag("th", "", row.name or "Before any heading", tag("div", "cp-bar", *shares), scope="row")
        return tag("tr", "", name, *(count(row.verdicts[verdict]) for verdict in columns), count(row.open))

    heads = (tag("th", "", head, scope="col") for head in (title, *map(verdict_word, columns), "Undecided"))
    return tag("table", "cp-tally", tag("thead", "", tag("tr", "", *heads)), tag("tbody", "", *map(line, rows)))
