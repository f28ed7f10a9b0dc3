"""The interaction network and its hubs."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Lines, Section, Table
from loop_weaver.report.sections._biology import compared, contrast, per_sample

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
The share of A's hubs that anchor a loop in B too, and that are hubs there; then the same for its
non-hubs. Hubs are usually the better conserved.
"""
SAME_ROLE = "share with the same role"
SHOWN = {
    "hub_median": ("median at hubs", "{:.2f}"),
    "non_hub_median": ("median at non-hubs", "{:.2f}"),
    "degree_correlation": ("correlation with degree", "{:.2f}"),
}


def sections(results: Results) -> Iterator[Section]:
    shape = Table(per_sample(results, "network"))
    yield Section(Chapter.BIOLOGY, 60, "The interaction network", SHAPE, shape)
    degrees = per_sample(results, "degrees")
    degrees["anchors"] = degrees[::-1].groupby(["loops", "sample"])["anchors"].cumsum()
    degrees = degrees.rename(columns={"degree": (x := "partners, at least")})
    lines = Lines(degrees, x=x, y="anchors", series="sample", tabs="loops", ylog=True)
    yield Section(Chapter.BIOLOGY, 61, "Partners per anchor", DEGREES, lines)
    if results.has("biology/samples/*/*/hub_binding.tsv"):
        rows = per_sample(results, "hub_binding")
        chart = Table.titled(rows.rename(columns={"p": "p_value"}), SHOWN)
        yield Section(Chapter.BIOLOGY, 62, "Binding at hubs", BINDING, chart)

    parts = {
        f"{role}s that are {kept} in B": (role, measure)
        for role in ("non-hub", "hub")
        for kept, measure in (("anchors", "share that are anchors"), (f"{role}s", SAME_ROLE))
    }
    bars = contrast(compared(results, "hubs"), "share", parts)
    yield Section(Chapter.BIOLOGY, 63, "Hubs across samples", KEPT, bars)
