"""A network as GraphML, for Cytoscape, Gephi or igraph.

Whole columns are turned into text at once: an XML library's node-by-node loop takes seconds.
"""

from html import escape
from pathlib import Path

import pandas as pd

from loop_weaver.biology.network import Network
from loop_weaver.core.files import whole

_TYPES = {"i": "long", "f": "double"}


def write_graphml(network: Network, path: Path) -> None:
    """An edge's `strength` is left out where unknown."""
    nodes, edges = network.nodes.drop(columns="name"), network.edges[["strength"]]
    ids = _text(network.nodes["name"])
    left, right = (ids.iloc[network.edges[end]].set_axis(edges.index) for end in ("left", "right"))
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *_keys(nodes, "node"),
        *_keys(edges, "edge"),
        '<graph edgedefault="undirected">',
        *('<node id="' + ids + '">' + _data(nodes) + "</node>").tolist(),
        *(
            '<edge source="' + left + '" target="' + right + '">' + _data(edges) + "</edge>"
        ).tolist(),
        "</graph></graphml>\n",
    ]
    with whole(path) as draft:
        draft.write_text("\n".join(lines), "utf-8")


def _keys(table: pd.DataFrame, owner: str) -> list[str]:
    kinds = {name: _TYPES.get(dtype.kind, "string") for name, dtype in table.dtypes.items()}
    return [
        f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
        for name, kind in kinds.items()
    ]


def _data(table: pd.DataFrame) -> pd.Series:
    data = pd.Series("", table.index)
    for name, column in table.round(4).items():
        data += (f'<data key="{name}">' + _text(column) + "</data>").where(column.notna(), "")
    return data


def _text(column: pd.Series) -> pd.Series:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    texts = pd.array([escape(str(value)) for value in values.tolist()], "str")
    return pd.Series(texts.take(codes), column.index)
