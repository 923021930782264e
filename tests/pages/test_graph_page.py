import pytest

from engine.audit.report import Claim, Pair, Report, Verdict
from engine.core.errors import ModelError
from engine.core.settings import parse_settings
from engine.evidence.curation import Curation
from engine.evidence.graph import EdgeKey
from engine.evidence.relation import Label
from engine.workspace import tasks
from engine.workspace.originals import Original
from engine.workspace.results import AUDIT
from pages.widgets.graph.looks import edge_id
from tests.pages.reading import component_data, html, labelled, links
from tests.pages.relations import LINKED, LOWERS, RAISES, says, stock

PAGE = "evidence_graph"
RISE = EdgeKey("salt", "pressure", Label.STRONG)


@pytest.fixture
def library(project):
    return stock(
        project,
        says("a", "salt", RAISES, "pressure", settings=("in mice",)),
        says("b", "salt", RAISES, "pressure"),
        says("c", "salt", LOWERS, "pressure"),
        says("d", "salt", RAISES, "pressure", second_hand=True),
        says("c", "brine", RAISES, "pressure"),
        says("b", "noise", LINKED, "stress"),
    )


def drawn(app):
    return sorted(edge["title"].partition("\n")[0] for edge in component_data(app)["edges"])


def test_the_page_opens_on_the_disputes_with_n_beside_consensus(visit, library):
    app = visit(PAGE, library)
    assert "1 dispute" in html(app) and "n = 2 · consensus 58%" in html(app) and "n = 1 · consensus 31%" in html(app)
    edges = {edge["id"]: edge for edge in component_data(app)["edges"]}
    rise, fall = edges[edge_id(RISE)], edges[edge_id(EdgeKey("salt", "pressure", Label.OPPOSITE))]
    assert rise["label"] == "≠ n=2 · 58%" and rise["width"] > fall["width"] and rise["arrows"] != fall["arrows"]
    assert len(edges) == len(app.dataframe[0].value) == 4


def test_an_edge_shows_its_quotations_and_the_claims_that_rest_on_it(visit, library):
    text = library.drafts.add(Original.from_text("It is late. Salt is deadly [1].")).document.text
    pair = Pair("a", Verdict.OVERSTATED, "strength", "Too strong.", edge=RISE)
    claim = Claim(text[12:], 12, len(text), pair.verdict, pair.reason, pair.explanation, pairs=(pair,))
    library.results.save(AUDIT, Report(text, (claim,), ()), library.inputs(1))
    app = visit(PAGE, library, edge=edge_id(RISE))
    for expected in ("In a, <mark>salt</mark> raises", "page 4", "in mice", "Second-hand", "67%", "Salt is deadly"):
        assert expected in html(app)
    assert "sentence=12" in links(app)["Open in Review"]


@pytest.mark.parametrize(
    ("kind", "label", "value", "left"),
    [
        ("text_input", "Search", "NOI", ["noise linked to stress"]),
        ("selectbox", "Focus", "brine", ["brine caused or raised pressure"]),
        ("pills", "Label", [Label.OPPOSITE], ["salt lowered pressure"]),
        ("multiselect", "Source", ["a"], ["salt caused or raised pressure"]),
        ("slider", "Least consensus", 60, ["brine caused or raised pressure", "noise linked to stress"]),
        ("number_input", "Fewest papers (n)", 2, ["salt caused or raised pressure"]),
    ],
)
def test_each_control_narrows_the_graph_and_the_table(visit, library, kind, label, value, left):
    app = visit(PAGE, library)
    labelled(getattr(app, kind), label).set_value(value).run()
    assert drawn(app) == left and len(app.dataframe[0].value) == len(left)
    assert len(drawn(labelled(app.button, "Show all").click().run())) == 4


def test_a_search_that_finds_nothing_says_so(visit, library):
    app = visit(PAGE, library)
    assert "No edge matches" in html(labelled(app.text_input, "Search").set_value("zebra").run())


def test_merging_two_events_is_stored_and_undone(visit, library):
    app = visit(PAGE, library)
    labelled(app.selectbox, "Focus").set_value("brine").run()
    labelled(app.selectbox, "The same thing as another event?").set_value("salt").run()
    labelled(app.button, "Merge").click().run()
    assert "brine" not in library.graph().names and "n = 3" in html(app)
    labelled(app.button, "Undo").click().run()
    assert library.corrections.current() == Curation()


def test_rejecting_the_last_relation_explains_the_empty_graph_and_can_be_undone(visit, project):
    app = visit(PAGE, stock(project, says("a", "salt", RAISES, "pressure")), edge=edge_id(RISE))
    assert "Your corrections leave no relation" in html(labelled(app.button, "Reject").click().run())
    assert drawn(labelled(app.button, "Undo").click().run()) == ["salt caused or raised pressure"]


def test_a_link_to_a_pruned_edge_still_shows_it(visit, library):
    library.save_settings(parse_settings({"graph": {"min_consensus": 0.6}}))
    app = visit(PAGE, library, edge=edge_id(RISE))
    assert "pruned" in html(app) and "salt caused or raised pressure" in drawn(app)


def test_a_link_to_an_edge_that_is_gone_says_so(visit, library):
    assert "not in the graph now" in html(visit(PAGE, library, edge="<nonsense>"))


def test_markup_in_an_event_or_a_quotation_stays_text(visit, project):
    markup = '<a href="x">**salt**</a>'
    stock(project, says("a", markup, RAISES, "pressure", settings=(markup,)), says("b", markup, LOWERS, "pressure"))
    for query in ({}, {"edge": edge_id(EdgeKey(markup, "pressure", Label.STRONG))}):
        shown = html(visit(PAGE, project, **query))
        assert "&lt;a href" in shown and "<a href" not in shown


def test_a_new_source_is_surveyed_unasked_and_a_removed_one_leaves(visit, library, finish):
    library.library.add(Original("new.txt", b"Smoking causes cancer."))
    app = visit(PAGE, library)
    finish(library)
    assert len(drawn(app.run())) == 5
    library.library.remove("c")
    assert len(drawn(app.run())) == 3 and "No dispute was found" in html(app)


def test_a_failed_survey_is_not_started_again_unasked(visit, project, finish, monkeypatch):
    attempts = []

    def fail(*_):
        attempts.append(1)
        raise ModelError("The judge is missing.")

    monkeypatch.setattr(tasks, "relations_of", fail)
    project.library.add(Original("new.txt", b"Smoking causes cancer."))
    app = visit(PAGE, project)
    finish(project)
    assert "The judge is missing." in html(app.run()) and "Not built yet" in html(app)
    assert labelled(app.button, "Find the relations") and len(attempts) == 1


@pytest.mark.parametrize(
    ("files", "why"),
    [([], "No sources yet"), ([b""], "No source could be read"), ([b"The ward has beds."], "No relations were found")],
)
def test_an_empty_graph_says_why(visit, project, finish, files, why):
    for data in files:
        project.library.add(Original("source.txt", data))
    app = visit(PAGE, project)
    finish(project)
    assert why in html(app.run())


def test_a_graph_that_is_all_pruned_points_to_the_setting(visit, library):
    library.save_settings(parse_settings({"graph": {"min_consensus": 0.9}}))
    app = visit(PAGE, library)
    assert "Every edge is pruned" in html(app) and "Go to Settings" in links(app)
