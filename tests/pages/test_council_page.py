import json

import pytest

from engine.core.errors import ChatError
from engine.core.settings import parse_settings
from engine.workspace import tasks
from engine.workspace.sample import open_sample
from tests.pages.reading import html, labelled
from tests.support.councils import LISTS, QUESTION, convened, council_of, finished, played


def seated(project, *models):
    project.save_settings(parse_settings({"llm": {"connections": [{"model": f"local/{model}"} for model in models]}}))


def ask(visit, project):
    app = visit("council", project)
    app.text_input(key="council-question").set_value(QUESTION)
    return app


def test_one_model_is_told_that_nothing_can_be_cross_checked(visit, project):
    seated(project, "a")
    app = ask(visit, project)
    labelled(app.button, "Start the council").click().run()
    assert "needs at least two different models" in html(app)
    assert project.councils.sittings() == ()


def test_the_rules_that_were_set_are_the_run_s(visit, project, finish, monkeypatch):
    monkeypatch.setattr(tasks, "Models", lambda *_: council_of({f"local/{name}": LISTS[name] for name in LISTS}))
    seated(project, *LISTS)
    app = ask(visit, project)
    labelled(app.number_input, "Most rounds").set_value(3)
    labelled(app.button, "Start the council").click().run()
    finish(project)
    assert len(project.councils.run(1).rounds) == project.settings().council.max_rounds == 3
    assert "The limit of rounds was reached" in html(app.run())


def test_the_recording_is_labelled_and_replays_with_no_model(visit, workspace):
    app = visit("council", open_sample(workspace))
    assert "Recording of a real run" in html(app)
    labelled(app.slider, "Round").set_value(2).run()
    assert "as it stood after round 2" in html(app)
    assert len(json.loads(app.get("plotly_chart")[0].proto.spec)["data"][0]["y"]) == 3


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (convened(council_of(LISTS)), "Paused."),
        (played(LISTS, "a explore")[0], "3 new ÷ 3 returned = 1.00"),
        (finished(dict.fromkeys("ab", ChatError("It is down."))), "Every model that was asked failed"),
        (finished(dict.fromkeys("ab", "None")), "answers found"),
    ],
)
def test_every_state_draws(visit, project, run, words):
    project.councils.add(run)
    assert words in html(visit("council", project, run="nonsense"))


def test_answers_and_names_stay_text(visit, project):
    project.councils.add(finished(dict.fromkeys(["<i>a", "b"], "- <img src=x> Peru\n- <a href=x>Chile")))
    app = visit("council", project)
    charts = "".join(json.dumps(json.loads(chart.proto.spec)) for chart in app.get("plotly_chart"))
    for drawn in (html(app), charts):
        assert "&lt;img src=x&gt; Peru" in drawn
        assert not any(markup in drawn for markup in ("<img", "<a href", "<i>"))


def test_an_earlier_run_can_be_opened_and_deleted(visit, project):
    first, second = (project.councils.add(finished(max_rounds=rounds)) for rounds in (2, 3))
    app = visit("council", project, run=str(first))
    assert "Round 2</h2>" in html(app)
    labelled(app.button, "Delete this run").click().run()
    assert [sitting.id for sitting in project.councils.sittings()] == [second]
    assert "Round 3</h2>" in html(app)
