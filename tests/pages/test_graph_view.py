from dataclasses import replace

import pytest

from engine.core.settings import GraphSettings
from engine.evidence.graph import Graph
from engine.evidence.relation import Commitment, Label
from pages.widgets.graph.looks import EDGE_LOOKS, verb
from pages.widgets.graph.view import Context, Filters, readable_part
from tests.pages.relations import LOWERS, RAISES, says


def graph(*relations):
    return Graph(relations, {r.passage.source: r.passage.source for r in relations}, GraphSettings())


def part(built, most_events=24):
    return readable_part(built.edges, Context.of(built, None), most_events)


def test_a_large_graph_opens_on_a_small_part_with_its_dispute_and_its_shared_finding():
    tangle = [says("a", f"cause {n % 40}", RAISES, f"effect {n % 53}") for n in range(600)]
    dispute = [says("b", "salt", RAISES, "pressure"), says("c", "salt", LOWERS, "pressure")]
    shared = [says(source, "noise", RAISES, "stress") for source in "bc"]
    shown = part(graph(*tangle, *dispute, *shared))
    heads = [edge.key.head for edge in shown]
    assert len({*heads, *(edge.key.tail for edge in shown)}) <= 24 and 20 <= len(shown) <= 28
    assert (heads.count("salt"), heads.count("noise")) == (2, 1)


def test_one_hub_does_not_crowd_out_another_paper():
    star = [says("a", "hub", RAISES, f"effect {n}") for n in range(100)]
    assert "b" in {edge.sources[0] for edge in part(graph(*star, says("b", "salt", RAISES, "pressure")))}


def test_a_small_graph_is_shown_whole():
    built = graph(*(says("a", f"cause {n}", RAISES, f"effect {n}") for n in range(12)))
    assert part(built) == built.edges


def test_search_finds_simplified_chinese_from_traditional():
    built = graph(says("a", "盐", RAISES, "血压"), says("a", "noise", RAISES, "stress"))
    assert [edge.key.tail for edge in Filters(search="血壓").apply(built)] == ["血压"]


def test_labels_differ_in_line_or_end_and_not_by_colour_alone():
    assert len({(look.dashes, look.end) for look in EDGE_LOOKS.values()}) == len(Label)


@pytest.mark.parametrize(
    ("stances", "wording"),
    [
        ([LOWERS, replace(LOWERS, commitment=Commitment.POSSIBLE)], "may lower"),
        ([replace(RAISES, signed=False)], "affected"),
    ],
)
def test_an_edge_is_worded_no_more_strongly_than_its_sources(stances, wording):
    [edge] = graph(*(says("a", "salt", stance, "pressure") for stance in stances)).edges
    assert verb(edge) == wording
