"""A key to the names of features, for the sections that show them."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Cards, Chapter, Section

HOW_TO_READ = "A feature's name joins an assay, such as RAD21, with some of these words."
WORDS = {
    "weaver": (
        "stronger, weaker: of the anchor with more, or less, binding that faces into the loop.",
        "binding: CTCF and cohesin pooled. inward: at motifs that face into the loop. both: the "
        "product of the two anchors.",
        "extrusion: the log of that product times the chance that cohesin passes every site "
        "between. tight: if sites stop it more often. share: against the anchors' other pairs.",
        "rival: a site that faces the way an anchor does. blocker: one that faces the anchor.",
        "boundaries, inner loops: divergent and convergent couples of sites between the anchors.",
        "core, cover: strength in the middle of an anchor, and how much of it peaks cover.",
    ),
    "lollipop": (
        "avg, std: the mean of the two anchors, and half their difference.",
        "in-between, left, right: between the anchors, and on the flanks.",
        "motif pattern: how the two anchors' CTCF motifs point.",
    ),
    "3depiloop": (
        "min, max: the lower and the higher of the two anchors' values.",
        "height: the rank of the anchor's peak. summit distance: how far away that peak is.",
        "order: the anchor's number within its domain.",
    ),
}


def sections(results: Results) -> Iterator[Section]:
    methods = results.table("evaluation/*/*.distributions.tsv")["method"].unique()
    cards = Cards({method: [f"• {line}" for line in WORDS[method]] for method in methods})
    yield Section(Chapter.PAPERS, 29, "What the features' names mean", HOW_TO_READ, cards)
