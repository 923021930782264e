"""The evidence graph as files for other tools: GraphML, and CSV for spreadsheets."""

import io
from collections.abc import Sequence

import networkx as nx

from engine.evidence.graph import Edge, Graph
from engine.evidence.relation import Relation
from engine.export.tables import Row, csv_of, writable

_EDGE_COLUMNS = ("head", "tail", "label", "documents", "consensus", "agreement", "disputed", "sources")
_QUOTATION_COLUMNS = (
    *("head", "tail", "label", "commitment", "polarity", "cues"),
    *("source", "page", "quote", "qualifiers", "second_hand"),
)


def edge_rows(graph: Graph, edges: Sequence[Edge]) -> list[Row]:
    disputed = {edge.key for pair in graph.disputes() for edge in pair}
    return [
        {
            "head": graph.names[edge.key.head],
            "tail": graph.names[edge.key.tail],
            "label": edge.key.label.value,
            "documents": edge.documents,
            "consensus": round(edge.consensus, 4),
            "agreement": round(edge.agreement, 4),
            "disputed": edge.key in disputed,
            "sources": "; ".join(edge.sources),
        }
        for edge in edges
    ]


def edges_csv(graph: Graph) -> bytes:
    """A row for each kept edge."""
    return csv_of(_EDGE_COLUMNS, edge_rows(graph, graph.edges))


def quotations_csv(graph: Graph) -> bytes:
    """A row for each relation, those of pruned edges too."""
    return csv_of(_QUOTATION_COLUMNS, [_quotation_row(graph, relation) for relation in graph.relations])


def graphml(graph: Graph) -> bytes:
    plain: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    ids = {key: f"n{number}" for number, key in enumerate(graph.network)}
    plain.add_nodes_from((ids[key], writable({"label": graph.names[key]})) for key in ids)
    edges = graph.edges
    for number, (edge, row) in enumerate(zip(edges, edge_rows(graph, edges), strict=True)):
        quotes = "\n".join(f"{relation.passage.source}: {relation.passage.text}" for relation in edge.relations)
        plain.add_edge(ids[edge.key.head], ids[edge.key.tail], f"e{number}", **writable(row | {"quotes": quotes}))
    file = io.BytesIO()
    nx.write_graphml(plain, file)
    return file.getvalue()


def _quotation_row(graph: Graph, relation: Relation) -> Row:
    finding, stance, passage = relation.finding, relation.finding.stance, relation.passage
    return {
        "head": graph.names[finding.head.key],
        "tail": graph.names[finding.tail.key],
        "label": stance.label.value,
        "commitment": stance.commitment.value,
        "polarity": stance.polarity.value,
        "cues": "; ".join(stance.cues),
        "source": passage.source,
        "page": passage.page or "",
        "quote": passage.text,
        "qualifiers": "; ".join((*finding.settings, *finding.quantities)),
        "second_hand": relation.second_hand,
    }
