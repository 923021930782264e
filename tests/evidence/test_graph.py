from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.document import Passage, Source
from engine.core.settings import GraphSettings
from engine.documents import read_text
from engine.evidence.curation import Curation, Merge, Rejection
from engine.evidence.graph import Graph
from engine.evidence.relation import Commitment, Event, Finding, Label, Polarity, Relation, Stance
from engine.evidence.survey import LocalGraph
from engine.evidence.works import works_of
from tests.support.library import sources_of
from tests.support.models import ENTAILS, ScriptedModels

RAISES = Stance(Commitment.CAUSES, Polarity.POSITIVE, ("raises",))
LINKED = Stance(Commitment.ASSOCIATED, Polarity.POSITIVE, ("linked",))
LOWERS = Stance(Commitment.POSSIBLE, Polarity.NEGATIVE, ("may", "lower"))
AFFECTS = Stance(Commitment.CAUSES, Polarity.POSITIVE, ("affects",), signed=False)
NO_EFFECT = Stance(Commitment.CAUSES, Polarity.NONE, ("no effect",))


def event(name):
    return Event(name, name, name)


def says(source, stance, head="salt", tail="pressure", second_hand=False):
    text = f"{head} {stance.cues[0]} {tail}"
    return Relation(Finding(event(head), event(tail), stance), Passage(source, text, 0, len(text)), text, second_hand)


def graph(*relations, **copies):
    works = {relation.passage.source: relation.passage.source for relation in relations} | copies
    return Graph(relations, works, GraphSettings())


def figures(built):
    return {edge.key.label: (edge.documents, round(edge.consensus, 3)) for edge in built.edges}


def test_a_lone_paper_scores_1_1_over_1_6():
    assert figures(graph(says("a", RAISES))) == {Label.STRONG: (1, 0.688)}


def test_consensus_counts_documents_and_not_sentences():
    built = graph(says("a", RAISES), says("a", RAISES), says("b", RAISES), says("c", LOWERS))
    assert figures(built) == {Label.STRONG: (2, round(2.1 / 3.6, 3)), Label.OPPOSITE: (1, round(1.1 / 3.6, 3))}
    assert [edge.agreement for edge in built.edges] == pytest.approx([2 / 3, 1 / 3])


def test_a_minority_is_pruned_but_keeps_its_consensus():
    built = graph(*(says(source, RAISES) for source in "abcdef"), says("z", LOWERS))
    assert list(figures(built)) == [Label.STRONG]
    assert built.between("salt", "pressure")[1].consensus == pytest.approx(1.1 / 7.6)


def test_copies_of_one_work_count_once():
    assert figures(graph(says("a", RAISES), says("b", RAISES), b="a")) == {Label.STRONG: (1, 0.688)}


def test_copies_share_a_doi_or_a_long_title():
    def source(name, **fields):
        return Source(name, replace(read_text(f"Text of {name}."), **fields))

    title = "Salt and blood pressure in nurses"
    sources = [
        source("preprint", title=title, doi="10.1/a"),
        source("article", title=title.upper(), doi="10.1/b"),
        source("xml", doi="10.1/b"),
        source("x", title="Notes"),
        source("y", title="Notes"),
    ]
    assert works_of(sources) == {"preprint": "preprint", "article": "preprint", "xml": "preprint", "x": "x", "y": "y"}


def test_a_second_hand_finding_counts_only_where_there_is_no_other():
    quoted = says("review", RAISES, second_hand=True)
    assert graph(quoted).edges[0].documents == 1
    [edge] = graph(quoted, says("a", RAISES)).edges
    assert (edge.documents, edge.sources) == (1, ("review", "a"))


@pytest.mark.parametrize(
    ("one", "other", "disputed"),
    [(RAISES, LOWERS, True), (AFFECTS, NO_EFFECT, True), (RAISES, LINKED, False), (AFFECTS, LOWERS, False)],
)
def test_a_dispute_is_about_direction_between_two_works(one, other, disputed):
    assert bool(graph(says("a", one), says("b", other)).disputes()) == disputed
    assert not graph(says("a", one), says("a", other)).disputes()


def test_merged_events_meet_and_a_rejected_relation_goes():
    wrong = says("c", LOWERS)
    relations = [says("a", RAISES), says("b", RAISES, head="sodium"), says("b", LINKED, "salt", "sodium"), wrong]
    curation = Curation((Merge(event("sodium"), event("salt")),), (Rejection.of(wrong),))
    [edge] = graph(*curation.apply(relations)).edges
    assert (edge.key.head, edge.documents) == ("salt", 2)


def test_an_audit_states_consensus_over_all_sources_but_follows_only_the_cited_one():
    texts = ["Salt raises blood pressure.", "Salt raised blood pressure.", "Salt lowers blood pressure."]
    local = LocalGraph(sources_of(texts), ScriptedModels(lambda *_: ENTAILS), GraphSettings(), Curation())
    [lead] = local.leads(Finding(event("salt"), event("blood pressure"), RAISES), "3")
    assert (lead.edge.key.label, lead.edge.consensus) == (Label.OPPOSITE, pytest.approx(1.1 / 3.6))


@given(
    st.lists(st.builds(says, st.sampled_from("abcd"), st.sampled_from([RAISES, LINKED, LOWERS, NO_EFFECT])), min_size=1)
)
def test_the_consensus_of_all_six_labels_sums_to_one(relations):
    edges = graph(*relations).between("salt", "pressure")
    unstated = (len(Label) - len(edges)) * 0.1 / (sum(edge.documents for edge in edges) + 0.6)
    assert sum(edge.consensus for edge in edges) + unstated == pytest.approx(1)
    assert all(edge.kept == (edge.consensus >= 0.15) and 0 < edge.agreement <= 1 for edge in edges)
