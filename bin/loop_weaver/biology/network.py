"""The interaction network: anchors are its nodes and loops its edges."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from loop_weaver.biology.binding import binding
from loop_weaver.calls.annotate import region_names
from loop_weaver.core.intervals import clusters, merge
from loop_weaver.core.tables import anchors

HUB, NON_HUB = "hub", "non-hub"
HUB_SHARE = 0.1


@dataclass(frozen=True)
class Network:
    nodes: pd.DataFrame
    """`REGIONS`, `name`, `degree`, `component`, `role`, and a column of binding per protein."""
    edges: pd.DataFrame
    """`left` and `right` rows of `nodes`, and the `strength` of the strongest loop between them."""

    def with_role(self, role: str) -> pd.DataFrame:
        return self.nodes[self.nodes["role"] == role]


def build_network(loops: pd.DataFrame, proteins: Mapping[str, pd.DataFrame]) -> Network:
    """Anchors that overlap are one node. The first protein's binding breaks ties in degree."""
    ends = pd.concat(anchors(loops), ignore_index=True)
    left, right = clusters(ends).reshape(2, -1)
    edges = pd.DataFrame({"left": left, "right": right, "strength": loops["strength"].to_numpy()})
    edges = edges[left != right].groupby(["left", "right"], as_index=False).max()
    linked, renumbered = np.unique(edges[["left", "right"]].to_numpy().T, return_inverse=True)
    edges["left"], edges["right"] = renumbered.reshape(2, -1)
    nodes = merge(ends).iloc[linked].reset_index(drop=True)
    degree = np.bincount(renumbered.ravel(), minlength=len(nodes))
    bound = {protein: binding(nodes, peaks) for protein, peaks in proteins.items()}
    nodes = nodes.assign(
        name=region_names(nodes),
        degree=degree,
        component=_components(edges, len(nodes)),
        role=_roles(degree, next(iter(bound.values()))),
    )
    return Network(nodes.assign(**bound), edges)


def _components(edges: pd.DataFrame, count: int) -> np.ndarray:
    links = (np.ones(len(edges)), (edges["left"], edges["right"]))
    return sparse.csgraph.connected_components(sparse.coo_array(links, (count, count)), False)[1]


def _roles(degree: np.ndarray, bound: np.ndarray) -> np.ndarray:
    place = np.argsort(np.lexsort((bound, degree)))
    each = int(len(degree) * HUB_SHARE)
    return np.select([place >= len(degree) - each, place < each], [HUB, NON_HUB], "other")
