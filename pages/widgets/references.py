"""The draft's references, the file that each is tied to, and the user's corrections."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from engine.audit.report import Listing, Tie
from engine.audit.ties import NO_SOURCE
from engine.workspace import tasks
from engine.workspace.drafts import Draft
from engine.workspace.projects import Project
from pages.widgets.desk.state import Desk
from pages.widgets.frame import empty_state
from pages.widgets.jobs import busy, start
from pages.widgets.markup import Html, counted, icon, muted, notice, shorten, show, tag
from pages.widgets.saving import saving

VIEW = "References"

_PAGE_SIZE = 25
_NEVER_CITED = "never_cited"
# What needs the user comes first.
_STATES = {
    "ambiguous": ("Which file?", "help", "warning"),
    "no_reference": ("No reference", "link_off", "error"),
    "no_file": ("No file", "draft", "warning"),
    "tied": ("Tied", "link", "good"),
    _NEVER_CITED: ("Never cited", "remove", "info"),
    "remark": ("Remark", "notes", "info"),
}
_LISTINGS: dict[Listing, tuple[str, str, str]] = {
    "retracted": ("Retracted", "report", "error"),
    "other_work": ("DOI of another work", "report", "error"),
    "not_found": ("Not in OpenAlex", "search_off", "warning"),
    "unknown": ("OpenAlex: unknown", "help", "info"),
    "found": ("In OpenAlex", "check", "good"),
}


def untied_notice(ties: Sequence[Tie]) -> None:
    if untied := sum(tie.state not in ("tied", "remark") for tie in ties):
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(f"{counted(untied, 'citation')} could not be tied to a source. Which source is meant?", "warning")
            st.button("Tie them", on_click=st.session_state.update, kwargs={"view": VIEW})


def references_view(desk: Desk, draft: Draft) -> None:
    cited, unused = desk.references
    rows = [(str(tie.state), tie) for tie in cited] + [(_NEVER_CITED, tie) for tie in unused]
    if not rows:
        empty_state("format_quote", "No references", "This draft has no citations and no reference list.")
        return
    counts = Counter(state for state, _ in rows)
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = st.pills(
            "Show",
            [state for state in _STATES if counts[state] or state != "remark"],
            format_func=lambda state: f"{_STATES[state][0]} · {counts[state]:,}",
            label_visibility="collapsed",
        )
        st.space("stretch")
        _openalex_switch(desk.project)
    rows = sorted((row for row in rows if chosen in (None, row[0])), key=lambda row: list(_STATES).index(row[0]))
    first = 0
    if len(rows) > _PAGE_SIZE:
        starts = range(0, len(rows), _PAGE_SIZE)
        first = st.selectbox(
            "Showing", starts, format_func=lambda n: f"{n + 1} to {min(n + _PAGE_SIZE, len(rows))}", width=200
        )
    if not rows:
        show(muted("There are none of this kind."))
        return
    _table(desk, draft, rows[first : first + _PAGE_SIZE])


def _table(desk: Desk, draft: Draft, rows: Sequence[tuple[str, Tie]]) -> None:
    report = desk.audit.value if desk.audit else None
    audited = (*report.ties, *report.never_cited) if report else ()
    listings = {(tie.key, tie.reference): tie.listing for tie in audited}
    titles = {
        own.id: own.id if own.title == own.id else f"{own.id} · {shorten(own.title, 90)}"
        for own in desk.entries.values()
        if not desk.lists(own)
    }
    links = desk.project.drafts.links(draft.version.number)
    with st.container(border=True, key="card-references", gap=None):
        for column, label in zip(_columns(), ("Citation", "Reference", "File"), strict=True):
            column.html(tag("div", "cp-label", label))
        for state, tie in rows:
            status, about, file = _columns()
            listing = listings.get((tie.key, tie.reference))
            badges = [_badge(*_STATES[state]), _badge(*_LISTINGS[listing]) if listing else None]
            status.html(tag("div", "cp-tie", tag("strong", "", shorten(tie.key, 60)), *badges))
            about.html(tag("div", "cp-reference", shorten(tie.reference or "", 320), muted(_account(tie))))
            if state != _NEVER_CITED:
                with file:
                    _choice(desk.project, draft.version.number, tie, titles, links.get(tie.key))


def _columns() -> Sequence[st.delta_generator.DeltaGenerator]:
    return st.columns([2, 7, 4], vertical_alignment="center")


def _badge(label: str, symbol: str, tone: str) -> Html:
    return tag("span", f"cp-badge cp-{tone}", icon(symbol), label)


def _account(tie: Tie) -> str:
    entry = f" Its bibliography entry is {tie.entry}." if tie.entry and tie.entry != tie.key else ""
    return f"{tie.how[:1].upper()}{tie.how[1:]}.{entry}"


def _choice(project: Project, version: int, tie: Tie, titles: dict[str, str], linked: str | None) -> None:
    options = {source: titles[source] for source in tie.candidates if source in titles}
    options |= {NO_SOURCE: "None of the sources"} | titles
    key = f"tie-{project.project_id}-{version}-{tie.key}-{linked}-{tie.source}"
    # A select box can be cleared only when it has no default, so its value is set through the session.
    st.session_state.setdefault(key, linked if linked in options else tie.source if tie.source in options else None)
    # Clearing a link of the user's own hands the citation back. Clearing any other tie says that it is wrong.
    cleared = NO_SOURCE if linked is None else None

    def link() -> None:
        project.drafts.link(version, tie.key, cleared if st.session_state[key] is None else st.session_state[key])

    st.selectbox(
        "Source for this citation",
        list(options),
        index=None,
        format_func=options.__getitem__,
        placeholder="Choose a source",
        label_visibility="collapsed",
        key=key,
        on_change=saving(link),
    )


def _openalex_switch(project: Project) -> None:
    settings = project.settings()
    is_on = settings.search.check_references

    def switch() -> None:
        search = settings.search.model_copy(update={"check_references": not is_on})
        project.save_settings(settings.model_copy(update={"search": search}))
        if not is_on:
            start(project, "Auditing", tasks.audit)

    st.toggle(
        "Check with OpenAlex",
        is_on,
        on_change=saving(switch),
        disabled=busy(project),
        help="Each audit then sends the references' DOIs or titles to OpenAlex, to learn whether they exist or are "
        "retracted. Your draft's own text is not sent.",
    )
