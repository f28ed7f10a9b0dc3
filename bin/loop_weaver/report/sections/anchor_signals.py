"""Peak heights at the anchors of calls, of other pairs and of each type of loop."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Boxes, Chapter, Section

HOW_TO_READ = """For each assay, the sum over both anchors of the highest peak there. Compare the
calls with the other candidate pairs to see what the model favours, and the measured types of loops
with each other: CTCF and Hi-C loops are usually rich in CTCF and cohesin, and POLR2A loops in
active histone marks. Wider anchors catch more peaks."""


def sections(results: Results) -> Iterator[Section]:
    table = results.table("evaluation/*/*.anchor_signals.tsv")
    measured = table["group"].str.startswith("measured")
    group = table["group"].where(measured, table["method"] + " " + table["group"])
    rows = table.assign(box=table["sample"] + ": " + group, measured=measured)
    rows = rows.drop_duplicates(["box", "assay"]).sort_values(["sample", "measured"], kind="stable")
    chart = Boxes(rows, box="box", label="summed peak height", tabs="assay")
    yield Section(Chapter.PAPERS, 55, "Signals at anchors", HOW_TO_READ, chart)
