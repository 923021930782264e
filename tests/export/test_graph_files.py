import csv
import io

import networkx as nx
import pytest

from engine.core.document import Passage
from engine.core.settings import GraphSettings
from engine.evidence.graph import Graph
from engine.evidence.relation import Commitment, Event, Finding, Polarity, Relation, Stance
from engine.export.graph_files import edges_csv, graphml, quotations_csv


def says(source, head, tail, quote="A sentence.", polarity=Polarity.POSITIVE):
    events = (Event(name, name, name) for name in (head, tail))
    finding = Finding(*events, Stance(Commitment.CAUSES, polarity, ("raises",)), ("in mice",), ("5%",))
    return Relation(finding, Passage(source, quote, 0, len(quote), page=2), quote)


def graph(*relations):
    return Graph(relations, {r.passage.source: r.passage.source for r in relations}, GraphSettings())


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


DISPUTE = graph(says("a", "盐", "血压"), says("b", "盐", "血压"), says("c", "盐", "血压", polarity=Polarity.NONE))


def test_the_edge_table_is_marked_as_utf8_and_has_each_edge_with_its_figures():
    data = edges_csv(DISPUTE)
    assert data.startswith(b"\xef\xbb\xbf")
    assert [list(row.values()) for row in rows(data)] == [
        ["盐", "血压", "strong", "2", "0.5833", "0.6667", "True", "a; b"],
        ["盐", "血压", "no_effect", "1", "0.3056", "0.3333", "True", "c"],
    ]


def test_a_quotation_keeps_its_commas_quotes_and_line_breaks():
    quote = 'Salt, or "sodium",\nraises it.'
    [row] = rows(quotations_csv(graph(says("a", "salt", "pressure", quote))))
    assert (row["quote"], row["page"], row["qualifiers"]) == (quote, "2", "in mice; 5%")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1+1", "\x01=1+1", "＝1+1"])
def test_no_cell_is_read_as_a_formula(text):
    built = graph(says(text, text, "pressure", text))
    [edge], [quotation] = rows(edges_csv(built)), rows(quotations_csv(built))
    for cell in (edge["head"], edge["sources"], quotation["source"], quotation["quote"]):
        assert cell == "'" + text.replace("\x01", " ")


def test_graphml_keeps_parallel_edges_and_typed_figures():
    read = nx.parse_graphml(graphml(DISPUTE))
    assert [label for _, label in read.nodes(data="label")] == ["盐", "血压"]
    found = [(data["label"], data["documents"], data["disputed"]) for _, _, data in read.edges(data=True)]
    assert found == [("strong", 2, True), ("no_effect", 1, True)]


def test_graphml_is_valid_with_markup_and_control_characters():
    read = nx.parse_graphml(graphml(graph(says("a", "<b>salt\x02</b>", "pressure", "A\x00 & B\ufffe\ud800]]>"))))
    assert read.nodes["n0"]["label"] == "<b>salt </b>"
    assert read.edges["n0", "n1"]["quotes"] == "a: A  & B  ]]>"


def test_an_empty_graph_still_gives_valid_files():
    assert edges_csv(graph()).decode("utf-8-sig").startswith('"head","tail"')
    assert len(nx.parse_graphml(graphml(graph()))) == 0
