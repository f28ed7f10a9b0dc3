from itertools import pairwise

import networkx
import numpy as np
import pandas as pd
import pytest
from biology import made
from hypothesis import given
from hypothesis import strategies as st

from loop_weaver.biology.enhancers import cutoff, stitched_enhancers
from loop_weaver.biology.graphml import write_graphml
from loop_weaver.biology.network import build_network
from loop_weaver.biology.one_sample import analyse_sample
from loop_weaver.biology.profiles import make_profiles
from loop_weaver.core.settings import DEFAULTS


def network_of(pairs, peaks=None):
    loops = made.loops(*pairs).rename(columns={"count": "strength"})
    return build_network(loops, {"CTCF": made.peaks(10) if peaks is None else peaks})


@given(st.lists(st.tuples(st.integers(1, 15), st.integers(1, 6)), min_size=1, max_size=25))
def test_degrees_and_components_match_networkx(spans):
    pairs = [(10 * left, 10 * (left + length)) for left, length in spans]
    nodes, graph = network_of(pairs).nodes, networkx.Graph(pairs)
    at = (nodes["start"] + 500) // 1000
    assert dict(zip(at, nodes["degree"], strict=True)) == dict(graph.degree)
    components = {frozenset(members) for _, members in at.groupby(nodes["component"])}
    assert components == set(map(frozenset, networkx.connected_components(graph)))


def test_binding_breaks_ties_among_hubs_and_non_hubs():
    chain = list(range(100, 1100, 100))
    peaks = made.peaks(*chain, signal=[2, 3, 3, 9, 3, 3, 3, 3, 3, 1])
    roles = network_of(list(pairwise(chain)), peaks).nodes["role"].tolist()
    assert roles == ["other"] * 3 + ["hub"] + ["other"] * 5 + ["non-hub"]


def test_graphml_reads_back(tmp_path):
    write_graphml(network_of([(10, 50), (10, 90)]), tmp_path / "net.graphml")
    graph = networkx.read_graphml(tmp_path / "net.graphml")
    assert graph.nodes["chr1:9500-10500"].items() >= {"degree": 2, "CTCF": 1.0}.items()
    assert graph.edges["chr1:9500-10500", "chr1:89500-90500"] == {"strength": 5}


def test_graphml_keeps_odd_names_and_leaves_out_unknown_strengths(tmp_path):
    loops = made.loops((10, 50), (10, 90), chrom='<a&"b', count=[np.nan, 2])
    network = build_network(loops.rename(columns={"count": "strength"}), {"CTCF": made.peaks(10)})
    write_graphml(network, tmp_path / "net.graphml")
    graph = networkx.read_graphml(tmp_path / "net.graphml")
    assert graph.nodes['<a&"b:9500-10500']["chrom"] == '<a&"b'
    assert [data for _, _, data in graph.edges(data=True)] == [{}, {"strength": 2}]


def test_the_cutoff_is_the_tangent_of_slope_one():
    # The slope of x ** 4 is 1 where x is the cube root of a quarter.
    assert cutoff(np.linspace(0, 1, 5000) ** 4 * 70) == pytest.approx(70 * 0.25 ** (4 / 3), 0.01)


def test_peaks_are_stitched_across_12500_bases_and_no_more():
    peaks = made.peaks(100, 113, 300, 314, 500, signal=[9, 9, 1, 1, 1], half=250)
    found = stitched_enhancers(made.sample(peaks={"H3K27ac": peaks}))
    assert found["signal"].tolist() == [9000, 500, 500, 500]
    assert found["super"].tolist() == [True, False, False, False]


def test_a_measured_anchor_takes_the_motif_of_its_strongest_peak():
    sample = made.sample(
        ctcf=(100, 102, 200),
        motifs=made.motifs({100: -1, 102: 1, 200: -1}),
        loops=made.loops((100, 200)),
    )
    (profile,) = make_profiles([sample], [], DEFAULTS)
    assert profile.sets["measured"].loops["orientation"].tolist() == [0]


def test_what_the_inputs_cannot_support_is_explained(tmp_path):
    (profile,) = make_profiles([made.sample(loops=made.loops((100, 200)))], [], DEFAULTS)
    analyse_sample(profile, tmp_path)
    skipped = pd.read_csv(tmp_path / "biology/samples/one/biology.skipped.tsv", sep="\t")
    assert set(skipped["analysis"]) == {"Super-enhancers", "Genes inside loops", "Binding at hubs"}
