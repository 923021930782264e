import pytest

from engine.core.progress import silent
from engine.core.settings import parse_settings
from engine.evidence.curation import Curation, Merge, Rejection
from engine.workspace import evidence, tasks
from engine.workspace.originals import Original
from engine.workspace.projects import Workspace
from engine.workspace.results import AUDIT, MATCHING
from engine.workspace.worker import Cancelled
from tests.support.models import ENTAILS, ScriptedModels

TEXTS = {"a": "Salt raises blood pressure.", "b": "Salt raised blood pressure.", "c": "Brine raises blood pressure."}


def add(project, name, text):
    project.library.add(Original(f"{name}.txt", text.encode()))


def counts(project):
    graph = project.graph()
    return {graph.names[edge.key.head].lower(): edge.documents for edge in graph.edges}


def stated_by(project, source):
    [relation] = project.relations.current(project.settings())[source]
    return relation


def waiting(project):
    return [entry.id for entry in project.unsurveyed()]


@pytest.fixture
def surveyed(project, monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: ScriptedModels(lambda *_: ENTAILS))
    for name, text in TEXTS.items():
        add(project, name, text)
    tasks.survey(project, silent)
    return project


def test_the_graph_follows_the_library_and_surveys_each_source_once(surveyed, monkeypatch):
    assert counts(surveyed) == {"salt": 2, "brine": 1}
    surveyed.library.remove("a")
    assert counts(surveyed) == {"salt": 1, "brine": 1} and not waiting(surveyed)

    asked, find = [], tasks.relations_of
    monkeypatch.setattr(tasks, "relations_of", lambda source, *rest: asked.append(source.id) or find(source, *rest))
    add(surveyed, "a", "Stress raises blood pressure.")
    add(surveyed, "blank", "")
    tasks.survey(surveyed, silent)
    assert counts(surveyed) == {"salt": 1, "brine": 1, "stress": 1} and asked == ["a"] and not waiting(surveyed)


def test_a_source_with_no_relation_is_not_surveyed_again(surveyed):
    add(surveyed, "d", "The ward has twelve beds.")
    tasks.survey(surveyed, silent)
    assert surveyed.relations.current(surveyed.settings())["d"] == () and not waiting(surveyed)


def test_a_cancel_keeps_the_sources_that_were_finished(surveyed):
    def cancel_at_the_second(step, done, total):
        if step.startswith("Finding relations") and done == 1:
            raise Cancelled

    add(surveyed, "d", "Stress raises blood pressure.")
    add(surveyed, "e", "Noise raises blood pressure.")
    with pytest.raises(Cancelled):
        tasks.survey(surveyed, cancel_at_the_second)
    assert "stress" in counts(surveyed) and waiting(surveyed) == ["e"]


def test_relations_of_a_source_replaced_meanwhile_are_not_stored(surveyed):
    old, relation = surveyed.library.document("a"), stated_by(surveyed, "a")
    surveyed.library.remove("a")
    add(surveyed, "a", "The ward has twelve beds.")
    surveyed.library.read("a")
    surveyed.relations.save("a", old.digest, surveyed.settings(), (relation,))
    assert waiting(surveyed) == ["a"]


def test_another_judge_or_extractor_asks_for_a_new_survey(surveyed, monkeypatch):
    surveyed.save_settings(parse_settings({"models": {"nli": "another/judge"}}))
    assert waiting(surveyed) == list(TEXTS) and not counts(surveyed)
    surveyed.save_settings(parse_settings({"graph": {"min_consensus": 0.75}}))
    assert not waiting(surveyed) and counts(surveyed) == {"salt": 2}
    monkeypatch.setattr(evidence, "EXTRACTOR_VERSION", evidence.EXTRACTOR_VERSION + 1)
    assert waiting(surveyed) == list(TEXTS)


def test_corrections_survive_a_restart_and_can_be_undone(surveyed, tmp_path):
    salt, brine = (stated_by(surveyed, source).finding.head for source in "ac")
    surveyed.corrections.merge(Merge(brine, salt))
    assert counts(surveyed) == {"salt": 3}
    surveyed.corrections.reject(Rejection.of(stated_by(surveyed, "a")))

    again = Workspace(tmp_path).find(surveyed.project_id)
    assert counts(again) == {"salt": 2}
    held = again.corrections.current()
    again.corrections.undo(held.merges[0])
    assert counts(again) == {"salt": 1, "brine": 1}
    again.corrections.undo(held.rejections[0])
    assert counts(again) == {"salt": 2, "brine": 1} and again.corrections.current() == Curation()


def test_two_tabs_that_merge_the_same_events_make_one_merge(surveyed):
    salt, brine = (stated_by(surveyed, source).finding.head for source in "ac")
    surveyed.corrections.merge(Merge(brine, salt))
    surveyed.corrections.merge(Merge(salt, brine))
    assert surveyed.corrections.current().merges == (Merge(brine, salt),)


def test_a_correction_dates_the_audit_but_not_the_matching_and_reaches_the_next_audit(surveyed):
    surveyed.drafts.add(Original.from_text("Salt raises blood pressure [@a]."))
    tasks.audit(surveyed, silent)
    assert surveyed.result(AUDIT).value.claims[0].pairs[0].edge == surveyed.graph().edges[0].key
    surveyed.corrections.reject(Rejection.of(stated_by(surveyed, "a")))
    assert (surveyed.result(AUDIT).changed, surveyed.result(MATCHING).changed) == (("curation",), ())
    tasks.audit(surveyed, silent)
    assert surveyed.result(AUDIT).value.claims[0].pairs[0].edge is None
