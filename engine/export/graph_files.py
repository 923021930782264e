"""The evidence graph as files for other tools: GraphML, and CSV for spreadsheets."""

import csv
import io
import re
from collections.abc import Sequence

import networkx as nx

from engine.evidence.graph import Edge, Graph
from engine.evidence.relation import Relation

Row = dict[str, str | int | float | bool]

_EDGE_COLUMNS = ("head", "tail", "label", "documents", "consensus", "agreement", "disputed", "sources")
_QUOTATION_COLUMNS = (
    *("head", "tail", "label", "commitment", "polarity", "cues"),
    *("source", "page", "quote", "qualifiers", "second_hand"),
)
# XML 1.0 cannot hold these, even escaped.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")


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
    return _csv(_EDGE_COLUMNS, edge_rows(graph, graph.edges))


def quotations_csv(graph: Graph) -> bytes:
    """A row for each relation, those of pruned edges too."""
    return _csv(_QUOTATION_COLUMNS, [_quotation_row(graph, relation) for relation in graph.relations])


def graphml(graph: Graph) -> bytes:
    plain: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    ids = {key: f"n{number}" for number, key in enumerate(graph.network)}
    plain.add_nodes_from((ids[key], _writable({"label": graph.names[key]})) for key in ids)
    edges = graph.edges
    for number, (edge, row) in enumerate(zip(edges, edge_rows(graph, edges), strict=True)):
        quotes = "\n".join(f"{relation.passage.source}: {relation.passage.text}" for relation in edge.relations)
        plain.add_edge(ids[edge.key.head], ids[edge.key.tail], f"e{number}", **_writable(row | {"quotes": quotes}))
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


def _writable(row: Row) -> Row:
    return {name: _UNWRITABLE.sub(" ", value) if isinstance(value, str) else value for name, value in row.items()}


def _csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in map(_writable, rows):
        writer.writerow({name: f"'{value}" if _is_formula(value) else value for name, value in row.items()})
    # Without a byte order mark, Excel reads the file in the system's code page.
    return file.getvalue().encode("utf-8-sig")


def _is_formula(value: object) -> bool:
    return isinstance(value, str) and _FORMULA_START.match(value) is not None
