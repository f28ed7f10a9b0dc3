"""The interaction network and its hubs."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section, Table
from loop_weaver.report.sections._biology import columns, compared, per_sample

SHAPE = """
Anchors are the network's nodes, and loops its edges. A component is a set of anchors joined by
loops, and an anchor's degree is its number of partners. Hubs are the tenth of anchors with the
most partners. Each network.graphml in biology/samples opens in Cytoscape or Gephi.
"""
DEGREES = """
How many anchors have at least each number of partners. A straight fall on this scale means that
every further partner is rarer by one factor; a long, flat tail means a few very large hubs.
"""
BINDING = """
Binding is the rank of an anchor's strongest peak, from 0 (none) to 1 (the sample's strongest).
Non-hubs are the tenth of anchors with the fewest partners. Binding breaks ties in degree, which
widens the gap; the correlation of binding with degree over all anchors is free of that. Predicted
loops are made from binding, so only measured ones test the link.
"""
KEPT = """
The share of the first sample's hubs that are hubs in the second, and likewise of its non-hubs;
then the shares that are an anchor of any kind there. Hubs are usually the better conserved.
"""


def sections(results: Results) -> Iterator[Section]:
    shape = Table(per_sample(results, "network"))
    yield Section(Chapter.BIOLOGY, 60, "The interaction network", SHAPE, shape)
    degrees = per_sample(results, "degrees")
    degrees["anchors"] = degrees[::-1].groupby(["loops", "sample"])["anchors"].cumsum()
    degrees = degrees.rename(columns={"degree": "least_degree"})
    lines = Lines(degrees, x="least_degree", y="anchors", series="sample", tabs="loops", ylog=True)
    yield Section(Chapter.BIOLOGY, 61, "Partners per anchor", DEGREES, lines)
    if results.has("biology/samples/*/*/hub_binding.tsv"):
        rows = per_sample(results, "hub_binding")
        formats = dict.fromkeys(["hub_median", "non-hub_median", "degree_correlation"], "{:.2f}")
        chart = Table(
            rows.rename(columns={"p": "p_value", "non_hub_median": "non-hub_median"}), formats
        )
        yield Section(Chapter.BIOLOGY, 62, "Binding at hubs", BINDING, chart)
    if results.has("biology/between/hubs.tsv"):
        rows = columns(
            compared(results, "hubs"),
            hubs_still_hubs=("hub", "share with the same role"),
            non_hubs_still_non_hubs=("non-hub", "share with the same role"),
            hubs_still_anchors=("hub", "share that are anchors"),
            non_hubs_still_anchors=("non-hub", "share that are anchors"),
        )
        rows.columns = rows.columns.str.replace("non_hub", "non-hub")
        chart = Table(rows, dict.fromkeys(rows.columns[2:], "{:.0%}"))
        yield Section(Chapter.BIOLOGY, 63, "Hubs across samples", KEPT, chart)
