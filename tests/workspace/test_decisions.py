from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.audit.report import Verdict
from engine.core.errors import InputError
from engine.signoff.decisions import Act, Decision
from engine.signoff.overview import overview_of
from engine.signoff.queue import confident_passes, next_open, queue_of
from engine.signoff.searching import search
from engine.signoff.standing import Status
from engine.workspace.database import Database
from engine.workspace.migrations import MIGRATIONS
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.records import current_record
from tests.support.desk import DRAFT, SOURCES, audit_again, decide, furnished, standing, statuses, with_draft


@pytest.fixture
def project(project):
    return furnished(project)


def test_decisions_outlive_a_restart_and_keep_the_machines_verdict(project, tmp_path):
    decide(project, "420", Act.OVERRULED, verdict=Verdict.SUPPORTED)
    decide(project, "420", Act.NOTED, "Second reviewer", note="See the erratum.")
    decide(project, "sofa", Act.DEFERRED)
    again = Workspace(tmp_path).find(project.project_id)
    found = standing(again, "420")
    assert (found.claim.verdict, found.verdict) == (Verdict.CONTRADICTED, Verdict.SUPPORTED)
    assert (found.ruling.reviewer, found.note.reviewer) == ("First reviewer", "Second reviewer")
    assert found.note_text == "See the erratum." and found.ruling.made_at.tzinfo
    assert standing(again, "sofa").status is Status.DEFERRED


def test_undo_brings_back_the_decision_before_and_stays_in_the_history(project):
    decide(project, "420")
    decide(project, "420", Act.OVERRULED, verdict=Verdict.SUPPORTED)
    project.decisions.undo([standing(project, "420").ruling], "Second reviewer")
    found = standing(project, "420")
    assert (found.status, found.verdict) == (Status.CONFIRMED, Verdict.CONTRADICTED)
    assert [line.undone_by for line in found.history] == [None, "Second reviewer"]


@pytest.mark.parametrize(("reviewer", "note"), [(" ", ""), ("x" * 81, ""), ("A", "x" * 2001)])
def test_a_missing_name_or_an_overlong_text_is_refused(project, reviewer, note):
    with pytest.raises(InputError):
        decide(project, "420", Act.NOTED, reviewer, note=note)
    assert project.decisions.log() == ()


def test_writers_at_the_same_time_lose_no_decision(project, tmp_path):
    subjects = [found.subject for found in current_record(project).counted]

    def write(number):
        own = Workspace(tmp_path).find(project.project_id)
        own.decisions.sign([Decision(Act.CONFIRMED, subjects[number % len(subjects)])], f"Tab {number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(40)))
    assert {line.reviewer for line in current_record(project).log} == {f"Tab {number}" for number in range(40)}


def confirm_all(project):
    decisions = [Decision(Act.CONFIRMED, found.subject) for found in current_record(project).counted]
    project.decisions.sign(decisions, "First reviewer")


def test_renumbering_rewrapping_and_emphasis_change_no_claim(project):
    confirm_all(project)
    swapped = DRAFT.replace("[1]", "[x]").replace("[2]", "[1]").replace("[x]", "[2]")
    swapped = swapped.replace("1. The nap trial.\n2. The office survey.", "1. The office survey.\n2. The nap trial.")
    with_draft(project, swapped.replace("a quiet room", "a\n**quiet** room").replace("\n", "\r\n"))
    assert statuses(project) == [Status.CONFIRMED] * 5


CLAIMS = [line.strip() + "]." for part in DRAFT.split("\n") if "[" in part for line in part.split("].") if line]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*CLAIMS, "Volcanoes cost a billion a year [2]."]), min_size=1, unique=True))
def test_unchanged_claims_keep_their_decisions_in_any_order_and_a_new_one_gets_none(workspace, kept):
    project = furnished(workspace.create("Shuffled"))
    confirm_all(project)
    with_draft(project, " ".join(kept) + DRAFT[DRAFT.index("\n\n## References") :])
    assert [status is Status.CONFIRMED for status in statuses(project)] == [claim in CLAIMS for claim in kept]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("420 nurses", "421 nurses", "the claim has changed"),
        ("enrolled 420", "never enrolled 420", "the claim has changed"),
        ("420 nurses [1]", "420 nurses [2]", "a cited source has changed"),
        ("420 nurses [1]", "420 nurses", "a cited source has changed"),
    ],
)
def test_an_overruling_of_a_changed_claim_is_stale_and_no_longer_passes_it(project, old, new, why):
    decide(project, "420", Act.OVERRULED, verdict=Verdict.SUPPORTED)
    found = standing(with_draft(project, DRAFT.replace(old, new)), "nurses")
    assert (found.status, found.stale) == (Status.STALE, why) and not found.verdict.passes
    project.drafts.restore(1)
    assert standing(audit_again(project), "420").status is Status.OVERRULED


def test_a_changed_source_makes_its_decisions_stale_even_before_the_next_audit(project):
    confirm_all(project)
    project.library.remove("survey")
    project.library.add(Original("survey.md", SOURCES["survey.md"].encode() + b" It was withdrawn."))
    assert statuses(project) == statuses(audit_again(project)) == [Status.CONFIRMED] * 4 + [Status.STALE]


def test_a_deleted_twin_does_not_hand_its_decision_to_the_other(project):
    twice = DRAFT.replace("towns [2].", "towns [2]. The trial enrolled 420 nurses [1].")
    decide(with_draft(project, twice), "420", Act.OVERRULED, occurrence=1, verdict=Verdict.SUPPORTED)
    assert [standing(project, "420", at).status for at in (0, 1)] == [Status.UNDECIDED, Status.OVERRULED]
    with_draft(project, DRAFT)
    assert standing(project, "420").verdict is Verdict.CONTRADICTED
    assert len(current_record(project).orphans) == 1


def test_the_queue_has_the_worst_first_and_comes_back_to_the_deferred_last(project):
    decide(project, "420", Act.DEFERRED)
    queue = queue_of(current_record(project).standings)
    assert [found.claim.verdict for found in queue[:3]] == ["contradicted", "unsupported", "supported"]
    assert next_open(queue) is queue[1] and next_open(queue, queue[-1]) is queue[1]
    project.decisions.sign([Decision(Act.CONFIRMED, found.subject) for found in queue[1:]], "First reviewer")
    assert "420" in next_open(queue_of(current_record(project).standings)).claim.text


def test_confident_passes_leave_out_the_failing_the_unsure_and_the_touched(project):
    decide(project, "quiet room", Act.NOTED, note="Ask the ward.")
    decide(project, "Coffee", Act.DEFERRED)
    standings = current_record(project).standings
    assert [found.claim.text for found in confident_passes(standings, 0.5)] == ["The survey reached nine towns [2]."]
    assert confident_passes(standings, 1.01) == []


def test_the_overview_counts_final_verdicts_by_section_and_by_source(project):
    decide(project, "sofa", Act.OVERRULED, verdict=Verdict.SUPPORTED)
    overview = overview_of(current_record(project))
    assert [(row.name, row.verdicts[Verdict.SUPPORTED], row.open) for row in overview.sections] == [
        ("Hospitals", 2, 3),
        ("Offices", 2, 1),
    ]
    assert {row.name: row.verdicts.total() for row in overview.sources} == {"The nap trial": 4, "The office survey": 1}
    assert [work.title for work in overview.never_cited] == ["The bakery report"] and len(overview.open) == 4


def test_a_search_finds_words_in_either_language_and_a_pick_goes_with_its_source(project):
    document = project.library.document("survey")
    [passage] = search("survey", document, "SOFAS", 5)
    assert passage.text == "Most clerks own a sofa." and search("survey", document, "(.*", 5) == []
    chinese = Original("a.txt", "司机午睡后反应更快。天气很热。".encode()).read()
    assert [found.text for found in search("a", chinese, "午睡", 5)] == ["司机午睡后反应更快。"]
    decide(project, "sofa", Act.PICKED, passage=passage, passage_work=document.digest)
    assert standing(project, "sofa").picked == passage
    project.library.remove("survey")
    assert standing(project, "sofa").picked is None


def test_a_database_from_before_decisions_takes_them(project, tmp_path):
    with Database(tmp_path / "old" / "projects.sqlite3", MIGRATIONS[:3]).transaction() as connection:
        connection.execute("INSERT INTO projects (id, name, created_at, changed_at) VALUES ('a', 'Naps', '', '')")
    old = Workspace(tmp_path / "old").find("a")
    old.decisions.sign([Decision(Act.DEFERRED, standing(project, "420").subject)], "First reviewer")
    assert (old.name(), len(old.decisions.log())) == ("Naps", 1)
