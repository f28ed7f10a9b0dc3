"""How good a predicted contact map is."""

from collections.abc import Iterator

from loop_weaver.report.results import Results
from loop_weaver.report.section import Chapter, Section, Table

ACCURACY = """A pixel is a contact if it is among the strongest 15% at its distance, and none if it
is among the weakest 15%. Only these two classes are judged. AUROC is the chance that a contact
scores above a pixel that is none. Distance alone often does well, as far pixels within a domain
tend to be contacts, so compare with that column.

Trust "held-out domains" for new regions and "transfer" for new samples. The 80/20 split is
3DEpiLoop's own protocol, and flatters: a tested pixel's neighbours were trained on."""
COVERAGE = """The share of the measured loops on the map whose pixel is a predicted contact, and a
contact in the matrix. Loops that leave their domain are not on the map. The whole map's row is what
loops at random places would reach."""
FIGURES = {
    "this_runs_map": ("this run's map", "{}"),
    "auroc": ("AUROC", "{:.3f}"),
    "auroc_per_domain": ("mean AUROC of a domain", "{:.3f}"),
    "auroc_of_distance": ("AUROC of distance", "{:.3f}"),
    **{name: (name, "{:.1%}") for name in ("accuracy", "sensitivity", "specificity", "precision")},
}
SHARES = dict.fromkeys(["predicted_contacts", "observed_contacts"], "{:.1%}")


def sections(results: Results) -> Iterator[Section]:
    coverage = results.table("hic/*/*.map_coverage.tsv").dropna(axis=1, how="all")
    if "known" in coverage:
        table = Table(coverage, SHARES | {"known": "{:,.0f}"})
        yield Section(Chapter.HIC, 20, "Known loops on the predicted map", COVERAGE, table)

    rows = results.table("hic/*/*.map_accuracy.tsv")[["sample", "method", "protocol", *FIGURES]]
    table = Table.titled(rows, FIGURES)
    yield Section(Chapter.HIC, 10, "Accuracy of the predicted map", ACCURACY, table)
